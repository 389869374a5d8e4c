//! A collection of separate puzzles. Records stream as they are done, so its size does not matter.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use super::html;
use super::journal::{Journal, Row};
use super::pages::read_all;
use super::run::{Report, Run, has_fault, status_line};
use super::tally::Tally;
use crate::cli::batch::Job;
use crate::cli::files::write_with;
use crate::cli::{Exit, print};
use crate::errata::write_csv;
use crate::{Annotations, Duplicates, Picture, ProblemKind, Record, Result, Status};

const CROP_SIDE: usize = 528;

pub(super) fn check(run: &Run) -> Result<Exit> {
    let mut journal = Journal::open(run.arguments, &run.options)?;
    let (mut tally, mut duplicates, mut answers) = (Tally::default(), Duplicates::default(), Answers::default());
    let (mut exit, replays) = (Exit::Success, !is_appending());
    let outcome = read_all(
        run,
        &mut journal,
        |job| examine(run, job),
        |mut page, journal, bar| {
            let (mut text, grids) = (String::new(), page.rows.len());
            for Row { record, .. } in &mut page.rows {
                record.duplicate_of = duplicates.first_of(record);
                exit.note(record.status);
                if record.inferred().next().is_some() || record.has(ProblemKind::MissingSum) {
                    exit = exit.max(Exit::NotUnique);
                }
                tally.add(record);
                answers.add(record);
                text += &shown(run, &page.crowd.place(&record.origin, grids), record);
            }
            if page.is_new || replays {
                bar.suspend(|| print::result_or_go_on(text, run.report.is_some()))?;
            }
            journal.append(&page.key, &page.rows)
        },
    );
    if outcome == Err(print::reader_left()) {
        journal.discard();
        return Ok(exit);
    }
    outcome?;

    match run.report {
        Some(Report::Html(path)) => write_with(path, |out| html::write(out, &tally, &mut journal))?,
        Some(Report::Csv(path)) => {
            write_with(path, |out| write_csv(out, journal.rows()?.map(|row| row.record), false))?;
        }
        None => {}
    }
    journal.discard();
    run.remark(format_args!("{}: {}", print::count(run.sources.len(), "file"), tally.summary()));
    if answers.found > 0 {
        let grids = print::count(answers.found, "filled grid");
        run.remark(format_args!("this looks like a book, with {grids} answering its puzzles; add --book to check it"));
    }
    Ok(exit)
}

fn examine(run: &Run, job: &Job) -> Vec<Row> {
    let page = job.read(&run.options, None);
    let row = |mut record: Record| {
        // A stored record may have been part of a book.
        (record.number, record.answer_to) = (None, None);
        record.note_missing_sum();
        if run.arguments.grade {
            record.add_grade(&run.options);
        }
        let is_clean = record.problems.is_empty() && record.repairs.is_empty();
        let is_shown = matches!(run.report, Some(Report::Html(_))) && !is_clean;
        Row { crop: is_shown.then(|| crop(&record, page.picture.as_ref())).flatten(), record }
    };
    page.records.into_iter().map(row).collect()
}

fn crop(record: &Record, picture: Option<&Picture>) -> Option<String> {
    let mut marks = Annotations::of(record);
    marks.digits.clear();
    crate::draw::crop(picture, record, &marks, CROP_SIDE).ok()?.data_url().ok()
}

fn shown(run: &Run, place: &str, record: &Record) -> String {
    if run.arguments.quiet && record.status == Status::Unique && !has_fault(record) {
        return String::new();
    }
    if run.arguments.json {
        return print::json_line(record);
    }
    let duplicate = record.duplicate_of.as_ref().map(|first| format!(", duplicate of {}", print::place(first)));
    format!("{}{}\n{}", status_line(place, record), duplicate.unwrap_or_default(), print::notes(record))
}

/// Whether standard output is a file that already has content, as under `>>`.
fn is_appending() -> bool {
    std::fs::metadata("/dev/stdout").is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// Counts the filled grids that show the solution of an earlier puzzle, as a book's answers do.
#[derive(Default)]
struct Answers {
    hasher: RandomState,
    solutions: HashSet<u64>,
    found: usize,
}

impl Answers {
    fn add(&mut self, record: &Record) {
        let Some(solution) = record.solution else { return };
        let digest = self.hasher.hash_one(solution.to_string());
        if record.looks_like_an_answer() {
            self.found += usize::from(self.solutions.contains(&digest));
        } else {
            self.solutions.insert(digest);
        }
    }
}
