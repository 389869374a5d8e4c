//! The puzzle file, alone, in a list or as JSON Lines.

use std::collections::BTreeMap;

use serde::de::{self, IgnoredAny};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{Entries, Position, fpuzzles, sudokupad};
use crate::base::error::{Error, ErrorKind, Result, fail};
use crate::puzzle::{Cage, Marks, Puzzle, Solution};
use crate::puzzle::{Cell, Cells};

const VERSION: u32 = 1;

/// A whole number, which people and spreadsheets also write as "17" or 17.0.
#[derive(Clone, Copy)]
struct Whole(u32);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Whole, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        let whole = number.filter(|&number| f64::from(number as u32) == number);
        whole
            .map(|number| Whole(number as u32))
            .ok_or_else(|| de::Error::custom(format_args!("{value} is not a whole number")))
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a cage, with \"sum\" and \"cells\"")]
struct CageFile {
    sum: Option<Whole>,
    cells: Cells,
}

#[derive(Deserialize)]
#[serde(expecting = "a puzzle, with \"cages\"")]
struct PuzzleFile {
    version: Option<Whole>,
    cages: Vec<CageFile>,
    givens: Option<BTreeMap<Cell, Whole>>,
    diagonals: Option<bool>,
    entries: Option<BTreeMap<Cell, Whole>>,
    // Files may use these three keys for something else, which is ignored.
    #[serde(default)]
    title: Value,
    #[serde(default)]
    allow_repeats: Value,
    #[serde(default)]
    marks: Value,
}

fn digits(map: Option<BTreeMap<Cell, Whole>>) -> Result<Entries> {
    let digit = |(cell, Whole(digit))| match digit {
        1..=9 => Ok((cell, digit as u8)),
        _ => fail!(Parse, "{cell} holds {digit}; digits run from 1 to 9"),
    };
    map.into_iter().flatten().map(digit).collect()
}

impl PuzzleFile {
    fn position(self) -> Result<Position> {
        if let Some(Whole(version)) = self.version.filter(|version| version.0 > VERSION) {
            fail!(Unsupported, "the file is of version {version}, and this cagescan reads up to {VERSION}; upgrade it");
        }
        let cages = self.cages.iter().map(|cage| Cage::over(cage.sum.map(|sum| sum.0), cage.cells));
        let puzzle =
            Puzzle::new(cages)?.with_givens(digits(self.givens)?)?.with_diagonals(self.diagonals == Some(true));
        let puzzle = puzzle.with_repeats(self.allow_repeats == true).with_title(self.title.as_str().map(str::to_owned));
        let are_digits = |marks: &Marks| marks.values().flatten().all(|digit| (1..=9).contains(digit));
        let marks = Marks::deserialize(self.marks).ok().filter(are_digits);
        Position::new(puzzle, digits(self.entries)?, marks.unwrap_or_default())
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Puzzle, D::Error> {
        Ok(PuzzleFile::deserialize(deserializer)?.position().map_err(de::Error::custom)?.puzzle)
    }
}

impl Serialize for Cage {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut cage = serializer.serialize_struct("Cage", 2)?;
        cage.serialize_field("sum", &self.sum())?;
        cage.serialize_field("cells", &self.set())?;
        cage.end()
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut puzzle = serializer
            .serialize_struct("Puzzle", 4 + usize::from(self.allow_repeats()) + usize::from(self.title().is_some()))?;
        puzzle.serialize_field("version", &VERSION)?;
        puzzle.serialize_field("cages", self.cages())?;
        puzzle.serialize_field("givens", &self.givens().collect::<Entries>())?;
        puzzle.serialize_field("diagonals", &self.diagonals())?;
        if self.allow_repeats() {
            puzzle.serialize_field("allow_repeats", &true)?;
        }
        if let Some(title) = self.title() {
            puzzle.serialize_field("title", title)?;
        }
        puzzle.end()
    }
}

/// One line, so that several puzzles make JSON Lines.
pub fn write(puzzle: &Puzzle, solution: Option<&Solution>) -> String {
    #[derive(Serialize)]
    struct Export<'a> {
        #[serde(flatten)]
        puzzle: &'a Puzzle,
        #[serde(skip_serializing_if = "Option::is_none")]
        solution: Option<&'a Solution>,
    }
    serde_json::to_string(&Export { puzzle, solution }).expect("a puzzle has only string keys")
}

/// Whether a line opens a JSON object or a list of them. A title such as "[Hard]" does not.
pub fn starts_here(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('{')
        || line.strip_prefix('[').is_some_and(|rest| rest.trim().is_empty() || rest.trim().starts_with('{'))
}

/// Parses JSON with every letter in lower case, since no key or cell name depends on case.
pub fn value(text: &str) -> Result<Value> {
    serde_json::from_str(&text.to_ascii_lowercase()).map_err(|error| located(&error, 0))
}

fn located(error: &serde_json::Error, lines_before: usize) -> Error {
    let message = error.to_string();
    let cause = ErrorKind::Parse.because(message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause));
    match error.line() {
        0 => cause,
        line => cause.at(format_args!("line {}, column {}", lines_before + line, error.column())),
    }
}

/// Blanks each comma that comes just before a closing bracket. Positions stay as they are.
fn without_trailing_commas(text: &str) -> String {
    let closes = |rest: &str| rest.trim_start().starts_with([']', '}']) || rest.trim().is_empty();
    text.char_indices().map(|(at, c)| if c == ',' && closes(&text[at + 1..]) { ' ' } else { c }).collect()
}

pub fn read_all(text: &str) -> Vec<Result<Position>> {
    let text = text.to_ascii_lowercase();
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
        Some(sudokupad::read_drawing(value).map(Position::from))
    } else if value.get("cages").is_some() {
        None
    } else if value["grid"].is_array() {
        Some(fpuzzles::read(value).map(Position::from))
    } else if value["status"] == "uncertain" {
        Some(Err(
            ErrorKind::Parse.because("this record is an uncertain reading; check its \"puzzle\" and pass that alone")
        ))
    } else {
        let mut puzzle = value["puzzle"].as_object()?.clone();
        puzzle.insert("entries".to_owned(), value["entries"].clone());
        puzzle.insert("marks".to_owned(), value["marks"].clone());
        Some(read_value(&puzzle.into()))
    }
}
