//! The flags of `convert`.

use std::ffi::OsString;

use clap::Args;

use crate::cli::arguments::ReadingFlags;
use crate::cli::writing::WritingFlags;

#[derive(Args)]
pub struct Convert {
    /// Pictures, PDFs, puzzle files, records, folders or links; - is standard input
    #[arg(value_name = "INPUT", required = true)]
    pub inputs: Vec<OsString>,
    /// Leave out each puzzle that repeats an earlier one, even in disguise
    #[arg(long)]
    pub dedupe: bool,
    /// Include the player's digits and pencil marks
    #[arg(long)]
    pub progress: bool,
    /// Leave out the givens, if the puzzle still has one solution
    #[arg(long)]
    pub drop_givens: bool,
    #[command(flatten)]
    pub writing: WritingFlags,
    #[command(flatten)]
    pub reading: ReadingFlags,
}
