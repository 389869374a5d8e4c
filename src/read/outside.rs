//! What is known of a grid from outside its tiles.

use super::evidence::{CERTAIN, Evidence};
use super::scene::Scene;
use crate::base::geometry::{Mesh, Point, point};
use crate::puzzle::{Cell, Cells};
use crate::report::{Problem, ProblemKind};

/// How far, in cells, a corner may lie outside the picture before clues could be lost.
const CLIPPED_FRAME: f32 = 0.35;
/// And a cell's centre, before its whole digit could be.
const CLIPPED_DIGIT: f32 = 0.15;

/// Its places are in the picture's pixels, since which way is up is found only as the grid is read.
#[derive(Default)]
pub(crate) struct Outside {
    /// The centres of boxes that two grids share.
    pub overlaps: Vec<Point>,
    /// Spots that glare has burnt out. Their cells look empty, and a puzzle may solve without the given that one hides.
    pub glare: Vec<Point>,
    /// Any other reason to state nothing.
    pub doubts: Vec<Problem>,
}

impl Outside {
    pub(super) fn add_to(&self, evidence: &mut Evidence, scene: &Scene, mesh: &Mesh) {
        let place = |x: usize, y: usize, half: f32| mesh.grid_to_picture(point(x as f32 + half, y as f32 + half));
        let centre = |cell: Cell| place(cell.x(), cell.y(), 0.5);
        let beyond = |at: Point| -scene.depth(at) / mesh.cell_size();
        let is_shared = |cell: &Cell| {
            let box_centre = place(cell.x() / 3 * 3, cell.y() / 3 * 3, 1.5);
            self.overlaps.iter().any(|&at| (box_centre - at).length() < mesh.cell_size())
        };
        let nearest =
            |&at: &Point| Cell::all().min_by(|&a, &b| (centre(a) - at).length().total_cmp(&(centre(b) - at).length()));

        let dazzled: Cells = self.glare.iter().filter_map(nearest).collect();
        let out_of_view: Cells = Cell::all().filter(|&cell| beyond(centre(cell)) > CLIPPED_DIGIT).collect();
        for cell in (dazzled | out_of_view).iter() {
            evidence.covered.0[cell.index()] = CERTAIN;
        }
        evidence.is_cut_off = mesh.corners().into_iter().any(|corner| beyond(corner) > CLIPPED_FRAME);
        evidence.not_drawn = scene.picture.not_drawn().map(|why| Problem::new(ProblemKind::NotDrawn, Cells::NONE, why));
        evidence.doubts.clone_from(&self.doubts);
        if !dazzled.is_empty() {
            let message = "Glare hides part of the grid. Tilt the page so that the glare moves.";
            evidence.doubts.push(Problem::new(ProblemKind::Covered, dazzled, message));
        }
        let shared: Cells = Cell::all().filter(is_shared).collect();
        if !shared.is_empty() {
            let message = format!(
                "Another grid overlaps this one at {}, as in a samurai. Only puzzles of one grid can be solved.",
                shared.named()
            );
            evidence.doubts.push(Problem::new(ProblemKind::UnknownMark, shared, message));
        }
    }
}
