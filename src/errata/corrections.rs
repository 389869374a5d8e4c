//! A corrections file: what a person has settled by looking at the pages. `docs/books.md` gives its lines.

use std::path::Path;

use serde::Serialize;

use crate::base::error::{Error, ErrorKind, Result, fail};
use crate::options::Options;
use crate::puzzle::{Cage, Cell, Entries, Position, Puzzle};
use crate::report::{Origin, Record};

const KEYWORDS: &str = "set, given, entry, wall, diagonals, confirm, puzzle, number or ignore";

#[derive(Default)]
pub struct Corrections {
    /// The file's, for messages.
    name: String,
    sections: Vec<GridCorrections>,
}

/// The lines about one grid.
#[derive(Default)]
struct GridCorrections {
    line: usize,
    /// The source is empty if the heading names none.
    grid: Origin,
    /// The digests of the readings that it was written for.
    readings: Vec<String>,
    /// Only its sums, givens, entries and walls count.
    clues: Options,
    diagonals: Option<bool>,
    typed: Option<Position>,
    number: Option<usize>,
    is_confirmed: bool,
    is_ignored: bool,
}

/// The outcome, with records named by their places.
#[derive(Default)]
pub struct Applied {
    /// Ascending.
    pub ignored: Vec<usize>,
    /// The records that have a section.
    pub listed: Vec<usize>,
    /// Each record's digest before any correction.
    pub readings: Vec<String>,
    pub failures: Vec<Error>,
}

/// Tells one reading of a grid from another, so that a correction is not carried over to a page that has changed.
pub fn digest(record: &Record) -> String {
    /// Forms that people have filled in hold digests of this text, so it must not change as the puzzle file does.
    #[derive(Serialize)]
    struct Reading<'a> {
        version: u32,
        cages: &'a [Cage],
        givens: Entries,
        diagonals: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        allow_repeats: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        title: Option<&'a str>,
    }
    let reading = record.puzzle.as_ref().map(|puzzle| Reading {
        version: 1,
        cages: puzzle.cages(),
        givens: puzzle.givens().collect(),
        diagonals: puzzle.diagonals(),
        allow_repeats: puzzle.allow_repeats(),
        title: puzzle.title().filter(|_| record.medium.is_none()),
    });
    let mut checksum = flate2::Crc::new();
    checksum.update(&serde_json::to_vec(&(reading, &record.entries)).expect("a reading has only string keys"));
    checksum.update(b"\n");
    format!("{:08x}", checksum.sum())
}

/// Text as a form holds it. A line break in a file's name must not start a correction.
pub fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, "?")
}

/// Gives the position that a `puzzle` line names.
type Open<'a> = &'a dyn Fn(&str) -> Result<Position>;

impl Corrections {
    pub fn parse(name: &str, text: &str, open: impl Fn(&str) -> Result<Position>) -> Result<Corrections> {
        let mut corrections = Corrections { name: name.to_owned(), sections: Vec::new() };
        for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
            corrections.add_line(line.trim(), number, &open).map_err(|error| corrections.located(error, number))?;
        }
        Ok(corrections)
    }

    /// Whether nothing has been filled in.
    pub fn is_blank(&self) -> bool {
        self.sections.iter().all(GridCorrections::is_blank)
    }

    fn located(&self, error: Error, line: usize) -> Error {
        error.at(format_args!("{}, line {line}", self.name))
    }

    fn add_line(&mut self, line: &str, number: usize, open: Open) -> Result<()> {
        if let Some(heading) = line.strip_prefix('[') {
            self.sections.push(GridCorrections { line: number, grid: grid_of(heading)?, ..GridCorrections::default() });
            return Ok(());
        }
        let line = without_comment(line);
        if line.is_empty() {
            return Ok(());
        }
        let Some(section) = self.sections.last_mut() else {
            fail!(Parse, "a correction needs a heading above it, such as [page 3, grid 1]");
        };
        let (keyword, rest) = line.split_once([' ', '\t', ':', '=']).unwrap_or((line, ""));
        section.add(&keyword.to_lowercase(), rest.trim_start_matches([' ', '\t', ':', '=']), open)
    }

    /// Corrects the records. A section that cannot be applied is listed, and costs no other.
    pub(super) fn apply(&self, records: &mut [Record], options: &Options) -> Applied {
        let mut applied = Applied { readings: records.iter().map(digest).collect(), ..Applied::default() };
        for section in &self.sections {
            let outcome = section.find(records).and_then(|at| {
                if !section.readings.is_empty() && !section.readings.contains(&applied.readings[at]) {
                    fail!(Usage, "that grid now reads differently, so these lines were not applied; remove them");
                }
                applied.listed.push(at);
                section.correct(&mut records[at], options)?;
                applied.ignored.extend(section.is_ignored.then_some(at));
                Ok(())
            });
            if let Some(error) = outcome.err().filter(|_| !section.is_blank()) {
                applied.failures.push(self.located(error, section.line));
            }
        }
        applied.ignored.sort_unstable();
        applied.ignored.dedup();
        applied
    }
}

