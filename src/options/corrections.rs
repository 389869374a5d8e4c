//! Applying the options' rules and corrections to a typed puzzle.

use super::Options;
use crate::base::error::{Result, fail};
use crate::puzzle::walls::with_walls;
use crate::puzzle::{Entries, Position, Puzzle};

impl Options {
    /// A typed position with the rules and corrections of these options. Its doubts stay, unless it is confirmed.
    ///
    /// # Errors
    /// If a correction does not fit the puzzle, such as a sum for a cell in no cage, or a digit is not 1 to 9.
    pub fn correct(&self, position: &Position) -> Result<Position> {
        self.check()?;
        position.check_digits()?;
        let walled = with_walls(&position.puzzle, &self.walls)?;
        if let Some((cell, _)) = self.sums.iter().find(|&&(cell, _)| walled.cage_of(cell).is_none()) {
            fail!(Usage, "{cell} is in no cage, so it has no sum to set");
        }
        let puzzle = self.with_clues_and_rules(walled);
        let mut entries = position.entries.clone();
        for (cell, _) in self.givens.iter().filter(|&&(cell, _)| puzzle.given(cell).is_some()) {
            entries.remove(cell);
        }
        self.correct_entries(&mut entries);
        Ok(Position { puzzle, entries, marks: position.marks.clone(), left_out: position.left_out.clone() })
    }

    /// Whether any sum, digit or wall is corrected.
    pub(crate) fn has_corrections(&self) -> bool {
        !(self.sums.is_empty() && self.givens.is_empty() && self.entries.is_empty() && self.walls.is_empty())
    }

    /// Refuses corrections that could fit no puzzle.
    pub(crate) fn check(&self) -> Result<()> {
        if let Some((cell, digit)) = self.givens.iter().chain(&self.entries).find(|&&(_, digit)| digit > 9) {
            fail!(Usage, "{cell} cannot be set to {digit}; digits run from 1 to 9, and 0 erases one");
        }
        for &(cell, other, _) in &self.walls {
            if !cell.neighbours().any(|neighbour| neighbour == other) {
                fail!(Usage, "{cell} and {other} share no side, so no wall can stand between them");
            }
        }
        Ok(())
    }

    pub(crate) fn correct_entries(&self, entries: &mut Entries) {
        for &(cell, digit) in &self.entries {
            match digit {
                0 => entries.remove(&cell),
                _ => entries.insert(cell, digit),
            };
        }
    }

    /// As [`Options::correct`], for the functions that cannot fail: what does not fit the puzzle is left out.
    pub(crate) fn applied_to(&self, puzzle: &Puzzle) -> Puzzle {
        let walled = with_walls(puzzle, &self.walls).unwrap_or_else(|_| puzzle.clone());
        self.with_clues_and_rules(walled)
    }

    fn with_clues_and_rules(&self, mut puzzle: Puzzle) -> Puzzle {
        for &(cell, sum) in &self.sums {
            puzzle = puzzle.with_sum(cell, Some(sum));
        }
        for &(cell, digit) in &self.givens {
            puzzle = match digit {
                0 => puzzle.without_given(cell),
                _ => puzzle.clone().with_givens([(cell, digit)]).unwrap_or(puzzle),
            };
        }
        if self.confirm {
            puzzle = puzzle.confirmed();
        }
        let diagonals = puzzle.diagonals() || self.diagonals;
        let allow_repeats = puzzle.allow_repeats() || self.allow_repeats;
        puzzle.with_diagonals(diagonals).with_repeats(allow_repeats)
    }
}
