//! Gathering the evidence of one grid. The board model finds its walls and its ink, and the others read that ink.

mod digits;
mod marks;
mod outlines;
mod owners;
mod style;
mod sums;
mod tones;
mod window;

use super::evidence::{DigitEvidence, Evidence, Role, SumEvidence, mean_legibility};
use super::scene::Scene;
use crate::base::geometry::{Mesh, point};
use crate::puzzle::house::diagonals;
use crate::puzzle::{Cell, Cells};
use digits::Digits;
use outlines::Channel;
pub(crate) use outlines::Outlines;
use style::Style;
use sums::Sums;
use window::Window;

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
        self.digits.read(scene, &self.outlines);
    }

    pub fn outlines(&self) -> &Outlines {
        &self.outlines
    }

    pub fn mesh(&self) -> &Mesh {
        &self.outlines.mesh
    }

    fn digit_evidence(&self, scene: &Scene, sums: &[SumEvidence]) -> Vec<DigitEvidence> {
        let mut digits = self.digits.evidence();
        let has_sum: Cells = Cell::all().filter(|cell| sums[cell.index()].present > 0.0).collect();
        let middle = Window { centre: point(0.5, 0.54), span: 0.62, ..Window::WHOLE_CELL };
        let style = |cell: Cell| Style::within(&middle.tile(scene, self.mesh(), cell), [5, 7]);
        owners::weigh(&mut digits, &self.sums.styles(has_sum), style);
        let noted = Cell::all().filter(|cell| digits[cell.index()].logit(&[Role::Notes]) > 0.0);
        let noted: Vec<_> = noted.map(|cell| (cell, self.sums.slot().filter(|_| has_sum.contains(cell)))).collect();
        for (&(cell, _), marks) in noted.iter().zip(marks::read(scene, self.mesh(), &noted)) {
            digits[cell.index()].marks = Some(marks);
        }
        digits
    }

    pub fn evidence(&self, scene: &Scene) -> Evidence {
        let outlines = &self.outlines;
        let along = |channel: Channel, cells: Cells| outlines.logits(channel).mean(cells);
        let sums = self.sums.evidence(outlines);
        let cell_px = outlines.mesh.cell_size();
        Evidence {
            walls: outlines.walls(),
            caged: outlines.logits(Channel::Caged),
            digits: self.digit_evidence(scene, &sums),
            sums,
            diagonals: [along(Channel::Falling, diagonals()[0]), along(Channel::Rising, diagonals()[1])],
            variant: outlines.variant(),
            signs: outlines.logits(Channel::Sign),
            marks: outlines.logits(Channel::Mark),
            other_regions: outlines.logits(Channel::OtherRegion),
            covered: outlines.logits(Channel::Covered),
            sum_height_px: self.sums.slot().map(|[.., height]| height * cell_px),
            cell_px,
            medium: scene.picture.medium(),
            is_one_bit: scene.picture.is_one_bit(),
            is_blurred: outlines.is_blurred(),
            is_cut_off: false,
            not_drawn: None,
            doubts: Vec::new(),
        }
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
