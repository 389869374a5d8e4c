//! One cell.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::base::error::{Error, ErrorKind};

/// One of the 81 cells. Cells sort in reading order, and are written `r1c1` (top left) to `r9c9`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell in this row and column, both counted from 1.
    pub fn new(row: usize, column: usize) -> Option<Cell> {
        ((1..=9).contains(&row) && (1..=9).contains(&column)).then(|| Cell::at(column - 1, row - 1))
    }

    /// All cells in reading order.
    pub fn all() -> impl Iterator<Item = Cell> + Clone {
        (0..81).map(Cell)
    }

    /// The row, from 1 at the top.
    pub fn row(self) -> usize {
        self.y() + 1
    }

    /// The column, from 1 at the left.
    pub fn column(self) -> usize {
        self.x() + 1
    }

    /// The cell `x` steps right of r1c1 and `y` steps down.
    pub(crate) const fn at(x: usize, y: usize) -> Cell {
        Cell::from_index(y * 9 + x)
    }

    pub(crate) const fn from_index(index: usize) -> Cell {
        debug_assert!(index < 81);
        Cell(index as u8)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn x(self) -> usize {
        self.index() % 9
    }

    pub(crate) const fn y(self) -> usize {
        self.index() / 9
    }

    pub(crate) fn step(self, right: isize, down: isize) -> Option<Cell> {
        Cell::new(self.row().checked_add_signed(down)?, self.column().checked_add_signed(right)?)
    }

    /// The cells that share a side with this one.
    pub(crate) fn neighbours(self) -> impl Iterator<Item = Cell> {
        [(0, -1), (-1, 0), (1, 0), (0, 1)].into_iter().filter_map(move |(x, y)| self.step(x, y))
    }

    /// Where the cell goes under one of the square's eight symmetries; 0 leaves it in place.
    pub(crate) fn transformed(self, symmetry: usize) -> Cell {
        let x = if symmetry & 1 == 0 { self.x() } else { 8 - self.x() };
        let y = if symmetry & 2 == 0 { self.y() } else { 8 - self.y() };
        if symmetry & 4 == 0 { Cell::at(x, y) } else { Cell::at(y, x) }
    }

    pub(super) fn name(self) -> &'static str {
        const BYTES: [u8; 324] = {
            let mut bytes = [b'r'; 324];
            let mut index = 0;
            while index < 81 {
                bytes[index * 4 + 1] = b'1' + index as u8 / 9;
                bytes[index * 4 + 2] = b'c';
                bytes[index * 4 + 3] = b'1' + index as u8 % 9;
                index += 1;
            }
            bytes
        };
        const NAMES: &str = match str::from_utf8(&BYTES) {
            Ok(names) => names,
            Err(_) => unreachable!(),
        };
        &NAMES[self.index() * 4..][..4]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(name: &str) -> Result<Cell, Error> {
        match *name.as_bytes().trim_ascii() {
            [b'r' | b'R', row @ b'1'..=b'9', b'c' | b'C', column @ b'1'..=b'9'] => {
                Ok(Cell((row - b'1') * 9 + (column - b'1')))
            }
            _ => Err(ErrorKind::Parse.because(format_args!("{name:?} is not a cell; cells run from r1c1 to r9c9"))),
        }
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Cell, D::Error> {
        struct Name;
        impl de::Visitor<'_> for Name {
            type Value = Cell;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a cell such as \"r1c1\"")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<Cell, E> {
                name.parse().map_err(E::custom)
            }
        }
        deserializer.deserialize_str(Name)
    }
}
