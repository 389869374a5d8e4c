//! Results to standard output, and messages to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use super::advice::worded;
use crate::{Error, ErrorKind, Origin, Record, Result, Status, text_grid};

/// The failure of writing to a closed pipe, which ends a command quietly.
pub fn reader_left() -> Error {
    ErrorKind::Io.because("standard output was closed")
}

/// One write for each result, so that an interrupt never leaves half of one.
pub fn result(content: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(content.as_ref()).and_then(|()| stdout.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => reader_left(),
        _ => Error::from(error).at("cannot write to standard output"),
    })
}

pub fn message(text: impl Display) {
    _ = writeln!(io::stderr(), "cagescan: {}", harmless(&text.to_string()));
}

/// A file's name or content must not be able to steer the terminal.
pub fn harmless(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { '?' } else { c }).collect()
}

/// "1 cell", "2 cells".
pub fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

pub fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("records have only string keys") + "\n"
}

/// Such as "book.pdf, page 3, puzzle 2". A first page or puzzle goes unsaid.
pub fn place(origin: &Origin) -> String {
    let parts = [("page", origin.page), ("puzzle", origin.index)].into_iter().filter(|&(_, number)| number > 1);
    harmless(&origin.source) + &parts.map(|(what, number)| format!(", {what} {number}")).collect::<String>()
}

/// Says on standard error why a record has no puzzle to show.
pub fn complain(record: &Record) {
    message(format_args!("{}: {}", place(&record.origin), record.cause()));
}

/// The repairs and problems, one a line.
pub fn notes(record: &Record) -> String {
    let repairs = record.repairs.iter().map(|repair| format!("  Repaired: {}\n", repair.reason));
    repairs.chain(record.problems.iter().map(|problem| format!("  {}\n", harmless(&worded(problem, record))))).collect()
}

pub fn headline(record: &Record) -> String {
    let meaning = match record.status {
        Status::Unique => "one solution",
        Status::Multiple => "several solutions",
        Status::Invalid => "no solution as printed",
        Status::Uncertain => "this reading is a best guess",
        _ => "not solved",
    };
    let kind =
        if record.puzzle.as_ref().is_some_and(|puzzle| puzzle.diagonals()) { ", with both diagonals" } else { "" };
    format!("{}: {} ({meaning}{kind})\n", place(&record.origin), record.status)
}

/// The grid with its cages, and the solution or else the givens.
pub fn grid(record: &Record) -> String {
    headline(record) + &text_grid(record) + &notes(record)
}
