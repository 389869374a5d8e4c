//! What is known so far, and what a move changes.

use std::collections::BTreeMap;

use super::sums::{Facts, SumId};
use crate::base::prose::{capitalised, list};
use crate::puzzle::digits::{ALL_DIGITS, Digits, each, only};
use crate::puzzle::{Cell, Cells};

#[derive(Clone)]
pub struct Candidates {
    pub digits: [Digits; 81],
    /// The cells whose digit has not been placed.
    pub open: Cells,
    /// Digit sets that a sum can no longer be, though the candidates would allow them.
    pub ruled_out: Vec<(SumId, Digits)>,
}

#[derive(Clone, Default)]
pub struct Effect {
    pub technique: &'static str,
    /// The sentence up to its conclusion. Empty unless the view explains.
    pub reason: String,
    pub basis: Cells,
    pub placed: Option<(Cell, u8)>,
    pub removed: Vec<(Cell, Digits)>,
    pub ruled_out: Vec<(SumId, Digits)>,
}

impl Effect {
    pub fn sentence(&self) -> String {
        let mut losers: BTreeMap<Digits, Cells> = BTreeMap::new();
        for &(cell, digits) in &self.removed {
            losers.entry(digits).or_default().insert(cell);
        }
        let mut losers = Vec::from_iter(losers);
        losers.sort_by_key(|(_, cells)| cells.first());
        let losses: Vec<String> = losers
            .iter()
            .map(|&(digits, cells)| format!("{} cannot be {}", list(cells.iter(), "and"), list(each(digits), "or")))
            .collect();
        // A sentence may open with a cell's name, which keeps its small "r".
        let reason = if self.reason.get(..4).is_some_and(|word| word.parse::<Cell>().is_ok()) {
            self.reason.clone()
        } else {
            capitalised(&self.reason)
        };
        if losses.is_empty() { format!("{reason}.") } else { format!("{reason}, so {}.", losses.join("; ")) }
    }
}

impl Candidates {
    pub fn new(facts: &Facts, placed: impl Iterator<Item = (Cell, u8)>) -> Candidates {
        let mut position = Candidates { digits: [ALL_DIGITS; 81], open: Cells::ALL, ruled_out: Vec::new() };
        placed.for_each(|(cell, digit)| position.place(facts, cell, digit));
        position
    }

    fn place(&mut self, facts: &Facts, cell: Cell, digit: u8) {
        self.digits[cell.index()] = only(digit);
        self.open = self.open.without(cell);
        for peer in (facts.peers[cell.index()] & self.open).iter() {
            self.digits[peer.index()] &= !only(digit);
        }
    }

    pub fn apply(&mut self, facts: &Facts, effect: &Effect) {
        for &(cell, digits) in &effect.removed {
            self.digits[cell.index()] &= !digits;
        }
        self.ruled_out.extend(&effect.ruled_out);
        if let Some((cell, digit)) = effect.placed {
            self.place(facts, cell, digit);
        }
    }
}
