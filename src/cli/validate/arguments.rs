//! The flags of `validate`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

use crate::cli::arguments::RuleFlags;

#[derive(Args)]
pub struct Validate {
    /// Files and folders, or the records of an earlier run; - is standard input
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<OsString>,
    /// Print one JSON record for each puzzle
    #[arg(long)]
    pub json: bool,
    /// Write a report, as .html or .csv
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// Grade each puzzle, and say whether logic alone solves it
    #[arg(long)]
    pub grade: bool,
    /// Go on from an interrupted run of the same command
    #[arg(long)]
    pub resume: bool,
    /// Print only the records that have a fault or a doubt, and no summary
    #[arg(short, long)]
    pub quiet: bool,
    /// Take the paths as one book: number its puzzles, and match and check its answers
    #[arg(long)]
    pub book: bool,
    /// Number the book's puzzles by their places, from N [default: their printed numbers, or from 1]
    #[arg(long, value_name = "N", requires = "book")]
    pub first_number: Option<u32>,
    /// The book's title, for the report [default: the name of its file or folder]
    #[arg(long, value_name = "TEXT", requires = "book")]
    pub title: Option<String>,
    /// Apply this corrections file, without reading the book's unchanged pages again
    #[arg(long, value_name = "FILE", requires = "book")]
    pub corrections: Option<PathBuf>,
    #[command(flatten)]
    pub rules: RuleFlags,
}
