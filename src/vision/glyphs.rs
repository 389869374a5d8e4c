//! Reading corner sums and large digits, one small tile each.

use image::RgbImage;

use super::board::Care;
use super::debug::Dump;
use super::model::GLYPHS;
use super::{Scene, log_softmax, median};
use crate::cell::Cell;
use crate::cpu::parallel_map;
use crate::evidence::{DigitEvidence, Ink, SumEvidence};
use crate::geometry::{Mesh, Point, point};

const TILE_SIDE: usize = 32;
/// A sum's tile spans this many times the height of its digits.
const SUM_TILE_HEIGHTS: f32 = 2.8;
const DIGIT_TILE_CELLS: f32 = 1.05;

// Where each head starts in the glyph model's output.
const KIND: usize = 0;
const TENS: usize = 3;
const UNITS: usize = 13;
const DIGIT: usize = 23;
const HAND: usize = 33;
const LOGITS: usize = 35;

/// Where a sum stands in its cell, in cells.
#[derive(Clone, Copy)]
pub struct Slot {
    pub centre: Point,
    pub height: f32,
}

pub struct Reader<'a> {
    pub scene: &'a Scene<'a>,
    pub mesh: &'a Mesh,
    pub care: Care,
}

fn head<const N: usize>(logits: &[f32; LOGITS], start: usize) -> [f32; N] {
    log_softmax(std::array::from_fn(|index| logits[start + index]))
}

impl Reader<'_> {
    fn tile(&self, cell: Cell, centre: Point, span: f32) -> RgbImage {
        let origin = point(cell.x() as f32, cell.y() as f32) + centre - point(span, span) * 0.5;
        self.scene.picture.straighten(self.mesh, origin, span, TILE_SIDE)
    }

    /// The mean logits for each cell's tile.
    fn logits(&self, name: &str, cells: &[Cell], centre: Point, span: f32) -> Vec<[f32; LOGITS]> {
        self.scene.debug.save_cells(name, cells, |cell| self.tile(cell, centre, span));
        let shifts = self.care.shifts();
        parallel_map(self.scene.threads, cells, |&cell| {
            let mut mean = [0.0; LOGITS];
            for &[right, down, zoom] in shifts {
                let tile = self.tile(cell, centre + point(right, down) * (span * 0.025), span * (1.0 + zoom * 0.06));
                for (mean, logit) in mean.iter_mut().zip(GLYPHS.run(&tile)) {
                    *mean += logit / shifts.len() as f32;
                }
            }
            mean
        })
    }

    pub fn sums(&self, cells: &[Cell], slot: Slot) -> Vec<SumEvidence> {
        let logits = self.logits("sums", cells, slot.centre, slot.height * SUM_TILE_HEIGHTS);
        let evidence = |(logits, &cell): (&[f32; LOGITS], &Cell)| {
            let [none, number, other] = head(logits, KIND);
            let (tens, units) = (head::<10>(logits, TENS), head::<10>(logits, UNITS));
            SumEvidence {
                present: number.max(other) - none,
                other_mark: other - number,
                values: std::array::from_fn(|value| tens[value / 10] + units[value % 10]),
                ink: ink(&self.tile(cell, slot.centre, slot.height * 1.3)),
            }
        };
        logits.iter().zip(cells).map(evidence).collect()
    }

    /// The slot at the height that reads best. A patch or a ring round the sums makes them seem taller than they are.
    pub fn refitted(&self, cells: &[Cell], slot: Slot) -> Slot {
        const SAMPLE: usize = 14;
        const LEGIBLE: f32 = -0.03;
        const CLEAR_GAIN: f32 = 0.5;
        let sample: Vec<Cell> = cells.iter().copied().step_by(cells.len().div_ceil(SAMPLE).max(1)).collect();
        let glance = Reader { scene: &Scene { debug: &Dump::default(), ..*self.scene }, care: Care::Glance, ..*self };
        let legibility =
            |slot: Slot| glance.sums(&sample, slot).iter().map(|sum| sum.best().1).sum::<f32>() / sample.len() as f32;
        let as_seen = legibility(slot);
        if as_seen > LEGIBLE {
            return slot;
        }
        let others = [0.85, 0.72, 0.6, 1.2].map(|factor| Slot { height: slot.height * factor, ..slot });
        let scored = others.map(|other| (other, legibility(other))).into_iter().chain([(slot, as_seen * CLEAR_GAIN)]);
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(slot, |(best, _)| best)
    }

    pub fn digits(&self, cells: &[Cell]) -> Vec<DigitEvidence> {
        let logits = self.logits("digits", cells, point(0.5, 0.5), DIGIT_TILE_CELLS);
        let evidence = |(logits, &cell): (&[f32; LOGITS], &Cell)| {
            let with_blank = head::<10>(logits, DIGIT);
            DigitEvidence {
                present: with_blank[1..].iter().map(|odds| odds.exp()).sum::<f32>().max(1e-20).ln() - with_blank[0],
                values: head(logits, DIGIT + 1),
                handwritten: logits[HAND + 1] - logits[HAND],
                ink: ink(&self.tile(cell, point(0.52, 0.56), 0.52)),
            }
        };
        logits.iter().zip(cells).map(evidence).collect()
    }
}

/// The paper is the commonest colour round the tile's edge; the ink is the pixels least like it.
fn ink(tile: &RgbImage) -> Ink {
    const STROKE_PIXELS: usize = 30;
    let last = TILE_SIDE as u32 - 1;
    let edge = || tile.enumerate_pixels().filter(|&(x, _, _)| x < 2 || x > last - 2);
    let paper = [0, 1, 2].map(|channel| median(edge().map(|(_, _, pixel)| f32::from(pixel[channel]))).unwrap_or(0.0));
    let contrast =
        |pixel: &[u8; 3]| (0..3).map(|channel| (f32::from(pixel[channel]) - paper[channel]).abs()).sum::<f32>();
    let mut pixels = tile.as_chunks::<3>().0.to_vec();
    let (strokes, ..) = pixels.select_nth_unstable_by(STROKE_PIXELS, |a, b| contrast(b).total_cmp(&contrast(a)));
    let colour = [0, 1, 2].map(|channel| median(strokes.iter().map(|pixel| f32::from(pixel[channel]))).unwrap_or(0.0));
    Ink { colour, paper }
}
