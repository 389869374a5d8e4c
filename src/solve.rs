//! The solver: derive sums, propagate, search, and stop at the second solution.

mod blame;
mod cage;
mod cell_digits;
mod houses;
mod implied;
mod linear;
mod propagate;
mod rules;
mod search;
mod solver;
#[cfg(test)]
mod tests;
mod verdict;

pub(crate) use solver::Solver;
pub use verdict::Verdict;

use crate::options::Options;
use crate::puzzle::Puzzle;

/// Finds whether a puzzle has one solution, several or none.
///
/// ```
/// use cagescan::{Options, Puzzle, Verdict};
///
/// let puzzle: Puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let Verdict::Unique(solution) = cagescan::solve(&puzzle, &Options::default()) else { panic!() };
/// assert!(solution.to_string().starts_with("483921657"));
/// # Ok::<(), cagescan::Error>(())
/// ```
pub fn solve(puzzle: &Puzzle, options: &Options) -> Verdict {
    Solver::of(options).solve(&options.applied_to(puzzle))
}