impl GridCorrections {
    fn add(&mut self, keyword: &str, rest: &str, open: Open) -> Result<()> {
        match keyword {
            "set" | "sum" => self.clues.sums.extend(assignments(rest, 1..=729, str::parse)?),
            "given" => self.clues.givens.extend(digits(rest)?),
            "entry" => self.clues.entries.extend(digits(rest)?),
            "wall" => {
                let walls = assignments(rest, 0..=1, pair_of_cells)?;
                self.clues.walls.extend(walls.into_iter().map(|((a, b), is_there)| (a, b, is_there == 1)));
            }
            "diagonals" if rest.is_empty() => {}
            "diagonals" => self.diagonals = Some(is_yes(rest)?),
            "confirm" => self.is_confirmed = is_yes(rest)?,
            "ignore" => self.is_ignored = is_yes(rest)?,
            "number" | "puzzle" if rest.is_empty() => {}
            "number" => self.number = Some(number_in(rest, 0..=u32::MAX)? as usize),
            "puzzle" => self.typed = Some(open(rest)?),
            "reading" => self.readings.extend(rest.split_whitespace().map(str::to_lowercase)),
            _ => fail!(Parse, "a line starts with {KEYWORDS}"),
        }
        Ok(())
    }

    fn changes_the_reading(&self) -> bool {
        let Options { sums, givens, entries, walls, .. } = &self.clues;
        let has_clues = !(sums.is_empty() && givens.is_empty() && entries.is_empty() && walls.is_empty());
        has_clues || self.diagonals.is_some() || self.typed.is_some() || self.is_confirmed
    }

    fn is_blank(&self) -> bool {
        !self.changes_the_reading() && self.number.is_none() && !self.is_ignored
    }

    /// A file is known by its whole path, or else by its name, so that the command may be run from another folder.
    fn find(&self, records: &[Record]) -> Result<usize> {
        let Origin { source, page, index, .. } = &self.grid;
        let places = |is_source: &dyn Fn(&str) -> bool| -> Vec<usize> {
            let is_there = |origin: &Origin| (origin.page, origin.index) == (*page, *index);
            let origins = records.iter().map(|record| &record.origin).enumerate();
            let found = origins.filter(|(_, origin)| is_there(origin) && is_source(&on_one_line(&origin.source)));
            found.map(|(at, _)| at).collect()
        };
        let mut found = places(&|other| other == source);
        if found.is_empty() {
            found = places(&|other| source.is_empty() || Path::new(other).file_name() == Path::new(source).file_name());
        }
        match found[..] {
            [only] => Ok(only),
            [] => fail!(Usage, "the book has no such file, page or grid"),
            _ => fail!(Usage, "several files have that page and grid; give the file's path"),
        }
    }

