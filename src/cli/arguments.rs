//! The flags that several commands share.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use super::batch::Selection;
use super::corrections::Corrections;
use super::source::Source;
use crate::Options;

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
    /// Say that you have checked the reading, which settles its doubts
    #[arg(long)]
    confirm: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

impl RuleFlags {
    pub fn options(&self) -> Options {
        let RuleFlags { diagonals, allow_repeats, strict, confirm, .. } = *self;
        Options { diagonals, allow_repeats, strict, confirm, ..self.limits.options() }
    }
}

#[derive(Args)]
pub struct LimitFlags {
    /// The time for each puzzle's search
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    time_limit: Duration,
    /// The number of threads [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl LimitFlags {
    pub fn options(&self) -> Options {
        let threads = self.jobs.map_or_else(|| Options::default().thread_count(), usize::from);
        Options { time_limit: self.time_limit, threads, ..Options::default() }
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
    /// Without headings, which take time, and which few commands show.
    pub fn options(&self) -> Options {
        let mut options = Options { headings: false, ..self.rules.options() };
        self.corrections.add_to(&mut options);
        options
    }

    pub fn selection(&self) -> Selection {
        Selection {
            page: self.page.map(NonZero::get),
            index: self.index.map(NonZero::get),
            is_corrected: !self.corrections.is_empty(),
        }
    }
}

pub fn sources(arguments: &[OsString]) -> Vec<Source> {
    arguments.iter().map(|argument| Source::of_argument(argument)).collect()
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text
        .parse()
        .ok()
        .filter(|&seconds| seconds > 0.0)
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| "expected a positive number of seconds".to_owned())
}
