//! A typeface or a writer has one way with each digit, so a glyph is read beside the grid's others of its kind.
//!
//! The models' shapes are trained to suit this formula; `scripts/training/likeness.py` has it too.

const SHARPNESS: f32 = 10.0;
/// The cosine that says nothing.
const INDIFFERENT: f32 = 0.5;
/// The weight of a way of writing a digit that the grid does not show.
const NEW_WAY: f32 = 0.1;
const LENGTH: usize = 24;

/// A glyph as a model describes it: a vector of unit length, or of none if it was not read.
#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "fitting", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Shape(pub [f32; LENGTH]);

impl Shape {
    pub const LENGTH: usize = LENGTH;

    /// From the outputs at the start of a slice.
    pub fn of(outputs: &[f32]) -> Shape {
        let length = outputs[..LENGTH].iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::EPSILON);
        Shape(std::array::from_fn(|axis| outputs[axis] / length))
    }

    /// What its likeness to some samples adds to the logit of each value. A sample has a weight as each value.
    pub fn likeness<const N: usize>(&self, samples: impl Iterator<Item = (Shape, [f32; N])>) -> [f32; N] {
        let (mut alike, mut all) = ([NEW_WAY; N], [NEW_WAY; N]);
        let is_read = |shape: &Shape| *shape != Shape::default();
        for (shape, weights) in samples.filter(|(shape, _)| is_read(self) && is_read(shape)) {
            let cosine: f32 = self.0.iter().zip(shape.0).map(|(a, b)| a * b).sum();
            let likeness = ((cosine - INDIFFERENT) * SHARPNESS).exp();
            for value in 0..N {
                alike[value] += weights[value] * likeness;
                all[value] += weights[value];
            }
        }
        std::array::from_fn(|value| (alike[value] / all[value]).ln())
    }
}
