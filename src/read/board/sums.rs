//! Reading the corner sums, one small tile each.

use std::collections::BTreeMap;

use image::RgbImage;

use super::marks::Slot;
use super::outlines::{Channel, Outlines};
use super::style::Style;
use super::window::{Window, box_move};
use crate::base::cpu::parallel_map;
use crate::base::geometry::point;
use crate::puzzle::{Cell, Cells};
use crate::read::calibration::{CALIBRATION, Comparison};
use crate::read::evidence::SumEvidence;
use crate::read::likeness::Shape;
use crate::read::model::{CLOSE_SUMS, SUMS};
use crate::read::odds::{log_softmax, median};
use crate::read::scene::Scene;

/// A sum's tile spans this many times the height of its digits.
const TILE_HEIGHTS: f32 = 2.8;
const TILE_SIDE: usize = 32;
/// How far its figures stand from its edges, across and down.
const TILE_MARGINS: [u32; 2] = [8, 10];
const ZOOM_STEP: f32 = 0.06;
/// The board model's height channel is the logarithm of the height over this.
const UNIT_HEIGHT: f32 = 0.2;
/// A sum whose every other reading is this far behind is beyond the search's reach, and needs no more looks.
const SETTLED: f32 = 11.0;
/// The same for whether it is there, and whether it is a number.
const SETTLED_KIND: f32 = 4.0;

// Where each head starts in the model's output.
const KIND: usize = 0;
const TENS: usize = 3;
const UNITS: usize = 13;
const BOX: usize = 23;
const SHAPES: usize = 26;

