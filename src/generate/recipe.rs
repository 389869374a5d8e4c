//! What is asked of a new puzzle.

use std::fmt;

use serde::Deserialize;

use super::symmetry::Symmetry;
use crate::explain::{Difficulty, Technique};

/// What is asked of new puzzles. Start from `Recipe::default()` and change the fields that you need.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Recipe {
    /// The word for its grade, or any but extreme.
    pub difficulty: Option<Difficulty>,
    /// A technique that is needed where nothing simpler helps, and that the puzzle's lesson uses.
    pub technique: Option<Technique>,
    /// Whether it is a Killer X.
    pub diagonals: bool,
    /// How the cages' outlines repeat.
    pub symmetry: Symmetry,
    /// One recipe with one seed always gives the same puzzles.
    pub seed: u64,
}

impl Recipe {
    /// Those that can be asked for. An extreme puzzle is one that logic does not finish.
    pub(crate) const DIFFICULTIES: [Difficulty; 4] =
        [Difficulty::Easy, Difficulty::Moderate, Difficulty::Hard, Difficulty::Fiendish];
}

/// Such as "an easy Killer X that needs the technique innies".
impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.difficulty {
            Some(word @ (Difficulty::Easy | Difficulty::Extreme)) => write!(f, "an {word} ")?,
            Some(word) => write!(f, "a {word} ")?,
            None => f.write_str("a ")?,
        }
        f.write_str(if self.diagonals { "Killer X" } else { "killer" })?;
        self.technique.map_or(Ok(()), |technique| write!(f, " that needs the technique {technique}"))
    }
}
