//! The report as CSV: one line for each record.

use std::borrow::Borrow;
use std::io::{self, Write};

use crate::report::{Origin, Record};

pub const COLUMNS: [&str; 12] = [
    "source",
    "page",
    "index",
    "status",
    "codes",
    "problems",
    "cells",
    "repairs",
    "duplicate_of",
    "grade",
    "difficulty",
    "solved_by_logic",
];

/// A leading apostrophe keeps a spreadsheet from taking text for a formula.
fn as_text(field: String) -> String {
    if field.starts_with(['\t', '\r']) || field.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{field}")
    } else {
        field
    }
}

/// Such as "book.pdf, page 3, puzzle 2". A first page or puzzle goes unsaid.
fn place(origin: &Origin) -> String {
    let parts = [("page", origin.page), ("puzzle", origin.index)].into_iter().filter(|&(_, number)| number > 1);
    parts.fold(origin.source.clone(), |place, (noun, number)| format!("{place}, {noun} {number}"))
}

/// A book has two more columns.
pub fn write(out: &mut dyn Write, records: impl Iterator<Item: Borrow<Record>>, is_book: bool) -> io::Result<()> {
    // Excel needs the byte-order mark to read UTF-8.
    out.write_all("\u{feff}".as_bytes())?;
    // Quoting all text also stops a semicolon in a name from starting a new cell where that is the separator.
    writeln!(out, "{}{}", COLUMNS.join(","), if is_book { ",number,answer_to" } else { "" })?;
    let mut writer = ::csv::WriterBuilder::new().quote_style(::csv::QuoteStyle::NonNumeric).from_writer(out);
    for record in records {
        let record: &Record = record.borrow();
        let fields: [String; COLUMNS.len()] = [
            record.origin.source.clone(),
            record.origin.page.to_string(),
            record.origin.index.to_string(),
            record.status.to_string(),
            record.problems.iter().map(|problem| problem.kind().to_string()).collect::<Vec<_>>().join(" "),
            record.cause(),
            record.cells_at_fault().join(" "),
            record.repairs.iter().map(|repair| &repair.reason[..]).collect::<Vec<_>>().join(" "),
            record.duplicate_of.as_ref().map(place).unwrap_or_default(),
            record.grade.map(|grade| format!("{grade:.1}")).unwrap_or_default(),
            record.difficulty.clone().unwrap_or_default(),
            record.solved_by_logic.map(|solved| solved.to_string()).unwrap_or_default(),
        ];
        let numbers = [record.number, record.answer_to].map(|number| number.map(|n| n.to_string()).unwrap_or_default());
        writer.write_record(fields.map(as_text).into_iter().chain(numbers.into_iter().filter(|_| is_book)))?;
    }
    writer.flush()
}
