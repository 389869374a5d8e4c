//! A proof-read book's records, and how to find and name each.

use std::collections::HashMap;
use std::path::Path;

use crate::cli::print::count;
use crate::{Origin, Record, Status};

pub struct Contents {
    pub records: Vec<Record>,
    /// Each record's page, counted through all the book's files.
    pages: Vec<usize>,
    has_several_files: bool,
    puzzles_by_origin: HashMap<Origin, usize>,
    puzzles_by_number: HashMap<usize, usize>,
    answers_by_number: HashMap<usize, usize>,
}

impl Contents {
    pub fn of(records: Vec<Record>) -> Contents {
        let mut pages = Vec::new();
        for file in records.chunk_by(|a, b| a.origin.source == b.origin.source) {
            let before = pages.last().copied().unwrap_or(0_usize);
            pages.extend(file.iter().map(|record| before.saturating_add(record.origin.page)));
        }
        let placed = || records.iter().enumerate();
        let puzzles = placed().rev().filter(|(_, record)| record.number.is_some());
        Contents {
            pages,
            has_several_files: records.iter().any(|record| record.origin.source != records[0].origin.source),
            puzzles_by_origin: puzzles.map(|(at, record)| (record.origin.clone(), at)).collect(),
            puzzles_by_number: placed().filter_map(|(at, record)| Some((record.number?, at))).collect(),
            answers_by_number: placed().filter_map(|(at, record)| Some((record.answer_to?, at))).collect(),
            records,
        }
    }

    pub fn puzzles(&self) -> impl Iterator<Item = (usize, &Record)> {
        self.records.iter().enumerate().filter(|(_, record)| record.number.is_some())
    }

    pub fn puzzle_of(&self, answer: &Record) -> Option<usize> {
        self.puzzles_by_number.get(&answer.answer_to?).copied()
    }

    pub fn answer_of(&self, puzzle: &Record) -> Option<usize> {
        self.answers_by_number.get(&puzzle.number?).copied()
    }

    pub fn first_copy(&self, puzzle: &Record) -> Option<usize> {
        self.puzzles_by_origin.get(puzzle.duplicate_of.as_ref()?).copied()
    }

    /// Such as "12", or "12 (scan-12.png)". Folders are left out, since the reader of a report does not have them.
    pub fn page(&self, at: usize) -> String {
        match Path::new(&self.records[at].origin.source).file_name().filter(|_| self.has_several_files) {
            Some(file) => format!("{} ({})", self.pages[at], file.display()),
            None => self.pages[at].to_string(),
        }
    }

    /// The pages that hold no grid, by their numbers.
    pub fn empty_pages(&self) -> Vec<usize> {
        let is_empty = |page: &&[(&Record, &usize)]| page.iter().all(|(record, _)| record.status == Status::NoPuzzle);
        let placed: Vec<(&Record, &usize)> = self.records.iter().zip(&self.pages).collect();
        placed.chunk_by(|a, b| a.1 == b.1).filter(is_empty).map(|page| *page[0].1).collect()
    }

    /// Such as "40 puzzles and 39 answers on 24 pages".
    pub fn summary(&self) -> String {
        let (puzzles, pages) = (self.puzzles().count(), self.pages.chunk_by(|a, b| a == b).count());
        let answers = match self.answers_by_number.len() {
            0 => "no answers".to_owned(),
            answers => count(answers, "answer"),
        };
        format!("{} and {answers} on {}", count(puzzles, "puzzle"), count(pages, "page"))
    }
}

/// Such as "Puzzle 7" or "Answer to puzzle 7".
pub fn subject(record: &Record) -> String {
    match (record.number, record.answer_to) {
        (Some(number), _) => format!("Puzzle {number}"),
        (_, Some(number)) => format!("Answer to puzzle {number}"),
        _ if record.looks_like_an_answer() => "An answer".to_owned(),
        _ if record.corners.is_some() || record.puzzle.is_some() => "A grid".to_owned(),
        _ => "A page".to_owned(),
    }
}
