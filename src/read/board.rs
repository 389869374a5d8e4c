//! Reading one grid: the board model finds its walls and where its ink is, and the glyph model reads that ink.

mod glyphs;
mod ink;

use ndarray::Array3;

use super::evidence::{DigitEvidence, Evidence, SumEvidence};
use super::model::BOARD;
use super::odds::{log_softmax, median, sigmoid};
use super::scene::{Care, Scene};
use crate::base::cpu::parallel_map;
use crate::base::geometry::{Mesh, point};
use crate::puzzle::{Cell, Cells};
use glyphs::Slot;

const BOARD_SIDE: usize = 320;
/// The sum-height channel is the logarithm of the height over this.
const UNIT_SUM_HEIGHT: f32 = 0.2;

// The board model's output channels.
const WALL_RIGHT: usize = 0;
const WALL_BELOW: usize = 1;
const CAGED: usize = 2;
const SUM: usize = 3;
const DIGIT: usize = 4;
const DIAGONAL: usize = 5;
const SIGN: usize = 7;
const COVERED: usize = 8;
const SUM_SLOT: usize = 9;
const TURN: usize = 12;

/// The board model's view of a grid through one mesh.
pub(crate) struct Board {
    pub mesh: Mesh,
    logits: Array3<f32>,
    care: Care,
}

pub(crate) fn read_board(scene: &Scene, mesh: Mesh, care: Care) -> Board {
    let outputs = parallel_map(scene.threads, &care.shifts()[..care.shifts().len().min(3)], |&[right, down, _]| {
        let tile = scene.picture.straighten(&mesh, point(right, down) * 0.018 - point(0.5, 0.5), 10.0, BOARD_SIDE);
        if right == 0.0 {
            scene.debug.save("board", &tile);
        }
        BOARD.run(&tile)
    });
    let logits = outputs[1..].iter().fold(outputs[0].clone(), |sum, output| sum + output) / outputs.len() as f32;
    Board { mesh, logits, care }
}

impl Board {
    fn logit(&self, channel: usize, cell: Cell) -> f32 {
        self.logits[[channel, cell.y(), cell.x()]]
    }

    fn cells_above(&self, channel: usize, logit: f32) -> Cells {
        Cell::all().filter(|&cell| self.logit(channel, cell) > logit).collect()
    }

    /// The four numbers of quarter turns by which the content may be turned, likeliest first.
    pub fn turns(&self) -> [usize; 4] {
        let mut scores = [0.0; 4];
        for cell in Cell::all() {
            let ink = sigmoid(self.logit(SUM, cell).max(self.logit(DIGIT, cell)));
            let odds = log_softmax::<4>(std::array::from_fn(|turn| self.logit(TURN + turn, cell)));
            scores = std::array::from_fn(|turn| scores[turn] + ink * odds[turn].exp());
        }
        // With nothing to go by, the picture is upright.
        scores[0] += 1.0;
        let mut turns = [0, 1, 2, 3];
        turns.sort_by(|&a, &b| f32::total_cmp(&scores[b], &scores[a]));
        turns
    }

    /// A picture has one style, so all its sums stand at one place in their cells.
    fn slot(&self) -> Option<Slot> {
        let sums = self.cells_above(SUM, 0.0);
        let [x, y, height] = [0, 1, 2].map(|part| median(sums.iter().map(|cell| self.logit(SUM_SLOT + part, cell))));
        Some(Slot { centre: point(x?, y?), height: UNIT_SUM_HEIGHT * height?.exp() })
    }

    pub fn evidence(&self, scene: &Scene) -> Evidence {
        let per_cell = |channel: usize| std::array::from_fn(|index| self.logit(channel, Cell::from_index(index)));
        let on_diagonal = |which: usize| {
            crate::puzzle::house::diagonals()[which].iter().map(move |cell| self.logit(DIAGONAL + which, cell))
        };
        let mut evidence = Evidence {
            walls: [per_cell(WALL_RIGHT), per_cell(WALL_BELOW)],
            caged: per_cell(CAGED),
            sums: per_cell(SUM).map(SumEvidence::unread).to_vec(),
            digits: per_cell(DIGIT).map(DigitEvidence::unread).to_vec(),
            diagonals: [0, 1].map(|which| on_diagonal(which).sum::<f32>() / 9.0),
            signs: self.cells_above(SIGN, 1.0),
            covered: self.cells_above(COVERED, 0.0),
            sum_height_px: None,
            cell_px: self.mesh.cell_size(),
        };
        let reader = glyphs::Reader { scene, mesh: &self.mesh, care: self.care };
        if let Some(mut slot) = self.slot() {
            if self.care == Care::SecondLook {
                slot = reader.refitted(&self.cells_above(SUM, 0.0).to_vec(), slot);
            }
            evidence.sum_height_px = Some(slot.height * evidence.cell_px);
            let heads: Cells = evidence.regions().iter().filter_map(|region| region.first()).collect();
            let cells = (self.cells_above(SUM, self.care.faintest_ink()) | heads).to_vec();
            for (cell, sum) in cells.iter().zip(reader.sums(&cells, slot)) {
                let present = (sum.present + self.logit(SUM, *cell)) / 2.0;
                evidence.sums[cell.index()] = SumEvidence { present, ..sum };
            }
        }
        let cells = self.cells_above(DIGIT, self.care.faintest_ink()).to_vec();
        for (cell, digit) in cells.iter().zip(reader.digits(&cells)) {
            let present = (digit.present + self.logit(DIGIT, *cell)) / 2.0;
            evidence.digits[cell.index()] = DigitEvidence { present, ..digit };
        }
        scene.debug.save_text("evidence", || evidence.to_string());
        evidence
    }
}
