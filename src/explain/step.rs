//! One deduction, in words and as what to draw.

use std::collections::BTreeMap;

use serde::Serialize;

use super::technique::Technique;
use super::workings::CellSum;
use crate::puzzle::House;
use crate::puzzle::{Cage, Cell};

/// One deduction.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The [code](Technique::code) of the technique; `docs/techniques.md` lists them.
    pub technique: String,
    /// A sentence or two that a person can verify.
    pub text: String,
    /// The digit placed, if any. Its peers lose it, which `removed` does not repeat.
    pub placed: BTreeMap<Cell, u8>,
    /// The candidates removed.
    pub removed: BTreeMap<Cell, Vec<u8>>,
    /// The cells that the reasoning rests on.
    pub cells: Vec<Cell>,
    /// The houses that it looks along or adds up.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub houses: Vec<House>,
    /// The cages that it uses.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cages: Vec<Cage>,
    /// The sums that it uses which are not printed cages.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sums: Vec<CellSum>,
    /// The candidates, before the step, of the cells that it reads or changes.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub candidates: BTreeMap<Cell, Vec<u8>>,
    /// In a contradiction, the digit that is supposed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub supposed: BTreeMap<Cell, u8>,
    /// In a contradiction, the text line by line.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<String>,
    /// In a contradiction, the steps that would follow, and last the impasse, which changes nothing.
    #[serde(skip)]
    pub(crate) consequences: Vec<Step>,
    #[serde(skip)]
    pub(super) kind: Technique,
}

impl Step {
    /// The technique, to branch on.
    pub fn kind(&self) -> Technique {
        self.kind
    }
}
