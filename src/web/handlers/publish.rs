//! The routes that write a collection's records as one file: the errata report, a ZIP of puzzle files, or a booklet.

use std::collections::HashMap;
use std::io::{Cursor, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::collection::{Records, book_of};
use crate::base::prose::{capitalised, count};
use crate::draw::Cutting;
use crate::errata::Book;
use crate::web::message::{Reply, Request};
use crate::{Booklet, Document, ErrorKind, Format, Record, Result, Status};

/// In characters. Of four bytes each, they still leave a name within the 255 that file systems allow.
const LONGEST_TITLE_IN_A_NAME: usize = 50;

pub fn report(request: &Request) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Report {
        records: Vec<Record>,
        title: String,
        date: String,
        /// What `straighten` gave, by the record's index.
        #[serde(default)]
        pictures: HashMap<usize, String>,
    }
    let Report { records, title, date, pictures } = request.json()?;
    let cut = |wanted: &[usize]| wanted.iter().map(|at| cutting_of(pictures.get(at)?)).collect();
    let mut html = Vec::new();
    book_of(records, request.options).write_html(&mut html, &title, &date, cut)?;
    Ok(Reply::new("text/html; charset=utf-8", html))
}

fn cutting_of(data_url: &str) -> Option<Cutting> {
    let bytes = BASE64_STANDARD.decode(data_url.split_once(',')?.1).ok()?;
    Some(Cutting::of_straightened(Document::open(bytes).ok()?.picture(1).ok()?))
}

/// The puzzles that go into a file, and a sentence on each kind that does not.
struct Selection {
    puzzles: Vec<Record>,
    remarks: Vec<String>,
}

impl Selection {
    fn of(book: &Book) -> Selection {
        let is_grid = |record: &&Record| record.status != Status::NoPuzzle;
        let grids = book.records().iter().filter(is_grid).cloned().collect();
        let mut selection = Selection { puzzles: grids, remarks: Vec::new() };
        selection.leave_out(|record| record.puzzle.is_none(), "grid", " that could not be read");
        let is_answer =
            |record: &Record| record.number.is_none() && (record.answer_to.is_some() || record.looks_like_an_answer());
        selection.leave_out(is_answer, "answer grid", "");
        selection.puzzles = selection.puzzles.into_iter().map(Record::for_writing).collect();
        selection
    }

    fn leave_out(&mut self, is_unwanted: impl Fn(&Record) -> bool, noun: &str, reason: &str) {
        let before = self.puzzles.len();
        self.puzzles.retain(|record| !is_unwanted(record));
        if self.puzzles.len() < before {
            self.remarks.push(format!("Left out: {}{reason}.", count(before - self.puzzles.len(), noun)));
        }
    }

    fn reply(self, media_type: &str, bytes: &[u8]) -> Result<Reply> {
        if self.puzzles.is_empty() {
            return Err(ErrorKind::Usage.because(format!("There is no puzzle to write. {}", self.remarks.join(" "))));
        }
        let base64 = BASE64_STANDARD.encode(bytes);
        Reply::json(&json!({"media_type": media_type, "base64": base64, "remarks": self.remarks}))
    }
}

pub fn archive(request: &Request) -> Result<Reply> {
    let book = book_of(request.json::<Records>()?.records, request.options);
    let mut selection = Selection::of(&book);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let unwritable = |error| ErrorKind::Internal.because(error);
    for (at, record) in selection.puzzles.iter().enumerate() {
        let Some(mut position) = record.position() else { continue };
        position.puzzle = position.puzzle.with_origin(Some(record.origin.clone()));
        let name = file_name(at + 1, selection.puzzles.len(), position.puzzle.title());
        zip.start_file(name, stored).map_err(unwritable)?;
        zip.write_all(&Format::Json.write_position(&position, None)?)?;
    }
    let unsure = selection.puzzles.iter().filter(|record| record.status == Status::Uncertain).count();
    if unsure > 0 {
        selection.remarks.push(format!("Written with doubts that are still open: {}.", count(unsure, "puzzle")));
    }
    selection.reply("application/zip", zip.finish().map_err(unwritable)?.get_ref())
}

/// The place keeps the files in order and apart. Of the title, only letters and digits are safe in a name.
fn file_name(place: usize, of: usize, title: Option<&str>) -> String {
    let words = title.unwrap_or_default().split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let stem = if words.is_empty() { "puzzle".to_owned() } else { words.join("-") };
    let stem: String = stem.chars().take(LONGEST_TITLE_IN_A_NAME).collect();
    format!("{place:0width$}-{stem}.json", width = of.to_string().len())
}

#[derive(Deserialize)]
struct BookletPlan {
    records: Vec<Record>,
    title: String,
    paper: String,
    per_page: usize,
    has_answers: bool,
    is_by_grade: bool,
    keeps_repeats: bool,
}

pub fn booklet(request: &Request) -> Result<Reply> {
    let plan: BookletPlan = request.json()?;
    let mut booklet = Booklet::new(plan.paper.parse()?, plan.per_page)?.with_title_page(&plan.title);
    let book = book_of(plan.records, request.options);
    let mut selection = Selection::of(&book);
    selection.leave_out(|record| record.status == Status::Uncertain, "puzzle", " whose reading is in doubt");
    selection.leave_out(|record| record.status != Status::Unique, "puzzle", " not known to have just one solution");
    selection.leave_out(|record| record.duplicate_of.is_some() && !plan.keeps_repeats, "repeat", "");
    if plan.is_by_grade {
        let grade = |record: &Record| record.grade.unwrap_or(f32::INFINITY);
        selection.puzzles.sort_by(|a, b| grade(a).total_cmp(&grade(b)));
    }

    for record in std::mem::take(&mut selection.puzzles) {
        let Some(puzzle) = record.puzzle.clone() else { continue };
        if plan.is_by_grade {
            booklet.start_section(&capitalised(record.difficulty.as_deref().unwrap_or("ungraded")));
        }
        match booklet.add(puzzle.into(), record.solution.filter(|_| plan.has_answers)) {
            Ok(()) => selection.puzzles.push(record),
            Err(error) => selection.remarks.push(format!("Left out: {}, as {error}.", name_of(&record))),
        }
    }
    selection.remarks.extend(booklet.shortfall());
    selection.reply("application/pdf", &booklet.to_pdf())
}

fn name_of(record: &Record) -> String {
    match record.number {
        Some(number) => format!("puzzle {number}"),
        None => format!("a puzzle on page {} of {}", record.origin.page, record.origin.source),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_cannot_lead_a_name_out_of_its_folder() {
        assert_eq!(file_name(7, 120, Some("../Café: No. 3\\x")), "007-Café-No-3-x.json");
        assert_eq!(file_name(1, 9, Some("../")), "1-puzzle.json");
        assert!(file_name(1, 1, Some(&"𝒜".repeat(500))).len() <= 255);
    }
}
