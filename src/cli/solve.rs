//! `solve`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::answers::{Answer, Request};
use super::arguments::ReadingFlags;
use super::{Exit, print};
use crate::{Annotations, Cell, Entries, Problem, Record, Result, Status};

#[derive(Args)]
pub struct Solve {
    /// Pictures, PDFs, puzzle files or links; - is standard input
    #[arg(value_name = "INPUT", required = true)]
    pub inputs: Vec<OsString>,
    /// Draw over the picture and save it here; several pages are numbered, and - is a PNG on standard output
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

pub fn run(arguments: &Solve) -> Result<Exit> {
    let Solve { inputs, reading, json, output, .. } = arguments;
    let request = Request { inputs, reading, reads_headings: *json, json: *json, picture: output.as_deref() };
    request.answer_each(|record, _| {
        let mut answer = match arguments.cell {
            Some(cell) => reveal(record, cell, arguments.json),
            None => Answer {
                text: if arguments.json { print::json_line(record) } else { print::grid(record) },
                marks: if arguments.output.is_some() { Annotations::of(record) } else { Annotations::default() },
            },
        };
        if arguments.quiet && record.status == Status::Unique && record.problems.is_empty() {
            answer.text.clear();
        }
        answer
    })
}

/// One digit of the solution, and nothing about the others.
fn reveal(record: &mut Record, cell: Cell, json: bool) -> Answer {
    #[derive(Serialize)]
    struct Revealed<'a> {
        #[serde(flatten)]
        record: &'a Record,
        revealed: &'a Entries,
    }
    let revealed = Entries::from_iter(record.solution.take().map(|solution| (cell, solution.digit(cell))));
    if !revealed.is_empty() {
        record.problems.retain(Problem::is_omission);
    }
    let mut marks = Annotations::of(record);
    marks.digits = revealed.clone().into_iter().collect();
    let text = match revealed.get(&cell) {
        _ if json => print::json_line(&Revealed { record, revealed: &revealed }),
        Some(digit) => format!("{cell} = {digit}\n") + &print::caveats(record),
        None => print::grid(record),
    };
    Answer { text, marks }
}
