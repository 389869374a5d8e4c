//! `validate`.

mod arguments;
mod book;
mod collection;
mod html;
mod journal;
mod pages;
mod run;
mod tally;

use std::io::Read;
use std::path::Path;

use super::Exit;
use super::arguments::sources;
use super::files::{check_writable, is_same_file, is_standard_output};
use super::outputs::InputFiles;
use super::source::{Order, Source};
use crate::Result;
use crate::errata::{CSV_COLUMNS, FORM_SIGNATURE, HTML_SIGNATURE};
pub use arguments::Validate;
use journal::Journal;
use run::{Report, Run};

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
    [HTML_SIGNATURE, &CSV_COLUMNS[..5].join(","), FORM_SIGNATURE].iter().any(|mark| start.contains(mark))
}
