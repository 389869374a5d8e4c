//! One page or one typed puzzle to its records. The retries over turns and second looks are here.

use std::path::PathBuf;

use crate::assemble::{assemble, is_settled, set_by_user};
use crate::cell::Cells;
use crate::contain::contained;
use crate::diagnose::record_of;
use crate::error::{Result, fail};
use crate::format::Position;
use crate::geometry::{Mesh, Point, point};
use crate::input::Document;
use crate::options::Options;
use crate::puzzle::Puzzle;
use crate::record::{Problem, Record, Repair, Status};
use crate::vision::debug::Dump;
use crate::vision::{Care, Located, OtherGrid, Picture, Scene, locate, preload, read_board};

/// Upright print is more legible than this; below it, the other turns are tried.
const UPRIGHT_LEGIBILITY: f32 = -0.12;
/// How far, in cells, a corner may lie outside the picture before clues could be lost.
const CLIPPED_FRAME: f32 = 0.35;
/// And before a whole large digit could be.
const CLIPPED_DIGIT: f32 = 0.65;

/// One page of a document, or one puzzle of a text, as read.
pub(crate) struct Part {
    pub records: Vec<Record>,
    pub picture: Option<Picture>,
}

/// Reads the part at `index`, counted from 0. A failure becomes its one record.
pub(crate) fn read_part(document: &Document, index: usize, options: &Options, debug_folder: Option<PathBuf>) -> Part {
    let read = contained(|| match document {
        Document::Puzzles(puzzles) => {
            let position = puzzles[index].as_ref().map_err(Clone::clone)?;
            Ok(Part { records: vec![judge(position, options)?], picture: None })
        }
        Document::Pages(pages) => {
            let (threads, debug) = (options.thread_count(), Dump::new(debug_folder));
            if threads > 1 {
                preload();
            }
            let picture = pages.decode(index)?;
            let records = scan_page(&Scene { picture: &picture, debug: &debug, threads }, options);
            debug.finish()?;
            Ok(Part { records, picture: Some(picture) })
        }
    });
    let mut part = read.unwrap_or_else(|error| Part { records: vec![Record::of_error(&error)], picture: None });
    for record in &mut part.records {
        match document {
            Document::Puzzles(_) => record.origin.index = index + 1,
            Document::Pages(_) => record.origin.page = index + 1,
        }
    }
    part
}

/// The sums that the options change in a typed puzzle.
pub(crate) fn corrections(puzzle: &Puzzle, options: &Options) -> Result<Vec<Repair>> {
    let mut repairs = Vec::new();
    for &(cell, sum) in &options.sums {
        let Some(cage) = puzzle.cage_of(cell) else {
            fail!(Usage, "{cell} is in no cage, so it has no sum to set");
        };
        repairs.extend((cage.sum() != Some(sum)).then(|| set_by_user(cage.set(), cage.sum(), sum)));
    }
    Ok(repairs)
}

pub(crate) fn judge(position: &Position, options: &Options) -> Result<Record> {
    let (repairs, solver) = (corrections(&position.puzzle, options)?, options.solver());
    let puzzle = options.applied_to(&position.puzzle);
    let verdict = solver.solve(&puzzle);
    Ok(Record { repairs, ..record_of(puzzle, position.entries.clone(), verdict, &solver) })
}

/// A record for each grid on the page, in reading order, or one that says why there is none.
fn scan_page(scene: &Scene, options: &Options) -> Vec<Record> {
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

fn cut_off() -> Problem {
    Problem::new("cut_off", Cells::NONE, "The grid runs off the picture. Take it again with the whole frame in view.")
}

fn no_grid(others: &[OtherGrid]) -> Record {
    let could_be_ours = |grid: &&OtherGrid| grid.is_cut_off && grid.size.iter().all(|cells| (5..=10).contains(cells));
    if others.iter().any(|grid| could_be_ours(&grid)) {
        return Record::new(Status::Uncertain, None, vec![cut_off()]);
    }
    let problem = match others.iter().max_by_key(|grid| grid.size[0] * grid.size[1]).map(|grid| grid.size) {
        Some([9, 9]) | None => Problem::new(
            "no_grid",
            Cells::NONE,
            "No 9x9 grid was found. Get the whole grid in view, sharp, and larger in the picture.",
        ),
        Some([across, down]) => {
            let message = format!(
                "There is a grid of about {across}x{down} cells, but only 9x9 killer and classic sudokus can be read."
            );
            Problem::new("other_grid", Cells::NONE, message)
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
