//! The weights that make the models' odds true of fonts and writers that they never saw. `scripts/train` fits them.

use std::sync::LazyLock;

use serde::Deserialize;

use super::odds::log_softmax;

#[derive(Deserialize)]
pub(crate) struct Calibration {
    pub walls: f32,
    pub roles: f32,
    pub marks: f32,
    pub sums: Comparison,
    pub close_sums: Comparison,
    pub print: Comparison,
    pub writing: Comparison,
}

/// The weights of a glyph's own logits, and of its likeness to the grid's others.
#[derive(Deserialize)]
pub(crate) struct Comparison {
    own: f32,
    likeness: f32,
}

impl Comparison {
    /// The log probability of each value.
    pub fn weigh<const N: usize>(&self, own: [f32; N], likeness: [f32; N]) -> [f32; N] {
        log_softmax(&std::array::from_fn::<f32, N, _>(|value| self.own * own[value] + self.likeness * likeness[value]))
    }
}

pub(crate) static CALIBRATION: LazyLock<Calibration> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../models/calibration.json")).expect("the embedded calibration is valid")
});
