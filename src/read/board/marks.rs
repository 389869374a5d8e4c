//! Reading a player's pencil marks.

use image::RgbImage;

use super::window::Window;
use crate::base::cpu::parallel_map;
use crate::base::geometry::{Mesh, Point, point};
use crate::puzzle::Cell;
use crate::read::calibration::CALIBRATION;
use crate::read::model::{MARKS, normalised};
use crate::read::odds::{log_sum, sigmoid};
use crate::read::scene::Scene;

const SIDE: usize = 64;
const WINDOW: Window = Window { side: SIDE, ..Window::WHOLE_CELL };
/// The model gives each mark's logit at this many spots across and down.
const SPOTS: usize = 8;
/// How far a sum reaches from its centre, across and down, in its heights.
const SUM_REACH: [f32; 2] = [0.8, 0.55];
/// The shares of a grid's marks that must stand at their places on a keypad for it to be likely, and to be certain.
const KEYPAD: [f32; 2] = [0.6, 0.9];
const FEWEST_ON_A_KEYPAD: f32 = 30.0;
/// How far, in spots, a mark may stand from its place.
const SLACK: f32 = 1.2;

/// A sum's centre across and down its cell, and its height.
pub type Slot = [f32; 3];
/// One cell's logits, by mark and then by spot.
type Spots = Vec<f32>;

/// The model is shown where the sum stands, since that looks like marks.
fn spots(tile: &RgbImage, sum: Option<Slot>) -> Spots {
    let slot = sum.unwrap_or_default();
    let is_within =
        |pixel: usize, axis: usize| ((pixel as f32 + 0.5) / SIDE as f32 - slot[axis]).abs() < slot[2] * SUM_REACH[axis];
    let mut planes = normalised(tile);
    planes.extend((0..SIDE * SIDE).map(|at| f32::from(is_within(at % SIDE, 0) && is_within(at / SIDE, 1))));
    MARKS.run(&[1, 4, SIDE, SIDE], &planes)
}

fn of_mark(spots: &Spots, mark: usize) -> impl Iterator<Item = (Point, f32)> {
    let place = |spot: usize| point((spot % SPOTS) as f32, (spot / SPOTS) as f32);
    spots[mark * SPOTS * SPOTS..][..SPOTS * SPOTS].iter().enumerate().map(move |(spot, &logit)| (place(spot), logit))
}

/// Each mark's own place, in spots, as on a telephone or a calculator.
struct Keypad {
    places: [Point; 9],
    /// Of the grid's marks, that stand there.
    share: f32,
}

impl Keypad {
    /// The one that suits a grid's marks best.
    fn of(cells: &[Spots]) -> Option<Keypad> {
        let count = |at: usize| cells.iter().map(|spots| sigmoid(spots[at])).sum::<f32>();
        let counts: Spots = (0..9 * SPOTS * SPOTS).map(count).collect();
        let total: f32 = counts.iter().sum();
        let weigh = |places: &[Point; 9], nearness: fn(f32) -> f32| -> f32 {
            let of = |mark: usize| {
                of_mark(&counts, mark).map(move |(spot, count)| count * nearness((spot - places[mark]).length()))
            };
            (0..9).flat_map(of).sum()
        };
        if total < FEWEST_ON_A_KEYPAD {
            return None;
        }
        let steps = || (0..5).map(|step| step as f32 * 0.3);
        let centres = steps().flat_map(|right| steps().map(move |down| point(3.2 + right, 3.2 + down)));
        let pitches = || steps().flat_map(|more| [1.0, -1.0].map(|way| point(1.4 + more, (1.4 + more) * way)));
        let lattice = |centre: Point, pitch: Point| -> [Point; 9] {
            std::array::from_fn(|mark| {
                centre + point(((mark % 3) as f32 - 1.0) * pitch.x, ((mark / 3) as f32 - 1.0) * pitch.y)
            })
        };
        let lattices = centres.flat_map(|centre| pitches().map(move |pitch| lattice(centre, pitch)));
        let scored = lattices.map(|places| (weigh(&places, |apart| 1.0 / (1.0 + apart * apart)), places));
        let (_, places) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let share = weigh(&places, |apart| f32::from(apart < SLACK)) / total;
        (share >= KEYPAD[0]).then_some(Keypad { places, share })
    }

    /// The logit of a mark, from the model's `own`. Whatever stands at its place is that mark, unless a sum does.
    fn weigh(&self, own: f32, mark: usize, spots: &Spots, sum: Option<Slot>) -> f32 {
        let place = self.places[mark];
        let is_under = |slot: Slot| {
            let apart = (place + point(0.5, 0.5)) * (1.0 / SPOTS as f32) - point(slot[0], slot[1]);
            apart.x.abs() < slot[2] * SUM_REACH[0] + 0.1 && apart.y.abs() < slot[2] * SUM_REACH[1] + 0.1
        };
        if sum.is_some_and(is_under) {
            return own.max(0.0);
        }
        let any_mark = (0..9).flat_map(|other| of_mark(spots, other));
        let at_its_place = any_mark.filter(|&(spot, _)| (spot - place).length() < SLACK).map(|(_, logit)| logit);
        if self.share >= KEYPAD[1] { log_sum(at_its_place) } else { own }
    }
}

/// For each cell, with its sum's slot if it has one: the logit that it holds each of the marks 1 to 9.
pub fn read(scene: &Scene, mesh: &Mesh, cells: &[(Cell, Option<Slot>)]) -> Vec<[f32; 9]> {
    let seen = parallel_map(scene.threads, cells, |&(cell, sum)| spots(&WINDOW.tile(scene, mesh, cell), sum));
    let keypad = Keypad::of(&seen);
    let logit = |spots: &Spots, sum: Option<Slot>, mark: usize| {
        let own = of_mark(spots, mark).map(|(_, logit)| logit).fold(f32::MIN, f32::max);
        keypad.as_ref().map_or(own, |keypad| keypad.weigh(own, mark, spots, sum)) * CALIBRATION.marks
    };
    seen.iter().zip(cells).map(|(spots, &(_, sum))| std::array::from_fn(|mark| logit(spots, sum, mark))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::model::tests::{assert_as_trained, parity_tile};

    #[test]
    fn the_sum_is_shown_as_in_training() {
        assert_as_trained("marks", &spots(&parity_tile("marks"), Some([0.2; 3])));
    }

    #[test]
    fn marks_are_on_a_keypad_only_if_each_keeps_its_place() {
        let cell = |shift: usize| {
            let mut spots = vec![-9.0; 9 * SPOTS * SPOTS];
            for mark in 0..9 {
                let place = (mark + shift) % 9;
                spots[(mark * SPOTS + 1 + place / 3 * 5 / 2) * SPOTS + 1 + place % 3 * 5 / 2] = 9.0;
            }
            spots
        };
        let keypad = Keypad::of(&[0; 4].map(cell)).unwrap();
        assert!(keypad.weigh(-9.0, 4, &cell(1), None) > 0.0, "what stands in the middle is a 5");
        assert_eq!(keypad.weigh(-9.0, 0, &cell(0), Some([0.2; 3])), 0.0, "a sum may hide the 1");
        assert!(Keypad::of(&[0, 1, 2, 3].map(cell)).is_none());
    }
}
