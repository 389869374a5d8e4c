//! `validate`: what a collection and a book have in common.

mod book;
mod collection;
mod csv;
mod html;
mod journal;
mod pages;
mod tally;
mod template;

use std::io::Read;
use std::path::Path;

use super::arguments::{Validate, sources};
use super::failure::fail;
use super::files::{check_writable, is_same_file, is_standard_output};
use super::outputs::InputFiles;
use super::source::{Order, Source};
use super::{Exit, print};
use crate::{Options, ProblemKind, Record, Result, Status};
use journal::Journal;

/// What both kinds of run work with.
struct Run<'a> {
    arguments: &'a Validate,
    options: Options,
    sources: Vec<Source>,
    report: Option<Report<'a>>,
}

#[derive(Clone, Copy)]
enum Report<'a> {
    Html(&'a Path),
    Csv(&'a Path),
}

impl Report<'_> {
    fn of(path: &Path) -> Result<Report<'_>> {
        match &path.extension().unwrap_or_default().to_string_lossy().to_lowercase()[..] {
            "html" | "htm" => Ok(Report::Html(path)),
            "csv" => Ok(Report::Csv(path)),
            _ => fail!(Usage, "the report {} must end in .html or .csv", path.display()),
        }
    }
}

pub fn run(arguments: &Validate) -> Result<Exit> {
    let (named, options) = (sources(&arguments.paths), arguments.rules.options());
    let report = arguments.report.as_deref().map(Report::of).transpose()?;
    if let Some(path) = &arguments.report {
        InputFiles::of(&named).refuse(path)?;
        check_writable(path)?;
    }
    let order = if arguments.book { Order::ByNumber } else { Order::ByName };
    let mut sources: Vec<Source> = named.into_iter().flat_map(|source| source.expanded(order)).collect();
    sources.retain(|source| !source.path().is_some_and(|path| is_our_output(path, arguments)));
    if let Some(path) = &arguments.report {
        InputFiles::of(&sources).refuse(path)?;
    }

    let run = Run { arguments, options, sources, report };
    if arguments.book { book::check(&run) } else { collection::check(&run) }
}

/// Our own outputs may lie in a folder that is being read.
fn is_our_output(path: &Path, arguments: &Validate) -> bool {
    let is = |other: Option<&Path>| other.is_some_and(|other| is_same_file(path, other));
    if is_standard_output(path) || is(arguments.corrections.as_deref()) || Journal::is_at(path, arguments) {
        return true;
    }
    let is_named = arguments.paths.iter().any(|named| named == path);
    let may_be_ours = is(arguments.report.as_deref()) || arguments.book && !is_named;
    may_be_ours && is_signed(path)
}

/// Whether a file is a report or a corrections file from an earlier run.
fn is_signed(path: &Path) -> bool {
    let mut start = Vec::new();
    _ = std::fs::File::open(path).and_then(|file| file.take(400).read_to_end(&mut start));
    let (start, ..) = encoding_rs::UTF_8.decode(&start);
    [template::SIGNATURE, &csv::COLUMNS[..5].join(","), book::FORM_SIGNATURE].iter().any(|mark| start.contains(mark))
}

fn grade(record: &mut Record, options: &Options) {
    let mut limits = Options::default();
    limits.time_limit = options.time_limit;
    let Some(puzzle) = record.puzzle.as_ref().filter(|_| record.status == Status::Unique) else { return };
    let Some(explanation) = crate::grade(puzzle, &limits) else { return record.time_out() };
    record.grade = Some(explanation.grade);
    record.solved_by_logic = Some(explanation.solved_by_logic);
    record.difficulty = Some(explanation.difficulty);
}

/// Whether `--quiet` still prints it.
fn has_fault(record: &Record) -> bool {
    let is_fault = |kind| kind != ProblemKind::NoGrid;
    record.duplicate_of.is_some() || record.problems.iter().any(|problem| is_fault(problem.kind()))
}

/// A record's first line: where it is, its status, and its grade.
fn status_line(place: &str, record: &Record) -> String {
    let mut line = format!("{place}: {}", print::coloured(record.status));
    if let (Some(grade), Some(word)) = (record.grade, &record.difficulty) {
        line += &format!(", grade {grade:.1} ({word})");
    }
    line
}

impl Run<'_> {
    /// A message that `--quiet` leaves out.
    fn remark(&self, text: impl std::fmt::Display) {
        if !self.arguments.quiet {
            print::message(text);
        }
    }
}
