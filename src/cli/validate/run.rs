//! What a collection and a book have in common.

use std::path::Path;

use super::arguments::Validate;
use crate::cli::failure::fail;
use crate::cli::print;
use crate::cli::source::Source;
use crate::{Options, ProblemKind, Record, Result, Status};

/// What both kinds of run work with.
pub struct Run<'a> {
    pub arguments: &'a Validate,
    pub options: Options,
    pub sources: Vec<Source>,
    pub report: Option<Report<'a>>,
}

#[derive(Clone, Copy)]
pub enum Report<'a> {
    Html(&'a Path),
    Csv(&'a Path),
}

impl Report<'_> {
    pub fn of(path: &Path) -> Result<Report<'_>> {
        match &path.extension().unwrap_or_default().to_string_lossy().to_lowercase()[..] {
            "html" | "htm" => Ok(Report::Html(path)),
            "csv" => Ok(Report::Csv(path)),
            _ => fail!(Usage, "the report {} must end in .html or .csv", path.display()),
        }
    }
}

pub fn grade(record: &mut Record, options: &Options) {
    let mut limits = Options::default();
    limits.time_limit = options.time_limit;
    let Some(puzzle) = record.puzzle.as_ref().filter(|_| record.status == Status::Unique) else { return };
    let Some(explanation) = crate::grade(puzzle, &limits) else { return record.time_out() };
    record.grade = Some(explanation.grade);
    record.solved_by_logic = Some(explanation.solved_by_logic);
    record.difficulty = Some(explanation.difficulty);
}

/// Whether `--quiet` still prints it.
pub fn has_fault(record: &Record) -> bool {
    let is_fault = |kind| kind != ProblemKind::NoGrid;
    record.duplicate_of.is_some() || record.problems.iter().any(|problem| is_fault(problem.kind()))
}

/// A record's first line: where it is, its status, and its grade.
pub fn status_line(place: &str, record: &Record) -> String {
    let mut line = format!("{place}: {}", print::coloured(record.status));
    if let (Some(grade), Some(word)) = (record.grade, &record.difficulty) {
        line += &format!(", grade {grade:.1} ({word})");
    }
    line
}

impl Run<'_> {
    /// A message that `--quiet` leaves out.
    pub fn remark(&self, text: impl std::fmt::Display) {
        if !self.arguments.quiet {
            print::message(text);
        }
    }
}
