//! One page to its records.

use super::grid::{cut_off, scan_grid};
use super::locate::{Located, OtherGrid, locate, refine};
use super::scene::Scene;
use crate::base::geometry::{Mesh, point};
use crate::puzzle::Cells;
use crate::report::{Problem, ProblemKind, Record, Status};
use crate::solve::Options;

/// How far, in cells, a grid's centre may lie from that of the corners placed round it.
const NEAR_ENOUGH: f32 = 0.6;

/// Reads the grid within corners that a person placed.
pub fn scan_within(scene: &Scene, rough: &Mesh, options: &Options) -> Record {
    let is_near = |mesh: &Mesh| (mesh.centre() - rough.centre()).length() < rough.cell_size() * NEAR_ENOUGH;
    let mesh = refine(scene, rough).filter(is_near).unwrap_or_else(|| rough.clone());
    scan_grid(scene, &mesh, options)
}

/// A record for each grid on the page, in reading order, or one that says why there is none.
pub fn scan_page(scene: &Scene, options: &Options) -> Vec<Record> {
    let Located { meshes, others } = locate(scene);
    let mut records: Vec<Record> = meshes.iter().map(|mesh| scan_grid(scene, mesh, options)).collect();
    if records.is_empty() {
        return vec![no_grid(&others)];
    }
    sort_for_reading(&mut records);
    for (index, record) in records.iter_mut().enumerate() {
        record.origin.index = index + 1;
    }
    records
}

fn no_grid(others: &[OtherGrid]) -> Record {
    let could_be_ours = |grid: &&OtherGrid| grid.is_cut_off && grid.size.iter().all(|cells| (5..=10).contains(cells));
    if others.iter().any(|grid| could_be_ours(&grid)) {
        return Record::new(Status::Uncertain, None, vec![cut_off()]);
    }
    let problem = match others.iter().max_by_key(|grid| grid.size[0] * grid.size[1]).map(|grid| grid.size) {
        Some([9, 9]) | None => Problem::new(
            ProblemKind::NoGrid,
            Cells::NONE,
            "No 9x9 grid was found. Get the whole grid in view, sharp, and larger in the picture.",
        ),
        Some([across, down]) => {
            let message = format!(
                "There is a grid of about {across}x{down} cells, but only 9x9 killer and classic sudokus can be read."
            );
            Problem::new(ProblemKind::OtherGrid, Cells::NONE, message)
        }
    };
    Record::new(Status::NoPuzzle, None, vec![problem])
}

/// Rows from the top, and left to right within a row, as the puzzles stand: a page may be upside down.
fn sort_for_reading(records: &mut [Record]) {
    let right =
        records.iter().flat_map(|record| &record.mesh).fold(point(1e-3, 0.0), |sum, mesh| sum + mesh.rightwards());
    let right = right * right.length().recip();
    let place = |record: &Record| {
        record
            .mesh
            .as_ref()
            .map_or((0.0, 0.0, 0.0), |mesh| (right.dot(mesh.centre()), right.cross(mesh.centre()), mesh.cell_size()))
    };
    records.sort_by(|a, b| place(a).1.total_cmp(&place(b).1));
    for row in records.chunk_by_mut(|a, b| place(b).1 - place(a).1 < 4.5 * place(a).2.min(place(b).2)) {
        row.sort_by(|a, b| place(a).0.total_cmp(&place(b).0));
    }
}
