//! `convert`.

mod arguments;
mod destination;
mod export;
mod extension;
mod names;

use std::collections::HashSet;

use super::arguments::sources;
use super::batch::{Job, for_each};
use super::outputs::InputFiles;
use super::{Exit, print};
use crate::{Options, Record, Result, Status};
pub use arguments::Convert;
use destination::Destination;
use export::{Exported, Exporter};
use names::Inputs;

/// One record, and what became of it.
struct Converted {
    /// Its input's place among the inputs.
    input: usize,
    place: String,
    record: Record,
    /// `None` if the record has no puzzle.
    export: Option<Result<Exported>>,
}

pub fn run(arguments: &Convert) -> Result<Exit> {
    // Said before any fault of the extension, since it is the graver mistake.
    if let Some(output) = &arguments.output {
        InputFiles::of(&sources(&arguments.inputs)).refuse(output)?;
    }
    let format = extension::format_for(arguments)?;
    let inputs = Inputs::of(arguments, format);
    let mut destination = Destination::new(arguments, format, &inputs)?;
    let exporter = Exporter { arguments, format, options: arguments.reading.options() };
    let work = |job: &Job| {
        let records = read(job, arguments, &exporter.options);
        let grids = records.len();
        let convert = |record: Record| Converted {
            input: job.input,
            place: job.crowd().place(&record.origin, grids),
            export: record.puzzle.is_some().then(|| exporter.export(&record)),
            record,
        };
        records.into_iter().map(convert).collect::<Vec<_>>()
    };

    let mut progress = Progress { is_quiet: arguments.quiet, ..Progress::default() };
    let (selection, threads) = (arguments.reading.selection(), exporter.options.threads);
    for_each(&inputs.sources, selection, threads, work, |page| {
        page.into_iter().try_for_each(|converted| progress.deliver(converted, &mut destination))
    })?;
    let is_whole = destination.finish()?;

    let advice = format.lost_without_solution().filter(|_| !arguments.solution && !progress.fruitful.is_empty());
    if let Some(advice) = advice {
        progress.remark(format_args!("{advice} Add --solution to include it."));
    }
    if progress.fruitful.len() < inputs.sources.len() {
        progress.exit.note(Status::NoPuzzle);
    }
    Ok(if is_whole { progress.exit } else { Exit::Failure })
}

fn read(job: &Job, arguments: &Convert, options: &Options) -> Vec<Record> {
    match unsolved(job, options).filter(|_| !arguments.solution) {
        Some(record) => vec![record],
        None => job.read(options, arguments.reading.debug.as_deref()).records,
    }
}

/// A typed puzzle needs no search to be converted, however hard it is.
fn unsolved(job: &Job, options: &Options) -> Option<Record> {
    let position = job.document()?.position(job.part + 1).ok()?;
    let mut record = Record::unsolved(options.correct(position).ok()?);
    record.origin.source = job.source.name();
    record.origin.index = job.part + 1;
    Some(record)
}

#[derive(Default)]
struct Progress {
    exit: Exit,
    /// The inputs that gave a puzzle.
    fruitful: HashSet<usize>,
    is_quiet: bool,
}

impl Progress {
    fn deliver(&mut self, converted: Converted, destination: &mut Destination) -> Result<()> {
        let Converted { input, place, record, export } = converted;
        if matches!(record.status, Status::Uncertain | Status::Error) {
            self.exit.note(record.status);
        }
        match export {
            None => print::message(format_args!("{place}: {}", record.cause())),
            Some(Err(error)) => {
                print::message(error.at(&place));
                self.exit = Exit::Failure;
            }
            Some(Ok(Exported { piece, remarks })) => {
                if record.status == Status::Uncertain {
                    let cause = record.cause();
                    print::message(format_args!(
                        "{place}: the reading is uncertain, so check what was written. {cause}"
                    ));
                }
                for remark in record.repairs.iter().map(|repair| &repair.reason).chain(&remarks) {
                    self.remark(format_args!("{place}: {remark}"));
                }
                self.fruitful.insert(input);
                destination.add(input, place, piece)?;
            }
        }
        Ok(())
    }

    fn remark(&self, text: std::fmt::Arguments) {
        if !self.is_quiet {
            print::message(text);
        }
    }
}
