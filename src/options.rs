//! How to read and solve.

use std::time::Duration;

use crate::cell::Cell;
use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// How to read and solve. Start from `Options::default()` and change the fields that you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Take every puzzle as a Killer X, whatever it shows.
    pub diagonals: bool,
    /// Let a digit repeat in a cage.
    pub allow_repeats: bool,
    /// Make no repairs: a picture that would need one is `Uncertain`.
    pub strict: bool,
    /// Sums to use in place of those read, each for the cage that holds the cell.
    pub sums: Vec<(Cell, u32)>,
    /// The time for each puzzle's search; 30 seconds by default.
    pub time_limit: Duration,
    /// The threads that one page may use; 0, the default, means one for each core.
    pub threads: usize,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            diagonals: false,
            allow_repeats: false,
            strict: false,
            sums: Vec::new(),
            time_limit: Duration::from_secs(30),
            threads: 0,
        }
    }
}

impl Options {
    /// A solver whose time starts now.
    pub(crate) fn solver(&self) -> Solver {
        Solver::new(self.time_limit, self.allow_repeats)
    }

    /// The puzzle with the diagonals and sums that these options force.
    pub(crate) fn applied_to(&self, puzzle: &Puzzle) -> Puzzle {
        let forced = puzzle.clone().with_diagonals(puzzle.diagonals() || self.diagonals);
        self.sums.iter().fold(forced, |puzzle, &(cell, sum)| puzzle.with_sum(cell, Some(sum)))
    }

    pub(crate) fn thread_count(&self) -> usize {
        if self.threads == 0 { crate::cpu::cores() } else { self.threads }
    }
}
