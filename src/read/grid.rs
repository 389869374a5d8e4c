//! One grid to its record. The retries over turns and second looks are here.

use super::assemble::{assemble, is_settled};
use super::board::read_board;
use super::scene::{Care, Scene};
use crate::base::geometry::{Mesh, Point};
use crate::puzzle::Cells;
use crate::report::{Problem, ProblemKind, Record, Status};
use crate::solve::Options;

/// Upright print is more legible than this; below it, the other turns are tried.
const UPRIGHT_LEGIBILITY: f32 = -0.12;
/// How far, in cells, a corner may lie outside the picture before clues could be lost.
const CLIPPED_FRAME: f32 = 0.35;
/// And before a whole large digit could be.
const CLIPPED_DIGIT: f32 = 0.65;

pub(crate) fn scan_grid(scene: &Scene, mesh: &Mesh, options: &Options) -> Record {
    let solver = options.solver();
    let glance = |quarters: usize| read_board(scene, mesh.unturned(quarters), Care::Glance);
    let as_found = glance(0);
    let [likeliest, other_turns @ ..] = as_found.turns();
    let mut board = if likeliest == 0 { as_found } else { glance(likeliest) };
    let mut evidence = board.evidence(scene);
    let mut record = assemble(&evidence, options, &solver);
    if !is_settled(&record) {
        for quarters in other_turns {
            if evidence.legibility() < UPRIGHT_LEGIBILITY {
                let turned = glance(quarters);
                let other = turned.evidence(scene);
                if other.legibility() > evidence.legibility() * 0.6 {
                    (board, evidence) = (turned, other);
                }
            }
        }
        record = assemble(&read_board(scene, board.mesh.clone(), Care::SecondLook).evidence(scene), options, &solver);
    }
    let (corners, size) = (board.mesh.corners(), scene.picture.size());
    let outside = |at: Point| (-at.x).max(-at.y).max(at.x - size.x).max(at.y - size.y) / board.mesh.cell_size();
    let clipped = corners.iter().map(|&corner| outside(corner)).fold(0.0, f32::max);
    // One solution confirms the sums, but not that no given was cut away.
    let is_confirmed = record.status == Status::Unique
        && (clipped < CLIPPED_DIGIT || record.puzzle.as_ref().is_some_and(|puzzle| puzzle.givens().count() == 0));
    if clipped > CLIPPED_FRAME && !is_confirmed && record.puzzle.is_some() {
        if record.status.is_fact() {
            record.problems.clear();
        }
        (record.status, record.solution) = (Status::Uncertain, None);
        record.problems.push(cut_off());
    }
    record.corners = Some(corners.map(|corner| [corner.x, corner.y].map(|value| (value * 10.0).round() / 10.0)));
    record.mesh = Some(Box::new(board.mesh));
    record
}

pub fn cut_off() -> Problem {
    Problem::new(
        ProblemKind::CutOff,
        Cells::NONE,
        "The grid runs off the picture. Take it again with the whole frame in view.",
    )
}
