//! The puzzle formats: one file each, reading and writing together.

mod arrow;
mod detect;
mod fpuzzles;
mod iss;
mod json;
mod jsudoku;
mod lz;
mod penpa;
mod solo;
mod sudokupad;
mod sudokuwiki;
mod sumocue;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

pub use detect::is_puzzle_string;
pub(crate) use detect::{decode_text, parse};

use crate::base::error::{Error, ErrorKind, Result, fail};
use crate::base::prose;
use crate::puzzle::{Cage, Entries, Position, Puzzle, Solution};
use crate::puzzle::{Cell, Cells};

/// A way to write a puzzle. It parses from, and displays as, the name that `convert --to` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The puzzle file.
    Json,
    /// A grid of cage names and a list of sums, for people to type.
    Text,
    /// The `3x3::k:` string of Perfect Sudoku and JSudoku.
    Jsudoku,
    /// A `SumoCueV1` string.
    Sumocue,
    /// A SudokuWiki link.
    Sudokuwiki,
    /// Interactive Sudoku Solver's constraint string.
    Iss,
    /// The 81-character arrow string.
    IssShort,
    /// A game ID of Simon Tatham's Solo.
    Solo,
    /// An f-puzzles link.
    Fpuzzles,
    /// A SudokuPad link.
    Sudokupad,
    /// A Penpa+ link.
    Penpa,
    /// A printable drawing.
    Svg,
    /// A printable picture.
    Png,
}

/// The parts of a puzzle that not every format can hold.
#[derive(Clone, Copy, PartialEq)]
enum Feature {
    Givens,
    /// Formats with no place for a given write it as a one-cell cage, which a caged cell cannot be.
    CagedGivens,
    Diagonals,
    Repeats,
    Uncaged,
    Sumless,
    Split,
    OneCellCages,
    Solution,
}

impl Feature {
    fn is_in(self, puzzle: &Puzzle, solution: Option<&Solution>) -> bool {
        let any_cage = |test: fn(&Cage) -> bool| puzzle.cages().iter().any(test);
        match self {
            Feature::Givens => puzzle.givens().next().is_some(),
            Feature::CagedGivens => puzzle.givens().any(|(cell, _)| puzzle.cage_of(cell).is_some()),
            Feature::Diagonals => puzzle.diagonals(),
            Feature::Repeats => puzzle.allow_repeats(),
            Feature::Uncaged => puzzle.caged() != Cells::ALL,
            Feature::Sumless => any_cage(|cage| cage.sum().is_none()),
            Feature::Split => any_cage(|cage| !cage.set().is_connected()),
            Feature::OneCellCages => any_cage(|cage| cage.set().len() == 1),
            Feature::Solution => solution.is_some(),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Feature::Givens => "givens",
            Feature::CagedGivens => "givens inside cages",
            Feature::Diagonals => "diagonals",
            Feature::Repeats => "the rule that digits may repeat in a cage",
            Feature::Uncaged => "cells in no cage",
            Feature::Sumless => "cages with no sum",
            Feature::Split => "cages in several pieces",
            Feature::OneCellCages => "one-cell cages",
            Feature::Solution => "a solution",
        }
    }
}

impl Format {
    /// Every format, with its name and its usual file extension.
    const ALL: [(Format, &str, &str); 13] = [
        (Format::Json, "json", "json"),
        (Format::Text, "text", "txt"),
        (Format::Jsudoku, "jsudoku", "txt"),
        (Format::Sumocue, "sumocue", "txt"),
        (Format::Sudokuwiki, "sudokuwiki", "txt"),
        (Format::Iss, "iss", "txt"),
        (Format::IssShort, "iss-short", "txt"),
        (Format::Solo, "solo", "txt"),
        (Format::Fpuzzles, "fpuzzles", "txt"),
        (Format::Sudokupad, "sudokupad", "txt"),
        (Format::Penpa, "penpa", "txt"),
        (Format::Svg, "svg", "svg"),
        (Format::Png, "png", "png"),
    ];