    fn correct(&self, record: &mut Record, run_options: &Options) -> Result<()> {
        if self.changes_the_reading() {
            let mut options = self.clues.clone();
            options.time_limit = run_options.time_limit;
            let with_diagonals = |puzzle: Puzzle| match self.diagonals {
                Some(diagonals) => puzzle.with_diagonals(diagonals),
                None => puzzle,
            };
            let mut read = record.clone();
            read.puzzle = read.puzzle.map(with_diagonals);
            *record = match self.typed.clone() {
                Some(mut typed) => {
                    (options.diagonals, options.allow_repeats) = (run_options.diagonals, run_options.allow_repeats);
                    typed.puzzle = with_diagonals(typed.puzzle);
                    record.retyped(typed, &options)?
                }
                None if self.is_confirmed => read.confirmed(&options)?,
                None => read.corrected(&options)?,
            };
        }
        record.number = self.number.or(record.number).filter(|_| !self.is_ignored);
        Ok(())
    }
}

/// A link may hold a "#", so a comment's must start the line, or follow a space or "=".
fn without_comment(line: &str) -> &str {
    let starts_comment = |&at: &usize| at == 0 || line[..at].ends_with([' ', '\t', '=']);
    let comment = line.match_indices('#').map(|(at, _)| at).find(starts_comment);
    line[..comment.unwrap_or(line.len())].trim_end()
}

/// From "book.pdf, page 3, grid 2]". Any of the three parts may be left out.
fn grid_of(heading: &str) -> Result<Origin> {
    let inside = without_comment(heading).strip_suffix(']').or_else(|| heading.strip_suffix(']'));
    let Some(mut rest) = inside else { fail!(Parse, "a heading ends with \"]\", as in [page 3, grid 1]") };
    let mut take = |word: &str| -> Option<usize> {
        let (before, last) = rest.rsplit_once(',').unwrap_or(("", rest));
        let number = last.trim().to_lowercase().strip_prefix(word)?.trim().parse().ok()?;
        rest = before;
        Some(number)
    };
    let index = take("grid").unwrap_or(1);
    let page = take("page").unwrap_or(1);
    Ok(Origin { source: rest.trim().to_owned(), page, index })
}

/// From "r1c1=17, r2c2=3". A place whose value is left blank is passed over.
fn assignments<T>(
    text: &str,
    range: std::ops::RangeInclusive<u32>,
    place_of: impl Fn(&str) -> Result<T>,
) -> Result<Vec<(T, u32)>> {
    let mut found = Vec::new();
    for assignment in text.split(',').filter(|assignment| !assignment.trim().is_empty()) {
        let Some((place, value)) = assignment.split_once('=') else {
            fail!(Parse, "expected a place, \"=\" and a number, as in r1c1=7");
        };
        let place = place_of(place.trim())?;
        if !value.trim().is_empty() {
            found.push((place, number_in(value, range.clone())?));
        }
    }
    Ok(found)
}

fn digits(text: &str) -> Result<Vec<(Cell, u8)>> {
    Ok(assignments(text, 0..=9, str::parse)?.into_iter().map(|(cell, digit)| (cell, digit as u8)).collect())
}

fn pair_of_cells(text: &str) -> Result<(Cell, Cell)> {
    let Some((a, b)) = text.split_once(['-', '\u{2013}']) else { fail!(Parse, "a wall is named as in r4c1-r5c1") };
    Ok((a.trim().parse()?, b.trim().parse()?))
}

fn number_in(text: &str, range: std::ops::RangeInclusive<u32>) -> Result<u32> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number
        .ok_or_else(|| ErrorKind::Parse.because(format!("expected a number from {} to {}", range.start(), range.end())))
}

fn is_yes(text: &str) -> Result<bool> {
    match &text.to_lowercase()[..] {
        "" | "yes" | "y" | "true" | "1" => Ok(true),
        "no" | "n" | "false" | "0" => Ok(false),
        _ => fail!(Parse, "expected yes or no"),
    }
}
