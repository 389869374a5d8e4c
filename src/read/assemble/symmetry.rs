//! The givens of a classic sudoku usually look the same upside down, which is evidence of whose a digit is.

use crate::puzzle::Cell;
use crate::read::evidence::{Evidence, Role};
use crate::read::odds::{log_softmax, sigmoid};

/// About this share of cells hold a given.
const GIVEN_SHARE: f32 = 0.35;
/// The logit of symmetry from which the grid is taken to have it.
const SYMMETRIC: f32 = 12.0;
/// The most that one cell may say of another, since setters do break their pattern.
const MOST_WEIGHT: f32 = 3.5;

fn opposite(cell: Cell) -> Cell {
    Cell::from_index(80 - cell.index())
}

/// If the grid is plainly symmetric, weighs each digit's being a given by whether the opposite cell holds one.
pub fn weigh(evidence: &mut Evidence) {
    let logits: Vec<f32> = Cell::all().map(|cell| evidence.digit(cell).logit(&[Role::Given])).collect();
    let agreement = |cell: Cell| {
        let [here, there] = [cell, opposite(cell)].map(|cell| sigmoid(logits[cell.index()]));
        let ratio = here * there / GIVEN_SHARE + (1.0 - here) * (1.0 - there) / (1.0 - GIVEN_SHARE);
        ratio.ln().max(-MOST_WEIGHT)
    };
    if evidence.is_killer() || Cell::all().take(40).map(agreement).sum::<f32>() < SYMMETRIC {
        return;
    }
    for cell in Cell::all().filter(|&cell| cell != opposite(cell)) {
        let roles = &mut evidence.digits[cell.index()].roles;
        roles[Role::Given as usize] += logits[opposite(cell).index()].clamp(-MOST_WEIGHT, MOST_WEIGHT);
        *roles = log_softmax(&roles[..]);
    }
}
