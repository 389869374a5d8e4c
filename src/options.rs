//! How to read and solve.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::base::error::{Result, fail};
use crate::puzzle::Cell;
use crate::puzzle::Puzzle;
use crate::puzzle::walls::with_walls;
use crate::puzzle::{Entries, Position};

/// How to read and solve. Start from `Options::default()` and change the fields that you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Take every puzzle as a Killer X, whatever it shows.
    pub diagonals: bool,
    /// Let a digit repeat in a cage, whatever the puzzle says.
    pub allow_repeats: bool,
    /// Make no repairs: a picture that would need one is `Uncertain`.
    pub strict: bool,
    /// Read the heading of each grid in a picture. On by default; a program that has no use for them can save the time.
    pub headings: bool,
    /// Sums to use in place of those read, each for the cage that holds the cell.
    pub sums: Vec<(Cell, u32)>,
    /// Givens to use in place of those read; 0 erases one.
    pub givens: Vec<(Cell, u8)>,
    /// A player's digits to use in place of those read; 0 erases one.
    pub entries: Vec<(Cell, u8)>,
    /// Neighbouring cells, and whether there is a wall between them.
    ///
    /// In a typed puzzle, cages that are joined add their sums, and a piece that is cut off has none until `sums`
    /// gives it one.
    pub walls: Vec<(Cell, Cell, bool)>,
    /// The time for each puzzle's search; 30 seconds by default.
    pub time_limit: Duration,
    /// The threads that one page may use; 0, the default, means one for each core.
    pub threads: usize,
    /// Once another thread sets this, every search ends as if its time had run out.
    pub cancel: Option<Arc<AtomicBool>>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            diagonals: false,
            allow_repeats: false,
            strict: false,
            headings: true,
            sums: Vec::new(),
            givens: Vec::new(),
            entries: Vec::new(),
            walls: Vec::new(),
            time_limit: Duration::from_secs(30),
            threads: 0,
            cancel: None,
        }
    }
}

impl Options {
    /// A typed position with the rules and corrections of these options.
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
        Ok(Position { puzzle, entries, marks: position.marks.clone() })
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
        let diagonals = puzzle.diagonals() || self.diagonals;
        let allow_repeats = puzzle.allow_repeats() || self.allow_repeats;
        puzzle.with_diagonals(diagonals).with_repeats(allow_repeats)
    }

    /// `threads`, or the number of cores if that is 0.
    pub fn thread_count(&self) -> usize {
        if self.threads == 0 { crate::base::cpu::cores() } else { self.threads }
    }
}
