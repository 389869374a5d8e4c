//! A random filled grid.

use super::dice::Dice;
use crate::puzzle::digits::{ALL_DIGITS, Digits, each, lowest, only};
use crate::puzzle::house::peers;
use crate::puzzle::{Cells, Puzzle, Solution};

/// An unlucky start can take very long to undo, so it is quicker to begin again.
const MOST_DIGITS_TRIED: u32 = 400;

struct Filling<'a> {
    dice: &'a mut Dice,
    peers: [Cells; 81],
    tried: u32,
}

impl Filling<'_> {
    fn complete(&mut self, candidates: [Digits; 81], open: Cells) -> Option<Solution> {
        let Some(cell) = open.iter().min_by_key(|cell| candidates[cell.index()].count_ones()) else {
            return Some(Solution(candidates.map(lowest)));
        };
        self.dice.shuffled(each(candidates[cell.index()])).into_iter().find_map(|digit| {
            self.tried += 1;
            if self.tried > MOST_DIGITS_TRIED {
                return None;
            }
            let mut left = candidates;
            left[cell.index()] = only(digit);
            self.peers[cell.index()].iter().for_each(|peer| left[peer.index()] &= !only(digit));
            self.complete(left, open.without(cell))
        })
    }
}

pub fn random_grid(dice: &mut Dice, diagonals: bool) -> Solution {
    let peers = peers(&Puzzle::default().with_diagonals(diagonals));
    loop {
        if let Some(grid) = (Filling { dice, peers, tried: 0 }).complete([ALL_DIGITS; 81], Cells::ALL) {
            return grid;
        }
    }
}
