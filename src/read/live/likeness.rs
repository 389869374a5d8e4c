//! Telling whether two views show the same puzzle the same way up, without reading either.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::detail::{Spots, inside};
use crate::puzzle::Cell;

/// The share of the newest view in a blend. What glare hides in one view is then still known from earlier ones.
const NEWEST_SHARE: f32 = 0.25;
/// Values are stored in bytes, with this as their root mean square.
const TYPICAL_VALUE: f32 = 24.0;

/// Where each cell has ink, apart from what all cells have in common.
#[derive(Clone, Serialize, Deserialize)]
pub struct Likeness(Vec<i8>);

/// The values less their mean, at a length of one.
fn normalised(values: &Array2<f32>) -> Array2<f32> {
    let centred = values - values.mean().unwrap_or_default();
    let length = centred.pow2().sum().sqrt().max(f32::EPSILON);
    centred / length
}

impl Likeness {
    pub fn of(detail: &Spots) -> Likeness {
        let cells: Vec<Array2<f32>> = Cell::all().map(|cell| inside(&detail.energy, cell).sqrt()).collect();
        // Any two puzzles of one publisher share this pattern: ink at the top left, and dashes round the edge.
        let common = normalised(&cells[1..].iter().fold(cells[0].clone(), |sum, cell| sum + cell));
        let mut values = Vec::new();
        for cell in &cells {
            let own = cell - cell.mean().unwrap_or_default() - &common * (cell * &common).sum();
            values.extend(own);
        }
        Likeness::scaled(&values)
    }

    fn scaled(values: &[f32]) -> Likeness {
        let mean_square = values.iter().map(|value| value * value).sum::<f32>() / values.len() as f32;
        let gain = TYPICAL_VALUE / mean_square.sqrt().max(f32::EPSILON);
        Likeness(values.iter().map(|value| (value * gain).round() as i8).collect())
    }

    fn pairs(&self, other: &Likeness) -> impl Iterator<Item = (f32, f32)> {
        self.0.iter().zip(&other.0).map(|(&own, &other)| (f32::from(own), f32::from(other)))
    }

    /// From -1 to 1; unrelated puzzles are near 0.
    pub fn correlation(&self, other: &Likeness) -> f32 {
        let product = |a: &Likeness, b: &Likeness| a.pairs(b).map(|(a, b)| a * b).sum::<f32>();
        product(self, other) / (product(self, self) * product(other, other)).sqrt().max(1.0)
    }

    pub fn blended_with(&self, newest: &Likeness) -> Likeness {
        let values: Vec<f32> = self.pairs(newest).map(|(old, new)| old + (new - old) * NEWEST_SHARE).collect();
        Likeness::scaled(&values)
    }
}
