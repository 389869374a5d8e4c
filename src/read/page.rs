//! One page to its records.

use super::advice;
use super::grid::scan_grid;
use super::locate::{Located, OtherGrid, locate, refine};
use super::scene::Scene;
use crate::base::Medium;
use crate::base::geometry::{Mesh, Point, point};
use crate::options::Options;
use crate::puzzle::{Cell, Cells};
use crate::report::{Problem, ProblemKind, Record, Status};

/// How far, in cells, a grid's centre may lie from that of the corners placed round it.
const NEAR_ENOUGH: f32 = 0.6;
/// A bound on the time that a page of tables can take.
const MOST_PARTS: usize = 12;

fn is_near(mesh: &Mesh, other: &Mesh, cells: f32) -> bool {
    (mesh.centre() - other.centre()).length() < other.cell_size() * cells
}

/// Reads the grid within corners that a person placed.
pub fn scan_within(scene: &Scene, rough: &Mesh, options: &Options) -> Record {
    let mesh = refine(scene, rough).filter(|mesh| is_near(mesh, rough, NEAR_ENOUGH)).unwrap_or_else(|| rough.clone());
    scan_grid(scene, &mesh, options)
}

/// A record for each grid on the page, in reading order, or one that says why there is none.
pub fn scan_page(scene: &Scene, options: &Options) -> Vec<Record> {
    let Located { meshes, others, overlaps, parts } = locate(scene);
    let mut records: Vec<Record> = meshes.iter().map(|mesh| scan_grid(scene, mesh, options)).collect();
    for part in parts.iter().take(MOST_PARTS) {
        if !records.iter().flat_map(|record| &record.mesh).any(|mesh| is_near(mesh, part, 4.5)) {
            records.extend(Some(scan_grid(scene, part, options)).filter(|record| record.status == Status::Unique));
        }
    }
    if records.is_empty() {
        return vec![no_grid(&others, scene.picture.medium())];
    }
    for record in &mut records {
        doubt_overlaps(record, &overlaps);
    }
    sort_for_reading(&mut records);
    for (index, record) in records.iter_mut().enumerate() {
        record.origin.index = index + 1;
    }
    records
}

/// A grid that shares a corner box with another is part of a samurai, and may not solve alone.
fn doubt_overlaps(record: &mut Record, overlaps: &[Point]) {
    let Some(mesh) = record.mesh.as_ref().filter(|_| record.puzzle.is_some()) else { return };
    let is_shared = |cell: &Cell| {
        let box_centre = point((cell.x() / 3 * 3) as f32 + 1.5, (cell.y() / 3 * 3) as f32 + 1.5);
        overlaps.iter().any(|&at| (mesh.grid_to_picture(box_centre) - at).length() < mesh.cell_size())
    };
    let shared: Cells = Cell::all().filter(is_shared).collect();
    if !shared.is_empty() {
        let message = format!(
            "Another grid overlaps this one at {}, as in a samurai. Only puzzles of one grid can be solved.",
            shared.named()
        );
        record.withdraw(Problem::new(ProblemKind::UnknownMark, shared, message));
    }
}

fn no_grid(others: &[OtherGrid], medium: Medium) -> Record {
    let could_be_ours = |grid: &&OtherGrid| grid.is_cut_off && grid.size.iter().all(|cells| (5..=10).contains(cells));
    if others.iter().any(|grid| could_be_ours(&grid)) {
        return Record::new(Status::Uncertain, None, vec![advice::cut_off(medium)]);
    }
    let problem = match others.iter().max_by_key(|grid| grid.size[0] * grid.size[1]).map(|grid| grid.size) {
        Some([9, 9]) | None => advice::no_grid(medium),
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
    let meshes = || records.iter().flat_map(|record| &record.mesh);
    let direction = |bias: Point, of: fn(&Mesh) -> Point| {
        let sum = meshes().fold(bias, |sum, mesh| sum + of(mesh));
        sum * sum.length().recip()
    };
    let (right, down) = (direction(point(1e-3, 0.0), Mesh::rightwards), direction(point(0.0, 1e-3), Mesh::downwards));
    let place = |record: &Record| match &record.mesh {
        Some(mesh) => (right.dot(mesh.centre()), down.dot(mesh.centre()), mesh.cell_size()),
        None => (0.0, 0.0, 0.0),
    };
    records.sort_by(|a, b| place(a).1.total_cmp(&place(b).1));
    for row in records.chunk_by_mut(|a, b| place(b).1 - place(a).1 < 4.5 * place(a).2.min(place(b).2)) {
        row.sort_by(|a, b| place(a).0.total_cmp(&place(b).0));
    }
}
