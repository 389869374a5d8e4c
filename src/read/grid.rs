//! One grid to its record. The retries over turns, mirrors and second looks are here.

use super::assemble::{Effort, assemble, is_settled};
use super::board::{Board, Outlines, probe_legibility};
use super::evidence::Evidence;
use super::outside::Outside;
use super::scene::Scene;
use crate::base::geometry::Mesh;
use crate::options::Options;
use crate::report::Record;
use crate::solve::Solver;

/// Print that is the right way round is more legible than this; below it, other ways are tried.
const UPRIGHT_LEGIBILITY: f32 = -0.1;
/// Another way round is taken if it is this legible, and has less than this share of the doubt.
const READABLE: f32 = -0.5;
const CLEARLY_BETTER: f32 = 0.6;

pub(crate) fn scan_grid(scene: &Scene, mesh: &Mesh, options: &Options, outside: &Outside) -> Record {
    read_grid(scene, mesh, options, outside).0
}

/// The record, and the evidence that it rests on.
pub(super) fn read_grid(scene: &Scene, mesh: &Mesh, options: &Options, outside: &Outside) -> (Record, Evidence) {
    let solver = Solver::of(options);
    let evidence_of = |board: &Board| {
        let mut evidence = board.evidence(scene);
        outside.add_to(&mut evidence, scene, board.mesh());
        scene.debug.save_text("evidence", || evidence.to_string());
        evidence
    };
    let mut board = Board::glance(scene, Outlines::see(scene, mesh.clone()).upright(scene));
    let mut evidence = evidence_of(&board);
    let mut record = assemble(&evidence, options, &solver, Effort::Glance, scene.debug);
    if !is_settled(&record) {
        if let Some(better) = better_way_round(scene, board.outlines(), evidence.legibility()) {
            board = better;
        }
        board.look_again(scene);
        evidence = evidence_of(&board);
        record = assemble(&evidence, options, &solver, Effort::Full, scene.debug);
    }
    let mesh = board.mesh();
    record.corners = Some(mesh.rounded().corners().map(|corner| [corner.x, corner.y]));
    record.mesh = Some(Box::new(mesh.clone()));
    (record, evidence)
}

/// The grid mirrored or turned, if it is illegible as it stands and clearly less so that way.
fn better_way_round(scene: &Scene, outlines: &Outlines, legibility: f32) -> Option<Board> {
    if legibility > UPRIGHT_LEGIBILITY {
        return None;
    }
    let mut others: Vec<Outlines> = (1..4).map(|turn| Outlines::see(scene, outlines.mesh.unturned(turn))).collect();
    others.push(Outlines::see(scene, outlines.mesh.mirrored()).upright(scene));
    let probed = others.into_iter().map(|other| (probe_legibility(scene, &other), other));
    let is_better = |other: f32| other > READABLE.max(legibility * CLEARLY_BETTER);
    let (_, other) = probed.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(probed, _)| is_better(probed))?;
    // A few glyphs may read well upside down by chance.
    Some(Board::glance(scene, other)).filter(|board| is_better(board.evidence(scene).legibility()))
}
