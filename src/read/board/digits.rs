//! Reading the large digits one tile at a time, and then judging whose they are, all together.

use std::collections::BTreeMap;

use image::{RgbImage, imageops};

use super::outlines::{CELL_SIDE, Channel, Outlines};
use super::tones::{TONES, tones};
use super::window::{Window, box_move};
use crate::base::cpu::parallel_map;
use crate::base::geometry::Mesh;
use crate::puzzle::{Cell, Cells};
use crate::read::evidence::{DigitEvidence, Role};
use crate::read::model::{DIGITS, ROLES};
use crate::read::odds::{log_softmax, log_sum, mean};
use crate::read::scene::Scene;

/// The digit model gives no digit, then 1 to 9, the roles as the tile alone shows them, the digit's box, and last its
/// features.
const VALUES: usize = 1;
const OWN_ROLES: usize = 10;
const BOX: usize = 17;
const FEATURES: usize = 20;
const OUTPUTS: usize = 180;
/// The role model also takes each cell's tones, whether it is in a cage, and whether it was read.
const CELL_INPUTS: usize = OUTPUTS + TONES + 2;
/// The box ends with the logarithm of the digit's height over this.
const UNIT_HEIGHT: f32 = 0.5;
/// A close look spans this many times the digit's height.
const CLOSE_HEIGHTS: f32 = 1.45;
const ZOOM_STEP: f32 = 0.04;
/// A digit or a role this far ahead of the next needs no second look.
const SETTLED_VALUE: f32 = 9.0;
const SETTLED_ROLE: f32 = 5.0;
/// A tile that is this surely blank, or a ghost, needs no comparison with the others.
const SURELY_BARE: f32 = 4.0;

#[derive(Default)]
pub struct Digits {
    outputs: BTreeMap<Cell, Vec<f32>>,
    /// The same model's outputs for close looks. Their roles are not used, as they hide the digit's size and place.
    close_outputs: BTreeMap<Cell, Vec<f32>>,
    /// The role model's logits, for each cell in turn. Empty while no cell may hold anything.
    roles: Vec<f32>,
}

fn cell_tile(board: &RgbImage, cell: Cell) -> RgbImage {
    let start = |cells: usize| (cells * CELL_SIDE + CELL_SIDE / 2) as u32;
    imageops::crop_imm(board, start(cell.x()), start(cell.y()), CELL_SIDE as u32, CELL_SIDE as u32).to_image()
}

/// The window that a digit fills. It has finer detail than the whole cell, and fewer lines to take up the contrast.
fn close_window(output: &[f32]) -> Window {
    let Window { centre, span } = Window::WHOLE_CELL.moved(box_move(&output[BOX..]));
    Window { centre, span: (span * UNIT_HEIGHT).min(1.0) * CLOSE_HEIGHTS }
}

/// What a tile says by itself.
fn alone(output: &[f32]) -> DigitEvidence {
    let features = &output[FEATURES..];
    let length = features.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::EPSILON);
    DigitEvidence {
        roles: log_softmax(&output[OWN_ROLES..]),
        values: log_softmax(&output[VALUES..]),
        shape: features.iter().map(|value| value / length).collect(),
    }
}

fn judge_roles(board: &RgbImage, outputs: &BTreeMap<Cell, Vec<f32>>, caged: Cells) -> Vec<f32> {
    let mut inputs = vec![0.0; 81 * CELL_INPUTS];
    for (&cell, output) in outputs {
        let flags = [f32::from(caged.contains(cell)), 1.0];
        let row = [&output[..], &tones(&cell_tile(board, cell)), &flags].concat();
        inputs[cell.index() * CELL_INPUTS..][..CELL_INPUTS].copy_from_slice(&row);
    }
    ROLES.run(&[1, 81, CELL_INPUTS], &inputs)
}

/// For each cell, the log probability that it holds the digit that it looks most like.
pub fn legibilities(scene: &Scene, outlines: &Outlines, cells: Cells) -> impl Iterator<Item = f32> {
    let outputs = parallel_map(scene.threads, &cells.to_vec(), |&cell| DIGITS.see(&cell_tile(&outlines.tile, cell)));
    outputs.into_iter().map(|output| alone(&output).best().1 + output_is_a_digit(&output))
}

fn output_is_a_digit(output: &[f32]) -> f32 {
    log_sum(log_softmax::<10>(output)[VALUES..].iter().copied())
}

impl Digits {
    /// Reads those of the cells that have not been read.
    pub fn read(&mut self, scene: &Scene, outlines: &Outlines, cells: Cells) {
        let cells: Vec<Cell> = cells.iter().filter(|cell| !self.outputs.contains_key(cell)).collect();
        scene.debug.save_cells("digits", &cells, |cell| cell_tile(&outlines.tile, cell));
        let outputs = parallel_map(scene.threads, &cells, |&cell| DIGITS.see(&cell_tile(&outlines.tile, cell)));
        self.update(outlines, cells, outputs);
    }

