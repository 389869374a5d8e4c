//! The board model's view of a whole grid: its walls, where its ink is, and which way is up.

use image::RgbImage;

use crate::base::cpu::parallel_map;
use crate::base::geometry::{Mesh, Point, point};
use crate::puzzle::{Cell, Cells};
use crate::read::calibration::CALIBRATION;
use crate::read::evidence::{CellLogits, Walls, edges};
use crate::read::model::BOARD;
use crate::read::odds::{log_softmax, mean, sigmoid};
use crate::read::scene::Scene;

const CELL_SIDE: usize = 32;
/// Below this logit a cell is taken as blank, and no other model is run on it.
const FAINTEST_INK: f32 = -5.0;
/// A wall or a mark this far from even odds needs no second look.
const SETTLED_WALL: f32 = 7.0;
const SETTLED_MARK: f32 = 3.0;
/// Shifted tiles, whose mean steadies a doubtful reading. Each is a step right, a step down and a zoom.
pub const SHIFTS: [[f32; 3]; 4] = [[1.0, 1.0, 1.0], [-1.0, -1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0]];
/// How far, in cells, a second look is shifted.
const SHIFT: f32 = 0.018;
/// A sharp line gives 1, and one that is spread over a tenth of a cell about this.
const BLURRED: f32 = 0.42;

/// The board model's output channels.
#[derive(Clone, Copy)]
pub enum Channel {
    WallRight,
    WallBelow,
    Caged,
    Sum,
    Inked,
    Falling,
    Rising,
    Sign,
    Covered,
    SlotX,
    SlotY,
    SlotHeight,
    Mark,
    OtherRegion,
    /// Only its mean over the cells counts.
    Variant,
    /// And the three after it.
    Turn,
}

#[derive(Clone)]
pub(crate) struct Outlines {
    pub mesh: Mesh,
    /// The straightened grid, with a cell of margin.
    tile: RgbImage,
    logits: Vec<f32>,
}

fn straightened(scene: &Scene, mesh: &Mesh, shift: Point) -> RgbImage {
    scene.picture.straighten(mesh, shift - point(1.0, 1.0), 11.0, 11 * CELL_SIDE)
}

impl Outlines {
    pub fn see(scene: &Scene, mesh: Mesh) -> Outlines {
        let tile = straightened(scene, &mesh, Point::default());
        scene.debug.save("board", &tile);
        Outlines { mesh, logits: BOARD.see(&tile), tile }
    }

    /// The same grid, turned the way that its content most likely stands.
    pub fn upright(self, scene: &Scene) -> Outlines {
        match self.turn() {
            0 => self,
            quarters => Outlines::see(scene, self.mesh.unturned(quarters)),
        }
    }

    /// The number of quarter turns by which the content is most likely turned.
    fn turn(&self) -> usize {
        // With nothing to go by, the picture is upright.
        let mut votes = [1.0, 0.0, 0.0, 0.0];
        let (sums, inked) = (self.logits(Channel::Sum), self.logits(Channel::Inked));
        for cell in Cell::all() {
            let ink = sigmoid(sums.at(cell).max(inked.at(cell)));
            let logits = [0, 1, 2, 3].map(|turn| self.logits[(Channel::Turn as usize + turn) * 81 + cell.index()]);
            for (vote, odds) in votes.iter_mut().zip(log_softmax::<4>(&logits)) {
                *vote += ink * odds.exp();
            }
        }
        (0..4).max_by(|&a, &b| f32::total_cmp(&votes[a], &votes[b])).unwrap_or(0)
    }

    pub(super) fn logits(&self, channel: Channel) -> CellLogits {
        CellLogits(self.logits.as_chunks::<81>().0[channel as usize])
    }

    pub(super) fn walls(&self) -> Walls {
        let calibrated = |channel| CellLogits(self.logits(channel).0.map(|logit| logit * CALIBRATION.walls));
        Walls([Channel::WallRight, Channel::WallBelow].map(calibrated))
    }

    /// Whether its lines are soft: they bend the grey levels far more over two pixels than over one.
    pub(super) fn is_blurred(&self) -> bool {
        let side = self.tile.width() as usize;
        let green: Vec<f32> = self.tile.pixels().map(|pixel| f32::from(pixel[1])).collect();
        // The fourth power lets the lines outweigh the grain.
        let bend = |step: usize| {
            let at = |place: usize| (green[place - step] + green[place + step] - 2.0 * green[place]).powi(4);
            (step..green.len() - step).step_by(5).map(at).sum::<f32>().powf(0.25)
        };
        [1, side].into_iter().any(|step| bend(step) < BLURRED * bend(2 * step))
    }

    pub(super) fn variant(&self) -> f32 {
        self.logits(Channel::Variant).mean(Cells::ALL)
    }

    /// Cells that may show a sum, and the first cell of each cage.
    pub(super) fn possible_sums(&self) -> Cells {
        let heads: Cells = self.walls().regions().iter().filter_map(|region| region.first()).collect();
        self.logits(Channel::Sum).above(FAINTEST_INK) | heads
    }

    pub(super) fn possible_digits(&self) -> Cells {
        self.logits(Channel::Inked).above(FAINTEST_INK) | self.logits(Channel::Covered).above(-SETTLED_MARK)
    }

    pub(super) fn is_in_doubt(&self) -> bool {
        let walls = self.walls();
        let marks = [self.variant(), self.logits(Channel::Covered).highest()];
        edges().any(|(a, b)| walls.between(a, b).abs() < SETTLED_WALL)
            || marks.iter().any(|logit| logit.abs() < SETTLED_MARK)
    }

    /// Takes the mean of this view and two shifted ones.
    pub(super) fn steady(&mut self, scene: &Scene) {
        let mut outputs = parallel_map(scene.threads, &SHIFTS[..2], |&[right, down, _]| {
            BOARD.see(&straightened(scene, &self.mesh, point(right, down) * SHIFT))
        });
        outputs.push(std::mem::take(&mut self.logits));
        self.logits = mean(&outputs);
    }
}
