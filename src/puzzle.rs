//! The puzzle as printed, and a filled grid.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::cell::{Cell, Cells};
use crate::error::{Error, fail};

/// Cells that hold no digit twice and, unless the cage is sumless, add to its sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cage {
    sum: Option<u32>,
    cells: Cells,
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
    pub(crate) fn head(&self) -> Cell {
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

/// A 9x9 killer sudoku as printed. Its cages never overlap, but it may break the rules or have no solution.
///
/// A classic sudoku is a puzzle with no cages. With serde, it is a puzzle file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Puzzle {
    cages: Vec<Cage>,
    givens: BTreeMap<Cell, u8>,
    diagonals: bool,
}

impl Puzzle {
    /// Far above any true sum, yet it keeps all arithmetic on misprints in range.
    const LARGEST_SUM: u32 = 9999;

    /// A puzzle of these cages, with no givens and no diagonals.
    ///
    /// # Errors
    /// If a cage is empty, two cages overlap, or a sum has more than four digits.
    pub fn new(cages: impl IntoIterator<Item = Cage>) -> Result<Puzzle, Error> {
        let mut cages: Vec<Cage> = cages.into_iter().collect();
        let mut caged = Cells::NONE;
        for cage in &cages {
            if cage.cells.is_empty() {
                fail!(Parse, "a cage has no cells");
            }
            if let Some(cell) = (caged & cage.cells).first() {
                fail!(Unsupported, "overlapping cages are not supported: {cell} is in two cages");
            }
            if cage.sum > Some(Self::LARGEST_SUM) {
                fail!(Parse, "{} has a sum that no cage can have", cage.name());
            }
            caged |= cage.cells;
        }
        cages.sort_by_key(Cage::head);
        Ok(Puzzle { cages, ..Puzzle::default() })
    }

    /// The same puzzle with these digits given as well.
    ///
    /// # Errors
    /// If a digit is not 1 to 9.
    pub fn with_givens(mut self, givens: impl IntoIterator<Item = (Cell, u8)>) -> Result<Puzzle, Error> {
        for (cell, digit) in givens {
            if !(1..=9).contains(&digit) {
                fail!(Parse, "the given at {cell} is {digit}; givens run from 1 to 9");
            }
            self.givens.insert(cell, digit);
        }
        Ok(self)
    }

    /// The same puzzle, as a Killer X or not.
    #[must_use]
    pub fn with_diagonals(mut self, diagonals: bool) -> Puzzle {
        self.diagonals = diagonals;
        self
    }

    /// The cages, in the reading order of their first cells.
    pub fn cages(&self) -> &[Cage] {
        &self.cages
    }

    /// The printed digits, in reading order.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, u8)> + Clone {
        self.givens.iter().map(|(&cell, &digit)| (cell, digit))
    }

    /// Whether both long diagonals hold each digit once (Killer X).
    pub fn diagonals(&self) -> bool {
        self.diagonals
    }

    pub(crate) fn given(&self, cell: Cell) -> Option<u8> {
        self.givens.get(&cell).copied()
    }

    pub(crate) fn cage_of(&self, cell: Cell) -> Option<&Cage> {
        self.cages.iter().find(|cage| cage.cells.contains(cell))
    }

    pub(crate) fn caged(&self) -> Cells {
        self.cages.iter().map(Cage::set).collect()
    }

    /// The cells and sum of each cage that has a sum.
    pub(crate) fn sums(&self) -> impl Iterator<Item = (Cells, i32)> + Clone {
        self.cages.iter().filter_map(|cage| Some((cage.cells, cage.sum? as i32)))
    }

    /// What the sums add to, if they cover the whole grid.
    pub(crate) fn total(&self) -> Option<u32> {
        let covered: Cells = self.sums().map(|(cells, _)| cells).collect();
        (covered == Cells::ALL).then(|| self.cages.iter().filter_map(Cage::sum).sum())
    }

    /// The same puzzle with another sum in the cage that holds `cell`.
    pub(crate) fn with_sum(mut self, cell: Cell, sum: Option<u32>) -> Puzzle {
        for cage in self.cages.iter_mut().filter(|cage| cage.cells.contains(cell)) {
            cage.sum = sum.map(|sum| sum.min(Self::LARGEST_SUM));
        }
        self
    }

    pub(crate) fn without_given(mut self, cell: Cell) -> Puzzle {
        self.givens.remove(&cell);
        self
    }

    /// The puzzle under one of the square's eight symmetries.
    pub(crate) fn transformed(&self, symmetry: usize) -> Puzzle {
        let moved = |cage: &Cage| Cage::new(cage.sum, cage.cells().map(|cell| cell.transformed(symmetry)));
        let mut cages: Vec<Cage> = self.cages.iter().map(moved).collect();
        cages.sort_by_key(Cage::head);
        let givens = self.givens().map(|(cell, digit)| (cell.transformed(symmetry), digit)).collect();
        Puzzle { cages, givens, diagonals: self.diagonals }
    }
}

/// A digit for every cell. It is displayed as 81 digits in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Solution(pub(crate) [u8; 81]);

impl Solution {
    /// The digit in a cell.
    pub fn digit(&self, cell: Cell) -> u8 {
        self.0[cell.index()]
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0.map(|digit| b'0' + digit)))
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Solution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Solution, D::Error> {
        let digits = <[u8; 81]>::try_from(String::deserialize(deserializer)?.into_bytes()).ok();
        let digits = digits.filter(|digits| digits.iter().all(|digit| (b'1'..=b'9').contains(digit)));
        digits
            .map(|digits| Solution(digits.map(|digit| digit - b'0')))
            .ok_or_else(|| de::Error::custom("a solution is 81 digits"))
    }
}
