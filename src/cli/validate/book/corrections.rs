//! A corrections file: what a person has settled by looking at the pages. `docs/books.md` gives its lines.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::cli::failure::fail;
use crate::cli::print;
use crate::cli::source::{Opened, Source};
use crate::{Cell, Error, ErrorKind, Options, Origin, Position, Record, Result, Status};

const MAX_BYTES: u64 = 16 << 20;
const KEYWORDS: &str = "set, given, entry, wall, diagonals, confirm, puzzle, number or ignore";

#[derive(Default)]
pub struct CorrectionsFile {
    path: PathBuf,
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
    pub has_failed: bool,
}

/// Tells one reading of a grid from another, so that a correction is not carried over to a page that has changed.
pub fn digest(record: &Record) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(print::json_line(&(&record.puzzle, &record.entries)).as_bytes());
    format!("{:08x}", checksum.sum())
}

pub fn text_of(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    if std::fs::File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        fail!(TooLarge, "the corrections are past the limit of {} MiB", MAX_BYTES >> 20);
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

impl CorrectionsFile {
    pub fn read(path: &Path) -> Result<CorrectionsFile> {
        let mut corrections = CorrectionsFile { path: path.to_owned(), sections: Vec::new() };
        let text = text_of(path).map_err(|error| error.at(path.display()))?;
        for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
            corrections.add_line(line.trim(), number).map_err(|error| corrections.located(error, number))?;
        }
        Ok(corrections)
    }

    /// Whether nothing has been filled in.
    pub fn is_blank(&self) -> bool {
        self.sections.iter().all(GridCorrections::is_blank)
    }

    fn located(&self, error: Error, line: usize) -> Error {
        error.at(format_args!("{}, line {line}", self.path.display()))
    }

    fn add_line(&mut self, line: &str, number: usize) -> Result<()> {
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
        let folder = self.path.parent().unwrap_or(Path::new(""));
        section.add(&keyword.to_lowercase(), rest.trim_start_matches([' ', '\t', ':', '=']), folder)
    }

    /// Corrects the records. A section that cannot be applied is reported, and costs no other.
    pub fn apply(&self, records: &mut [Record], options: &Options) -> Applied {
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
                print::message(self.located(error, section.line));
                applied.has_failed = true;
            }
        }
        applied.ignored.sort_unstable();
        applied.ignored.dedup();
        applied
    }
}

impl GridCorrections {
    fn add(&mut self, keyword: &str, rest: &str, folder: &Path) -> Result<()> {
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
            "puzzle" => self.typed = Some(typed(rest, folder)?),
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
            let found = origins.filter(|(_, origin)| is_there(origin) && is_source(&print::harmless(&origin.source)));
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
            let mut read = record.clone();
            if let Some(Position { puzzle, entries, .. }) = self.typed.clone() {
                (options.diagonals, options.allow_repeats) = (run_options.diagonals, run_options.allow_repeats);
                (read.puzzle, read.entries, read.repairs) = (Some(puzzle), entries, Vec::new());
                (read.status, read.problems) = (Status::Uncertain, Vec::new());
            }
            if let Some(diagonals) = self.diagonals {
                read.puzzle = read.puzzle.map(|puzzle| puzzle.with_diagonals(diagonals));
            }
            let is_confirmed = self.is_confirmed || self.typed.is_some();
            *record = if is_confirmed { read.confirmed(&options)? } else { read.corrected(&options)? };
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
    let mut grid = Origin::default();
    grid.index = take("grid").unwrap_or(1);
    grid.page = take("page").unwrap_or(1);
    grid.source = rest.trim().to_owned();
    Ok(grid)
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

/// A puzzle string or link, or the name of a puzzle file beside the corrections.
fn typed(text: &str, folder: &Path) -> Result<Position> {
    let source = match Source::of_argument(text.as_ref()) {
        Source::Literal(text) => Source::Literal(text),
        _ => Source::File(folder.join(text)),
    };
    match source.open().map_err(|error| error.at(source.name()))? {
        Opened::Document(document) if document.is_text() && document.len() == 1 => document.position(1).cloned(),
        _ => fail!(Usage, "{} must hold one typed puzzle", source.name()),
    }
}
