//! A picture's evidence, stored so that the decision can be made again with other weights and without the models.

use super::assemble::{Effort, assemble};
use super::debug::Dump;
use super::evidence::Evidence;
use super::grid::read_grid;
use super::locate::locate;
use super::outside::Outside;
use super::scene::Scene;
use crate::input::Picture;
use crate::options::Options;
use crate::report::Record;
use crate::solve::Solver;

/// The evidence of the picture's first whole grid, if it has one.
pub fn stored_evidence(picture: &Picture) -> Option<postcard::Result<Vec<u8>>> {
    let scene = Scene { picture, debug: &Dump::default(), threads: 1 };
    let mesh = locate(&scene).meshes.into_iter().next()?;
    let (_, evidence) = read_grid(&scene, &mesh, &Options::default(), &Outside::default());
    Some(postcard::to_allocvec(&evidence))
}

/// The record that stored evidence leads to.
pub fn decided(stored: &[u8]) -> postcard::Result<Record> {
    let (evidence, options): (Evidence, _) = (postcard::from_bytes(stored)?, Options::default());
    Ok(assemble(&evidence, &options, &Solver::of(&options), Effort::Full, &Dump::default()))
}
