//! Reads killer sudokus from photos, screenshots, scans and puzzle files, and solves them.
//!
//! ```
//! use cagescan::{Options, Status};
//!
//! let photo = std::fs::read("fixtures/photos/newspaper.jpg")?;
//! let records = cagescan::scan(&photo, &Options::default())?;
//! assert_eq!(records[0].status, Status::Unique);
//! println!("{}", records[0].solution.unwrap());
//! let png = cagescan::overlay(&photo, &records)?;
//! # assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A picture goes through these stages:
//!
//! ```text
//! input -> locate -> straighten -> walls, sums, digits -> assemble -> solve
//! pages    meshes    tiles         probabilities          a puzzle    a record
//! ```
//!
//! A [`Record`] whose status is `Unique`, `Multiple` or `Invalid` is a statement of fact. Where the
//! reading is in doubt the status is `Uncertain`, and the record's problems say where and why.
//!
//! Typed puzzles parse with [`str::parse`] into a [`Puzzle`], and are written with [`Format::write`].

#![warn(missing_docs)]

mod assemble;
mod cell;
mod cli;
mod collection;
mod contain;
mod cpu;
mod diagnose;
mod digits;
mod draw;
mod error;
mod evidence;
mod explain;
mod format;
mod geometry;
mod hint;
mod house;
mod input;
mod limits;
mod options;
mod output;
mod prose;
mod puzzle;
mod record;
mod scan;
mod serve;
mod solve;
#[cfg(test)]
mod testing;
mod vision;

pub use cell::Cell;
/// The `cagescan` binary's entry point. It is not part of the stable API.
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use error::{Error, ErrorKind};
pub use explain::{Explanation, Step};
pub use format::Format;
pub use options::Options;
pub use puzzle::{Cage, Puzzle, Solution};
pub use record::{Origin, Problem, Record, Repair, Status};
pub use solve::Verdict;

use input::{Bytes, Document};

fn open(input: &[u8]) -> Result<Document, Error> {
    contain::contained(|| Document::open(Bytes::Owned(input.to_vec())))
}

/// Reads and solves every puzzle in a picture, a document, a puzzle file or a link.
///
/// There is a record for each puzzle in reading order, and one for each page that has none or cannot be decoded.
///
/// # Errors
/// If the input as a whole cannot be opened.
pub fn scan(input: &[u8], options: &Options) -> Result<Vec<Record>, Error> {
    let document = open(input)?;
    Ok((0..document.len()).flat_map(|part| scan::read_part(&document, part, options, None).records).collect())
}

/// Draws solutions, doubts and faults over the page of the first record, and returns it as PNG.
///
/// The records must come from [`scan`] on the same input. Those of other pages are ignored.
///
/// # Errors
/// If the input cannot be decoded, or the records are not from it.
pub fn overlay(input: &[u8], records: &[Record]) -> Result<Vec<u8>, Error> {
    let page = records.first().map_or(1, |record| record.origin.page);
    let picture = match open(input)? {
        Document::Pages(pages) => Some(contain::contained(|| pages.decode(page.wrapping_sub(1)))?),
        Document::Puzzles(_) => None,
    };
    let on_page = records.iter().filter(|record| record.origin.page == page);
    output::encode_png(&draw::overlay::render(
        picture.as_ref(),
        on_page.map(|record| (record, draw::overlay::Marks::of(record))),
    )?)
}

/// Finds whether a puzzle has one solution, several or none.
pub fn solve(puzzle: &Puzzle, options: &Options) -> Verdict {
    options.solver().solve(&options.applied_to(puzzle))
}

/// Solves a puzzle step by step, as a person would, and grades it. `None` unless it is found to have a solution.
pub fn explain(puzzle: &Puzzle, options: &Options) -> Option<Explanation> {
    let (puzzle, solver) = (options.applied_to(puzzle), options.solver());
    solver.solve(&puzzle).is_solvable().then(|| explain::explain(&puzzle, &solver))
}
