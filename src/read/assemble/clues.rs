//! What each sum, given and the diagonals could be.

use super::cells::{Digit, Digits};
use super::weights::{BROKEN_HABIT, CLEAR, FITTED, OMISSION};
use crate::options::Options;
use crate::puzzle::{Cell, Cells};
use crate::read::evidence::Evidence;
use crate::read::odds::chance;

const LARGEST_SUM: usize = 45;
/// Where a sum or a cover is less likely than this, the paper is clear, and no sum is inferred.
const CLEAR_PAPER: f64 = 0.03;

/// One clue's values, likeliest first. The value 0 is its absence.
#[derive(Clone)]
pub struct Clue {
    values: Vec<(u32, f64)>,
    /// What the chances added to, with their priors, before they were scaled to add to one.
    pub weight: f64,
}

impl Clue {
    fn new(chances: impl IntoIterator<Item = (u32, f64)>) -> Clue {
        let mut values: Vec<(u32, f64)> = chances.into_iter().collect();
        values.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (weight, least) = (values.iter().map(|(_, chance)| chance).sum(), values[0].1 * (-FITTED.most_ink).exp());
        values.retain(|&(_, chance)| chance >= least);
        Clue { values: values.into_iter().map(|(value, chance)| (value, chance / weight)).collect(), weight }
    }

    /// The sum of a cage, which stands in the cell `label`.
    pub fn sum(evidence: &Evidence, digits: &Digits, cage: Cells, label: Cell, options: &Options) -> Clue {
        if let Some(&(_, sum)) = options.sums.iter().rfind(|(cell, _)| cage.contains(*cell)) {
            return Clue::new([(sum, 1.0)]);
        }
        let sum = evidence.sum(label);
        let (shown, covered) = (chance(sum.present), chance(evidence.covered.at(label)));
        // What the model makes of a blot, or of a tile with no sum, comes of its training and not of the picture.
        let is_legible = shown > 0.5 && f64::from(sum.best().1).exp() >= FITTED.illegible;
        let hidden = Some(shown + (1.0 - shown) * covered).filter(|&hidden| hidden > CLEAR_PAPER).unwrap_or(0.0);
        let (legible, illegible) = if is_legible { (shown, 0.0) } else { (0.0, hidden) };
        let total = total_of(digits, cage);
        let number = |value: usize| {
            let if_illegible = if value <= LARGEST_SUM { illegible / LARGEST_SUM as f64 } else { 0.0 };
            let agreement = if total == Some(value) { FITTED.agreement.powi(2) } else { 1.0 };
            (value as u32, (legible * f64::from(sum.values[value]).exp() + if_illegible) * agreement)
        };
        let absent = 1.0 - legible - illegible;
        let mut chances: Vec<(u32, f64)> = (1..sum.values.len()).map(number).collect();
        // The agreement only says which number it is.
        let scale = (1.0 - absent) / chances.iter().map(|(_, chance)| chance).sum::<f64>().max(f64::MIN_POSITIVE);
        chances.iter_mut().for_each(|(_, chance)| *chance *= scale);
        Clue::new(chances.into_iter().chain([(0, absent * OMISSION)]))
    }

    pub fn given(digit: &Digit) -> Clue {
        Clue::new((1..).zip(digit.values.map(|value| value * digit.given)).chain([(0, 1.0 - digit.given)]))
    }

    pub fn diagonals(evidence: &Evidence, options: &Options) -> Clue {
        if options.diagonals {
            return Clue::new([(1, 1.0)]);
        }
        // A one-bit scan drops pale shading, and a grid that was crossed out looks like a Killer X.
        let least = if evidence.is_one_bit && evidence.is_killer() { BROKEN_HABIT } else { 0.0 };
        let marked = chance(evidence.crossed()).clamp(least, 1.0 - OMISSION);
        Clue::new([(0, 1.0 - marked), (1, marked)])
    }

    /// Each value, with its chance and the ink that it overrules.
    pub fn choices(&self) -> impl Iterator<Item = (u32, f64, f64)> {
        self.values.iter().map(|&(value, chance)| (value, chance, (self.values[0].1 / chance).ln()))
    }

    pub fn likeliest(&self) -> u32 {
        self.values[0].0
    }

    /// The chance that the likeliest value is wrong.
    pub fn doubt(&self) -> f64 {
        1.0 - self.values[0].1
    }
}

/// What a cage's digits add to, if a player has filled it. They saw its sum before it was spoilt.
fn total_of(digits: &Digits, cage: Cells) -> Option<usize> {
    let plain = |cell: Cell| {
        let (digit, (value, chance)) = (digits.at(cell), digits.at(cell).best());
        ((digit.given + digit.entry()) * chance > CLEAR).then_some(usize::from(value))
    };
    cage.iter().map(plain).sum()
}
