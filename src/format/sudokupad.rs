//! SudokuPad links, which carry f-puzzles JSON or SudokuPad's own description of a drawing.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use super::regions::{are_the_boxes, boxes};
use super::rules::{GIVEN_MARKS, JIGSAW, NO_BOXES, both_diagonals, refuse_rules};
use super::tokens::excerpt;
use super::value::{self, cell_objects, cell_values, is_blank, items, label_sum, plain};
use super::{fpuzzles, lz, notes};
use crate::base::error::{ErrorKind, Result};
use crate::puzzle::house::houses;
use crate::puzzle::{Cage, Cell, Cells, Position, Puzzle, Solution};

const SHORT_KEYS: [(&str, &str); 19] = [
    ("ce", "cells"),
    ("v", "value"),
    ("re", "regions"),
    ("ca", "cages"),
    ("l", "lines"),
    ("wp", "waypoints"),
    ("c", "color"),
    ("th", "thickness"),
    ("a", "arrows"),
    ("o", "overlays"),
    ("u", "underlays"),
    ("cm", "centremarks"),
    ("pm", "pencilmarks"),
    ("cs", "cellsize"),
    ("t", "title"),
    ("vd", "videos"),
    ("te", "text"),
    ("c1", "bordercolor"),
    ("c2", "backgroundcolor"),
];
const DRAWING_KEYS: [&str; 6] = ["cellsize", "cells", "regions", "cages", "lines", "underlays"];
const DIAGONAL_COLOUR: &str = "34bbe6";

pub fn write(position: &Position, solution: Option<&Solution>) -> String {
    let payload = fpuzzles::payload(position, solution);
    format!("https://sudokupad.app/fpuz{}", utf8_percent_encode(&payload, NON_ALPHANUMERIC))
}

/// Reads what follows "scl" or "ctc" in a link.
pub fn read_payload(payload: &str) -> Result<Position> {
    let text = lz::decompress(payload)?;
    read_drawing(&value::parse(&text).or_else(|_| value::parse(&lengthened(&text)))?)
}

/// Rewrites SudokuPad's shortened notation as JSON.
fn lengthened(short: &str) -> String {
    let mut json = String::new();
    let mut chars = short.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\'' | '"' => {
                let mut text = String::new();
                while let Some(next) = chars.next().filter(|&next| next != c) {
                    text.extend(if next == '\\' { chars.next().map(unescaped) } else { Some(next) });
                }
                json += &Value::from(text).to_string();
            }
            ',' | ']' if json.ends_with(',') || c == ',' && json.ends_with('[') => json.extend(['{', '}', c]),
            '{' | '}' | '[' | ']' | ',' | ':' => json.push(c),
            _ if c.is_whitespace() => {}
            _ => {
                let mut word = String::from(c);
                word.extend(std::iter::from_fn(|| chars.next_if(|next| !"{}[],:".contains(*next))));
                let long_key = SHORT_KEYS.iter().find(|(short, _)| *short == word).map(|(_, long)| *long);
                json += &match &word[..] {
                    _ if chars.peek() == Some(&':') => Value::from(long_key.unwrap_or(&word)),
                    "t" | "f" => Value::from(word == "t"),
                    _ => serde_json::from_str(&word).unwrap_or_else(|_| Value::from(&word[..])),
                }
                .to_string();
            }
        }
    }
    json
}

fn unescaped(letter: char) -> char {
    match letter {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        _ => letter,
    }
}

/// Whether a shape draws nothing, like the one with which the converter from Penpa+ marks the grid's place.
fn is_invisible(shape: &Value) -> bool {
    let is_clear = |colour: &Value| {
        let colour = plain(colour);
        colour == "transparent" || colour == "none" || colour.len() == "#rrggbbaa".len() && colour.ends_with("00")
    };
    let has_no_border = is_blank(&shape["bordercolor"]) || is_clear(&shape["bordercolor"]);
    is_clear(&shape["backgroundcolor"]) && has_no_border && is_blank(&shape["text"])
}

fn positions(list: &Value) -> Result<Cells> {
    let cell = |position: &Value| {
        let part = |index: usize| usize::from(u8::try_from(position[index].as_u64()?).ok()?).checked_add(1);
        Cell::new(part(0)?, part(1)?)
    };
    let outside =
        |position: &Value| ErrorKind::Parse.because(format_args!("{} is not a cell", excerpt(&plain(position))));
    items(list).iter().map(|position| cell(position).ok_or_else(|| outside(position))).collect()
}

/// Which diagonal a line marks, if it is one.
fn diagonal(line: &Value) -> Option<usize> {
    let point = |point: &Value| Some((point[0].as_f64()?, point[1].as_f64()?));
    let [start, end] = items(&line["waypoints"]) else { return None };
    let (start, end) = (point(start)?, point(end)?);
    let ends = [[(0.0, 0.0), (9.0, 9.0)], [(0.0, 9.0), (9.0, 0.0)]];
    let is_blue = plain(&line["color"]).trim_start_matches('#') == DIAGONAL_COLOUR;
    ends.iter().position(|&ends| is_blue && (ends == [start, end] || ends == [end, start]))
}

pub fn read_drawing(file: &Value) -> Result<Position> {
    let cells = cell_objects(&file["cells"])?;
    let mut unknown = Vec::new();
    let notes = notes::read(file, &DRAWING_KEYS, &file["cages"], &mut unknown);
    if !items(&file["underlays"]).iter().all(is_invisible) {
        unknown.push("underlays".into());
    }
    if cells.clone().any(|(_, object)| !is_blank(&object["centremarks"]) || !is_blank(&object["pencilmarks"])) {
        unknown.push(GIVEN_MARKS.into());
    }
    let mut diagonals = [false; 2];
    for line in items(&file["lines"]) {
        match diagonal(line) {
            Some(which) => diagonals[which] = true,
            None => unknown.push("drawn lines".into()),
        }
    }
    let diagonals = both_diagonals(diagonals, &mut unknown);
    let (mut cages, mut drawn_as_cages) = (Vec::new(), Vec::new());
    for cage in items(&file["cages"]).iter().filter(|cage| notes::in_label(cage).is_none()) {
        let cells = positions(&cage["cells"])?;
        if cells.is_empty() {
            continue;
        }
        if !is_blank(&cage["hidden"]) || cage.get("style").is_some_and(|style| style != "killer") {
            drawn_as_cages.push(cells);
        } else if cage["unique"] == false {
            unknown.push("cages that allow repeats".into());
        } else {
            let label = if is_blank(&cage["value"]) { &cage["sum"] } else { &cage["value"] };
            cages.push(Cage::over(label_sum(label, &mut unknown), cells));
        }
    }
    if !drawn_as_cages.iter().all(|cells| houses(diagonals).contains(cells)) {
        unknown.push("hidden or decorative cages".into());
    }
    let regions = items(&file["regions"]).iter().map(positions).collect::<Result<Vec<_>>>()?;
    if regions.is_empty() && !boxes().iter().all(|cells| drawn_as_cages.contains(cells)) {
        unknown.push(NO_BOXES.into());
    } else if !regions.is_empty() && !are_the_boxes(regions) {
        unknown.push(JIGSAW.into());
    }
    refuse_rules(unknown)?;
    Ok(notes.put_on(Puzzle::new(cages)?.with_givens(cell_values(cells)?)?.with_diagonals(diagonals)).into())
}
