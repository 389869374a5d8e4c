//! The outcome of a search.

use crate::puzzle::Solution;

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
