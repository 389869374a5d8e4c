//! SudokuPad links, which carry f-puzzles JSON or SudokuPad's own description of a drawing.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use super::fpuzzles::{self, cell_objects, is_blank, items, label_sum, plain};
use super::{JIGSAW, are_the_boxes, both_diagonals, excerpt, json, lz, number, refuse_rules};
use crate::base::error::{ErrorKind, Result, fail};
use crate::puzzle::{Cage, Puzzle, Solution};
use crate::puzzle::{Cell, Cells};

const SHORT_KEYS: [(&str, &str); 12] = [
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
    ("cs", "cellsize"),
];
const KNOWN_KEYS: [&str; 13] = [
    "id", "cellsize", "cells", "regions", "cages", "lines", "metadata", "settings", "title", "author", "rules",
    "solution", "source",
];
const DIAGONAL_COLOUR: &str = "34bbe6";

pub fn write(puzzle: &Puzzle, solution: Option<&Solution>) -> String {
    let payload = fpuzzles::payload(puzzle, solution);
    format!("https://sudokupad.app/fpuz{}", utf8_percent_encode(&payload, NON_ALPHANUMERIC))
}

pub fn read(id: &str) -> Result<Puzzle> {
    let after = |prefixes: [&str; 2]| prefixes.iter().find_map(|prefix| id.strip_prefix(prefix));
    if let Some(payload) = after(["fpuzzles", "fpuz"]) {
        fpuzzles::read(&json::value(&lz::decompress(payload)?)?)
    } else if let Some(payload) = after(["scl", "ctc"]) {
        let text = lz::decompress(payload)?;
        read_drawing(&json::value(&text).or_else(|_| json::value(&lengthened(&text)))?)
    } else if id.starts_with("scf") {
        fail!(Unsupported, "SudokuPad's \"scf\" links are not supported; export the puzzle as f-puzzles JSON")
    } else {
        fail!(
            Unsupported,
            "the link holds no puzzle in a known format; a short link only names one, and cagescan works offline"
        )
    }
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
                    text.extend(if next == '\\' { chars.next() } else { Some(next) });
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

pub fn read_drawing(file: &Value) -> Result<Puzzle> {
    let cells = cell_objects(&file["cells"])?;
    let extra = file
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, value)| !KNOWN_KEYS.contains(&&key[..]) && !is_blank(value));
    let mut unknown: Vec<String> = extra.map(|(key, _)| excerpt(key)).collect();
    let regions = items(&file["regions"]).iter().map(positions).collect::<Result<Vec<_>>>()?;
    if !regions.is_empty() && !are_the_boxes(regions) {
        unknown.push(JIGSAW.into());
    }
    let is_rule = |key: &str| ["antiknight", "antiking", "nonconsecutive", "norowcol"].contains(&key.trim());
    let settings =
        file["metadata"].as_object().into_iter().flatten().filter(|(key, value)| is_rule(key) && !is_blank(value));
    unknown.extend(settings.map(|(key, _)| key.clone()));
    let mut diagonals = [false; 2];
    for line in items(&file["lines"]) {
        match diagonal(line) {
            Some(which) => diagonals[which] = true,
            None => unknown.push("drawn lines".into()),
        }
    }
    let diagonals = both_diagonals(diagonals, &mut unknown);
    let mut cages = Vec::new();
    for cage in items(&file["cages"]) {
        let cells = positions(&cage["cells"])?;
        if cells.is_empty() {
            unknown.extend(plain(&cage["value"]).split(':').next().filter(|key| is_rule(key)).map(str::to_owned));
        } else if !is_blank(&cage["hidden"]) || cage.get("style").is_some_and(|style| style != "killer") {
            if !crate::puzzle::house::houses(diagonals).contains(&cells) {
                unknown.push("hidden or decorative cages".into());
            }
        } else if cage["unique"] == false {
            unknown.push("cages that allow repeats".into());
        } else {
            let label = if is_blank(&cage["value"]) { &cage["sum"] } else { &cage["value"] };
            cages.push(Cage::over(label_sum(label, &mut unknown), cells));
        }
    }
    refuse_rules(unknown)?;
    let givens = cells.filter(|(_, object)| !is_blank(&object["value"]));
    let givens =
        givens.map(|(cell, object)| Ok((cell, number(&plain(&object["value"]))?))).collect::<Result<Vec<_>>>()?;
    Ok(Puzzle::new(cages)?.with_givens(givens)?.with_diagonals(diagonals))
}
