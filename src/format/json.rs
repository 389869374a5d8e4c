//! The puzzle file.

use std::collections::BTreeMap;

use serde::de;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::base::error::{Result, fail};
use crate::puzzle::{Cage, Entries, Marks, Position, Puzzle, Solution};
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
pub struct PuzzleFile {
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
    pub fn position(self) -> Result<Position> {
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
pub fn write(position: &Position, solution: Option<&Solution>) -> String {
    #[derive(Serialize)]
    struct Export<'a> {
        #[serde(flatten)]
        puzzle: &'a Puzzle,
        #[serde(skip_serializing_if = "Entries::is_empty")]
        entries: &'a Entries,
        #[serde(skip_serializing_if = "Marks::is_empty")]
        marks: &'a Marks,
        #[serde(skip_serializing_if = "Option::is_none")]
        solution: Option<&'a Solution>,
    }
    let Position { puzzle, entries, marks } = position;
    serde_json::to_string(&Export { puzzle, entries, marks, solution }).expect("a puzzle has only string keys")
}
