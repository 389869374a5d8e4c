//! What a player has worked out beside the digits and pencil marks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::puzzle::Cell;

/// Each cell's digit times its factor adds up to the total.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CellSum {
    /// The factor of each cell: 1, 2 for a cell that counts twice, or -1.
    pub terms: BTreeMap<Cell, i32>,
    /// What they make.
    pub total: i32,
}

impl CellSum {
    /// A sum of these cells, each with its factor.
    pub fn new(terms: impl IntoIterator<Item = (Cell, i32)>, total: i32) -> CellSum {
        CellSum { terms: terms.into_iter().collect(), total }
    }
}

/// What a player has worked out beside the digits and pencil marks. The coach builds on what logic bears out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Workings {
    /// Results of the rule of 45 that the player keeps as split cages.
    pub splits: Vec<CellSum>,
    /// Combinations that are struck out, each with a cell of its cage. They include the cage's placed digits.
    pub struck: Vec<(Cell, Vec<u8>)>,
}
