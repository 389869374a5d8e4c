//! Sets of cells.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::cell::Cell;
use crate::base::prose::count;

/// A set of cells, which iterates in reading order. With serde, it is a list of their names.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cells(pub(crate) u128);

impl Cells {
    /// No cells.
    pub const NONE: Cells = Cells(0);
    /// The whole grid.
    pub const ALL: Cells = Cells((1 << 81) - 1);

    /// That cell alone.
    pub const fn of(cell: Cell) -> Cells {
        Cells(1 << cell.index())
    }

    /// The number of cells.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the cell is one of them.
    pub fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 == 1
    }

    pub(crate) fn covers(self, other: Cells) -> bool {
        (other - self).is_empty()
    }

    pub(crate) fn meets(self, other: Cells) -> bool {
        !(self & other).is_empty()
    }

    /// Adds a cell.
    pub fn insert(&mut self, cell: Cell) {
        *self |= Cells::of(cell);
    }

    pub(crate) fn without(self, cell: Cell) -> Cells {
        self - Cells::of(cell)
    }

    /// The first in reading order.
    pub fn first(self) -> Option<Cell> {
        (self.0 != 0).then(|| Cell::from_index(self.0.trailing_zeros() as usize))
    }

    /// The cells in reading order.
    pub fn iter(mut self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            self.0 &= self.0 - 1;
            Some(cell)
        })
    }

    /// The cells in reading order, as a list.
    pub fn to_vec(self) -> Vec<Cell> {
        self.iter().collect()
    }

    /// The names of the cells, with `separator` between them.
    pub(crate) fn join(self, separator: &str) -> String {
        self.iter().map(Cell::name).collect::<Vec<_>>().join(separator)
    }

    /// The cells by name, or by number where so many names would not be read.
    pub(crate) fn named(self) -> String {
        const MOST_NAMES: usize = 12;
        if self.len() <= MOST_NAMES { self.join(", ") } else { count(self.len(), "cell") }
    }

    /// Splits the set into the groups within which `joined` links neighbours, in reading order.
    pub(crate) fn regions(self, joined: impl Fn(Cell, Cell) -> bool) -> Vec<Cells> {
        let (mut regions, mut left) = (Vec::new(), self);
        while let Some(seed) = left.first() {
            let (mut region, mut frontier) = (Cells::NONE, Cells::of(seed));
            while let Some(cell) = frontier.first() {
                region.insert(cell);
                frontier |= cell.neighbours().filter(|&next| joined(cell, next)).collect();
                frontier = (frontier & left) - region;
            }
            left = left - region;
            regions.push(region);
        }
        regions
    }

    pub(crate) fn is_connected(self) -> bool {
        self.regions(|_, _| true).len() <= 1
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Cells {
        cells.into_iter().map(Cells::of).collect()
    }
}

impl FromIterator<Cells> for Cells {
    fn from_iter<I: IntoIterator<Item = Cells>>(sets: I) -> Cells {
        sets.into_iter().fold(Cells::NONE, Cells::bitor)
    }
}

impl BitAnd for Cells {
    type Output = Cells;
    fn bitand(self, other: Cells) -> Cells {
        Cells(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Cells;
    fn bitor(self, other: Cells) -> Cells {
        Cells(self.0 | other.0)
    }
}

impl Sub for Cells {
    type Output = Cells;
    fn sub(self, other: Cells) -> Cells {
        Cells(self.0 & !other.0)
    }
}

impl BitOrAssign for Cells {
    fn bitor_assign(&mut self, other: Cells) {
        self.0 |= other.0;
    }
}

impl BitAndAssign for Cells {
    fn bitand_assign(&mut self, other: Cells) {
        self.0 &= other.0;
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Cells, D::Error> {
        struct List;
        impl<'de> de::Visitor<'de> for List {
            type Value = Cells;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of cells")
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Cells, A::Error> {
                let mut cells = Cells::NONE;
                while let Some(cell) = list.next_element()? {
                    if cells.contains(cell) {
                        return Err(de::Error::custom(format_args!("{cell} is listed twice")));
                    }
                    cells.insert(cell);
                }
                Ok(cells)
            }
        }
        deserializer.deserialize_seq(List)
    }
}

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
