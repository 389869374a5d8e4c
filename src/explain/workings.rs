//! What a player has worked out beside the digits and pencil marks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::puzzle::{Cell, Solution};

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

    pub(super) fn holds_in(&self, solution: &Solution) -> bool {
        let value = |(&cell, &factor): (&Cell, &i32)| i64::from(factor) * i64::from(solution.digit(cell));
        self.terms.iter().map(value).sum::<i64>() == i64::from(self.total)
    }
}

/// What a player has worked out beside the digits and pencil marks. The coach builds on what is true of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Workings {
    /// Results of the rule of 45 that the player keeps as split cages.
    pub splits: Vec<CellSum>,
    /// Combinations that are struck out, each with a cell of its cage. They include the cage's placed digits.
    pub struck: Vec<(Cell, Vec<u8>)>,
}
