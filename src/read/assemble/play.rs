//! What a player has entered, once the solution is known: how each digit looks, and how likely it was to be written.

use super::cells::{Digit, compared};
use super::weights::{CLASH, IN_DOUBT, MISTAKES, SLIPS};
use crate::puzzle::house::peers;
use crate::puzzle::{Cell, Puzzle, Solution};
use crate::read::evidence::Evidence;

/// A cell's digit, if it is the player's.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The place of the solution's digit in the other two.
    pub right: usize,
    /// The chance of each digit by its looks alone. What this cell ought to hold counts for nothing.
    pub looks: [f64; 9],
    pub prior: [f64; 9],
}

impl Entry {
    /// `weights` share the player's mistakes among the wrong digits, which are all likelier if the right one has little.
    fn new(right: usize, looks: [f64; 9], errs: f64, weights: [f64; 9]) -> Entry {
        let of_the_wrong = weights.iter().sum::<f64>() - weights[right];
        let as_wrong = |at: usize| SLIPS / 8.0 + (1.0 - SLIPS) * weights[at] / of_the_wrong;
        let prior = |at: usize| if at == right { 1.0 - errs } else { errs * as_wrong(at) / weights[right] };
        Entry { right, looks, prior: std::array::from_fn(prior) }
    }

    fn chances(&self) -> [f64; 9] {
        let joint: [f64; 9] = std::array::from_fn(|at| self.looks[at] * self.prior[at]);
        let total = joint.iter().sum::<f64>() + f64::MIN_POSITIVE;
        joint.map(|chance| chance / total)
    }
}

pub struct Play<'a> {
    pub evidence: &'a Evidence,
    pub digits: &'a [Digit],
    pub puzzle: &'a Puzzle,
    pub solution: Solution,
    /// Whether the digits were entered with no thought for the puzzle, and are right only by chance.
    pub is_doodled: bool,
}

impl Play<'_> {
    /// Each is read as if the others were right, and then again beside what that reading made of them. A third
    /// reading would let two doubtful digits vouch for each other.
    pub fn entries(&self) -> Vec<Entry> {
        let as_solved = |cell: Cell| std::array::from_fn(|at| f64::from(at == self.right(cell)));
        let first = self.beside(&Cell::all().map(as_solved).collect::<Vec<_>>());
        self.beside(&first.iter().map(Entry::chances).collect::<Vec<_>>())
    }

    fn right(&self, cell: Cell) -> usize {
        usize::from(self.solution.digit(cell) - 1)
    }

    /// Every cell's entry, where `others` has the chance of each digit in each cell that shows one.
    fn beside(&self, others: &[[f64; 9]]) -> Vec<Entry> {
        let looks: Vec<[f64; 9]> = Cell::all().map(|cell| self.looks(cell, others)).collect();
        let entry = |cell: Cell| self.digits[cell.index()].entry();
        // A player who has made clear mistakes elsewhere is likelier to have made one here.
        let is_wrong = |cell: Cell| looks[cell.index()][self.right(cell)] < IN_DOUBT.powi(2);
        let mistake = |cell: Cell| if is_wrong(cell) { entry(cell) } else { 0.0 };
        let (mistakes, entries): (f64, f64) = (Cell::all().map(mistake).sum(), Cell::all().map(entry).sum());
        let peers = peers(self.puzzle);
        let of = |cell: Cell| {
            if self.is_doodled {
                return Entry::new(self.right(cell), looks[cell.index()], 8.0 / 9.0, [1.0; 9]);
            }
            let errs = (MISTAKES.0 + mistakes - mistake(cell)) / (MISTAKES.1 + entries);
            // Players avoid a digit that they can see, so one mistake leads to the next.
            let weight = |at: usize| {
                let shows = |peer: Cell| (self.digits[peer.index()].given + entry(peer)) * others[peer.index()][at];
                let is_free: f64 = peers[cell.index()].iter().map(|peer| 1.0 - shows(peer)).product();
                CLASH + (1.0 - CLASH) * is_free
            };
            Entry::new(self.right(cell), looks[cell.index()], errs, std::array::from_fn(weight))
        };
        Cell::all().map(of).collect()
    }

    fn looks(&self, cell: Cell, others: &[[f64; 9]]) -> [f64; 9] {
        let digit = &self.digits[cell.index()];
        if digit.written > digit.typed.max(IN_DOUBT) {
            compared(self.evidence, cell, |other| others[other.index()].map(|chance| chance as f32))
        } else {
            digit.values
        }
    }
}
