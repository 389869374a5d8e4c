//! Writing a puzzle file. Its schema is derived from the same types.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use super::{SURE_VERSION, UNSURE_VERSION};
use crate::puzzle::schema::{DigitsByCell, MarksByCell};
use crate::puzzle::{Cage, Cells, Entries, Marks, Origin, Position, Problem, Puzzle, Solution};

/// Cells that hold no digit twice, and add to the sum.
#[derive(Serialize, JsonSchema)]
#[serde(rename = "Cage")]
struct CageFile {
    /// With none, the cage only forbids repeats.
    sum: Option<u32>,
    cells: Cells,
}

impl CageFile {
    fn of(cage: &Cage) -> CageFile {
        CageFile { sum: cage.sum(), cells: cage.set() }
    }
}

/// Where the puzzle was found before it was converted.
#[derive(Serialize, JsonSchema)]
#[serde(rename = "PuzzleOrigin")]
struct OriginFile<'a> {
    #[serde(flatten)]
    place: Option<&'a Origin>,
    /// The number that it had there.
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<usize>,
}

/// A 9x9 killer sudoku, or with no cages a classic. r1c1 is top left.
#[derive(Serialize, JsonSchema)]
#[serde(rename = "Puzzle")]
struct File<'a> {
    /// 1, or 2 if it has doubts.
    #[schemars(default = "sure_version", range(min = SURE_VERSION, max = UNSURE_VERSION))]
    version: u32,
    cages: Vec<CageFile>,
    /// The printed digits.
    #[schemars(default, with = "DigitsByCell")]
    givens: Entries,
    /// Whether both long diagonals hold each digit once.
    #[schemars(default)]
    diagonals: bool,
    /// Whether a digit may repeat in a cage.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    allow_repeats: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<&'a str>,
    /// The rules in the setter's words.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<OriginFile<'a>>,
    /// Why the reading is unsure. While there are any, the puzzle is `uncertain`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    doubts: Vec<Problem>,
    /// A player's large digits.
    #[serde(default, skip_serializing_if = "Entries::is_empty")]
    #[schemars(with = "DigitsByCell")]
    entries: Entries,
    /// A player's pencil marks.
    #[serde(default, skip_serializing_if = "Marks::is_empty")]
    #[schemars(with = "MarksByCell")]
    marks: Marks,
    /// 81 digits in reading order. It is not read back.
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Solution>,
}

fn sure_version() -> u32 {
    SURE_VERSION
}

impl File<'_> {
    fn of(puzzle: &Puzzle) -> File<'_> {
        let (place, number) = (puzzle.origin(), puzzle.number());
        File {
            version: if puzzle.is_sure() { SURE_VERSION } else { UNSURE_VERSION },
            cages: puzzle.cages().iter().map(CageFile::of).collect(),
            givens: puzzle.givens().collect(),
            diagonals: puzzle.diagonals(),
            allow_repeats: puzzle.allow_repeats(),
            title: puzzle.title(),
            author: puzzle.author(),
            rules: puzzle.rules(),
            origin: (place.is_some() || number.is_some()).then_some(OriginFile { place, number }),
            doubts: puzzle.doubts().to_vec(),
            entries: Entries::new(),
            marks: Marks::new(),
            solution: None,
        }
    }
}

impl Serialize for Cage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        CageFile::of(self).serialize(serializer)
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        File::of(self).serialize(serializer)
    }
}

impl JsonSchema for Puzzle {
    fn schema_name() -> Cow<'static, str> {
        File::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        File::json_schema(generator)
    }
}

/// One line, so that several puzzles make JSON Lines.
pub fn write(position: &Position, solution: Option<&Solution>) -> String {
    let (entries, marks) = (position.entries.clone(), position.marks.clone());
    let file = File { entries, marks, solution: solution.copied(), ..File::of(&position.puzzle) };
    serde_json::to_string(&file).expect("a puzzle has only string keys")
}
