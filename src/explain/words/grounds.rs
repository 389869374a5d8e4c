//! The few facts about a sum's cells that a reader needs in order to check a claim about it.

use super::notation::Remark;
use crate::explain::logic::candidates::{Candidates, Effect, SumId};
use crate::explain::logic::needs::strip;
use crate::explain::logic::view::View;
use crate::puzzle::Cell;
use crate::puzzle::digits::{ALL_DIGITS, Digits, combinations};

/// Past this many, it is easier to read what a cell can be than what it cannot.
const MOST_ABSENT_DIGITS: u32 = 2;

#[derive(Default)]
pub struct Grounds {
    /// Digits that none of the cells can be.
    pub lacking: Digits,
    pub remarks: Vec<(Cell, Remark)>,
    /// Combinations that were ruled out before.
    pub ruled_out: Vec<Digits>,
}

impl Grounds {
    pub fn is_empty(&self) -> bool {
        self.lacking == 0 && self.remarks.is_empty() && self.ruled_out.is_empty()
    }

    /// What a reader who knows only these grounds takes a sum's candidates to be.
    pub fn as_read(&self, view: &View, id: SumId) -> Candidates {
        let mut position = blank(view, id, None);
        view.cells_of(id).iter().for_each(|cell| position.digits[cell.index()] &= !self.lacking);
        for &(cell, remark) in &self.remarks {
            position.digits[cell.index()] &= !remark.denied();
        }
        position
    }
}

/// The position with nothing known of a sum's open cells but its placed digits and, if they are given, its sets.
fn blank(view: &View, id: SumId, shown_sets: Option<&[Digits]>) -> Candidates {
    let (sum, open, placed) = (view.sum(id), view.cells_of(id), view.placed_in(id));
    let mut position = view.position.clone();
    for cell in open.iter() {
        position.digits[cell.index()] = if sum.is_distinct { ALL_DIGITS & !placed } else { ALL_DIGITS };
    }
    position.ruled_out.retain(|out| out.0 != id);
    if let Some(shown) = shown_sets {
        let others = combinations(open.len(), sum.remaining(view.position)).iter().filter(|set| !shown.contains(set));
        position.ruled_out.extend(others.map(|set| (id, set | placed)));
    }
    position
}

/// The shortest way to say that a cell lacks some digits.
pub fn remark_on(view: &View, cell: Cell, absent: Digits) -> Remark {
    let count = absent.count_ones();
    if count > MOST_ABSENT_DIGITS || count >= view.digits(cell).count_ones() {
        Remark::Is(view.digits(cell))
    } else if absent & !view.seen_by(cell) == 0 {
        Remark::Sees(absent)
    } else {
        Remark::IsNot(absent)
    }
}

/// Digits that the whole sum lacks, if the claim follows from those alone.
fn lacking(view: &View, id: SumId, base: &Candidates, holds: &impl Fn(&View) -> bool) -> Option<Digits> {
    let open = view.cells_of(id);
    let holds_without = |digits: Digits| {
        let mut position = base.clone();
        open.iter().for_each(|cell| position.digits[cell.index()] &= !digits);
        holds(&View { facts: view.facts, position: &position })
    };
    let mut lacking = Some(ALL_DIGITS & !view.union(open)).filter(|&all| holds_without(all))?;
    for bit in (0..9).rev() {
        if holds_without(lacking & !(1 << bit)) {
            lacking &= !(1 << bit);
        }
    }
    Some(lacking)
}

/// The least that must be said of a sum's cells for a claim that `holds` here to follow.
pub fn grounds(view: &View, id: SumId, shown_sets: Option<&[Digits]>, holds: impl Fn(&View) -> bool) -> Grounds {
    let base = blank(view, id, shown_sets);
    if let Some(lacking) = lacking(view, id, &base, &holds) {
        return Grounds { lacking, ..Grounds::default() };
    }
    // A cell with few candidates says the most in the fewest words, so it is given up last.
    let mut cells = view.cells_of(id).to_vec();
    cells.sort_by_key(|&cell| std::cmp::Reverse(view.digits(cell).count_ones()));
    let ruled_out = view.position.ruled_out.iter().filter(|out| out.0 == id).copied().collect();
    let mut offers = vec![Effect { ruled_out, ..Effect::default() }];
    let absent_from = |cell: Cell| (cell, base.digits[cell.index()] & !view.digits(cell));
    offers.extend(cells.into_iter().map(|cell| Effect::removing(vec![absent_from(cell)])));
    strip(view.facts, &base, &mut offers, holds);
    let mut absences: Vec<(Cell, Digits)> = offers.iter().flat_map(|offer| offer.removed.clone()).collect();
    absences.sort();
    Grounds {
        lacking: 0,
        remarks: absences.into_iter().map(|(cell, absent)| (cell, remark_on(view, cell, absent))).collect(),
        ruled_out: offers[0].ruled_out.iter().map(|(_, set)| set & !view.placed_in(id)).collect(),
    }
}
