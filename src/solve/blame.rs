//! Where the conflicts have been, and so what to guess next.

use super::propagate::State;
use crate::puzzle::digits::{Digits, each, lowest, only};
use crate::puzzle::{Cell, Cells};

/// Each conflict counts this much more than the one before, so old ones fade.
const GROWTH: f32 = 1.002;
const RESCALE_AT: f32 = 1e15;
/// The blame that a failed rule's cells share, against 1 for the cell that was guessed.
const RULE_BLAME: f32 = 3.0;
/// A conflict rules out more the earlier it comes, so it is multiplied by this for each cell solved before the guess.
const FOR_A_SOLVED_CELL: f32 = 0.86;
/// A conflict with so many cells solved counts for one.
const USUALLY_SOLVED: i32 = 21;

/// A cell, narrowed to some digits while so many others were solved.
#[derive(Clone, Copy)]
pub struct Guess {
    pub cell: Cell,
    pub digits: Digits,
    pub solved: usize,
}

pub struct Blame {
    of_cells: [f32; 81],
    of_digits: [[f32; 9]; 81],
    /// What the next conflict counts for.
    next: f32,
}

impl Blame {
    pub fn new() -> Blame {
        Blame { of_cells: [1.0; 81], of_digits: [[0.0; 9]; 81], next: 1.0 }
    }

    /// A guess has broken the rule of these cells.
    #[inline(always)]
    pub fn note(&mut self, guess: Guess, cells: Cells) {
        let weight = self.next * FOR_A_SOLVED_CELL.powi(guess.solved as i32 - USUALLY_SOLVED);
        self.of_cells[guess.cell.index()] += weight;
        self.of_digits[guess.cell.index()][usize::from(lowest(guess.digits) - 1)] += self.next;
        let share = weight * RULE_BLAME / cells.len() as f32;
        for cell in cells.iter() {
            self.of_cells[cell.index()] += share;
        }
        self.next *= GROWTH;
        if self.next > RESCALE_AT {
            let all = self.of_cells.iter_mut().chain(self.of_digits.as_flattened_mut());
            all.for_each(|blame| *blame = (*blame / RESCALE_AT).max(1e-20));
            self.next /= RESCALE_AT;
        }
    }

    /// The least blamed digit of the most contested cell. `None` if the grid is full.
    #[inline(always)]
    pub fn next_guess(&self, state: &State) -> Option<Guess> {
        let cell = self.most_contested(state)?;
        let blame = |digit: &u8| self.of_digits[cell.index()][usize::from(digit - 1)].to_bits();
        let digit = each(state.grid.0[cell.index()]).min_by_key(blame)?;
        Some(Guess { cell, digits: only(digit), solved: state.solved.len() })
    }

    /// The open cell with most blame for about the square of its number of candidates.
    #[inline(always)]
    fn most_contested(&self, state: &State) -> Option<Cell> {
        // Positive floats sort as their bits do. With the cell in the lowest bits, the greatest needs no branch.
        let mut best = 0;
        for (cell, (blame, digits)) in self.of_cells.iter().zip(state.grid.0).enumerate() {
            let count = digits.count_ones();
            let score = blame / (count * (count + 1)) as f32;
            let ranked = (score.to_bits() & !0x7f) | cell as u32;
            best = best.max(if count > 1 { ranked } else { 0 });
        }
        (best != 0).then(|| Cell::from_index((best & 0x7f) as usize))
    }
}
