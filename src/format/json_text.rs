//! A text of JSON: one puzzle, a list of them or JSON Lines, in our own format or another's.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::json::PuzzleFile;
use super::value::{located, normalised, without_trailing_commas};
use super::{fpuzzles, sudokupad};
use crate::base::error::{ErrorKind, Result};
use crate::puzzle::Position;

/// Whether a line opens a JSON object or a list of them. A title such as "[Hard]" does not.
pub fn starts_here(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('{')
        || line.strip_prefix('[').is_some_and(|rest| rest.trim().is_empty() || rest.trim().starts_with('{'))
}

pub fn read_all(text: &str) -> Vec<Result<Position>> {
    let text = normalised(text);
    let title_lines = text.lines().take_while(|line| !starts_here(line)).count();
    let lines = text.lines().enumerate().skip(title_lines).filter(|(_, line)| !line.trim().is_empty());
    let is_whole =
        |line: &str| line.trim_start().starts_with('{') && line.trim_end().ends_with('}') && line.contains("\"cages\"");
    // In JSON Lines, a broken line costs only its own puzzle.
    let opens_a_list = lines.clone().take(1).any(|(_, line)| line.trim_end().ends_with('['));
    if !opens_a_list && lines.clone().take(2).any(|(_, line)| is_whole(line)) {
        let puzzles = lines.filter(|(_, line)| !line.starts_with('#'));
        return puzzles.flat_map(|(number, line)| read_document(line, number)).collect();
    }
    let body = without_trailing_commas(&text.split_inclusive('\n').skip(title_lines).collect::<String>());
    let mut documents = serde_json::Deserializer::from_str(&body).into_iter::<IgnoredAny>();
    let (mut found, mut start, mut lines_before) = (Vec::new(), 0, title_lines);
    while let Some(document) = documents.next() {
        if let Err(error) = document {
            found.push(Err(located(&error, title_lines)));
            break;
        }
        let document = &body[start..documents.byte_offset()];
        found.extend(read_document(document, lines_before));
        (start, lines_before) = (documents.byte_offset(), lines_before + document.matches('\n').count());
    }
    found
}

fn read_document(text: &str, lines_before: usize) -> Vec<Result<Position>> {
    let read = |text| serde_json::from_str::<PuzzleFile>(text);
    if text.trim_start().starts_with('{')
        && !text.contains("\"regions\"")
        && let Ok(file) = read(text)
    {
        return vec![file.position()];
    }
    let text = without_trailing_commas(text);
    match serde_json::from_str::<Value>(&text) {
        Err(error) => vec![Err(located(&error, lines_before))],
        Ok(Value::Array(list)) => list.iter().map(read_value).collect(),
        Ok(value) => match value["puzzles"].as_array() {
            Some(list) => list.iter().map(read_value).collect(),
            None => vec![read_foreign(&value).unwrap_or_else(|| {
                serde_json::from_str::<PuzzleFile>(&text).map_err(|error| located(&error, lines_before))?.position()
            })],
        },
    }
}

fn read_value(value: &Value) -> Result<Position> {
    read_foreign(value)
        .unwrap_or_else(|| PuzzleFile::deserialize(value).map_err(|error| located(&error, 0))?.position())
}

/// JSON that is not a puzzle file: f-puzzles, SudokuPad, or one of our own result records.
fn read_foreign(value: &Value) -> Option<Result<Position>> {
    if value["cells"][0].is_array() {
        Some(sudokupad::read_drawing(value))
    } else if value.get("cages").is_some() {
        None
    } else if value["grid"].is_array() {
        Some(fpuzzles::read(value))
    } else if value["status"] == "uncertain" {
        Some(Err(
            ErrorKind::Parse.because("this record is an uncertain reading; check its \"puzzle\" and pass that alone")
        ))
    } else {
        let mut puzzle = value["puzzle"].as_object()?.clone();
        for key in ["entries", "marks"].into_iter().filter(|key| !value[key].is_null()) {
            puzzle.insert(key.to_owned(), value[key].clone());
        }
        Some(read_value(&puzzle.into()))
    }
}
