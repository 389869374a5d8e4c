//! `convert`.

use std::io::IsTerminal;
use std::path::Path;

use super::arguments::{Convert, sources};
use super::batch::{Job, for_each};
use super::failure::fail;
use super::outputs::{numbered, refuse_inputs, save};
use super::{Exit, print};
use crate::{Format, Options, Record, Result, Status};

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// A typed puzzle needs no search to be converted, however hard it is.
fn unsolved(job: &Job, options: &Options) -> Option<Record> {
    let position = job.document.as_ref().ok()?.position(job.part + 1).ok()?;
    let mut record = Record::unsolved(options.correct(position).ok()?);
    record.origin.source = job.source.name();
    record.origin.index = job.part + 1;
    Some(record)
}

fn write(record: &Record, format: Format, with_solution: bool) -> Result<Option<Vec<u8>>> {
    let Some(puzzle) = &record.puzzle else { return Ok(None) };
    if with_solution && record.solution.is_none() {
        fail!(Usage, "there is no single solution to include: its status is {}", record.status);
    }
    format.write(puzzle, record.solution.as_ref().filter(|_| with_solution)).map(Some)
}

pub fn run(arguments: &Convert) -> Result<Exit> {
    let (sources, options) = (sources(std::slice::from_ref(&arguments.input)), arguments.reading.options());
    let output = arguments.output.as_deref().filter(|path| *path != Path::new("-"));
    let by_name = [Format::Svg, Format::Png]
        .into_iter()
        .find(|format| output.is_some_and(|path| has_extension(path, format.extension())));
    let format = arguments.to.or(by_name).unwrap_or(Format::Json);
    match output {
        Some(path) => refuse_inputs(path, &sources)?,
        None if format == Format::Png && std::io::stdout().is_terminal() => {
            fail!(Usage, "a PNG cannot be shown in the terminal; name a file with -o")
        }
        None => {}
    }
    let work = |job: &Job| match unsolved(job, &options).filter(|_| !arguments.solution) {
        Some(record) => vec![record],
        None => job.read(&options, arguments.reading.debug.as_deref()).records,
    };
    let (mut exit, mut files) = (Exit::Success, Vec::new());
    for_each(&sources, arguments.reading.selection(), options.threads, work, |records| {
        for record in records {
            let place = print::place(&record.origin);
            match write(&record, format, arguments.solution) {
                Ok(Some(content)) => files.push(content),
                Ok(None) => print::complain(&record),
                Err(error) => {
                    print::message(error.at(&place));
                    exit = Exit::Failure;
                }
            }
            if record.status == Status::Uncertain && record.puzzle.is_some() {
                print::message(format_args!(
                    "{place}: the reading is uncertain, so check what was written. {}",
                    record.cause()
                ));
            }
            record.repairs.iter().for_each(|repair| print::message(format_args!("{place}: {}", repair.reason)));
            if matches!(record.status, Status::Uncertain | Status::Error) {
                exit.note(record.status);
            }
        }
        Ok(())
    })?;
    match (output, &files[..]) {
        (_, []) => exit.note(Status::NoPuzzle),
        (Some(path), [only]) => save(path, only, &sources)?,
        (Some(path), _) if format == Format::Json && has_extension(path, "jsonl") => {
            save(path, &files.concat(), &sources)?
        }
        (Some(path), _) => {
            (1..=files.len()).try_for_each(|number| refuse_inputs(&numbered(path, number), &sources))?;
            files.iter().zip(1..).try_for_each(|(content, number)| save(&numbered(path, number), content, &sources))?;
            print::message(format_args!(
                "wrote {} to {}",
                numbered(path, 1).display(),
                numbered(path, files.len()).display()
            ));
        }
        (None, [_, _, ..]) if matches!(format, Format::Svg | Format::Png) => {
            fail!(
                Usage,
                "there are {} puzzles; name a file with -o, or choose one with --page and --index",
                files.len()
            )
        }
        (None, _) => print::result(files.join(if format == Format::Text { &b"\n"[..] } else { b"" }))?,
    }
    Ok(exit)
}
