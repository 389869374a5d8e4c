//! Gathering the evidence of one grid. The board model finds its walls and its ink, and three others read that ink.

mod digits;
mod outlines;
mod sums;
mod tones;
mod window;

use super::evidence::{Evidence, mean_legibility};
use super::scene::Scene;
use crate::base::geometry::Mesh;
use crate::puzzle::Cells;
use crate::puzzle::house::diagonals;
use digits::Digits;
use outlines::Channel;
pub(crate) use outlines::Outlines;
use sums::Sums;

/// So many glyphs are enough to tell print that is the right way round from print that is not.
const PROBED_GLYPHS: usize = 8;

/// What the models have made of a grid so far.
pub(crate) struct Board {
    outlines: Outlines,
    sums: Sums,
    digits: Digits,
}

impl Board {
    /// Reads each sum and each digit once.
    pub fn glance(scene: &Scene, outlines: Outlines) -> Board {
        let mut board = Board { sums: Sums::new(&outlines), digits: Digits::default(), outlines };
        board.read_the_unread(scene);
        board
    }

    /// Looks again at whatever is in doubt, and at nothing else.
    pub fn look_again(&mut self, scene: &Scene) {
        if self.outlines.is_in_doubt() {
            self.outlines.steady(scene);
            self.read_the_unread(scene);
        }
        self.sums.look_again(scene, &self.outlines);
        self.digits.look_again(scene, &self.outlines);
    }

    fn read_the_unread(&mut self, scene: &Scene) {
        self.sums.read(scene, &self.outlines, self.outlines.possible_sums());
        self.digits.read(scene, &self.outlines, self.outlines.possible_digits());
    }

    pub fn outlines(&self) -> &Outlines {
        &self.outlines
    }

    pub fn mesh(&self) -> &Mesh {
        &self.outlines.mesh
    }

    pub fn evidence(&self, scene: &Scene) -> Evidence {
        let outlines = &self.outlines;
        let along = |channel: Channel, cells: Cells| outlines.logits(channel).mean(cells);
        let cell_px = outlines.mesh.cell_size();
        let evidence = Evidence {
            walls: outlines.walls(),
            caged: outlines.logits(Channel::Caged),
            sums: self.sums.evidence(outlines),
            digits: self.digits.evidence(),
            diagonals: [along(Channel::Falling, diagonals()[0]), along(Channel::Rising, diagonals()[1])],
            variant: outlines.variant(),
            signs: outlines.logits(Channel::Sign),
            marks: outlines.logits(Channel::Mark),
            other_regions: outlines.logits(Channel::OtherRegion),
            covered: outlines.logits(Channel::Covered),
            sum_height_px: self.sums.height().map(|height| height * cell_px),
            cell_px,
            medium: scene.picture.medium(),
            is_one_bit: scene.picture.is_one_bit(),
        };
        scene.debug.save_text("evidence", || evidence.to_string());
        evidence
    }
}

/// As `Evidence::legibility`, from a few glyphs.
pub(crate) fn probe_legibility(scene: &Scene, outlines: &Outlines) -> f32 {
    let few = |cells: Cells| cells.iter().step_by(cells.len().div_ceil(PROBED_GLYPHS).max(1)).collect::<Cells>();
    let sum_cells = outlines.logits(Channel::Sum).above(0.0);
    if sum_cells.len() >= PROBED_GLYPHS {
        let mut sums = Sums::new(outlines);
        sums.read(scene, outlines, few(sum_cells));
        let evidence = sums.evidence(outlines);
        mean_legibility(few(sum_cells).iter().map(|cell| evidence[cell.index()].legibility()))
    } else {
        mean_legibility(digits::legibilities(scene, outlines, few(outlines.logits(Channel::Inked).above(0.0))))
    }
}
