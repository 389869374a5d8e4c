//! The flags of `convert`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::arguments::ReadingFlags;
use crate::{Format, Paper};

#[derive(Args)]
pub struct Convert {
    /// Pictures, PDFs, puzzle files, folders or links; - is standard input
    #[arg(value_name = "INPUT", required = true)]
    pub inputs: Vec<OsString>,
    /// The format to write [default: the one that the output's extension names, or json]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Format::all().map(Format::name)).try_map(|name| name.parse::<Format>()))]
    pub to: Option<Format>,
    /// Write to this file; several puzzles are numbered, unless it ends in .jsonl or .pdf
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write into this folder, naming each output after its input
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    pub out_dir: Option<PathBuf>,
    /// Include the solution: hidden in a link, which can then check the player; in a PDF, as an answers section
    #[arg(long, visible_alias = "answers")]
    pub solution: bool,
    /// Set the title, which may hold {name}, {page} and {index}
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Include the player's digits and pencil marks
    #[arg(long)]
    pub progress: bool,
    /// Leave out the givens, if the puzzle still has one solution
    #[arg(long)]
    pub drop_givens: bool,
    /// The puzzles on each page of a PDF: 1, 2, 4 or 6 [default: 1]
    #[arg(long, value_name = "N")]
    pub per_page: Option<usize>,
    /// The paper of a PDF [default: a4]
    #[arg(long, value_name = "SIZE", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["a4", "letter"]).map(|name| paper(&name)))]
    pub paper: Option<Paper>,
    /// Print no messages but faults and doubts
    #[arg(short, long)]
    pub quiet: bool,
    #[command(flatten)]
    pub reading: ReadingFlags,
}

fn paper(name: &str) -> Paper {
    if name.eq_ignore_ascii_case("letter") { Paper::Letter } else { Paper::A4 }
}
