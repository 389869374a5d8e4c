//! Pixels to meshes, and meshes to evidence. Nothing here decides what the puzzle is.

mod board;
pub(crate) mod debug;
mod glyphs;
mod ink;
mod lattice;
mod locate;
mod model;
mod nodes;
mod picture;

pub(crate) use board::{Care, read_board};
pub(crate) use locate::{Located, OtherGrid, locate, refine};
pub(crate) use model::preload;
pub(crate) use picture::Picture;

/// What the stages need to know about one page.
pub(crate) struct Scene<'a> {
    pub picture: &'a Picture,
    pub debug: &'a debug::Dump,
    pub threads: usize,
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

fn log_softmax<const N: usize>(logits: [f32; N]) -> [f32; N] {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    let total = top + logits.iter().map(|logit| (logit - top).exp()).sum::<f32>().ln();
    logits.map(|logit| logit - total)
}

fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.collect();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f32::total_cmp).1)
}
