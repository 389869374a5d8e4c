//! The patterns, each of which can be tried on any position.

use super::position::{Candidates, Effect};
use super::sums::{Facts, SumId};
use super::{cages, chains, fit, houses};
use crate::puzzle::digits::{Digits, only};
use crate::puzzle::house::common_peers;
use crate::puzzle::{Cell, Cells};

/// Something that takes up digits: a cell, or a sum whose open cells all differ.
#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    Cell(Cell),
    Sum(SumId),
}

/// Houses are numbered as `house::houses` lists them.
#[derive(Clone)]
pub enum Move {
    NakedSingle(Cell),
    HiddenSingle { house: usize, digit: u8 },
    Intersection { house: usize, digit: u8 },
    NakedSubset(Cells),
    HiddenSubset { house: usize, digits: Digits },
    Combinations(SumId),
    Fit(SumId),
    Required { sum: SumId, digit: u8 },
    HouseFillsSum { house: usize, digit: u8, sum: SumId },
    Conflict { sum: SumId, with: Holder },
    SharedSubset { digits: Digits, holders: Vec<Holder> },
    Blocker { sum: SumId, cell: Cell },
    Fish { digit: u8, houses: u32 },
    Wing { pivot: Cell, pincers: [Cell; 2] },
    Chain { cell: Cell, digit: u8, links: usize },
}

impl Move {
    /// What the move does here, unless the pattern is absent or changes nothing.
    pub fn try_on(&self, view: &View) -> Option<Effect> {
        match *self {
            Move::NakedSingle(cell) => houses::naked_single(view, cell),
            Move::HiddenSingle { house, digit } => houses::hidden_single(view, house, digit),
            Move::Intersection { house, digit } => houses::intersection(view, house, digit),
            Move::NakedSubset(cells) => houses::naked_subset(view, cells),
            Move::HiddenSubset { house, digits } => houses::hidden_subset(view, house, digits),
            Move::Combinations(sum) => cages::combinations(view, sum),
            Move::Fit(sum) => fit::fit(view, sum),
            Move::Required { sum, digit } => cages::required(view, sum, digit),
            Move::HouseFillsSum { house, digit, sum } => cages::house_fills_sum(view, house, digit, sum),
            Move::Conflict { sum, with } => cages::conflict(view, sum, with),
            Move::SharedSubset { digits, ref holders } => cages::shared_subset(view, digits, holders),
            Move::Blocker { sum, cell } => fit::blocker(view, sum, cell),
            Move::Fish { digit, houses } => chains::fish(view, digit, houses),
            Move::Wing { pivot, pincers } => chains::wing(view, pivot, pincers),
            Move::Chain { cell, digit, links } => chains::chain(view, cell, digit, links),
        }
    }
}

/// A position, with the puzzle's facts.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub facts: &'a Facts<'a>,
    pub position: &'a Candidates,
    /// Whether effects carry their reasons, which cost far more than finding them.
    pub explains: bool,
}

impl View<'_> {
    pub fn digits(&self, cell: Cell) -> Digits {
        self.position.digits[cell.index()]
    }

    pub fn open(&self, cells: Cells) -> Cells {
        cells & self.position.open
    }

    pub fn union(&self, cells: Cells) -> Digits {
        cells.iter().fold(0, |union, cell| union | self.digits(cell))
    }

    /// Those of `cells` that are or can be `digit`.
    pub fn places(&self, cells: Cells, digit: u8) -> Cells {
        cells.iter().filter(|&cell| self.digits(cell) & only(digit) != 0).collect()
    }

    /// The open cells that see all of `cells`.
    pub fn seeing(&self, cells: Cells) -> Cells {
        self.open(common_peers(cells, &self.facts.peers))
    }

    pub fn effect(&self, technique: &'static str, basis: Cells, reason: impl FnOnce() -> String) -> Effect {
        Effect { technique, basis, reason: if self.explains { reason() } else { String::new() }, ..Effect::default() }
    }

    /// The effect of removing candidates, if any of them is still there.
    pub fn removing(
        &self,
        losses: impl Iterator<Item = (Cell, Digits)>,
        technique: &'static str,
        basis: Cells,
        reason: impl FnOnce() -> String,
    ) -> Option<Effect> {
        let removed: Vec<_> = losses
            .map(|(cell, digits)| (cell, digits & self.digits(cell)))
            .filter(|&(_, digits)| digits != 0)
            .collect();
        (!removed.is_empty()).then(|| Effect { removed, ..self.effect(technique, basis, reason) })
    }
}

/// The same digits from each of some cells.
pub fn from_each(cells: Cells, digits: Digits) -> impl Iterator<Item = (Cell, Digits)> {
    cells.iter().map(move |cell| (cell, digits))
}
