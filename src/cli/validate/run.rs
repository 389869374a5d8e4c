//! What a collection and a book have in common.

use std::path::Path;

use super::arguments::Validate;
use crate::cli::failure::fail;
use crate::cli::print;
use crate::cli::source::Source;
use crate::{Options, ProblemKind, Record, Result};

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

/// Whether `--quiet` still prints it.
pub fn has_fault(record: &Record) -> bool {
    let is_fault = |kind| kind != ProblemKind::NoGrid;
    record.duplicate_of.is_some()
        || record.inferred().next().is_some()
        || record.problems.iter().any(|problem| is_fault(problem.kind()))
}

/// A record's first line: where it is, its status, and its grade.
pub fn status_line(place: &str, record: &Record) -> String {
    let mut line = format!("{place}: {}{}", print::coloured(record.status), print::special_rules(record));
    if let (Some(grade), Some(word)) = (record.grade, &record.difficulty) {
        line += &format!(", grade {grade:.1} ({word})");
    }
    line
}

impl Run<'_> {
    /// The name of the first file or folder, as a book goes by it.
    pub fn name(&self) -> String {
        let path = Path::new(&self.arguments.paths[0]);
        let whole = path.canonicalize().unwrap_or_default();
        let name = if whole.is_dir() { whole.file_name() } else { path.file_stem().filter(|_| whole.is_file()) };
        name.map_or("book".to_owned(), |name| name.to_string_lossy().into_owned())
    }

    /// A message that `--quiet` leaves out.
    pub fn remark(&self, text: impl std::fmt::Display) {
        if !self.arguments.quiet {
            print::message(text);
        }
    }
}
