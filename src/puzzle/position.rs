//! A puzzle with what a player has written in it.

use std::collections::BTreeMap;

use super::cell::Cell;
use super::cells::Cells;
use super::clues::Puzzle;
use super::solution::Solution;
use crate::base::error::{Result, fail};

/// A player's large digits.
pub type Entries = BTreeMap<Cell, u8>;

/// A player's pencil marks, ascending in each cell.
pub type Marks = BTreeMap<Cell, Vec<u8>>;

/// A puzzle with what a player has written in it. None of that constrains the solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// What is printed.
    pub puzzle: Puzzle,
    /// The player's large digits.
    pub entries: Entries,
    /// The player's pencil marks.
    pub marks: Marks,
    /// A sentence on each part of its file that could not be read.
    pub(crate) left_out: Vec<String>,
}

impl Position {
    /// A position, with each cell's marks sorted.
    ///
    /// # Errors
    /// If an entry or a mark is not 1 to 9.
    pub fn new(puzzle: Puzzle, entries: Entries, mut marks: Marks) -> Result<Position> {
        marks.retain(|_, digits| !digits.is_empty());
        for digits in marks.values_mut() {
            digits.sort_unstable();
            digits.dedup();
        }
        let position = Position { puzzle, entries, marks, left_out: Vec::new() };
        position.check_digits()?;
        Ok(position)
    }

    /// The entries that differ from a solution.
    pub fn wrong_entries(&self, solution: &Solution) -> Cells {
        let wrong = self.entries.iter().filter(|&(&cell, &digit)| solution.digit(cell) != digit);
        wrong.map(|(&cell, _)| cell).collect()
    }

    /// The empty cells whose pencil marks lack the digit of a solution.
    pub fn wrong_marks(&self, solution: &Solution) -> Cells {
        let is_empty = |cell: Cell| !self.entries.contains_key(&cell) && self.puzzle.given(cell).is_none();
        let lack_it = |cell: Cell, marks: &[u8]| !marks.is_empty() && !marks.contains(&solution.digit(cell));
        self.marks
            .iter()
            .filter(|&(&cell, marks)| is_empty(cell) && lack_it(cell, marks))
            .map(|(&cell, _)| cell)
            .collect()
    }

    /// Whether every cell holds a given or an entry.
    pub fn is_filled(&self) -> bool {
        Cell::all().all(|cell| self.entries.contains_key(&cell) || self.puzzle.given(cell).is_some())
    }

    /// The fields are public, so whatever takes a position from outside checks it again.
    pub(crate) fn check_digits(&self) -> Result<()> {
        let marks = self.marks.iter().flat_map(|(cell, digits)| digits.iter().map(move |digit| (cell, digit)));
        for (cell, digit) in self.entries.iter().chain(marks) {
            if !(1..=9).contains(digit) {
                fail!(Parse, "{cell} holds {digit}; digits run from 1 to 9");
            }
        }
        Ok(())
    }
}

impl From<Puzzle> for Position {
    fn from(puzzle: Puzzle) -> Position {
        Position { puzzle, ..Position::default() }
    }
}
