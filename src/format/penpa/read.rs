//! Reading a Penpa+ link. Only what is drawn counts: the flags and the list of cages outlive what is erased.

use std::collections::BTreeSet;

use serde_json::Value;

use super::packing::{AUTHOR_LABEL, TITLE_LABEL, unpack, unpack_field};
use super::points::{Points, Segment, segment};
use crate::base::error::{Result, fail};
use crate::format::notes::Notes;
use crate::format::rules::{NO_BOXES, both_diagonals, refuse_rules};
use crate::format::tokens::{digits, excerpt, number};
use crate::format::value::{self, digit, is_blank, items, label_sum, members, plain};
use crate::puzzle::{Cage, Cells, Entries, Marks, Position, Puzzle};

const KNOWN_KEYS: [&str; 5] = ["killercages", "numbers", "number", "cage", "linee"];
const TITLE_FIELD: usize = 15;
const AUTHOR_FIELD: usize = 16;
const RULES_FIELD: usize = 18;

pub fn read(payload: &str) -> Result<Position> {
    let text = unpack(payload)?;
    let [header, margins, _, drawing, ref rest @ ..] = text.split('\n').collect::<Vec<_>>()[..] else {
        fail!(Parse, "the Penpa+ link holds no drawing");
    };
    let header: Vec<&str> = header.split(',').collect();
    let (points, drawing) = (Points::read(&header, margins)?, value::parse(drawing)?);
    let is_content = |key: &&str| !KNOWN_KEYS.contains(key) && !key.starts_with("command_");
    let mut unknown: Vec<String> =
        members(&drawing).map(|(key, _)| key).filter(is_content).map(name_of_layer).collect();
    let cages = read_cages(&drawing, &points, &mut unknown)?;
    let mut givens = Vec::new();
    for (centre, label) in labels(&drawing["number"]) {
        match (points.cell(number(centre)?), digit(&label[0])) {
            (Some(cell), Some(digit)) if is_large(label) => givens.push((cell, digit)),
            _ => unknown.push("clues other than givens".into()),
        }
    }
    let diagonals = read_lines(&drawing["linee"], &points, header[0] == "sudoku", &mut unknown);
    refuse_rules(unknown)?;
    let field = |at: usize, label: &str| header.get(at).map(|field| unpack_field(label, field));
    let (title, author) = (field(TITLE_FIELD, TITLE_LABEL), field(AUTHOR_FIELD, AUTHOR_LABEL));
    let notes = Notes { title, author, rules: field(RULES_FIELD, "").into_iter().collect() };
    let puzzle = notes.put_on(Puzzle::new(cages)?.with_givens(givens)?.with_diagonals(diagonals));
    match rest.first().filter(|line| line.starts_with('{')) {
        Some(line) => with_progress(puzzle, &value::parse(line)?, &points),
        None => Ok(puzzle.into()),
    }
}

fn name_of_layer(key: &str) -> String {
    match key {
        "surface" => "shaded cells".into(),
        "deletelinee" => "erased grid lines".into(),
        _ => excerpt(key),
    }
}

/// Each point that shows a text, with its `[text, style, kind]`.
fn labels(layer: &Value) -> impl Iterator<Item = (&str, &Value)> {
    members(layer).filter(|(_, label)| !is_blank(&label[0]))
}

/// Whether a label is of the kind "Normal" or "L".
fn is_large(label: &Value) -> bool {
    label[2] == "1" || label[2] == "10"
}

/// A key that is not two points gives a segment that no drawing of ours has.
fn segments(layer: &Value) -> BTreeSet<Segment> {
    let ends = |key: &str| key.split_once(',').and_then(|(a, b)| Some(segment(a.parse().ok()?, b.parse().ok()?)));
    members(layer).map(|(key, _)| ends(key).unwrap_or_default()).collect()
}

/// Whether the lines mark both diagonals.
fn read_lines(layer: &Value, points: &Points, is_sudoku_grid: bool, unknown: &mut Vec<String>) -> bool {
    let mut lines = segments(layer);
    let mut diagonals = [false; 2];
    for ((is_drawn, steps), whole) in diagonals.iter_mut().zip(points.diagonals()).zip(points.whole_diagonals()) {
        *is_drawn = lines.remove(&whole) || steps.is_subset(&lines);
        lines.retain(|line| !(*is_drawn && steps.contains(line)));
    }
    if !lines.is_subset(&points.grid_lines(&[0, 3, 6, 9])) {
        unknown.push("jigsaw regions or other drawn lines".into());
    } else if !is_sudoku_grid && !points.grid_lines(&[3, 6]).is_subset(&lines) {
        unknown.push(NO_BOXES.into());
    }
    both_diagonals(diagonals, unknown)
}

fn read_cages(drawing: &Value, points: &Points, unknown: &mut Vec<String>) -> Result<Vec<Cage>> {
    let mut drawn = segments(&drawing["cage"]);
    // Only the list knows that several pieces are one cage. Outlines drawn freehand are not in it.
    let cells_of = |list: &Value| items(list).iter().map(|centre| points.cell(centre.as_u64()? as usize)).collect();
    let listed = items(&drawing["killercages"]).iter().filter_map(cells_of);
    let enclosed =
        Cells::ALL.regions(|a, b| !drawn.contains(&points.side(a, b)) && !drawn.contains(&points.side(b, a)));
    let mut cages = Vec::new();
    for cells in listed.chain(enclosed) {
        let outline = points.outline(cells);
        if !outline.is_empty() && outline.iter().all(|line| drawn.contains(line)) {
            outline.iter().for_each(|line| _ = drawn.remove(line));
            cages.push(Cage::over(None, cells));
        }
    }
    if !drawn.is_empty() {
        unknown.push("dashed lines that close no cage within the grid".into());
    }
    for (point, label) in labels(&drawing["numbers"]) {
        let cell = points.cell_of_corner(number(point)?);
        match cages.iter_mut().find(|cage| cage.sum().is_none() && cell.is_some_and(|cell| cage.set().contains(cell))) {
            Some(cage) => *cage = Cage::over(label_sum(&label[0], unknown), cage.set()),
            None => unknown.push("corner numbers that belong to no cage".into()),
        }
    }
    Ok(cages)
}

/// Adds the digits of the player's layer. Their lines, colours and letters are no part of a position.
fn with_progress(puzzle: Puzzle, layer: &Value, points: &Points) -> Result<Position> {
    let (mut entries, mut marks) = (Entries::new(), Marks::new());
    let is_open = |cell: &_| puzzle.given(*cell).is_none();
    for (centre, label) in labels(&layer["number"]) {
        let Some(cell) = points.cell(number(centre)?).filter(is_open) else { continue };
        match label_digits(&label[0])[..] {
            // Penpa+ draws a lone candidate large.
            [digit] if is_large(label) || label[0].is_array() => _ = entries.insert(cell, digit),
            ref several => marks.entry(cell).or_default().extend(several),
        }
    }
    for (point, label) in labels(&layer["numbers"]) {
        let cell = points.cell_of_small_number(number(point)?).filter(is_open);
        if let Some(cell) = cell.filter(|cell| !entries.contains_key(cell)) {
            marks.entry(cell).or_default().extend(label_digits(&label[0]));
        }
    }
    Position::new(puzzle, entries, marks)
}

/// The digits of a text, or of a list of nine flags.
fn label_digits(text: &Value) -> Vec<u8> {
    match text {
        Value::Array(flags) => (1..=9).zip(flags).filter(|(_, flag)| **flag == 1).map(|(digit, _)| digit).collect(),
        _ => digits(plain(text).trim()).unwrap_or_default(),
    }
}