    fn lacks(self) -> &'static [Feature] {
        use Feature::{CagedGivens, Diagonals, Givens, OneCellCages, Solution, Split, Sumless, Uncaged};
        match self {
            Format::Json | Format::Text | Format::Fpuzzles | Format::Sudokupad => &[],
            Format::Iss | Format::Penpa => &[Solution],
            Format::Jsudoku => &[CagedGivens, Sumless, Solution],
            Format::Sumocue => &[CagedGivens, Sumless, Split, Solution],
            Format::Sudokuwiki => &[Givens, Diagonals, Uncaged, Sumless, Split, Solution],
            Format::IssShort => &[Givens, Diagonals, Solution],
            Format::Solo => &[Uncaged, Sumless, Split, OneCellCages, Solution],
            Format::Svg | Format::Png => &[Split],
        }
    }

    fn refusal(self, what: &str, others: &str) -> Error {
        ErrorKind::Unsupported.because(format_args!("the {self} format cannot hold {what}; use {others}, which can"))
    }

    /// Refuses a puzzle of which this format would lose a part.
    pub(crate) fn check_holds(self, puzzle: &Puzzle, solution: Option<&Solution>) -> Result<()> {
        if self != Format::Json && Feature::Repeats.is_in(puzzle, solution) {
            return Err(self.refusal(Feature::Repeats.name(), "json"));
        }
        let lost: Vec<_> = self.lacks().iter().filter(|feature| feature.is_in(puzzle, solution)).collect();
        if !lost.is_empty() {
            let what = prose::list(lost.iter().map(|feature| feature.name()), "or");
            return Err(self.refusal(&what, "json, text or sudokupad"));
        }
        Ok(())
    }

    /// Writes a puzzle in any format but the drawings.
    pub(crate) fn write_text(self, puzzle: &Puzzle, solution: Option<&Solution>) -> Result<String> {
        self.check_holds(puzzle, solution)?;
        let puzzle = &match self {
            Format::Jsudoku | Format::Sumocue => givens_as_cages(puzzle)?,
            Format::IssShort => uncaged_as_cages(puzzle)?,
            _ => puzzle.clone(),
        };
        let text = match self {
            Format::Svg | Format::Png => fail!(Usage, "{self} is a drawing, not a text"),
            Format::Json => json::write(puzzle, solution),
            Format::Text => text::write(puzzle, solution),
            Format::Jsudoku => jsudoku::write(puzzle),
            Format::Sumocue => sumocue::write(puzzle),
            Format::Sudokuwiki => sudokuwiki::write(puzzle),
            Format::Iss => iss::write(puzzle),
            Format::IssShort => arrow::write(puzzle),
            Format::Solo => solo::write(puzzle),
            Format::Fpuzzles => format!("https://www.f-puzzles.com/?load={}", fpuzzles::payload(puzzle, solution)),
            Format::Sudokupad => sudokupad::write(puzzle, solution),
            Format::Penpa => penpa::write(puzzle)?,
        };
        // Reading it back catches the rarer losses too, such as a misprinted sum that has no symbol.
        match &parse(&text)[..] {
            [Ok(read)] if read.puzzle == *puzzle => Ok(text + "\n"),
            _ => Err(self.refusal("the shapes or sums of these cages", "json, text or sudokupad")),
        }
    }

    /// Every format.
    pub fn all() -> impl Iterator<Item = Format> {
        Format::ALL.into_iter().map(|known| known.0)
    }

    /// The name that it parses from.
    pub fn name(self) -> &'static str {
        Format::ALL[self as usize].1
    }

    /// Its usual file extension, without the dot.
    pub fn extension(self) -> &'static str {
        Format::ALL[self as usize].2
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format> {
        match Format::ALL.iter().find(|known| known.1.eq_ignore_ascii_case(name)) {
            Some(known) => Ok(known.0),
            None => fail!(Usage, "{name:?} is not a format; choose {}", prose::list(Format::ALL.map(|f| f.1), "or")),
        }
    }
}

