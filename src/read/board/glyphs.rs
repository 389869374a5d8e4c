//! Reading corner sums and large digits, one small tile each.

use image::RgbImage;

use super::ink::{self, Dye};
use crate::base::cpu::parallel_map;
use crate::base::geometry::{Mesh, Point, point};
use crate::puzzle::Cell;
use crate::read::debug::Dump;
use crate::read::evidence::{DigitEvidence, Ink, SumEvidence};
use crate::read::model::GLYPHS;
use crate::read::odds::log_softmax;
use crate::read::scene::{Care, Scene};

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

fn mean_logits(tiles: &[RgbImage]) -> [f32; LOGITS] {
    let mut mean = [0.0; LOGITS];
    for tile in tiles {
        for (mean, logit) in mean.iter_mut().zip(GLYPHS.run(tile)) {
            *mean += logit / tiles.len() as f32;
        }
    }
    mean
}

impl Reader<'_> {
    fn tile(&self, cell: Cell, centre: Point, span: f32) -> RgbImage {
        let origin = point(cell.x() as f32, cell.y() as f32) + centre - point(span, span) * 0.5;
        self.scene.picture.straighten(self.mesh, origin, span, TILE_SIDE)
    }

    /// The mean logits for each cell's tile. With a dye, the tile as it would be without other inks counts too.
    fn logits(&self, name: &str, cells: &[Cell], centre: Point, span: f32, dye: Option<Dye>) -> Vec<[f32; LOGITS]> {
        self.scene.debug.save_cells(name, cells, |cell| self.tile(cell, centre, span));
        parallel_map(self.scene.threads, cells, |&cell| {
            let shifted = |&[right, down, zoom]: &[f32; 3]| {
                self.tile(cell, centre + point(right, down) * (span * 0.025), span * (1.0 + zoom * 0.06))
            };
            let mut tiles: Vec<RgbImage> = self.care.shifts().iter().map(shifted).collect();
            let faded: Vec<RgbImage> = tiles.iter().filter_map(|tile| dye?.alone_in(tile)).collect();
            tiles.extend(faded);
            mean_logits(&tiles)
        })
    }

    pub fn sums(&self, cells: &[Cell], slot: Slot) -> Vec<SumEvidence> {
        let measure = |&cell: &Cell| ink::measure(&self.tile(cell, slot.centre, slot.height * 1.3));
        let inks: Vec<Ink> = cells.iter().map(measure).collect();
        let dye = if self.care == Care::SecondLook { self.dye_under_pen(cells, slot, &inks) } else { None };
        let logits = self.logits("sums", cells, slot.centre, slot.height * SUM_TILE_HEIGHTS, dye);
        let evidence = |(logits, ink): (&[f32; LOGITS], Ink)| {
            let [none, number, other] = head(logits, KIND);
            let (tens, units) = (head::<10>(logits, TENS), head::<10>(logits, UNITS));
            SumEvidence {
                present: number.max(other) - none,
                other_mark: other - number,
                values: std::array::from_fn(|value| tens[value / 10] + units[value % 10]),
                ink,
            }
        };
        logits.iter().zip(inks).map(evidence).collect()
    }

    /// The sums' dye, if a pen has marked some of their tiles. Colour in most of them is the design, or noise.
    fn dye_under_pen(&self, cells: &[Cell], slot: Slot, inks: &[Ink]) -> Option<Dye> {
        let dye = Dye::commonest(inks);
        let tiles = cells.iter().map(|&cell| self.tile(cell, slot.centre, slot.height * SUM_TILE_HEIGHTS));
        (tiles.filter(|tile| dye.alone_in(tile).is_some()).count() * 2 < cells.len()).then_some(dye)
    }

    /// The slot that reads best. A patch or a ring round the sums makes them seem taller than they are, and a
    /// strange outline can make them seem to stand elsewhere.
    pub fn refitted(&self, cells: &[Cell], slot: Slot) -> Slot {
        const SAMPLE: usize = 14;
        const LEGIBLE: f32 = -0.03;
        const CLEAR_GAIN: f32 = 0.5;
        let sample: Vec<Cell> = cells.iter().copied().step_by(cells.len().div_ceil(SAMPLE).max(1)).collect();
        let glance = Reader { scene: &Scene { debug: &Dump::default(), ..*self.scene }, care: Care::Glance, ..*self };
        let odds = |slot: Slot| glance.sums(&sample, slot).iter().map(|sum| sum.best().1).collect::<Vec<f32>>();
        let mean = |odds: &[f32]| odds.iter().sum::<f32>() / odds.len() as f32;
        let as_seen = odds(slot);
        if mean(&as_seen) > LEGIBLE {
            return slot;
        }
        let mut others = [0.85, 0.72, 0.6, 1.2].map(|factor| Slot { height: slot.height * factor, ..slot }).to_vec();
        // A move that only crops a few damaged sums would seem a gain too.
        if as_seen.iter().filter(|&&odds| odds < LEGIBLE).count() * 3 > as_seen.len() {
            let moves = [point(1.0, 0.0), point(-1.0, 0.0), point(0.0, 1.0), point(0.0, -1.0)];
            others.extend(moves.map(|step| Slot { centre: slot.centre + step * (slot.height * 0.35), ..slot }));
        }
        let scored = others.into_iter().map(|other| (other, mean(&odds(other))));
        let best = scored.chain([(slot, mean(&as_seen) * CLEAR_GAIN)]).max_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(slot, |(best, _)| best)
    }

    pub fn digits(&self, cells: &[Cell]) -> Vec<DigitEvidence> {
        let logits = self.logits("digits", cells, point(0.5, 0.5), DIGIT_TILE_CELLS, None);
        let evidence = |(logits, &cell): (&[f32; LOGITS], &Cell)| {
            let with_blank = head::<10>(logits, DIGIT);
            DigitEvidence {
                present: with_blank[1..].iter().map(|odds| odds.exp()).sum::<f32>().max(1e-20).ln() - with_blank[0],
                values: head(logits, DIGIT + 1),
                handwritten: logits[HAND + 1] - logits[HAND],
                ink: ink::measure(&self.tile(cell, point(0.52, 0.56), 0.52)),
            }
        };
        logits.iter().zip(cells).map(evidence).collect()
    }
}
