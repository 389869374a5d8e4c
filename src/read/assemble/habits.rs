//! What setters and apps usually do, as evidence of whose a digit is. The role model learnt from grids that follow no
//! habit.

use super::digits::Givens;
use crate::puzzle::Cell;
use crate::read::evidence::{Evidence, Role};
use crate::read::odds::{log_softmax, median, sigmoid};

/// About this share of cells hold a given.
const GIVEN_SHARE: f32 = 0.35;
/// The logit of symmetry from which the grid is taken to have it.
const SYMMETRIC: f32 = 12.0;
/// The most that one cell may say of another, since setters do break their pattern.
const MOST_WEIGHT: f32 = 3.5;
/// How much it counts against one given that the grid shows no other.
const LACK_OF_PRINT: f32 = 5.0;
/// So many digits that are surely handwritten show that a pen has been at work.
const FEWEST_WRITTEN: usize = 5;
const SURELY_WRITTEN: f32 = 3.0;
/// The most that an app's other entries may say of one, since a mistake often has a colour of its own.
const MOST_PULL: f32 = 1.5;

pub fn weigh(evidence: &mut Evidence) {
    weigh_typed_together(evidence);
    if evidence.is_killer() { weigh_lack_of_print(evidence) } else { weigh_symmetry(evidence) }
}

fn favour_given(evidence: &mut Evidence, cell: Cell, weight: f32) {
    let roles = &mut evidence.digits[cell.index()].roles;
    roles[Role::Given as usize] += weight;
    *roles = log_softmax(&roles[..]);
}

/// An app draws its player's digits alike, so those that lean to being typed are drawn to their common odds.
fn weigh_typed_together(evidence: &mut Evidence) {
    let margin = |cell: Cell| evidence.digit(cell).odds(&[Role::Typed]) - evidence.digit(cell).odds(&[Role::Given]);
    let leaning = Cell::all().filter(|&cell| evidence.digit(cell).logit(&[Role::Typed]) > 0.0);
    let margins: Vec<(Cell, f32)> = leaning.map(|cell| (cell, margin(cell))).collect();
    let Some(common) = median(margins.iter().map(|&(_, margin)| margin)) else { return };
    for (cell, margin) in margins {
        favour_given(evidence, cell, (margin - common).clamp(-MOST_PULL, MOST_PULL));
    }
}

/// Most killers have no givens. If one shows clear handwriting and no clear print, its neater digits are the same hand's.
fn weigh_lack_of_print(evidence: &mut Evidence) {
    let written = evidence.digits.iter().filter(|digit| digit.logit(&[Role::Written]) > SURELY_WRITTEN).count();
    if written >= FEWEST_WRITTEN && evidence.digits.iter().all(|digit| Givens::Sure.logit(digit).is_none()) {
        for cell in Cell::all() {
            favour_given(evidence, cell, -LACK_OF_PRINT);
        }
    }
}

fn opposite(cell: Cell) -> Cell {
    Cell::from_index(80 - cell.index())
}

/// The givens of most classics look the same upside down. If these plainly do, each cell vouches for the one opposite.
fn weigh_symmetry(evidence: &mut Evidence) {
    let logits: Vec<f32> = Cell::all().map(|cell| evidence.digit(cell).logit(&[Role::Given])).collect();
    let agreement = |cell: Cell| {
        let [here, there] = [cell, opposite(cell)].map(|cell| sigmoid(logits[cell.index()]));
        let ratio = here * there / GIVEN_SHARE + (1.0 - here) * (1.0 - there) / (1.0 - GIVEN_SHARE);
        ratio.ln().max(-MOST_WEIGHT)
    };
    if Cell::all().take(40).map(agreement).sum::<f32>() < SYMMETRIC {
        return;
    }
    for cell in Cell::all().filter(|&cell| cell != opposite(cell)) {
        favour_given(evidence, cell, logits[opposite(cell).index()].clamp(-MOST_WEIGHT, MOST_WEIGHT));
    }
}
