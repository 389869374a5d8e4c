//! Reading the large digits one tile at a time, and then judging whose they are, all together.

use std::collections::BTreeMap;

use image::RgbImage;

use super::outlines::{Channel, Outlines};
use super::tones::{TONES, tones};
use super::window::{Window, box_move};
use crate::base::cpu::parallel_map;
use crate::puzzle::{Cell, Cells};
use crate::read::calibration::CALIBRATION;
use crate::read::evidence::{DigitEvidence, Role};
use crate::read::likeness::Shape;
use crate::read::model::{DIGITS, Model, ROLES, WRITING};
use crate::read::odds::log_softmax;
use crate::read::scene::Scene;

/// It spans more than the cell, since handwriting crosses the lines.
const WINDOW: Window = Window { span: 4.0 / 3.0, side: 48, ..Window::WHOLE_CELL };
/// The digit model gives 1 to 9, the roles as the tile alone shows them, the digit's box, its shape and its features.
const OWN_ROLES: usize = 9;
const BOX: usize = 16;
const SHAPE: usize = 19;
const OUTPUTS: usize = 171;
/// The writing model gives 1 to 9, and then the shape.
const WRITTEN_SHAPE: usize = 9;
/// The role model also takes each cell's tones, whether it is in a cage and has a sum, and whether it was read.
const CELL_INPUTS: usize = OUTPUTS + TONES + 3;
const ZOOM_STEP: f32 = 0.04;
/// The model gives a digit's height as a multiple of the first of these, in cells, and has met most at about the second.
const UNIT_HEIGHT: f32 = 0.5;
const USUAL_HEIGHT: f32 = 0.68;
/// A digit or a role this far ahead of the next needs no second look.
const SETTLED_VALUE: f32 = 7.0;
const SETTLED_ROLE: f32 = 3.0;
/// A tile that is this surely blank, or a ghost, needs no comparison with the others.
const SURELY_BARE: f32 = 4.0;
/// The role model learnt from one blank cell in twelve, which is made up for where the board model sees no ink.
const UNMET_BLANKS: f32 = 2.5;

#[derive(Clone)]
struct Seen {
    output: Vec<f32>,
    tones: [f32; TONES],
    /// For handwriting, the writing model's output, with the digit in the middle of its tile and at the usual height.
    writing: Option<Vec<f32>>,
}

impl Seen {
    fn in_tile(tile: &RgbImage) -> Seen {
        Seen { output: DIGITS.see(tile), tones: tones(tile), writing: None }
    }

    /// What the tile says by itself.
    fn alone(&self) -> DigitEvidence {
        let (values, shape) = match &self.writing {
            Some(writing) => (log_softmax(writing), Shape::of(&writing[WRITTEN_SHAPE..])),
            None => (log_softmax(&self.output), Shape::of(&self.output[SHAPE..])),
        };
        DigitEvidence { roles: log_softmax(&self.output[OWN_ROLES..]), values, shape, marks: None }
    }

    fn frame(&self) -> Window {
        let [right, down, log_height] = box_move(&self.output[BOX..]);
        WINDOW.moved([right / WINDOW.span, down / WINDOW.span, log_height + (UNIT_HEIGHT / USUAL_HEIGHT).ln()])
    }
}

#[derive(Default)]
pub struct Digits {
    seen: BTreeMap<Cell, Seen>,
    /// The role model's logits, for each cell in turn. Empty while no cell may hold anything.
    roles: Vec<f32>,
}

fn judge_roles(seen: &BTreeMap<Cell, Seen>, caged: Cells, summed: Cells) -> Vec<f32> {
    let mut inputs = vec![0.0; 81 * CELL_INPUTS];
    for (&cell, Seen { output, tones, .. }) in seen {
        let facts = [caged.contains(cell), summed.contains(cell), true].map(f32::from);
        let row = [&output[..], tones, &facts].concat();
        inputs[cell.index() * CELL_INPUTS..][..CELL_INPUTS].copy_from_slice(&row);
    }
    ROLES.run(&[1, 81, CELL_INPUTS], &inputs)
}

/// For each cell, the log probability that it holds the digit that it looks most like.
pub fn legibilities(scene: &Scene, outlines: &Outlines, cells: Cells) -> impl Iterator<Item = f32> {
    let see = |&cell: &Cell| Seen::in_tile(&WINDOW.tile(scene, &outlines.mesh, cell)).alone();
    let digits = parallel_map(scene.threads, &cells.to_vec(), see);
    digits.into_iter().map(|digit| digit.best().1 + digit.odds(&Role::DIGITS))
}

