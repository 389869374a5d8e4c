//! The solver: derive sums, propagate, search, and stop at the second solution.

mod implied;
mod propagate;
mod rules;
mod search;

use std::time::{Duration, Instant};

use crate::puzzle::{Puzzle, Solution};

/// What the search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Exactly one solution.
    Unique(Solution),
    /// Two of several solutions.
    Multiple(Solution, Solution),
    /// No solution.
    None,
    /// The time ran out.
    GaveUp,
}

impl Verdict {
    pub(crate) fn is_solvable(&self) -> bool {
        matches!(self, Verdict::Unique(_) | Verdict::Multiple(..))
    }
}

/// The rules and limits of a search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solver {
    pub allow_repeats: bool,
    pub deadline: Option<Instant>,
    /// Unlike the deadline, this gives the same outcome on every machine.
    pub max_guesses: u64,
}

impl Solver {
    pub fn new(time_limit: Duration, allow_repeats: bool) -> Solver {
        Solver { allow_repeats, deadline: Instant::now().checked_add(time_limit), max_guesses: u64::MAX }
    }

    pub fn within(self, max_guesses: u64) -> Solver {
        Solver { max_guesses, ..self }
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn solve(&self, puzzle: &Puzzle) -> Verdict {
        search::run(puzzle, self)
    }
}
