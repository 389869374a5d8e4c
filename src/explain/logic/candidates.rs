//! What is known so far, and what a move changes.

use crate::puzzle::digits::{ALL_DIGITS, Digits, only};
use crate::puzzle::{Cell, Cells};

/// A cage's or derived sum's place in `Facts::sums`.
pub type SumId = usize;

#[derive(Clone)]
pub struct Candidates {
    pub digits: [Digits; 81],
    /// The cells whose digit has not been placed.
    pub open: Cells,
    /// Digit sets that a sum can no longer be, though the candidates would allow them. They include its placed digits.
    pub ruled_out: Vec<(SumId, Digits)>,
}

#[derive(Clone, Default)]
pub struct Effect {
    pub placed: Option<(Cell, u8)>,
    pub removed: Vec<(Cell, Digits)>,
    pub ruled_out: Vec<(SumId, Digits)>,
}

impl Effect {
    pub fn placing(cell: Cell, digit: u8) -> Effect {
        Effect { placed: Some((cell, digit)), ..Effect::default() }
    }

    pub fn removing(removed: Vec<(Cell, Digits)>) -> Effect {
        Effect { removed, ..Effect::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.placed.is_none() && self.removed.is_empty() && self.ruled_out.is_empty()
    }

    /// The cells that lose a candidate.
    pub fn losers(&self) -> Cells {
        self.removed.iter().map(|&(cell, _)| cell).collect()
    }

    /// The digits that any cell loses.
    pub fn lost_digits(&self) -> Digits {
        self.removed.iter().fold(0, |all, (_, digits)| all | digits)
    }

    pub fn lost_by(&self, cell: Cell) -> Digits {
        self.removed.iter().find(|&&(loser, _)| loser == cell).map_or(0, |&(_, digits)| digits)
    }

    /// Whether it does all that the other does.
    pub fn covers(&self, other: &Effect) -> bool {
        (other.placed.is_none() || other.placed == self.placed)
            && other.removed.iter().all(|&(cell, digits)| digits & !self.lost_by(cell) == 0)
            && other.ruled_out.iter().all(|set| self.ruled_out.contains(set))
    }

    pub fn absorb(&mut self, other: &Effect) {
        self.placed = self.placed.or(other.placed);
        for &(cell, digits) in &other.removed {
            match self.removed.iter_mut().find(|(loser, _)| *loser == cell) {
                Some((_, lost)) => *lost |= digits,
                None => self.removed.push((cell, digits)),
            }
        }
        for set in &other.ruled_out {
            if !self.ruled_out.contains(set) {
                self.ruled_out.push(*set);
            }
        }
    }

    /// The part that is not yet so in a position.
    pub fn new_to(&self, position: &Candidates) -> Effect {
        let removed = self.removed.iter().map(|&(cell, digits)| (cell, digits & position.digits[cell.index()]));
        Effect {
            placed: self.placed.filter(|&(cell, _)| position.open.contains(cell)),
            removed: removed.filter(|&(cell, digits)| digits != 0 && position.open.contains(cell)).collect(),
            ruled_out: self.ruled_out.iter().filter(|set| !position.ruled_out.contains(set)).copied().collect(),
        }
    }
}

impl Candidates {
    pub fn new(peers: &[Cells; 81], placed: impl IntoIterator<Item = (Cell, u8)>) -> Candidates {
        let mut position = Candidates { digits: [ALL_DIGITS; 81], open: Cells::ALL, ruled_out: Vec::new() };
        for (cell, digit) in placed {
            position.place(peers, cell, digit);
        }
        position
    }

    pub fn place(&mut self, peers: &[Cells; 81], cell: Cell, digit: u8) {
        self.digits[cell.index()] = only(digit);
        self.open = self.open.without(cell);
        for peer in (peers[cell.index()] & self.open).iter() {
            self.digits[peer.index()] &= !only(digit);
        }
    }

    /// Applies all of an effect but its digit.
    pub fn narrow(&mut self, effect: &Effect) {
        for &(cell, digits) in &effect.removed {
            self.digits[cell.index()] &= !digits;
        }
        self.ruled_out.extend(&effect.ruled_out);
    }

    pub fn apply(&mut self, peers: &[Cells; 81], effect: &Effect) {
        self.narrow(effect);
        if let Some((cell, digit)) = effect.placed {
            self.place(peers, cell, digit);
        }
    }
}
