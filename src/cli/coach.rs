//! The commands that coach a player, and what they share.

pub mod check;
pub mod combos;
pub mod explain;
pub mod hint;
pub mod rule45;

use std::ffi::OsString;
use std::fmt::Write;

use clap::Args;
use serde::Serialize;

use super::answers::{Answer, Request};
use super::arguments::ReadingFlags;
use super::{Exit, print};
use crate::{Annotations, Options, Origin, Position, Record, Result, Status, Step, Term};

/// The puzzle that a command is asked about.
#[derive(Args)]
struct Subject {
    /// A picture, a PDF, a puzzle file or a link; - is standard input
    input: OsString,
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Subject {
    fn request(&self) -> Request<'_> {
        let inputs = std::slice::from_ref(&self.input);
        Request { inputs, reading: &self.reading, reads_headings: false, json: self.json, picture: None }
    }
}

/// A line of JSON that says which puzzle it is about.
fn json_about(record: &Record, answer: impl Serialize) -> String {
    #[derive(Serialize)]
    struct JsonLine<'a, T> {
        #[serde(flatten)]
        origin: &'a Origin,
        #[serde(flatten)]
        answer: T,
    }
    print::json_line(&JsonLine { origin: &record.origin, answer })
}

/// The player's position without the digits that are known to be wrong, which would make the reasoning false.
fn sound_position(record: &Record) -> Option<Position> {
    let (mut position, wrong) = (record.position()?, record.wrong_entries());
    if !wrong.is_empty() {
        print::message(format_args!("what you entered in {} is wrong, and is left out", wrong.named()));
    }
    position.entries.retain(|&cell, _| !wrong.contains(cell));
    Some(position)
}

/// Steps with their numbers, from `first`. A step of several claims has a line for each.
fn numbered(steps: &[Step], first: usize) -> String {
    let mut text = String::new();
    for (step, number) in steps.iter().zip(first..) {
        let lines = if step.lines.is_empty() { step.text.clone() } else { step.lines.join("\n        ") };
        _ = writeln!(text, "{number:4}. {lines}");
    }
    text
}

fn defined(terms: &[Term]) -> String {
    terms.iter().map(|term| format!("      [{}: {}]\n", term.term, term.meaning)).collect()
}

fn answer_player(request: &Request, answer: impl Fn(&mut Record, &Options) -> Answer + Sync) -> Result<Exit> {
    request.answer_each(|record, options| {
        let mut answer = answer(record, options);
        if record.status != Status::Unique {
            answer.marks = Annotations::of(record);
            if !request.json {
                answer.text = print::grid(record);
            }
        }
        answer
    })
}
