//! A text of JSON: one puzzle, a list of them or JSON Lines, in our own format or another's.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::item::Item;
use super::json::PuzzleFile;
use super::value::{is_blank, located, normalised, without_trailing_commas};
use super::{fpuzzles, sudokupad};
use crate::base::error::{Result, fail};
use crate::puzzle::{Position, Problem};

const SURE_STATUSES: [&str; 4] = ["unique", "multiple", "invalid", "timeout"];

/// Whether a line opens a JSON object or a list of them. A title such as "[Hard]" does not.
pub fn starts_here(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('{')
        || line.strip_prefix('[').is_some_and(|rest| rest.trim().is_empty() || rest.trim().starts_with('{'))
}

pub fn read_all(text: &str) -> Vec<Item> {
    let text = normalised(text);
    let title_lines = text.lines().take_while(|line| !starts_here(line)).count();
    let lines = text.lines().enumerate().skip(title_lines).filter(|(_, line)| !line.trim().is_empty());
    let is_whole = |line: &str| {
        let is_ours = line.contains("\"cages\"") || line.contains("\"status\"");
        is_ours && line.trim_start().starts_with('{') && line.trim_end().ends_with('}')
    };
    // In JSON Lines, a broken line costs only its own puzzle.
    let first = lines.clone().next().map_or("", |(_, line)| line.trim_end());
    let is_lines = is_whole(first.trim_end_matches(','))
        && serde_json::from_str::<IgnoredAny>(first.trim_end_matches(',')).is_ok();
    if is_lines || !first.ends_with('[') && lines.clone().take(2).any(|(_, line)| is_whole(line)) {
        let puzzles = lines.filter(|(_, line)| !line.starts_with(['#', '`']));
        return puzzles.flat_map(|(number, line)| read_document(line, number)).collect();
    }
    let body = without_trailing_commas(&text.split_inclusive('\n').skip(title_lines).collect::<String>());
    let mut documents = serde_json::Deserializer::from_str(&body).into_iter::<IgnoredAny>();
    let (mut found, mut start, mut lines_before) = (Vec::new(), 0, title_lines);
    while let Some(document) = documents.next() {
        if let Err(error) = document {
            found.push(Err(located(&error, title_lines)).into());
            break;
        }
        let document = &body[start..documents.byte_offset()];
        found.extend(read_document(document, lines_before));
        (start, lines_before) = (documents.byte_offset(), lines_before + document.matches('\n').count());
    }
    found
}

fn read_document(text: &str, lines_before: usize) -> Vec<Item> {
    let read = |text| serde_json::from_str::<PuzzleFile>(text);
    if text.trim_start().starts_with('{')
        && !text.contains("\"regions\"")
        && let Ok(file) = read(text)
    {
        return vec![file.position().into()];
    }
    let text = without_trailing_commas(text);
    match serde_json::from_str::<Value>(&text) {
        Err(error) => vec![Err(located(&error, lines_before)).into()],
        Ok(Value::Array(list)) => list.iter().map(read_value).collect(),
        Ok(value) => match value["puzzles"].as_array() {
            Some(list) => list.iter().map(read_value).collect(),
            None => vec![read_foreign(&value).unwrap_or_else(|| {
                let file = serde_json::from_str::<PuzzleFile>(&text).map_err(|error| located(&error, lines_before));
                file.and_then(PuzzleFile::position).into()
            })],
        },
    }
}

fn read_value(value: &Value) -> Item {
    read_foreign(value).unwrap_or_else(|| {
        PuzzleFile::deserialize(value).map_err(|error| located(&error, 0)).and_then(PuzzleFile::position).into()
    })
}

/// JSON that is not a puzzle file: f-puzzles, SudokuPad, or one of our own result records.
fn read_foreign(value: &Value) -> Option<Item> {
    if value["cells"][0].is_array() {
        Some(sudokupad::read_drawing(value).into())
    } else if value.get("cages").is_some() {
        None
    } else if value["grid"].is_array() {
        Some(fpuzzles::read(value).into())
    } else if value["puzzle"].is_object() || value["status"].is_string() {
        Some(Item { position: position_in_record(value), record: Some(value.to_string()) })
    } else {
        None
    }
}

fn position_in_record(record: &Value) -> Result<Position> {
    let Some(mut puzzle) = record["puzzle"].as_object().cloned() else {
        fail!(Parse, "the record has no puzzle");
    };
    for key in ["entries", "marks"].into_iter().filter(|key| !record[key].is_null()) {
        puzzle.insert(key.to_owned(), record[key].clone());
    }
    let is_sure = record.get("status").is_none_or(|status| SURE_STATUSES.iter().any(|sure| status == sure));
    if !is_sure {
        let doubts =
            if is_blank(&record["problems"]) { json!([Problem::unconfirmed()]) } else { record["problems"].clone() };
        puzzle.insert("doubts".to_owned(), doubts);
    }
    read_value(&puzzle.into()).position
}
