//! Results to standard output, and messages to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use serde::Serialize;

use super::advice::worded;
pub(super) use crate::base::prose::count;
use crate::draw::text_grid;
use crate::{Error, ErrorKind, Origin, Problem, ProblemKind, Record, Result, Status};

/// The failure of writing to a closed pipe, which ends a command quietly, and is no error.
pub fn reader_left() -> Error {
    ErrorKind::Io.because("standard output was closed")
}

/// A result goes out in one write, so that an interrupt never leaves half of one.
pub fn result(content: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(content.as_ref()).and_then(|()| stdout.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => reader_left(),
        _ => Error::from(error).at("cannot write to standard output"),
    })
}

/// The same, but a closed pipe does not end a command that still has files to write.
pub fn result_or_go_on(content: impl AsRef<[u8]>, has_files: bool) -> Result<()> {
    match result(content) {
        Err(error) if has_files && error == reader_left() => Ok(()),
        outcome => outcome,
    }
}

pub fn message(text: impl Display) {
    _ = writeln!(io::stderr(), "cagescan: {}", harmless(&text.to_string()));
}

/// A result that gives way to a picture on standard output.
pub fn aside(text: &str) {
    _ = anstream::stderr().write_all(text.as_bytes());
}

/// A file's name or content must not be able to steer the terminal.
pub fn harmless(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { '?' } else { c }).collect()
}

pub fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("records have only string keys") + "\n"
}

/// Such as "book.pdf, page 3, puzzle 2". A first page or puzzle goes unsaid.
pub fn place(origin: &Origin) -> String {
    Crowd::default().place(origin, 1)
}

/// What a file has several of, so that even the first must be named.
#[derive(Default)]
pub struct Crowd {
    /// Its name. A record that names another was stored by an earlier run, and its whole place is given.
    pub source: Option<String>,
    pub has_pages: bool,
    pub has_puzzles: bool,
}

impl Crowd {
    /// The place of one of a page's grids.
    pub fn place(&self, origin: &Origin, grids: usize) -> String {
        let mut place = harmless(&origin.source);
        let is_stored = self.source.as_ref().is_some_and(|source| *source != origin.source);
        if is_stored || self.has_pages || origin.page > 1 {
            place += &format!(", page {}", origin.page);
        }
        if is_stored || self.has_puzzles || grids > 1 || origin.index > 1 {
            place += &format!(", puzzle {}", origin.index);
        }
        place
    }
}

/// A result that starts with its whole place, whether or not it began with a shorter one.
pub fn placed(result: &str, origin: &Origin, whole_place: &str) -> String {
    let rest = result.strip_prefix(&format!("{}: ", place(origin))).unwrap_or(result);
    format!("{whole_place}: {rest}")
}

/// In colour on a terminal, unless `NO_COLOR` is set.
pub fn coloured(status: Status) -> String {
    let colour = match status {
        _ if AutoStream::auto(io::stdout()).current_choice() != ColorChoice::AlwaysAnsi => return status.to_string(),
        Status::NoPuzzle => return status.to_string(),
        Status::Unique => AnsiColor::Green,
        Status::Uncertain | Status::Timeout => AnsiColor::Yellow,
        _ => AnsiColor::Red,
    };
    let style = colour.on_default().bold();
    format!("{style}{status}{style:#}")
}

/// Says on standard error why a record has no puzzle to show.
pub fn complain(record: &Record) {
    message(format_args!("{}: {}", place(&record.origin), record.cause()));
}

pub fn omissions(record: &Record) -> impl Iterator<Item = &Problem> {
    record.problems.iter().filter(|problem| problem.is_omission())
}

/// What a player should know beside an answer that has no headline. The other problems would give too much away.
pub fn caveats(record: &Record) -> String {
    let allows_repeats = record.puzzle.as_ref().is_some_and(|puzzle| puzzle.allow_repeats());
    let rule = allows_repeats.then_some("This is with repeats allowed in cages.");
    let lines = rule.into_iter().chain(omissions(record).map(|problem| &problem.message[..]));
    lines.map(|line| format!("  {}\n", harmless(line))).collect()
}

/// The repairs, one a line.
pub fn repairs(record: &Record) -> String {
    record.repairs.iter().map(|repair| format!("  Repaired: {}\n", repair.reason)).collect()
}

/// The repairs and problems, one a line.
pub fn notes(record: &Record) -> String {
    let problems = record.problems.iter().map(|problem| format!("  {}\n", harmless(&worded(problem, record))));
    repairs(record) + &problems.collect::<String>()
}

pub fn headline(record: &Record) -> String {
    let meaning = match record.status {
        Status::Unique => "one solution",
        Status::Multiple => "several solutions",
        Status::Invalid => "no solution as printed",
        Status::Uncertain => "this reading is a best guess",
        _ => "not solved",
    };
    format!("{}: {} ({meaning}{})\n", place(&record.origin), coloured(record.status), special_rules(record))
}

/// Such as ", with both diagonals". A verdict holds only under its rules.
pub fn special_rules(record: &Record) -> &'static str {
    match record.puzzle.as_ref().map(|puzzle| (puzzle.diagonals(), puzzle.allow_repeats())) {
        Some((true, true)) => ", with both diagonals, and repeats allowed in cages",
        Some((true, false)) => ", with both diagonals",
        Some((false, true)) => ", with repeats allowed in cages",
        _ => "",
    }
}

/// The grid with its cages, and the solution or else the givens.
pub fn grid(record: &Record) -> String {
    let way_out = match record.status {
        Status::Uncertain if !record.has(ProblemKind::UnknownRule) => {
            "  If this grid is what is printed, and has no other rule, pass --confirm.\n"
        }
        _ => "",
    };
    headline(record) + &text_grid(record) + &notes(record) + way_out
}
