//! Reading a puzzle file.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use super::UNSURE_VERSION;
use super::lenient::{self, Whole};
use super::other_rules::{self, OtherKeys};
use crate::base::error::{Result, fail};
use crate::format::rules::refuse_rules;
use crate::format::tokens::excerpt;
use crate::format::value::{is_blank, members, plain};
use crate::puzzle::{Cage, Cell, Cells, Entries, Marks, Origin, Position, Puzzle};

#[derive(Deserialize)]
#[serde(expecting = "a cage, with \"sum\" and \"cells\"")]
struct CageFile {
    sum: Option<Whole>,
    cells: Cells,
    #[serde(flatten)]
    other_keys: OtherKeys,
}

#[derive(Deserialize)]
#[serde(expecting = "a puzzle, with \"cages\"")]
pub struct PuzzleFile {
    version: Option<Whole>,
    cages: Vec<CageFile>,
    givens: Option<BTreeMap<Cell, Whole>>,
    entries: Option<BTreeMap<Cell, Whole>>,
    #[serde(flatten)]
    other_keys: OtherKeys,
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
        if let Some(Whole(version)) = self.version.filter(|version| version.0 > UNSURE_VERSION) {
            fail!(
                Unsupported,
                "the file is of version {version}, and this cagescan reads up to {UNSURE_VERSION}; upgrade it"
            );
        }
        let mut unknown = other_rules::of_puzzle(&self.other_keys)?;
        for cage in &self.cages {
            unknown.extend(other_rules::of_cage(&cage.other_keys, cage.sum.is_some())?);
        }
        refuse_rules(unknown)?;

        let mut keys = OptionalKeys { values: &self.other_keys, left_out: Vec::new() };
        let Some(diagonals) = lenient::flag(keys.get("diagonals")) else {
            fail!(Parse, "\"diagonals\" is {}; it must be true or false", excerpt(&plain(keys.get("diagonals"))));
        };
        let allow_repeats = keys.read("allow_repeats", "true or false", lenient::flag);
        let rules_key = if is_blank(keys.get("rules")) { "ruleset" } else { "rules" };
        // Rules in a form that is not prose must not pass for none.
        let rules = lenient::text(keys.get(rules_key)).unwrap_or_else(|| plain(keys.get(rules_key)));
        let origin = keys.get("origin");
        let cages = self.cages.iter().map(|cage| Cage::over(cage.sum.map(|sum| sum.0), cage.cells));
        let puzzle = Puzzle::new(cages)?
            .with_givens(digits(self.givens)?)?
            .with_diagonals(diagonals)
            .with_repeats(allow_repeats == Some(true))
            .with_origin(Origin::deserialize(origin).ok())
            .with_number(lenient::whole(&origin["number"]).map(|number| number as usize))
            .with_title(keys.read("title", "text", lenient::text))
            .with_author(keys.read("author", "text", lenient::text))
            .with_doubts(lenient::doubts(keys.get("doubts")))
            .with_rules(Some(rules));
        let position = Position::new(puzzle, digits(self.entries)?, keys.marks())?;
        Ok(Position { left_out: keys.left_out, ..position })
    }
}

/// The keys that a file may also use for something else. It opens all the same, and says what was left out.
struct OptionalKeys<'a> {
    values: &'a OtherKeys,
    left_out: Vec<String>,
}

impl<'a> OptionalKeys<'a> {
    fn get(&self, key: &str) -> &'a Value {
        self.values.get(key).unwrap_or(&Value::Null)
    }

    fn read<T>(&mut self, key: &str, expected: &str, read: impl Fn(&'a Value) -> Option<T>) -> Option<T> {
        let value = read(self.get(key));
        if value.is_none() {
            self.left_out.push(format!("The file's {key:?} is left out, since it is not {expected}."));
        }
        value
    }

    fn marks(&mut self) -> Marks {
        let by_cell =
            self.read("marks", "keyed by cell", |marks| (marks.is_object() || is_blank(marks)).then_some(marks));
        let (mut marks, mut unread) = (Marks::new(), Vec::new());
        for (name, digits) in by_cell.into_iter().flat_map(members) {
            match name.parse().ok().zip(lenient::marks(digits)) {
                Some((cell, digits)) => _ = marks.insert(cell, digits),
                None => unread.push(format!("{:?}", excerpt(name))),
            }
        }
        if !unread.is_empty() {
            unread.truncate(81);
            let names = unread.join(", ");
            self.left_out.push(format!(
                "The file's \"marks\" for {names} are left out: they are not a cell's digits from 1 to 9."
            ));
        }
        marks
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Puzzle, D::Error> {
        Ok(PuzzleFile::deserialize(deserializer)?.position().map_err(de::Error::custom)?.puzzle)
    }
}
