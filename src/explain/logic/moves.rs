//! The patterns, each of which can be tried on any position.

use super::candidates::{Effect, SumId};
use super::chains::Link;
use super::view::{Holder, View};
use super::{cages, chains, fit, houses};
use crate::puzzle::digits::{ALL_DIGITS, Digits, only};
use crate::puzzle::house::Region;
use crate::puzzle::{Cell, Cells};

/// Houses are numbered as `house::houses` lists them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Move {
    NakedSingle(Cell),
    HiddenSingle { house: usize, digit: u8 },
    Intersection { house: usize, digit: u8 },
    NakedSubset(Cells),
    HiddenSubset { house: usize, digits: Digits },
    Combinations(SumId),
    Fit(SumId),
    Required { sum: SumId, digits: Digits },
    HouseFillsSum { house: usize, digit: u8, sum: SumId },
    Conflict { sum: SumId, with: Holder },
    SharedSubset { digits: Digits, holders: Vec<Holder> },
    Blocker { sum: SumId, cell: Cell },
    Fish { digit: u8, houses: u32 },
    Wing { pivot: Cell, pincers: [Cell; 2] },
    Chain(Vec<Link>),
}

/// A move, and the effort that it takes a person.
#[derive(Clone)]
pub struct Found {
    pub pattern: Move,
    pub effort: f32,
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
            Move::Required { sum, digits } => cages::required(view, sum, digits),
            Move::HouseFillsSum { house, digit, sum } => cages::house_fills_sum(view, house, digit, sum),
            Move::Conflict { sum, with } => cages::conflict(view, sum, with),
            Move::SharedSubset { digits, ref holders } => cages::shared_subset(view, digits, holders),
            Move::Blocker { sum, cell } => fit::blocker(view, sum, cell),
            Move::Fish { digit, houses } => chains::fish(view, digit, houses),
            Move::Wing { pivot, pincers } => chains::wing(view, pivot, pincers),
            Move::Chain(ref links) => chains::chain(view, links),
        }
    }

    /// Whether the move does at least this much here.
    pub fn achieves(&self, view: &View, wanted: &Effect) -> bool {
        match *self {
            Move::Fit(sum) => fit::excludes(view, sum, &wanted.removed),
            _ => self.try_on(view).is_some_and(|effect| effect.covers(wanted)),
        }
    }

    /// The one sum that the move is about.
    pub fn subject(&self) -> Option<SumId> {
        match *self {
            Move::Combinations(sum)
            | Move::Fit(sum)
            | Move::Required { sum, .. }
            | Move::HouseFillsSum { sum, .. }
            | Move::Conflict { sum, .. }
            | Move::Blocker { sum, .. } => Some(sum),
            _ => None,
        }
    }

    /// The holders beside the subject.
    fn others(&self) -> &[Holder] {
        match self {
            Move::Conflict { with, .. } => std::slice::from_ref(with),
            Move::SharedSubset { holders, .. } => holders,
            _ => &[],
        }
    }

    /// Every sum that the move uses.
    pub fn sums(&self) -> impl Iterator<Item = SumId> {
        let others = self.others().iter().filter_map(|holder| match *holder {
            Holder::Sum(id) => Some(id),
            Holder::Cell(_) => None,
        });
        self.subject().into_iter().chain(others)
    }

    /// The houses that the move looks along, a bit for each.
    pub fn houses(&self) -> u32 {
        match *self {
            Move::HiddenSingle { house, .. }
            | Move::Intersection { house, .. }
            | Move::HiddenSubset { house, .. }
            | Move::HouseFillsSum { house, .. } => 1 << house,
            Move::Fish { houses, .. } => houses,
            _ => 0,
        }
    }

    /// The cells that the move names, by themselves or through a sum.
    pub fn cells(&self, view: &View) -> Cells {
        let own = match *self {
            Move::NakedSingle(cell) => Cells::of(cell),
            Move::NakedSubset(cells) => cells,
            Move::Wing { pivot, pincers: [a, b] } => Cells::from_iter([pivot, a, b]),
            Move::Chain(ref links) => links.iter().flat_map(|(off, on)| [off.0, on.0]).collect(),
            _ => Cells::NONE,
        };
        let held = self.others().iter().map(|holder| match *holder {
            Holder::Cell(cell) => Cells::of(cell),
            Holder::Sum(id) => view.cells_of(id),
        });
        own | held.chain(self.subject().map(|id| view.cells_of(id))).collect()
    }

    /// The open cells whose candidates the move depends on.
    pub fn cells_read(&self, view: &View) -> Cells {
        let along = match *self {
            Move::Chain(ref links) => {
                let is_followed = |house: &Cells| {
                    links.iter().any(|(off, on)| off.0 != on.0 && house.contains(off.0) && house.contains(on.0))
                };
                view.facts.houses.iter().copied().filter(is_followed).collect()
            }
            Move::Fish { houses, .. } => Region::of_houses(houses).cells,
            _ => view.facts.houses.get(self.houses().trailing_zeros() as usize).copied().unwrap_or_default(),
        };
        view.open(self.cells(view) | along)
    }

    /// The candidates of those cells that it depends on.
    pub fn digits_read(&self) -> Digits {
        match *self {
            Move::HiddenSingle { digit, .. } | Move::Intersection { digit, .. } | Move::Fish { digit, .. } => {
                only(digit)
            }
            Move::HiddenSubset { digits, .. } => digits,
            _ => ALL_DIGITS,
        }
    }
}