impl Digits {
    /// Reads the cells that show ink and have not been read.
    pub fn read(&mut self, scene: &Scene, outlines: &Outlines) {
        let cells: Vec<Cell> = outlines.possible_digits().iter().filter(|cell| !self.seen.contains_key(cell)).collect();
        if cells.is_empty() {
            return;
        }
        let tile = |cell: Cell| WINDOW.tile(scene, &outlines.mesh, cell);
        scene.debug.save_cells("digits", &cells, tile);
        let seen = parallel_map(scene.threads, &cells, |&cell| Seen::in_tile(&tile(cell)));
        self.seen.extend(cells.into_iter().zip(seen));
        self.judge(outlines);
        self.read_the_writing(scene, outlines);
    }

    /// Gives the writing model every cell that may show a digit, and is likelier written than typeset.
    fn read_the_writing(&mut self, scene: &Scene, outlines: &Outlines) {
        let evidence = self.evidence();
        let mut unread = Vec::new();
        for (&cell, seen) in &mut self.seen {
            let digit = &evidence[cell.index()];
            if digit.kind() != Role::Written || digit.logit(&Role::DIGITS) < -SETTLED_ROLE {
                seen.writing = None;
            } else if seen.writing.is_none() {
                unread.push((cell, seen));
            }
        }
        let see = |(cell, seen): &(Cell, &mut Seen)| WRITING.see(&seen.frame().tile(scene, &outlines.mesh, *cell));
        for (output, (_, seen)) in parallel_map(scene.threads, &unread, see).into_iter().zip(unread) {
            seen.writing = Some(output);
        }
    }

    /// Takes the mean of shifted tiles wherever there is doubt.
    pub fn look_again(&mut self, scene: &Scene, outlines: &Outlines) {
        let evidence = self.evidence();
        let cells: Vec<Cell> = self.seen.keys().copied().collect();
        let again = parallel_map(scene.threads, &cells, |&cell| {
            let (mut seen, digit) = (self.seen[&cell].clone(), &evidence[cell.index()]);
            let steadied = |model: &Model, window: Window, first: &[f32]| {
                window.steadied(first, ZOOM_STEP, |window| model.see(&window.tile(scene, &outlines.mesh, cell)))
            };
            let is_hard = digit.lead() < SETTLED_VALUE;
            let is_unsettled = digit.role_lead() < SETTLED_ROLE || is_hard && seen.writing.is_none();
            if is_unsettled && digit.logit(&Role::DIGITS) > -SETTLED_ROLE {
                seen.output = steadied(&DIGITS, WINDOW, &seen.output);
            }
            if is_hard {
                seen.writing = seen.writing.as_ref().map(|first| steadied(&WRITING, seen.frame(), first));
            }
            seen
        });
        let has_changed = cells.iter().zip(&again).any(|(cell, seen)| seen.output != self.seen[cell].output);
        self.seen.extend(cells.into_iter().zip(again));
        if has_changed {
            self.judge(outlines);
            self.read_the_writing(scene, outlines);
        }
    }

    fn judge(&mut self, outlines: &Outlines) {
        let is_bare = |seen: &Seen| seen.alone().logit(&Role::NOTHING) > SURELY_BARE;
        if !self.roles.is_empty() || !self.seen.values().all(is_bare) {
            let [caged, summed] = [Channel::Caged, Channel::Sum].map(|channel| outlines.logits(channel).above(0.0));
            self.roles = judge_roles(&self.seen, caged, summed);
            self.roles.iter_mut().for_each(|logit| *logit *= CALIBRATION.roles);
            for (cell, roles) in Cell::all().zip(self.roles.chunks_mut(Role::ALL.len())) {
                roles[Role::Blank as usize] += (-outlines.logits(Channel::Inked).at(cell)).clamp(0.0, UNMET_BLANKS);
            }
        }
    }

    pub fn evidence(&self) -> Vec<DigitEvidence> {
        let of = |cell: Cell| match self.seen.get(&cell).map(Seen::alone) {
            None => DigitEvidence::blank(),
            Some(alone) if self.roles.is_empty() => alone,
            Some(alone) => DigitEvidence { roles: log_softmax(&self.roles[cell.index() * Role::ALL.len()..]), ..alone },
        };
        Cell::all().map(of).collect()
    }
}

#[cfg(test)]
mod tests {
    use image::imageops;

    use super::*;
    use crate::read::model::tests::{assert_as_trained, parity_tile};

    #[test]
    fn cells_are_measured_and_judged_as_in_training() {
        let (tiles, side) = (parity_tile("roles"), WINDOW.side as u32);
        let tile = |cell: Cell| imageops::crop_imm(&tiles, 0, cell.index() as u32 * side, side, side).to_image();
        let seen = Cell::all().take(9).map(|cell| (cell, Seen::in_tile(&tile(cell)))).collect();
        assert_as_trained("roles", &judge_roles(&seen, Cells::NONE, Cells::NONE));
    }
}