/// Reads one puzzle in any text format or link.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Puzzle> {
        match <[_; 1]>::try_from(parse(text)) {
            Ok([only]) => Ok(only?.puzzle),
            Err(all) => fail!(Parse, "expected one puzzle, found {}", all.len()),
        }
    }
}

fn givens_as_cages(puzzle: &Puzzle) -> Result<Puzzle> {
    let givens = puzzle.givens().map(|(cell, digit)| Cage::new(Some(digit.into()), [cell]));
    Ok(Puzzle::new(puzzle.cages().iter().copied().chain(givens))?.with_diagonals(puzzle.diagonals()))
}

/// A lone cell in a sumless cage is as free as one in no cage.
fn uncaged_as_cages(puzzle: &Puzzle) -> Result<Puzzle> {
    let lone = (Cells::ALL - puzzle.caged()).iter().map(|cell| Cage::new(None, [cell]));
    Puzzle::new(puzzle.cages().iter().copied().chain(lone))
}

/// Groups cells by a key, for the formats that label each cell with its cage.
fn group_cells<K: Ord>(labels: impl IntoIterator<Item = (Cell, K)>) -> BTreeMap<K, Cells> {
    let mut groups: BTreeMap<K, Cells> = BTreeMap::new();
    for (cell, key) in labels {
        groups.entry(key).or_default().insert(cell);
    }
    groups
}

/// Makes cages of regions, for the formats that write each sum in one cell of its cage and 0 in the rest.
fn cages_of_regions(regions: Vec<Cells>, sums: &[u32]) -> Result<Puzzle> {
    let cages = regions.into_iter().map(|region| {
        match region.iter().map(|cell| sums[cell.index()]).filter(|&sum| sum > 0).collect::<Vec<_>>()[..] {
            [sum] => Ok(Cage::over(Some(sum), region)),
            ref sums => fail!(Parse, "the cage over {} has {}", region.join(" "), prose::count(sums.len(), "sum")),
        }
    });
    Puzzle::new(cages.collect::<Result<Vec<_>>>()?)
}

/// The sum to write in a cell: its cage's in the first cell, and 0 elsewhere.
fn sum_at_head(puzzle: &Puzzle, cell: Cell) -> u32 {
    puzzle.cage_of(cell).filter(|cage| cage.head() == cell).and_then(Cage::sum).unwrap_or(0)
}

fn number<T: FromStr>(text: &str) -> Result<T> {
    text.trim().parse().map_err(|_| ErrorKind::Parse.because(format_args!("{:?} is not a valid number", excerpt(text))))
}

/// Enough of a token to find it by.
fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}

/// Refuses a puzzle that has any of these rules.
fn refuse_rules(mut rules: Vec<String>) -> Result<()> {
    rules.sort();
    rules.dedup();
    match rules.is_empty() {
        true => Ok(()),
        false => fail!(Unsupported, "the puzzle has rules that cagescan does not know: {}", prose::list(rules, "and")),
    }
}

/// Killer X needs both diagonals.
fn both_diagonals(diagonals: [bool; 2], unknown_rules: &mut Vec<String>) -> bool {
    if diagonals[0] != diagonals[1] {
        unknown_rules.push("one diagonal without the other".to_owned());
    }
    diagonals[0]
}

fn require_9x9(columns: usize, rows: usize) -> Result<()> {
    match (columns, rows) {
        (9, 9) => Ok(()),
        _ => fail!(Unsupported, "this is a {columns}x{rows} grid; only 9x9 is supported"),
    }
}

fn are_the_boxes(regions: impl IntoIterator<Item = Cells>) -> bool {
    let mut regions: Vec<Cells> = regions.into_iter().collect();
    regions.sort();
    regions == crate::puzzle::house::houses(false)[18..]
}

const JIGSAW: &str = "jigsaw regions";