pub struct Sums {
    /// A picture has one style, so all its sums stand at one place in their cells. `None` if it has no sums.
    slot: Option<Window>,
    outputs: BTreeMap<Cell, Vec<f32>>,
    /// Of the model that gave those.
    weights: &'static Comparison,
    styles: BTreeMap<Cell, Style>,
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
            Some(Window {
                centre,
                span: TILE_HEIGHTS * UNIT_HEIGHT * typical(Channel::SlotHeight)?.exp(),
                side: TILE_SIDE,
            })
        };
        Sums { slot: slot(), outputs: BTreeMap::new(), weights: &CALIBRATION.sums, styles: BTreeMap::new() }
    }

    pub fn slot(&self) -> Option<Slot> {
        self.slot.map(|slot| [slot.centre.x, slot.centre.y, slot.span / TILE_HEIGHTS])
    }

    pub fn styles(&self, cells: Cells) -> Vec<Style> {
        cells.iter().filter_map(|cell| self.styles.get(&cell).copied()).collect()
    }

    /// Reads those of the cells that have not been read, with the quick model.
    pub fn read(&mut self, scene: &Scene, outlines: &Outlines, cells: Cells) {
        let cells: Vec<Cell> = cells.iter().filter(|cell| !self.outputs.contains_key(cell)).collect();
        let Some(slot) = self.slot else { return };
        let tile = |cell: Cell| slot.tile(scene, &outlines.mesh, cell);
        scene.debug.save_cells("sums", &cells, tile);
        let see = |tile: RgbImage| (SUMS.see(&tile), Style::within(&tile, TILE_MARGINS));
        for (&cell, (output, style)) in cells.iter().zip(parallel_map(scene.threads, &cells, |&cell| see(tile(cell)))) {
            self.outputs.insert(cell, output);
            self.styles.insert(cell, style);
        }
    }

    /// Reads them all with the larger model, centred where they seemed to stand, since shapes compare only within one
    /// model. Then takes the mean of shifted tiles wherever there is still doubt.
    pub fn look_again(&mut self, scene: &Scene, outlines: &Outlines) {
        let Some(slot) = self.slot else { return };
        let evidence = self.evidence(outlines);
        let numbers = || self.outputs.iter().filter(|(cell, _)| evidence[cell.index()].present > 0.0);
        let typical = |part: usize| median(numbers().map(|(_, output)| box_move(&output[BOX..])[part])).unwrap_or(0.0);
        let slot = slot.moved([0, 1, 2].map(typical));
        self.slot = Some(slot);
        let see = |slot: Window, cell: Cell| CLOSE_SUMS.see(&slot.tile(scene, &outlines.mesh, cell));
        let cells: Vec<Cell> = self.outputs.keys().copied().collect();
        scene.debug.save_cells("sums", &cells, |cell| slot.tile(scene, &outlines.mesh, cell));
        self.outputs =
            cells.iter().copied().zip(parallel_map(scene.threads, &cells, |&cell| see(slot, cell))).collect();
        self.weights = &CALIBRATION.close_sums;

        let evidence = self.evidence(outlines);
        let is_doubtful = |cell: &Cell| {
            let sum = &evidence[cell.index()];
            let may_be_a_number = sum.present > -SETTLED_KIND && sum.other_mark < 2.0 * SETTLED_KIND;
            may_be_a_number && (sum.present < SETTLED_KIND || sum.other_mark > -SETTLED_KIND || sum.lead() < SETTLED)
        };
        let cells: Vec<Cell> = cells.into_iter().filter(is_doubtful).collect();
        let outputs = parallel_map(scene.threads, &cells, |&cell| {
            let first = &self.outputs[&cell];
            // Halfway, since a damaged sum may also seem to stand where it does not.
            let centred = slot.moved(box_move(&first[BOX..]).map(|part| part / 2.0));
            centred.steadied(first, ZOOM_STEP, |slot| see(slot, cell))
        });
        self.outputs.extend(cells.into_iter().zip(outputs));
    }

    pub fn evidence(&self, outlines: &Outlines) -> Vec<SumEvidence> {
        let on_board = outlines.logits(Channel::Sum);
        let figures: Vec<Figure> = self.outputs.iter().flat_map(|(&cell, output)| Figure::both(cell, output)).collect();
        let of = |cell: Cell| {
            let Some(output) = self.outputs.get(&cell) else { return SumEvidence::unread(on_board.at(cell)) };
            let [none, number, other] = log_softmax(&output[KIND..]);
            let [tens, units] = Figure::both(cell, output).map(|figure| figure.beside(&figures, self.weights));
            SumEvidence {
                present: (number.max(other) - none + on_board.at(cell)) / 2.0,
                other_mark: other - number,
                values: std::array::from_fn(|value| tens[value / 10] + units[value % 10]),
            }
        };
        Cell::all().map(of).collect()
    }
}

/// The tens or the units of a sum.
struct Figure {
    cell: Cell,
    is_tens: bool,
    own: [f32; 10],
    shape: Shape,
    /// The chance that it is each digit. A tens of 0 is no figure, and is like nothing.
    as_a_sample: [f32; 10],
}

impl Figure {
    fn both(cell: Cell, output: &[f32]) -> [Figure; 2] {
        let [_, number, _] = log_softmax(&output[KIND..]);
        [(TENS, SHAPES), (UNITS, SHAPES + Shape::LENGTH)].map(|(values, shape)| {
            let (own, is_tens) = (log_softmax(&output[values..]), values == TENS);
            let as_a_sample = std::array::from_fn(|at| if is_tens && at == 0 { 0.0 } else { (own[at] + number).exp() });
            Figure { cell, is_tens, own, shape: Shape::of(&output[shape..]), as_a_sample }
        })
    }

    /// The log probability of each digit, since a grid's sums share one typeface or one hand.
    fn beside(&self, figures: &[Figure], weights: &Comparison) -> [f32; 10] {
        let others = figures.iter().filter(|other| (other.cell, other.is_tens) != (self.cell, self.is_tens));
        let mut likeness = self.shape.likeness(others.map(|other| (other.shape, other.as_a_sample)));
        if self.is_tens {
            likeness[0] = 0.0;
        }
        weights.weigh(self.own, likeness)
    }
}
