//! Questions about a position that the techniques share.

use super::candidates::{Candidates, Effect, SumId};
use super::sums::{Facts, Sum};
use crate::puzzle::digits::{ALL_DIGITS, Digits, combinations, each, only};
use crate::puzzle::house::{all_differ, common_peers};
use crate::puzzle::{Cell, Cells};

/// Something that takes up digits: a cell, or a sum whose open cells all differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder {
    Cell(Cell),
    Sum(SumId),
}

/// A position, with the puzzle's facts.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub facts: &'a Facts,
    pub position: &'a Candidates,
}

impl<'a> View<'a> {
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

    /// The digits that are placed in the cells that a cell sees.
    pub fn seen_by(&self, cell: Cell) -> Digits {
        self.union(self.facts.peers[cell.index()] - self.position.open)
    }

    /// Whether a cell has lost a candidate to anything but a placed digit.
    pub fn is_pencilled(&self, cell: Cell) -> bool {
        self.digits(cell) | self.seen_by(cell) != ALL_DIGITS
    }

    pub fn sum(&self, id: SumId) -> &'a Sum {
        &self.facts.sums[id]
    }

    /// The open cells of a sum.
    pub fn cells_of(&self, id: SumId) -> Cells {
        self.open(self.sum(id).cells())
    }

    /// The digits that are placed in a sum's cells.
    pub fn placed_in(&self, id: SumId) -> Digits {
        self.union(self.sum(id).cells() - self.position.open)
    }

    /// The digit sets that a sum's open cells can still be, if they are simply added and all differ.
    pub fn sets(&self, id: SumId) -> Option<Vec<Digits>> {
        let (sum, open) = (self.sum(id), self.cells_of(id));
        if open.is_empty() || !(sum.is_distinct || sum.is_plain(open) && all_differ(open, &self.facts.peers)) {
            return None;
        }
        let (available, placed) = (self.union(open), self.placed_in(id));
        let fits = |set: &Digits| {
            set & !available == 0
                && open.iter().all(|cell| self.digits(cell) & set != 0)
                && !self.position.ruled_out.contains(&(id, set | placed))
        };
        Some(combinations(open.len(), sum.remaining(self.position)).iter().copied().filter(fits).collect())
    }

    /// A holder's open cells, and the digit sets that they can be.
    pub fn holdings(&self, holder: Holder) -> Option<(Cells, Vec<Digits>)> {
        match holder {
            Holder::Cell(cell) => Some((Cells::of(cell), each(self.digits(cell)).map(only).collect())),
            Holder::Sum(id) => Some((self.cells_of(id), self.sets(id)?)),
        }
    }

    /// The effect of removing candidates, if any of them is still there.
    pub fn removing(&self, losses: impl Iterator<Item = (Cell, Digits)>) -> Option<Effect> {
        let present = losses.map(|(cell, digits)| (cell, digits & self.digits(cell)));
        let effect = Effect::removing(present.filter(|&(_, digits)| digits != 0).collect());
        (!effect.is_empty()).then_some(effect)
    }

    /// The effect of removing the same digits from each of some cells.
    pub fn removing_from(&self, cells: Cells, digits: Digits) -> Option<Effect> {
        self.removing(cells.iter().map(|cell| (cell, digits)))
    }

    /// The effect of knowing that each of `digits` is somewhere in `cells`.
    pub fn confining(&self, digits: Digits, cells: Cells) -> Option<Effect> {
        let mut effect = Effect::default();
        for digit in each(digits) {
            let seeing = self.seeing(self.places(cells, digit));
            effect.absorb(&self.removing_from(seeing, only(digit)).unwrap_or_default());
        }
        (!effect.is_empty()).then_some(effect)
    }
}

/// The digits that are in any of the sets.
pub fn in_any(sets: &[Digits]) -> Digits {
    sets.iter().fold(0, |union, set| union | set)
}

/// The digits that are in all of the sets, or none if there are no sets.
pub fn in_all(sets: &[Digits]) -> Digits {
    sets.iter().copied().reduce(|shared, set| shared & set).unwrap_or(0)
}