    /// Takes the mean of shifted tiles for each doubtful cell, and then looks closely.
    pub fn look_again(&mut self, scene: &Scene, outlines: &Outlines) {
        let evidence = self.evidence();
        let those = |test: fn(&DigitEvidence) -> bool| -> Cells {
            self.outputs.keys().copied().filter(|cell| test(&evidence[cell.index()])).collect()
        };
        let possible = those(|digit| digit.logit(&Role::DIGITS) > -SETTLED_ROLE);
        let hard_to_read = possible & those(|digit| digit.lead() < SETTLED_VALUE);
        let hard_to_place = possible & those(|digit| digit.role_lead() < SETTLED_ROLE);
        let cells = (hard_to_read | hard_to_place).to_vec();
        let outputs = parallel_map(scene.threads, &cells, |&cell| {
            let see = |window: Window| DIGITS.see(&window.tile(scene, &outlines.mesh, cell));
            let mut outputs = Window::WHOLE_CELL.shifted(ZOOM_STEP).map(see).to_vec();
            outputs.push(self.outputs[&cell].clone());
            mean(&outputs)
        });
        self.update(outlines, cells, outputs);
        if !hard_to_read.is_empty() {
            self.look_closely(scene, &outlines.mesh, possible, hard_to_read);
        }
    }

    /// The clear digits need a close look too, since the others are compared with them.
    fn look_closely(&mut self, scene: &Scene, mesh: &Mesh, cells: Cells, hard_to_read: Cells) {
        let cells = cells.to_vec();
        let window = |cell: Cell| close_window(&self.outputs[&cell]);
        scene.debug.save_cells("digits", &cells, |cell| window(cell).tile(scene, mesh, cell));
        let outputs = parallel_map(scene.threads, &cells, |&cell| {
            let see = |window: Window| DIGITS.see(&window.tile(scene, mesh, cell));
            if hard_to_read.contains(cell) {
                mean(&window(cell).shifted(ZOOM_STEP).map(see))
            } else {
                see(window(cell))
            }
        });
        self.close_outputs = cells.into_iter().zip(outputs).collect();
    }

    fn update(&mut self, outlines: &Outlines, cells: Vec<Cell>, outputs: Vec<Vec<f32>>) {
        if cells.is_empty() {
            return;
        }
        self.outputs.extend(cells.into_iter().zip(outputs));
        let is_bare = |output: &Vec<f32>| alone(output).logit(&Role::NOTHING) > SURELY_BARE;
        if !self.roles.is_empty() || !self.outputs.values().all(is_bare) {
            self.roles = judge_roles(&outlines.tile, &self.outputs, outlines.logits(Channel::Caged).above(0.0));
        }
    }

    pub fn evidence(&self) -> Vec<DigitEvidence> {
        let of = |cell: Cell| {
            let Some(output) = self.outputs.get(&cell) else { return DigitEvidence::blank() };
            let role_logits = if self.roles.is_empty() {
                &output[OWN_ROLES..]
            } else {
                &self.roles[cell.index() * Role::ALL.len()..]
            };
            let digit = match self.close_outputs.get(&cell) {
                Some(close) => alone(&mean(&[output.clone(), close.clone()])),
                None => alone(output),
            };
            DigitEvidence { roles: log_softmax(role_logits), ..digit }
        };
        Cell::all().map(of).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::point;
    use crate::input::Picture;
    use crate::read::debug::Dump;
    use crate::read::model::tests::{assert_as_trained, parity_tile};

    #[test]
    fn cells_are_cut_measured_and_judged_as_in_training() {
        let board = parity_tile("roles");
        let outputs = Cell::all().map(|cell| (cell, DIGITS.see(&cell_tile(&board, cell)))).collect();
        assert_as_trained("roles", &judge_roles(&board, &outputs, Cells::NONE));
    }

    #[test]
    fn a_close_look_is_centred_on_its_digit_and_filled_by_it() {
        for (name, height) in [("small-givens", 0.3), ("highlighted", 0.5)] {
            let path = format!("{}/fixtures/used/{name}", env!("CARGO_MANIFEST_DIR"));
            let truth: serde_json::Value =
                serde_json::from_slice(&std::fs::read(format!("{path}.json")).unwrap()).unwrap();
            let image = image::open(format!("{path}.png")).unwrap().into_rgb8();
            // These boards have a margin of one cell.
            let mesh = Mesh::from_fn(|at| (at + point(1.0, 1.0)) * (image.width() as f32 / 11.0));
            let picture = Picture::from_rgb(image.width(), image.height(), image.into_raw()).unwrap();
            let scene = Scene { picture: &picture, debug: &Dump::default(), threads: 1 };
            for (cell, given) in truth["givens"].as_object().unwrap() {
                let see = |window: Window| DIGITS.see(&window.tile(&scene, &mesh, cell.parse().unwrap()));
                let close = close_window(&see(Window::WHOLE_CELL));
                assert!((close.span / CLOSE_HEIGHTS / height - 1.0).abs() < 0.2, "{name} {cell}: {}", close.span);
                let [right, down, _] = box_move(&see(close)[BOX..]);
                assert!(right.hypot(down) < 0.06, "{name} {cell}: {right} {down}");
                assert_eq!(*given, alone(&see(close)).best().0, "{name} {cell}");
            }
        }
    }
}
