//! `validate --book`. All its records are held at once, since any answer may belong to any puzzle; its pages are not.

mod contents;
mod corrections;
mod errata;
mod findings;
mod form;
mod pictures;

use std::path::Path;

use rayon::iter::{IntoParallelRefMutIterator, ParallelIterator};

use super::journal::Journal;
use super::pages::{Row, read_all};
use super::{Report, Run, csv, grade, has_fault, status_line};
use crate::cli::Exit;
use crate::cli::batch::{Job, pool};
use crate::cli::files::write_with;
use crate::cli::print::{self, count};
use crate::{Record, Result, Status, proofread};
use contents::Contents;
use corrections::CorrectionsFile;
use findings::Findings;
pub(super) use form::SIGNATURE as FORM_SIGNATURE;
use pictures::PagePictures;

pub(super) fn check(run: &Run) -> Result<Exit> {
    let corrections = run.arguments.corrections.as_deref().map(CorrectionsFile::read).transpose()?.unwrap_or_default();
    let (mut records, pictures) = read(run)?;
    let applied = corrections.apply(&mut records, &run.options);
    proofread_without(&mut records, &applied.ignored, run);
    if run.arguments.grade {
        let grade_puzzle = |record: &mut Record| {
            if record.number.is_some() {
                grade(record, &run.options);
            }
        };
        pool(run.options.threads)?.install(|| records.par_iter_mut().for_each(grade_puzzle));
    }

    let book = Contents::of(records);
    let findings = Findings::of(&book, &applied.ignored);
    match print_records(run, &book) {
        Err(error) if error != print::reader_left() => return Err(error),
        _ => {}
    }
    match run.report {
        Some(Report::Html(path)) => {
            let pool = pool(run.options.threads)?;
            let draw = |figures: &[&findings::Illustration]| pool.install(|| pictures.draw(&book, figures));
            write_with(path, |out| errata::write(out, &title(run), &book, &findings, draw))?;
        }
        Some(Report::Csv(path)) => write_with(path, |out| csv::write(out, book.records.iter(), true))?,
        None => {}
    }
    run.remark(format_args!("{}: {}", book.summary(), findings.summary()));
    form::offer(run, &book, &findings, &applied);

    let has_error =
        applied.has_failed || findings.doubts.iter().any(|doubt| book.records[doubt.at].status == Status::Error);
    Ok(match findings.errata.len() + findings.doubts.len() {
        _ if has_error => Exit::Failure,
        0 if book.puzzles().next().is_some() => Exit::Success,
        _ => Exit::NotUnique,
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

/// The grids at these ascending places, such as a worked example, keep their records and play no part.
fn proofread_without(records: &mut Vec<Record>, ignored: &[usize], run: &Run) {
    let aside: Vec<Record> = ignored.iter().rev().map(|&at| records.remove(at)).collect();
    proofread(records, run.arguments.first_number.unwrap_or(1) as usize, &run.options);
    for (&at, record) in ignored.iter().zip(aside.into_iter().rev()) {
        records.insert(at, record);
    }
}

fn print_records(run: &Run, book: &Contents) -> Result<()> {
    for record in book.records.iter().filter(|record| !run.arguments.quiet || has_fault(record)) {
        print::result(if run.arguments.json { print::json_line(record) } else { lines(record, book) })?;
    }
    Ok(())
}

fn lines(record: &Record, book: &Contents) -> String {
    let origin = &record.origin;
    let mut place = format!("{}, page {}", print::harmless(&origin.source), origin.page);
    if matches!(record.status, Status::NoPuzzle) && !has_fault(record) {
        return status_line(&place, record) + "\n";
    }
    if record.status != Status::Error {
        place += &format!(", grid {} ({})", origin.index, contents::subject(record).to_lowercase());
    }
    let mut text = status_line(&place, record);
    if let Some(first) = book.first_copy(record) {
        text += &format!(", duplicate of {}", contents::subject(&book.records[first]).to_lowercase());
    }
    // The advice that other commands add names flags that a book does not take.
    let repairs = record.repairs.iter().map(|repair| format!("Repaired: {}", repair.reason));
    for note in repairs.chain(record.problems.iter().map(|problem| problem.message.clone())) {
        text += &format!("\n  {}", print::harmless(&note));
    }
    text + "\n"
}

fn title(run: &Run) -> String {
    run.arguments.title.clone().unwrap_or_else(|| name(run))
}

/// The name of the book's file or folder.
fn name(run: &Run) -> String {
    let path = Path::new(&run.arguments.paths[0]);
    let whole = path.canonicalize().unwrap_or_default();
    let name = if whole.is_dir() { whole.file_name() } else { path.file_stem().filter(|_| whole.is_file()) };
    name.map_or("book".to_owned(), |name| name.to_string_lossy().into_owned())
}
