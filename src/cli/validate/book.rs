//! `validate --book`. All its records are held at once, since any answer may belong to any puzzle; its pages are not.

mod form;
mod pictures;

use std::collections::HashSet;

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::journal::{Journal, Row};
use super::pages::read_all;
use super::run::{Report, Run, has_fault, status_line};
use crate::cli::Exit;
use crate::cli::batch::{Job, pool};
use crate::cli::files::write_with;
use crate::cli::print::{self, count, harmless};
use crate::errata::{Book, FindingKind};
use crate::{Record, Result, Status};
use pictures::PagePictures;

pub(super) fn check(run: &Run) -> Result<Exit> {
    let corrections = run.arguments.corrections.as_deref().map(form::read).transpose()?.unwrap_or_default();
    let (records, pictures) = read(run)?;
    let first_number = run.arguments.first_number.map(|number| number as usize);
    let mut book = Book::proofread(records, first_number, &corrections, &run.options);
    book.failures().iter().for_each(print::message);
    let pool = pool(run.options.threads)?;
    if run.arguments.grade {
        let grade = |record: &mut Record| record.add_grade(&run.options);
        book = book.graded(|puzzles| pool.install(|| puzzles.into_par_iter().for_each(grade)));
    }

    let results = if run.arguments.json { json_lines(run, &book) } else { text_lines(run, &book) };
    match results.into_iter().try_for_each(print::result) {
        Err(error) if error != print::reader_left() => return Err(error),
        _ => {}
    }
    match run.report {
        Some(Report::Html(path)) => {
            let title = run.arguments.title.clone().unwrap_or_else(|| run.name());
            let date = chrono::Local::now().format("%-d %B %Y").to_string();
            let cut = |places: &[usize]| pool.install(|| pictures.cut(book.records(), places));
            write_with(path, |out| book.write_html(out, &title, &date, cut))?;
        }
        Some(Report::Csv(path)) => write_with(path, |out| book.write_csv(out))?,
        None => {}
    }
    run.remark(book.summary());
    form::offer(run, &book);

    let is_unopened =
        |row: &crate::errata::Row| row.kind == FindingKind::Doubt && book.records()[row.at].status == Status::Error;
    Ok(if !book.failures().is_empty() || book.rows().iter().any(is_unopened) {
        Exit::Failure
    } else if book.is_clean() {
        Exit::Success
    } else {
        Exit::NotUnique
    })
}

/// The journal outlives the run, so that corrections can be applied without reading the pages again.
fn read(run: &Run) -> Result<(Vec<Record>, PagePictures)> {
    let mut journal = Journal::open(run.arguments, &run.options)?;
    let examine = |job: &Job| {
        let records = job.read(&run.options, None).records;
        records.into_iter().map(|record| Row { record, crop: None }).collect()
    };
    let (mut records, mut pictures, mut kept) = (Vec::new(), PagePictures::default(), 0);
    read_all(run, &mut journal, examine, |page, journal, _| {
        if page.is_new {
            journal.append(&page.key, &page.rows)?;
        }
        if let Some((content, row)) = page.stream.zip(page.rows.first()) {
            pictures.keep(&row.record.origin.source, content);
        }
        kept += usize::from(!page.is_new);
        records.extend(page.rows.into_iter().map(|row| row.record));
        Ok(())
    })?;
    if kept > 0 {
        run.remark(format_args!("{} taken from the last run", count(kept, "unchanged page")));
    }
    Ok((records, pictures))
}

fn json_lines(run: &Run, book: &Book) -> Vec<String> {
    book.records().iter().filter(|record| !run.arguments.quiet || has_fault(record)).map(print::json_line).collect()
}

/// The findings, and then any other record that has something to say. A sound puzzle has only its grade.
fn text_lines(run: &Run, book: &Book) -> Vec<String> {
    let (mut lines, mut told) = (Vec::new(), HashSet::new());
    let place = |at: usize, subject: &str, page: &str| match &book.records()[at] {
        record if record.puzzle.is_none() && record.corners.is_none() => harmless(&format!("Page {page}")),
        record => harmless(&format!("{subject}, page {page}, grid {}", record.origin.index)),
    };
    for row in book.rows() {
        told.extend(row.also.iter().copied().chain([row.at]));
        let label = match row.kind {
            FindingKind::Erratum => "erratum",
            FindingKind::Doubt => "doubt",
            FindingKind::Inference => "inferred",
            FindingKind::Settled => continue,
        };
        let place = match row.also[..] {
            [] => place(row.at, &row.subject, &row.page),
            _ => harmless(&format!("{}, page {}", row.subject, row.page)),
        };
        lines.push(with_notes(format!("{place}: {label}. {}.", row.summary), &row.details));
    }
    for (at, record) in book.records().iter().enumerate() {
        let has_notes = !told.contains(&at) && has_fault(record);
        if has_notes || run.arguments.grade && !run.arguments.quiet && record.grade.is_some() {
            // The advice that other commands add names flags that a book does not take.
            let notes = record.problems.iter().filter(|_| has_notes).map(|problem| &problem.message);
            lines.push(with_notes(status_line(&place(at, &book.subject(at), &book.page(at)), record), notes));
        }
    }
    lines
}

fn with_notes<'a>(line: String, notes: impl IntoIterator<Item = &'a String>) -> String {
    notes.into_iter().fold(line + "\n", |text, note| text + "  " + &harmless(note) + "\n")
}
