//! `validate`.

mod csv;
mod html;
mod journal;
mod tally;

use std::io::{BufWriter, IsTerminal, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use serde::{Deserialize, Serialize};

use super::arguments::{Validate, sources};
use super::batch::{Job, Selection, Source, for_each};
use super::coach::limits;
use super::failure::fail;
use super::files::{cannot_write, draft_for, publish};
use super::outputs::{is_same_file, refuse_inputs};
use super::{Exit, print};
use crate::{Annotations, Duplicates, Options, Picture, Record, Result, Status};
use journal::{Journal, Key};
use tally::Tally;

const CROP_SIDE: usize = 528;

/// A record as the reports show it.
#[derive(Serialize, Deserialize)]
struct Row {
    record: Record,
    /// The grid with its faults marked, as a data URL.
    crop: Option<String>,
}

/// One page's rows: read now, or kept at this place in the journal of an interrupted run.
enum Rows {
    New(Vec<Row>),
    Journalled(u64),
}

#[derive(Clone, Copy, PartialEq)]
enum Report {
    Html,
    Csv,
}

impl Report {
    fn of(path: &Path) -> Result<Report> {
        match path.extension().and_then(|extension| extension.to_str()).map(str::to_ascii_lowercase).as_deref() {
            Some("html" | "htm") => Ok(Report::Html),
            Some("csv") => Ok(Report::Csv),
            _ => fail!(Usage, "the report {} must end in .html or .csv", path.display()),
        }
    }
}

fn crop(record: &Record, picture: Option<&Picture>) -> Option<String> {
    let mut marks = Annotations::of(record);
    marks.digits.clear();
    crate::crop(picture, record, &marks, CROP_SIDE).ok()?.data_url().ok()
}

fn examine(job: &Job, options: &Options, grades: bool, crops: bool) -> Vec<Row> {
    let page = job.read(options, None);
    let row = |mut record: Record| {
        if let Some(puzzle) = record.puzzle.as_ref().filter(|_| grades && record.status == Status::Unique)
            && let Some(explanation) = crate::explain(puzzle, &limits(options))
        {
            (record.grade, record.solved_by_logic) = (Some(explanation.grade), Some(explanation.solved_by_logic));
            record.difficulty = Some(explanation.difficulty);
        }
        let is_clean = record.problems.is_empty() && record.repairs.is_empty();
        Row { crop: (crops && !is_clean).then(|| crop(&record, page.picture.as_ref())).flatten(), record }
    };
    page.records.into_iter().map(row).collect()
}

fn line(record: &Record) -> String {
    let grade =
        record.grade.zip(record.difficulty.as_ref()).map(|(grade, word)| format!(", grade {grade:.1} ({word})"));
    let duplicate = record.duplicate_of.as_ref().map(|first| format!(", duplicate of {}", print::place(first)));
    format!(
        "{}: {}{}{}\n{}",
        print::place(&record.origin),
        record.status,
        grade.unwrap_or_default(),
        duplicate.unwrap_or_default(),
        print::notes(record)
    )
}

/// Whether standard output is a file that already has content, as under `>>`.
fn is_appending() -> bool {
    std::fs::metadata("/dev/stdout").is_ok_and(|file| file.is_file() && file.len() > 0)
}

fn progress_bar(files: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}% {msg}, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    if std::io::stderr().is_terminal() {
        ProgressBar::new(files as u64 * STEPS_A_FILE).with_style(style)
    } else {
        ProgressBar::hidden()
    }
}

/// A file's pages are not known until it is opened, so the bar counts files in fine steps.
const STEPS_A_FILE: u64 = 100_000;

pub fn run(arguments: &Validate) -> Result<Exit> {
    let (named, options) = (sources(&arguments.paths), arguments.rules.options());
    let report = arguments.report.as_deref().map(|path| Report::of(path).map(|kind| (path, kind))).transpose()?;
    if let Some((path, _)) = report {
        refuse_inputs(path, &named)?;
    }
    let mut sources: Vec<Source> = named.into_iter().flat_map(Source::expanded).collect();
    let mut journal = Journal::open(arguments, &options)?;
    // Our own outputs may lie in a folder that is being read.
    let is_ours = |path: &Path| {
        journal.is_at(path)
            || is_same_file(path, Path::new("/dev/stdout"))
            || report.is_some_and(|(report, _)| is_same_file(path, report) && is_report(path))
    };
    sources.retain(|source| !source.path().is_some_and(is_ours));
    if let Some((path, _)) = report {
        refuse_inputs(path, &sources)?;
    }

    let (earlier, replays) = (journal.take_earlier(), !is_appending());
    let crops = matches!(report, Some((_, Report::Html)));
    let work = |job: &Job| {
        let key = Key::of(job);
        let rows = match earlier.get(&key) {
            Some(&place) => Rows::Journalled(place),
            None => Rows::New(examine(job, &options, arguments.grade, crops)),
        };
        (key, rows, job.siblings as u64)
    };
    let (mut tally, mut duplicates, mut exit, bar) =
        (Tally::default(), Duplicates::default(), Exit::Success, progress_bar(sources.len()));
    let outcome = for_each(&sources, Selection::default(), options.threads, work, |(key, done, siblings)| {
        let is_new = matches!(done, Rows::New(_));
        let mut rows = match done {
            Rows::New(rows) => rows,
            Rows::Journalled(place) => journal.rows_at(place)?,
        };
        let mut text = String::new();
        for Row { record, .. } in &mut rows {
            record.duplicate_of = duplicates.first_of(record);
            exit.note(record.status);
            tally.add(record);
            text += &if arguments.json { print::json_line(record) } else { line(record) };
        }
        if is_new || replays {
            bar.suspend(|| print::result(text))?;
        }
        bar.inc(STEPS_A_FILE / siblings);
        bar.set_message(print::count(tally.records, "record"));
        journal.append(key, rows)
    });
    bar.finish_and_clear();
    outcome?;

    if let Some((path, kind)) = report {
        let draft = draft_for(path)?;
        let mut out = BufWriter::new(draft.as_file());
        match kind {
            Report::Html => html::write(&mut out, &tally, &mut journal),
            Report::Csv => csv::write(&mut out, &mut journal),
        }?;
        out.flush().map_err(|error| cannot_write(path, error))?;
        drop(out);
        publish(draft, path)?;
    }
    journal.discard();
    print::message(format_args!("{}: {}", print::count(sources.len(), "file"), tally.summary()));
    Ok(exit)
}

/// Whether a file is a report from an earlier run, which may be replaced.
fn is_report(path: &Path) -> bool {
    let mut start = [0; 200];
    let read = std::fs::File::open(path).and_then(|mut file| std::io::Read::read(&mut file, &mut start));
    let start = String::from_utf8_lossy(&start[..read.unwrap_or(0)]);
    start.contains(html::SIGNATURE) || start.contains(&csv::COLUMNS[..5].join(","))
}
