//! Reading the corner sums, one small tile each.

use std::collections::BTreeMap;

use super::outlines::{Channel, Outlines};
use super::window::{Window, box_move};
use crate::base::cpu::parallel_map;
use crate::base::geometry::point;
use crate::puzzle::{Cell, Cells};
use crate::read::evidence::SumEvidence;
use crate::read::model::SUMS;
use crate::read::odds::{log_softmax, mean, median};
use crate::read::scene::Scene;

/// A sum's tile spans this many times the height of its digits.
const TILE_HEIGHTS: f32 = 2.8;
const ZOOM_STEP: f32 = 0.06;
/// The board model's height channel is the logarithm of the height over this.
const UNIT_HEIGHT: f32 = 0.2;
/// A sum whose every other reading is this far behind is beyond the search's reach, and needs no second look.
const SETTLED: f32 = 11.0;
/// The same for whether it is there, and whether it is a number.
const SETTLED_KIND: f32 = 4.0;

// Where each head starts in the model's output.
const KIND: usize = 0;
const TENS: usize = 3;
const UNITS: usize = 13;
const BOX: usize = 23;

pub struct Sums {
    /// A picture has one style, so all its sums stand at one place in their cells. `None` if it has no sums.
    slot: Option<Window>,
    outputs: BTreeMap<Cell, Vec<f32>>,
}

impl Sums {
    pub fn new(outlines: &Outlines) -> Sums {
        let cells = outlines.logits(Channel::Sum).above(0.0);
        let typical = |channel: Channel| {
            let logits = outlines.logits(channel);
            median(cells.iter().map(|cell| logits.at(cell)))
        };
        let slot = || {
            let centre = point(typical(Channel::SlotX)?, typical(Channel::SlotY)?);
            Some(Window { centre, span: TILE_HEIGHTS * UNIT_HEIGHT * typical(Channel::SlotHeight)?.exp() })
        };
        Sums { slot: slot(), outputs: BTreeMap::new() }
    }

    /// In cells.
    pub fn height(&self) -> Option<f32> {
        self.slot.map(|slot| slot.span / TILE_HEIGHTS)
    }

    /// Reads those of the cells that have not been read.
    pub fn read(&mut self, scene: &Scene, outlines: &Outlines, cells: Cells) {
        let Some(slot) = self.slot else { return };
        let cells: Vec<Cell> = cells.iter().filter(|cell| !self.outputs.contains_key(cell)).collect();
        let tile = |cell: Cell| slot.tile(scene, &outlines.mesh, cell);
        scene.debug.save_cells("sums", &cells, tile);
        let outputs = parallel_map(scene.threads, &cells, |&cell| SUMS.see(&tile(cell)));
        self.outputs.extend(cells.into_iter().zip(outputs));
    }

    /// Reads each doubtful sum again, centred where the model says that the sums stand.
    pub fn look_again(&mut self, scene: &Scene, outlines: &Outlines) {
        let Some(slot) = self.slot else { return };
        let evidence = self.evidence(outlines);
        let numbers = || self.outputs.iter().filter(|(cell, _)| evidence[cell.index()].present > 0.0);
        let typical = |part: usize| median(numbers().map(|(_, output)| box_move(&output[BOX..])[part])).unwrap_or(0.0);
        let slot = slot.moved([0, 1, 2].map(typical));
        let is_doubtful = |cell: &Cell| {
            let sum = &evidence[cell.index()];
            let may_be_a_number = sum.present > -SETTLED_KIND && sum.other_mark < 2.0 * SETTLED_KIND;
            may_be_a_number && (sum.present < SETTLED_KIND || sum.other_mark > -SETTLED_KIND || sum.lead() < SETTLED)
        };
        let cells: Vec<Cell> = self.outputs.keys().copied().filter(is_doubtful).collect();
        scene.debug.save_cells("sums", &cells, |cell| slot.tile(scene, &outlines.mesh, cell));
        let outputs = parallel_map(scene.threads, &cells, |&cell| {
            let see = |slot: Window| SUMS.see(&slot.tile(scene, &outlines.mesh, cell));
            let mut outputs = vec![see(slot)];
            // Halfway, since a damaged sum may also seem to stand where it does not.
            let centred = slot.moved(box_move(&outputs[0][BOX..]).map(|part| part / 2.0));
            outputs.extend(centred.shifted(ZOOM_STEP).map(see));
            mean(&outputs)
        });
        self.outputs.extend(cells.into_iter().zip(outputs));
        self.slot = Some(slot);
    }

    pub fn evidence(&self, outlines: &Outlines) -> Vec<SumEvidence> {
        let on_board = outlines.logits(Channel::Sum);
        let of = |cell: Cell| {
            let Some(output) = self.outputs.get(&cell) else { return SumEvidence::unread(on_board.at(cell)) };
            let [none, number, other] = log_softmax(&output[KIND..]);
            let (tens, units) = (log_softmax::<10>(&output[TENS..]), log_softmax::<10>(&output[UNITS..]));
            SumEvidence {
                present: (number.max(other) - none + on_board.at(cell)) / 2.0,
                other_mark: other - number,
                values: std::array::from_fn(|value| tens[value / 10] + units[value % 10]),
            }
        };
        Cell::all().map(of).collect()
    }
}
