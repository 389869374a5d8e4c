//! One grid to its record. The retries over turns, mirrors and second looks are here.

use super::advice;
use super::assemble::{assemble, is_settled};
use super::board::{Board, Outlines, probe_legibility};
use super::scene::Scene;
use crate::base::geometry::Mesh;
use crate::options::Options;
use crate::report::{Record, Status};
use crate::solve::Solver;

/// Print that is the right way round is more legible than this; below it, other ways are tried.
const UPRIGHT_LEGIBILITY: f32 = -0.1;
/// Another way round is taken if it is this legible, and has less than this share of the doubt.
const READABLE: f32 = -0.5;
const CLEARLY_BETTER: f32 = 0.6;
/// How far, in cells, a corner may lie outside the picture before clues could be lost.
const CLIPPED_FRAME: f32 = 0.35;
/// And before a whole large digit could be.
const CLIPPED_DIGIT: f32 = 0.65;

pub(crate) fn scan_grid(scene: &Scene, mesh: &Mesh, options: &Options) -> Record {
    let solver = Solver::of(options);
    let mut board = Board::glance(scene, Outlines::see(scene, mesh.clone()).upright(scene));
    let evidence = board.evidence(scene);
    let mut record = assemble(&evidence, options, &solver);
    if !is_settled(&record) {
        if let Some(better) = better_way_round(scene, board.outlines(), evidence.legibility()) {
            board = Board::glance(scene, better);
        }
        board.look_again(scene);
        record = assemble(&board.evidence(scene), options, &solver);
    }
    let mesh = board.mesh();
    if may_have_lost_clues(scene, mesh, &record) {
        record.withdraw(advice::cut_off(scene.picture.medium()));
    }
    record.corners = Some(mesh.rounded().corners().map(|corner| [corner.x, corner.y]));
    record.mesh = Some(Box::new(mesh.clone()));
    record
}

/// The grid mirrored or turned, if it is illegible as it stands and clearly less so that way.
fn better_way_round(scene: &Scene, outlines: &Outlines, legibility: f32) -> Option<Outlines> {
    if legibility > UPRIGHT_LEGIBILITY {
        return None;
    }
    let mut others: Vec<Outlines> = (1..4).map(|turn| Outlines::see(scene, outlines.mesh.unturned(turn))).collect();
    others.push(Outlines::see(scene, outlines.mesh.mirrored()).upright(scene));
    let probed = others.into_iter().map(|other| (probe_legibility(scene, &other), other));
    let (best, other) = probed.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (best > READABLE && best > probe_legibility(scene, outlines) * CLEARLY_BETTER).then_some(other)
}

/// How far, in cells, the grid runs off the picture.
fn clipped(scene: &Scene, mesh: &Mesh) -> f32 {
    mesh.corners().into_iter().map(|corner| -scene.depth(corner) / mesh.cell_size()).fold(0.0, f32::max)
}

fn may_have_lost_clues(scene: &Scene, mesh: &Mesh, record: &Record) -> bool {
    let Some(puzzle) = &record.puzzle else { return false };
    // One solution confirms the sums as they were read, but not that no given was cut away.
    let is_confirmed = record.status == Status::Unique && record.repairs.iter().all(|repair| repair.by_user);
    let has_all_givens = clipped(scene, mesh) < CLIPPED_DIGIT || puzzle.givens().count() == 0;
    clipped(scene, mesh) > CLIPPED_FRAME && !(is_confirmed && has_all_givens)
}
