//! The square of a cell that a model is shown.

use image::RgbImage;

use super::outlines::SHIFTS;
use crate::base::geometry::{Mesh, Point, point};
use crate::puzzle::Cell;
use crate::read::odds::mean;
use crate::read::scene::Scene;

/// The models give a glyph's box in tenths.
const BOX_UNIT: f32 = 0.1;
/// How far a second look is shifted, as a share of its span.
const SHIFT: f32 = 0.025;

/// In cells, from the cell's top left corner.
#[derive(Clone, Copy)]
pub struct Window {
    pub centre: Point,
    pub span: f32,
    /// Of its tile, in pixels.
    pub side: usize,
}

impl Window {
    pub const WHOLE_CELL: Window = Window { centre: point(0.5, 0.5), span: 1.0, side: 32 };

    /// Moved right and down by shares of its span, and widened by a logarithm.
    pub fn moved(self, [right, down, zoom]: [f32; 3]) -> Window {
        Window { centre: self.centre + point(right, down) * self.span, span: self.span * zoom.exp(), ..self }
    }

    /// The mean of a first output, and of what `see` gives for shifted windows, each zoomed by this logarithm.
    pub fn steadied(self, first: &[f32], zoom_step: f32, see: impl Fn(Window) -> Vec<f32>) -> Vec<f32> {
        let shifted = |[right, down, zoom]: [f32; 3]| self.moved([right * SHIFT, down * SHIFT, zoom * zoom_step]);
        let mut outputs = vec![first.to_vec()];
        outputs.extend(SHIFTS.map(shifted).map(see));
        mean(&outputs)
    }

    pub fn tile(self, scene: &Scene, mesh: &Mesh, cell: Cell) -> RgbImage {
        let origin = point(cell.x() as f32, cell.y() as f32) + self.centre - point(self.span, self.span) * 0.5;
        scene.picture.straighten(mesh, origin, self.span, self.side)
    }
}

/// The move that is given by the three outputs at the start of a slice.
pub fn box_move(outputs: &[f32]) -> [f32; 3] {
    [0, 1, 2].map(|part| outputs[part] * BOX_UNIT)
}
