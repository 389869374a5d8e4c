//! Reading the large digits one tile at a time, and then judging whose they are, all together.

use std::collections::BTreeMap;

use image::{RgbImage, imageops};

use super::outlines::{CELL_SIDE, Channel, Outlines, SHIFTS};
use super::tones::{TONES, tones};
use crate::base::cpu::parallel_map;
use crate::base::geometry::point;
use crate::puzzle::{Cell, Cells};
use crate::read::evidence::{DigitEvidence, Role};
use crate::read::model::{DIGITS, ROLES};
use crate::read::odds::{log_softmax, log_sum, mean};
use crate::read::scene::Scene;

/// The digit model gives no digit, then 1 to 9, then the roles as the tile alone shows them, and last its features.
const VALUES: usize = 1;
const OWN_ROLES: usize = 10;
const FEATURES: usize = 20;
const OUTPUTS: usize = 180;
/// The role model also takes each cell's tones, whether it is in a cage, and whether it was read.
const CELL_INPUTS: usize = OUTPUTS + TONES + 2;
/// A digit or a role this far ahead of the next needs no second look.
const SETTLED_VALUE: f32 = 9.0;
const SETTLED_ROLE: f32 = 5.0;
/// A tile that is this surely blank, or a ghost, needs no comparison with the others.
const SURELY_BARE: f32 = 4.0;

#[derive(Default)]
pub struct Digits {
    outputs: BTreeMap<Cell, Vec<f32>>,
    /// The role model's logits, for each cell in turn. Empty while no cell may hold anything.
    roles: Vec<f32>,
}

fn cell_tile(board: &RgbImage, cell: Cell) -> RgbImage {
    let start = |cells: usize| (cells * CELL_SIDE + CELL_SIDE / 2) as u32;
    imageops::crop_imm(board, start(cell.x()), start(cell.y()), CELL_SIDE as u32, CELL_SIDE as u32).to_image()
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

    /// Takes the mean of shifted tiles for each doubtful cell.
    pub fn look_again(&mut self, scene: &Scene, outlines: &Outlines) {
        let evidence = self.evidence();
        let is_doubtful = |cell: &Cell| {
            let digit = &evidence[cell.index()];
            let may_be_one = digit.logit(&Role::DIGITS) > -SETTLED_ROLE;
            may_be_one && (digit.lead() < SETTLED_VALUE || digit.role_lead() < SETTLED_ROLE)
        };
        let cells: Vec<Cell> = self.outputs.keys().copied().filter(is_doubtful).collect();
        let outputs = parallel_map(scene.threads, &cells, |&cell| {
            let shifted = SHIFTS.map(|[right, down, zoom]| {
                let span = 1.0 + zoom * 0.04;
                let centre = point(cell.x() as f32 + 0.5, cell.y() as f32 + 0.5) + point(right, down) * 0.025;
                DIGITS.see(&scene.picture.straighten(&outlines.mesh, centre - point(span, span) * 0.5, span, CELL_SIDE))
            });
            mean(&[&shifted[..], std::slice::from_ref(&self.outputs[&cell])].concat())
        });
        self.update(outlines, cells, outputs);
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
        let of = |cell: Cell| match self.outputs.get(&cell) {
            None => DigitEvidence::blank(),
            Some(output) if self.roles.is_empty() => alone(output),
            Some(output) => {
                let roles = log_softmax(&self.roles[cell.index() * Role::ALL.len()..]);
                DigitEvidence { roles, ..alone(output) }
            }
        };
        Cell::all().map(of).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::model::tests::{assert_as_trained, parity_tile};

    #[test]
    fn cells_are_cut_measured_and_judged_as_in_training() {
        let board = parity_tile("roles");
        let outputs = Cell::all().map(|cell| (cell, DIGITS.see(&cell_tile(&board, cell)))).collect();
        assert_as_trained("roles", &judge_roles(&board, &outputs, Cells::NONE));
    }
}
