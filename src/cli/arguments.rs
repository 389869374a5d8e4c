//! The commands and their flags.

use std::ffi::OsString;
use std::net::IpAddr;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, value_parser};

use super::batch::Selection;
use super::coach::{combos, explain, hint, rule45};
use super::corrections::Corrections;
use super::source::Source;
use crate::{Cell, Format, Options, Paper};

/// Reads killer sudokus from photos, screenshots, scans and puzzle files, and solves them.
///
/// An INPUT is a picture, a PDF, a puzzle file, a puzzle link or string, or - for standard input.
#[derive(Parser)]
#[command(name = "cagescan", version)]
#[command(
    after_help = "Exit status: 0 if every puzzle has one solution; 1 if some record has another status, or a book has a fault; 2 for bad usage or an error."
)]
pub enum Command {
    /// Print the solution; with -o, draw it over the picture
    Solve(Solve),
    /// Write puzzles in another format, or typeset them for printing
    Convert(Convert),
    /// Check every puzzle in files and folders, or proof-read a book
    Validate(Validate),
    /// Solve step by step, as a person would, and grade
    Explain(explain::ExplainArguments),
    /// Give the next step from the player's position, and no more
    Hint(hint::HintArguments),
    /// Say which of the player's digits are wrong, without giving the right ones
    Check(Play),
    /// Work out the rule of 45 for some rows, columns or boxes
    Rule45(rule45::Rule45Arguments),
    /// List the digit sets of a cage
    Combos(combos::CombosArguments),
    /// Serve the web page to scan, correct and play
    Serve(Serve),
    /// Print the script that completes commands and flags in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Args)]
pub struct RuleFlags {
    /// Take every puzzle as a Killer X
    #[arg(long)]
    diagonals: bool,
    /// Let a digit repeat in a cage
    #[arg(long)]
    allow_repeats: bool,
    /// Make no repairs: a picture that would need one is uncertain
    #[arg(long)]
    strict: bool,
    /// The time for each puzzle's search
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    time_limit: Duration,
    /// The number of threads [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl RuleFlags {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.diagonals = self.diagonals;
        options.allow_repeats = self.allow_repeats;
        options.strict = self.strict;
        options.time_limit = self.time_limit;
        options.threads = self.jobs.map_or_else(|| options.thread_count(), usize::from);
        options
    }
}

#[derive(Args)]
pub struct ReadingFlags {
    /// Read only this page, from 1
    #[arg(long, value_name = "N")]
    page: Option<NonZero<usize>>,
    /// Read only this puzzle of the page or file, from 1
    #[arg(long, value_name = "N")]
    index: Option<NonZero<usize>>,
    #[command(flatten)]
    corrections: Corrections,
    /// Write what each stage saw into this folder
    #[arg(long, value_name = "DIR")]
    pub debug: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
}

impl ReadingFlags {
    pub fn options(&self) -> Options {
        let mut options = self.rules.options();
        self.corrections.add_to(&mut options);
        options
    }

    pub fn selection(&self) -> Selection {
        Selection {
            page: self.page.map(NonZero::get),
            index: self.index.map(NonZero::get),
            takes_records: false,
            is_corrected: !self.corrections.is_empty(),
        }
    }
}

#[derive(Args)]
pub struct Solve {
    /// Pictures, PDFs, puzzle files or links; - is standard input
    #[arg(value_name = "INPUT", required = true)]
    pub inputs: Vec<OsString>,
    /// Draw over the picture and save it here; several pages are numbered
    #[arg(short, long, value_name = "PICTURE")]
    pub output: Option<PathBuf>,
    /// Print one JSON record for each puzzle
    #[arg(long)]
    pub json: bool,
    /// Reveal only this cell's digit
    #[arg(long)]
    pub cell: Option<Cell>,
    /// Print only the puzzles that have a fault or a doubt
    #[arg(short, long, conflicts_with = "cell")]
    pub quiet: bool,
    #[command(flatten)]
    pub reading: ReadingFlags,
}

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
    /// The number of the book's first puzzle [default: 1]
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

#[derive(Args)]
pub struct Explain {
    /// A picture, a PDF, a puzzle file or a link; - is standard input
    pub input: OsString,
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub reading: ReadingFlags,
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    pub puzzle: Explain,
    /// Mark the cells on the picture and save it here
    #[arg(short, long, value_name = "PICTURE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Serve {
    /// The port; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8405)]
    pub port: u16,
    /// Open the page to the network, on one address or all, behind a random token
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "0.0.0.0")]
    pub host: Option<IpAddr>,
    /// The time for each puzzle's search
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    pub time_limit: Duration,
}

pub fn sources(arguments: &[OsString]) -> Vec<Source> {
    arguments.iter().map(|argument| Source::of_argument(argument)).collect()
}

fn paper(name: &str) -> Paper {
    if name.eq_ignore_ascii_case("letter") { Paper::Letter } else { Paper::A4 }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text
        .parse()
        .ok()
        .filter(|&seconds| seconds > 0.0)
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| "expected a positive number of seconds".to_owned())
}
