//! A typeface or a writer has one way with each digit, so each is read beside the grid's others of its kind.

use crate::puzzle::{Cell, Solution};
use crate::read::evidence::{DigitEvidence, Evidence, Role};
use crate::read::odds::log_softmax;

/// `scripts/train digits` fits these, and prints them.
struct Weights {
    /// Of the digit model's odds for the tile alone.
    own: f32,
    /// Of the likeness to the nearest sample of a digit.
    likeness: f32,
    /// The likeness to a digit of which the grid has no sample.
    unknown: f32,
}

const TYPE: Weights = Weights { own: 1.04, likeness: 16.4, unknown: 0.78 };
const WRITING: Weights = Weights { own: 0.55, likeness: 14.5, unknown: 0.71 };
/// Type is a sample of the digit that it looks like, from this log probability.
const CLEAR_TYPE: f32 = -0.2;
/// Writing that costs more than this to read as the right digit may be a mistake, and is no sample of that digit.
const DEAREST_SAMPLE: f32 = 4.0;

fn was_read_as(digit: &DigitEvidence, role: Role) -> bool {
    !digit.shape.is_empty() && digit.logit(&[role]) > 0.0
}

fn others(evidence: &Evidence, cell: Cell, role: Role) -> impl Iterator<Item = (Cell, &DigitEvidence)> {
    let digits = Cell::all().map(|other| (other, evidence.digit(other)));
    digits.filter(move |&(other, digit)| other != cell && was_read_as(digit, role))
}

fn compared<'a>(
    digit: &DigitEvidence,
    samples: impl Iterator<Item = (u8, &'a DigitEvidence)>,
    weights: &Weights,
) -> DigitEvidence {
    let mut nearest: [Option<f32>; 9] = [None; 9];
    for (value, sample) in samples {
        let likeness: f32 = digit.shape.iter().zip(&sample.shape).map(|(a, b)| a * b).sum();
        let nearest = &mut nearest[usize::from(value - 1)];
        *nearest = Some(likeness.max(nearest.unwrap_or(0.0)));
    }
    let scores: [f32; 9] = std::array::from_fn(|index| {
        weights.own * digit.values[index] + weights.likeness * nearest[index].unwrap_or(weights.unknown)
    });
    DigitEvidence { values: log_softmax(&scores), ..digit.clone() }
}

/// Weighs each typeset digit by how like it is to the clear ones.
pub fn compare_type(evidence: &mut Evidence) {
    let weighed = |cell: Cell| {
        let digit = evidence.digit(cell);
        let Some(role) = [Role::Given, Role::Typed].into_iter().find(|&role| was_read_as(digit, role)) else {
            return digit.clone();
        };
        let clear = others(evidence, cell, role).filter(|(_, sample)| sample.best().1 > CLEAR_TYPE);
        compared(digit, clear.map(|(_, sample)| (sample.best().0, sample)), &TYPE)
    };
    evidence.digits = Cell::all().map(weighed).collect();
}

/// A cell's digit, weighed if it is handwritten by how like it is to what the writer put in the other cells.
///
/// The solution only says what those others are. What this cell ought to hold counts for nothing.
pub fn compare_writing(evidence: &Evidence, solution: &Solution, cell: Cell) -> DigitEvidence {
    let digit = evidence.digit(cell);
    if !was_read_as(digit, Role::Written) {
        return digit.clone();
    }
    let samples = others(evidence, cell, Role::Written).map(|(other, sample)| (solution.digit(other), sample));
    compared(digit, samples.filter(|&(value, sample)| sample.cost_of(value) <= DEAREST_SAMPLE), &WRITING)
}
