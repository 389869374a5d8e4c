//! One cage.

use super::cell::Cell;
use super::cells::Cells;

/// Cells that hold no digit twice and, unless the cage is sumless, add to its sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cage {
    pub(super) sum: Option<u32>,
    pub(super) cells: Cells,
}

impl Cage {
    /// A cage over the given cells, which need not be joined.
    pub fn new(sum: Option<u32>, cells: impl IntoIterator<Item = Cell>) -> Cage {
        Cage::over(sum, cells.into_iter().collect())
    }

    /// The printed sum, if there is one.
    pub fn sum(&self) -> Option<u32> {
        self.sum
    }

    /// The cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.cells.iter()
    }

    pub(crate) fn over(sum: Option<u32>, cells: Cells) -> Cage {
        Cage { sum, cells }
    }

    pub(crate) fn set(&self) -> Cells {
        self.cells
    }

    /// The first cell, where the sum is printed. A puzzle holds no empty cage.
    pub fn head(&self) -> Cell {
        self.cells.first().unwrap_or(Cell::at(0, 0))
    }

    /// Such as "the 17 cage at r1c3".
    pub(crate) fn name(&self) -> String {
        match self.sum {
            Some(sum) => format!("the {sum} cage at {}", self.head()),
            None => format!("the cage at {}", self.head()),
        }
    }
}
