//! `solve`, and the loop that it shares with the commands that answer record by record.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::arguments::{ReadingFlags, sources};
use super::batch::{Job, for_each};
use super::outputs::Overlays;
use super::{Exit, print};
use crate::{Annotations, Cell, Entries, Options, Record, Result, Status};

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

/// What a command has to say about one record.
pub struct Answer {
    pub text: String,
    pub marks: Annotations,
}

/// Prints an answer for each record. A record with no puzzle is a message instead, unless the answers are JSON.
pub fn answer_each(
    inputs: &[OsString],
    reading: &ReadingFlags,
    json: bool,
    output: Option<&Path>,
    answer: impl Fn(&mut Record, &Options) -> Answer + Sync,
) -> Result<Exit> {
    let (sources, options, mut exit) = (sources(inputs), reading.options(), Exit::Success);
    let overlays = output.map(|path| Overlays::new(path, &sources)).transpose()?;
    let work = |job: &Job| {
        let mut page = job.read(&options, reading.debug.as_deref());
        let mut answers: Vec<Answer> = page.records.iter_mut().map(|record| answer(record, &options)).collect();
        let grids = answers.len();
        if !json && (!job.is_alone || grids > 1) {
            for (record, answer) in page.records.iter().zip(&mut answers).filter(|pair| !pair.1.text.is_empty()) {
                answer.text = print::placed(&answer.text, &record.origin, &job.crowd().place(&record.origin, grids));
            }
        }
        let saved = match &overlays {
            Some(overlays) => overlays.save(job, &page, answers.iter().map(|answer| answer.marks.clone())),
            None => Ok(()),
        };
        (page.records, answers, saved)
    };
    for_each(&sources, reading.selection(), options.threads, work, |(records, answers, saved)| {
        for (record, answer) in records.iter().zip(answers) {
            exit.note(record.status);
            if record.puzzle.is_none() {
                print::complain(record);
            }
            if json || record.puzzle.is_some() {
                print::result_or_go_on(answer.text, output.is_some())?;
            }
        }
        saved
    })?;
    Ok(exit)
}

pub fn run(arguments: &Solve) -> Result<Exit> {
    answer_each(&arguments.inputs, &arguments.reading, arguments.json, arguments.output.as_deref(), |record, _| {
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
        record.problems.clear();
    }
    let mut marks = Annotations::of(record);
    marks.digits = revealed.clone().into_iter().collect();
    let text = match revealed.get(&cell) {
        _ if json => print::json_line(&Revealed { record, revealed: &revealed }),
        Some(digit) => format!("{cell} = {digit}\n"),
        None => print::grid(record),
    };
    Answer { text, marks }
}
