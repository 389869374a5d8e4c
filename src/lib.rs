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
//! A [`Record`] whose status is `Unique`, `Multiple` or `Invalid` is a statement of fact. Where the
//! reading is in doubt the status is `Uncertain`, and the record's problems say where and why.
//!
//! A picture goes through these stages:
//!
//! ```text
//! input -> locate -> straighten -> walls, sums, digits -> assemble -> solve
//! pages    meshes    tiles         probabilities          a puzzle    a record
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Read a file, its pages one by one, decoded pixels, or the grid within four corners | [`scan`], [`Scanner`] |
//! | Follow a grid in a camera's frames | [`LiveReading`] |
//! | Parse and write puzzles as text | [`str::parse`] into a [`Puzzle`], [`Format`] |
//! | Solve a puzzle, or learn what is wrong with it | [`solve()`], [`diagnose`] |
//! | Coach a player | [`hint`], [`lesson`], [`explain()`], [`rule45`], [`combinations`] |
//! | Make new killers | [`generate()`] |
//! | Find puzzles that came before, or check a book's answers | [`Duplicates`], [`proofread`] |
//! | Draw on the picture | [`overlay`], [`annotate`] |
//! | Typeset puzzles for printing | [`Booklet`] |

#![warn(missing_docs)]
// The app leaves out the command line, and so whatever only that uses.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

// Each module uses only those above it.
mod base;

mod puzzle;

mod options;

mod solve;

mod explain;

mod generate;

mod format;

mod report;

mod input;

mod read;

mod draw;

mod export;

mod errata;

#[cfg(any(not(target_family = "wasm"), feature = "app"))]
mod web;

#[cfg(not(target_family = "wasm"))]
mod cli;

// The names that the manual shows, and those that a program needs to use them.
pub use base::{Error, ErrorKind, Medium, Mesh, Result};
/// The `cagescan` binary's entry point. It is not part of the stable API.
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use draw::{Annotations, Booklet, Paper, annotate, overlay};
pub use explain::{
    CellSum, Difficulty, Equation, Explanation, Hint, HintOutcome, Lesson, Level, Obstacle, Passage, Stage, Step,
    Technique, Term, Workings, combinations, explain, grade, hint, lesson, rule45,
};
pub use format::Format;
pub use generate::{Generated, Recipe, Symmetry, generate};
pub use input::{Document, Picture};
pub use options::Options;
pub use puzzle::{Cage, Cell, Cells, Entries, House, Marks, Position, Puzzle, Solution};
/// For `scripts/replay.rs`. It is not part of the stable API.
#[cfg(feature = "fitting")]
#[doc(hidden)]
pub use read::fitting;
pub use read::{FrameAdvice, GridMatch, LiveReading, LiveView, Page, Scanner, Tracking, Trail, scan};
pub use report::{
    Choice, ChoiceKind, Duplicates, Mend, Origin, Problem, ProblemKind, Record, Repair, RepairKind, Status, diagnose,
    proofread,
};
pub use solve::{Verdict, solve};

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
