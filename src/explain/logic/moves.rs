//! The patterns, each of which can be tried on any position.

use super::candidates::{Candidates, Effect, SumId};
use super::chains::{Candidate, Link};
use super::impasse::Impasse;
use super::view::{Holder, View};
use super::{cages, chains, fit, houses};
use crate::puzzle::digits::{ALL_DIGITS, Digits, only};
use crate::puzzle::house::Region;
use crate::puzzle::{Cell, Cells};

/// Houses are numbered as `house::houses` lists them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Move {
    NakedSingle(Cell),
    HiddenSingle {
        house: usize,
        digit: u8,
    },
    Intersection {
        house: usize,
        digit: u8,
    },
    NakedSubset(Cells),
    HiddenSubset {
        house: usize,
        digits: Digits,
    },
    Combinations(SumId),
    Fit(SumId),
    Required {
        sum: SumId,
        digits: Digits,
    },
    HouseFillsSum {
        house: usize,
        digit: u8,
        sum: SumId,
    },
    Conflict {
        sum: SumId,
        with: Holder,
    },
    SharedSubset {
        digits: Digits,
        holders: Vec<Holder>,
    },
    Blocker {
        sum: SumId,
        cell: Cell,
    },
    Fish {
        digit: u8,
        houses: u32,
    },
    Wing {
        pivot: Cell,
        pincers: [Cell; 2],
    },
    Chain(Vec<Link>),
    Contradiction(Line),
    /// The end of a line. It changes nothing.
    Impasse(Impasse),
}

/// A candidate, and the moves that would follow from it. The last is an impasse.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Line {
    pub supposed: Candidate,
    pub moves: Vec<Move>,
}

impl Line {
    /// What the line proves.
    pub fn denial(&self) -> Effect {
        Effect::removing(vec![(self.supposed.0, only(self.supposed.1))])
    }

    /// The position with the supposed digit in it.
    pub fn start(&self, view: &View) -> Candidates {
        let mut position = view.position.clone();
        position.place(&view.facts.peers, self.supposed.0, self.supposed.1);
        position
    }

    fn end(&self, view: &View) -> Candidates {
        let mut position = self.start(view);
        for pattern in &self.moves {
            if let Some(effect) = pattern.try_on(&View { position: &position, ..*view }) {
                position.apply(&view.facts.peers, &effect);
            }
        }
        position
    }

    pub fn meets_its_impasse(&self, view: &View) -> bool {
        self.moves.last().is_some_and(|last| last.try_on(&View { position: &self.end(view), ..*view }).is_some())
    }

    /// The line as it runs here. With fewer candidates than it was found with, it may meet an impasse sooner.
    pub fn retraced(&self, view: &View) -> Option<Line> {
        let (mut position, mut moves) = (self.start(view), Vec::new());
        for pattern in &self.moves {
            let now = View { position: &position, ..*view };
            if let Some(impasse) = pattern.impasse_before(&now) {
                moves.push(Move::Impasse(impasse));
                return Some(Line { supposed: self.supposed, moves });
            }
            if let Some(effect) = pattern.try_on(&now) {
                position.apply(&view.facts.peers, &effect);
                moves.push(pattern.clone());
            }
        }
        None
    }
}

/// A move, and the effort that it takes a person.
#[derive(Clone)]
pub struct Found {
    pub pattern: Move,
    pub effort: f32,
}

/// The effort of a contradiction, and what each of its moves adds.
const SUPPOSING: f32 = 28.0;
const FOR_A_CONSEQUENCE: f32 = 1.0;

impl Found {
    pub fn contradiction(line: Line) -> Found {
        let effort = SUPPOSING + FOR_A_CONSEQUENCE * line.moves.len() as f32;
        Found { pattern: Move::Contradiction(line), effort }
    }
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
            Move::Contradiction(ref line) => {
                Some(line.denial().new_to(view.position)).filter(|new| !new.is_empty() && line.retraced(view).is_some())
            }
            Move::Impasse(impasse) => impasse.holds(view).then(Effect::default),
        }
    }

    /// An impasse that a reader would see in place of this move.
    pub fn impasse_before(&self, view: &View) -> Option<Impasse> {
        let own = match *self {
            Move::Impasse(impasse) => Some(impasse),
            _ => self.subject().map(Impasse::Sum),
        };
        own.filter(|impasse| impasse.holds(view)).or_else(|| Impasse::of_candidates(view))
    }

    /// The moves of a contradiction.
    fn consequences(&self) -> &[Move] {
        match self {
            Move::Contradiction(line) => &line.moves,
            _ => &[],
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
            | Move::Blocker { sum, .. }
            | Move::Impasse(Impasse::Sum(sum)) => Some(sum),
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

    /// Every sum that the move uses, some perhaps twice.
    pub fn sums(&self) -> impl Iterator<Item = SumId> {
        self.own_sums().chain(self.consequences().iter().flat_map(Move::own_sums))
    }

    fn own_sums(&self) -> impl Iterator<Item = SumId> {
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
            | Move::HouseFillsSum { house, .. }
            | Move::Impasse(Impasse::Digit { house, .. }) => 1 << house,
            Move::Fish { houses, .. } => houses,
            _ => 0,
        }
    }

    /// The cells that the move names, by themselves or through a sum.
    pub fn cells(&self, view: &View) -> Cells {
        let own = match *self {
            Move::NakedSingle(cell) | Move::Impasse(Impasse::Cell(cell)) => Cells::of(cell),
            Move::Contradiction(ref line) => {
                line.moves.iter().map(|next| next.cells(view)).chain([Cells::of(line.supposed.0)]).collect()
            }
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
            Move::Contradiction(ref line) => line.moves.iter().map(|next| next.cells_read(view)).collect(),
            Move::Fish { houses, .. } => Region::of_houses(houses).cells,
            _ => view.facts.houses.get(self.houses().trailing_zeros() as usize).copied().unwrap_or_default(),
        };
        view.open(self.cells(view) | along)
    }

    /// The candidates of those cells that it depends on.
    pub fn digits_read(&self) -> Digits {
        match *self {
            Move::HiddenSingle { digit, .. }
            | Move::Intersection { digit, .. }
            | Move::Fish { digit, .. }
            | Move::Impasse(Impasse::Digit { digit, .. }) => only(digit),
            Move::HiddenSubset { digits, .. } => digits,
            _ => ALL_DIGITS,
        }
    }
}
