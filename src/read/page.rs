//! One page to its records.

use std::ops::RangeInclusive;

use super::assemble::{no_grid, other_grid};
use super::grid::scan_grid;
use super::locate::{Located, OtherGrid, locate, refine};
use super::outside::Outside;
use super::scene::Scene;
use crate::base::geometry::{Mesh, Point, point};
use crate::options::Options;
use crate::report::{Record, Status};

/// How far, in cells, a grid's centre may lie from that of the corners placed round it.
const NEAR_ENOUGH: f32 = 0.6;
/// A bound on the time that a page of tables can take.
const MOST_PARTS: usize = 12;
/// The sizes of the smaller sudokus and of KenKen, which a user may have meant us to read. Crosswords are larger.
const SMALL_PUZZLES: RangeInclusive<usize> = 4..=8;

fn is_near(mesh: &Mesh, other: &Mesh, cells: f32) -> bool {
    (mesh.centre() - other.centre()).length() < other.cell_size() * cells
}

/// Reads the grid within corners that a person placed.
pub fn scan_within(scene: &Scene, rough: &Mesh, options: &Options) -> Record {
    let mesh = refine(scene, rough).filter(|mesh| is_near(mesh, rough, NEAR_ENOUGH)).unwrap_or_else(|| rough.clone());
    scan_grid(scene, &mesh, options, &Outside::default())
}

/// A record for each grid on the page, in reading order, or one that says why there is none.
pub fn scan_page(scene: &Scene, options: &Options) -> Vec<Record> {
    let Located { meshes, others, overlaps, parts } = locate(scene);
    let outside = Outside { overlaps, ..Outside::default() };
    let read = |mesh: &Mesh| scan_grid(scene, mesh, options, &outside);
    let mut records: Vec<Record> = meshes.iter().map(read).collect();
    for part in parts.iter().take(MOST_PARTS) {
        if !records.iter().flat_map(|record| &record.mesh).any(|mesh| is_near(mesh, part, 4.5)) {
            records.extend(Some(read(part)).filter(|record| record.status == Status::Unique));
        }
    }
    sort_for_reading(&mut records);
    for (index, record) in records.iter_mut().enumerate() {
        record.origin.index = index + 1;
    }
    let Some(last) = records.last_mut() else {
        let could_be_ours =
            |grid: &OtherGrid| grid.is_cut_off && grid.size.iter().all(|cells| (5..=10).contains(cells));
        let largest = others.iter().map(|grid| grid.size).max_by_key(|[across, down]| across * down);
        return vec![no_grid(scene.picture.medium(), others.iter().any(could_be_ours), largest)];
    };
    let is_a_puzzle = |grid: &&OtherGrid| {
        grid.is_framed && !grid.is_cut_off && grid.size[0] == grid.size[1] && SMALL_PUZZLES.contains(&grid.size[0])
    };
    last.problems.extend(others.iter().filter(is_a_puzzle).map(|grid| other_grid(grid.size)));
    records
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
