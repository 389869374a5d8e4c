//! The routes that read a collection a page at a time, and proof-read its records. The page keeps the records.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::picture::{STRAIGHTENED_SIDE, Upload, straightened};
use crate::base::clock::Instant;
use crate::errata::{Book, Corrections};
use crate::web::message::{Reply, Request};
use crate::{Cell, Entries, Error, Marks, Options, Position, Puzzle, Record, Result};

const THUMBNAIL_SIDE: usize = 128;
/// A text is parsed whole for each request, so one request reads on through its puzzles for this long.
const BATCH_TIME: Duration = Duration::from_secs(1);

#[derive(Serialize)]
struct ListedGrid {
    record: Record,
    thumbnail: Option<String>,
    /// Whether it may be an answer, which only the whole book can tell.
    is_filled: bool,
}

/// The body of the routes that take a whole collection.
#[derive(Deserialize)]
pub struct Records {
    pub records: Vec<Record>,
}

pub fn book_of(records: Vec<Record>, options: &Options) -> Book {
    Book::proofread(records, None, &Corrections::default(), options)
}

fn grade_unless_filled(record: &mut Record, options: &Options) {
    if !record.looks_like_an_answer() {
        record.add_grade(options);
    }
}

fn listed_page(request: &Request, upload: &Upload, page: usize, source: &str) -> Result<Vec<ListedGrid>> {
    let picture = upload.picture(page)?;
    let listed = |mut record: Record| {
        if record.origin.source.is_empty() {
            record.origin.source = source.to_owned();
        }
        grade_unless_filled(&mut record, request.options);
        let thumbnail = straightened(picture.as_deref(), &record, THUMBNAIL_SIDE)?;
        Ok(ListedGrid { is_filled: record.looks_like_an_answer(), record, thumbnail })
    };
    upload.records(request, page, picture.as_deref())?.into_iter().map(listed).collect()
}

pub fn list(request: &Request) -> Result<Reply> {
    let upload = Upload::of(request)?;
    let source: String = request.parameter("source")?.unwrap_or_default();
    let first = upload.page(request)?;
    let last = if upload.is_text() { upload.pages() } else { first };
    let deadline = Instant::now().checked_add(BATCH_TIME);
    let mut read = Vec::new();
    for page in first..=last {
        // As a record, the failure still says how many pages there are, so the others can be read.
        read.push(listed_page(request, &upload, page, &source).unwrap_or_else(|error| failed(&source, page, &error)));
        if deadline.is_none_or(|deadline| Instant::now() > deadline) {
            break;
        }
    }
    Reply::json(&json!({"pages": upload.pages(), "is_text": upload.is_text(), "read": read}))
}

fn failed(source: &str, page: usize, error: &Error) -> Vec<ListedGrid> {
    let mut record = Record::of_error(error);
    (record.origin.source, record.origin.page) = (source.to_owned(), page);
    vec![ListedGrid { record, thumbnail: None, is_filled: false }]
}

/// The body is a line of JSON and then the file.
pub fn straighten(request: &Request) -> Result<Reply> {
    let (line, file) = request.split_line();
    let Records { records } = line.json()?;
    let upload = Upload::of(&file)?;
    let picture = upload.picture(upload.page(request)?)?;
    let urls = records.iter().map(|record| straightened(picture.as_deref(), record, STRAIGHTENED_SIDE));
    Reply::json(&urls.collect::<Result<Vec<_>>>()?)
}

/// A record, with what the user has settled about it in Correct.
pub fn amend(request: &Request) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Amendment {
        record: Record,
        puzzle: Puzzle,
        entries: Entries,
        /// Whether the user has spoken for the clues, and not only for some unclear digits.
        is_confirmed: bool,
    }
    let Amendment { record, puzzle, entries, is_confirmed } = request.json()?;
    let mut amended = if is_confirmed || record.puzzle.as_ref() != Some(&puzzle) {
        let puzzle = with_words_of(puzzle, record.puzzle.as_ref());
        record.retyped(Position::new(puzzle, entries, Marks::new())?, request.options)?
    } else {
        let is_settled = |cell: &Cell| record.unclear.contains(*cell) || record.entries.get(cell) != entries.get(cell);
        let mut options = request.options.clone();
        options.entries =
            Cell::all().filter(is_settled).map(|cell| (cell, entries.get(&cell).copied().unwrap_or(0))).collect();
        record.corrected(&options)?
    };
    grade_unless_filled(&mut amended, request.options);
    Reply::json(&amended)
}

fn with_words_of(puzzle: Puzzle, read: Option<&Puzzle>) -> Puzzle {
    let words = |of: fn(&Puzzle) -> Option<&str>| read.and_then(of).map(str::to_owned);
    puzzle.with_title(words(Puzzle::title)).with_author(words(Puzzle::author)).with_rules(words(Puzzle::rules))
}

pub fn proofread(request: &Request) -> Result<Reply> {
    let book = book_of(request.json::<Records>()?.records, request.options);
    let role = |record: &Record| json!({"number": record.number, "answer_to": record.answer_to});
    Reply::json(&json!({
        "summary": book.summary(),
        "findings": book.rows(),
        "illustrated": book.illustrated(),
        "roles": book.records().iter().map(role).collect::<Vec<_>>(),
    }))
}
