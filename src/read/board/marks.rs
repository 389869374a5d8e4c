//! Reading a player's pencil marks.

use image::RgbImage;

use super::window::Window;
use crate::base::geometry::Mesh;
use crate::puzzle::Cell;
use crate::read::calibration::CALIBRATION;
use crate::read::model::{MARKS, normalised};
use crate::read::scene::Scene;

const SIDE: usize = 64;
const WINDOW: Window = Window { side: SIDE, ..Window::WHOLE_CELL };
/// How far a sum reaches from its centre, across and down, in its heights.
const SUM_REACH: [f32; 2] = [0.8, 0.55];

/// A sum's centre across and down its cell, and its height.
pub type Slot = [f32; 3];

/// The logit of each mark at each spot. The model is shown where the sum stands, since that looks like marks.
fn spots(tile: &RgbImage, sum: Option<Slot>) -> Vec<f32> {
    let slot = sum.unwrap_or_default();
    let is_within =
        |pixel: usize, axis: usize| ((pixel as f32 + 0.5) / SIDE as f32 - slot[axis]).abs() < slot[2] * SUM_REACH[axis];
    let mut planes = normalised(tile);
    planes.extend((0..SIDE * SIDE).map(|at| f32::from(is_within(at % SIDE, 0) && is_within(at / SIDE, 1))));
    MARKS.run(&[1, 4, SIDE, SIDE], &planes)
}

/// The logit that the cell holds each of the marks 1 to 9.
pub fn read(scene: &Scene, mesh: &Mesh, cell: Cell, sum: Option<Slot>) -> [f32; 9] {
    let spots = spots(&WINDOW.tile(scene, mesh, cell), sum);
    let mut marks = spots.chunks(spots.len() / 9).map(|logits| logits.iter().copied().fold(f32::MIN, f32::max));
    std::array::from_fn(|_| marks.next().unwrap_or_default() * CALIBRATION.marks)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::model::tests::{assert_as_trained, parity_tile};

    #[test]
    fn the_sum_is_shown_as_in_training() {
        assert_as_trained("marks", &spots(&parity_tile("marks"), Some([0.2; 3])));
    }
}
