//! A proof-read book's records, and how to find and name each.

use std::collections::HashMap;
use std::path::Path;

use crate::base::prose::{count, list};
use crate::report::{Links, Origin, Record, Status};

pub struct Contents {
    pub records: Vec<Record>,
    pub has_printed_numbers: bool,
    /// Each record's page, counted through all the book's files.
    pages: Vec<usize>,
    has_several_files: bool,
    examples: Vec<usize>,
    puzzles_by_origin: HashMap<Origin, usize>,
    puzzles_by_answer: HashMap<usize, usize>,
    answers_by_puzzle: HashMap<usize, usize>,
    swapped: HashMap<usize, usize>,
}

impl Contents {
    pub fn of(records: Vec<Record>, links: Links) -> Contents {
        let mut pages = Vec::new();
        for file in records.chunk_by(|a, b| a.origin.source == b.origin.source) {
            let before = pages.last().copied().unwrap_or(0_usize);
            pages.extend(file.iter().map(|record| before.saturating_add(record.origin.page)));
        }
        let puzzles = records.iter().enumerate().rev().filter(|(_, record)| record.number.is_some());
        Contents {
            pages,
            has_printed_numbers: links.has_printed_numbers,
            has_several_files: records.iter().any(|record| record.origin.source != records[0].origin.source),
            examples: links.examples,
            puzzles_by_origin: puzzles.map(|(at, record)| (record.origin.clone(), at)).collect(),
            puzzles_by_answer: links.answers.iter().copied().collect(),
            answers_by_puzzle: links.answers.iter().map(|&(answer, puzzle)| (puzzle, answer)).collect(),
            swapped: links.swaps.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect(),
            records,
        }
    }

    pub fn puzzles(&self) -> impl Iterator<Item = (usize, &Record)> {
        self.records.iter().enumerate().filter(|(_, record)| record.number.is_some())
    }

    pub fn puzzle_of(&self, answer: usize) -> Option<usize> {
        self.puzzles_by_answer.get(&answer).copied()
    }

    pub fn answer_of(&self, puzzle: usize) -> Option<usize> {
        self.answers_by_puzzle.get(&puzzle).copied()
    }

    /// The grid that stands in this one's place, while this one stands in its.
    pub fn swapped_with(&self, at: usize) -> Option<usize> {
        self.swapped.get(&at).copied()
    }

    pub fn first_copy(&self, puzzle: &Record) -> Option<usize> {
        self.puzzles_by_origin.get(puzzle.duplicate_of.as_ref()?).copied()
    }

    pub fn is_example(&self, at: usize) -> bool {
        self.examples.contains(&at)
    }

    /// Such as "Puzzle 7" or "Answer to puzzle 7".
    pub fn subject(&self, at: usize) -> String {
        let record = &self.records[at];
        match (record.number, record.answer_to) {
            (Some(number), _) => format!("Puzzle {number}"),
            (_, Some(number)) => format!("Answer to puzzle {number}"),
            _ if self.is_example(at) => "An example".to_owned(),
            _ if self.puzzle_of(at).is_some() => "Answer to an example".to_owned(),
            _ if record.looks_like_an_answer() => "An answer".to_owned(),
            _ if record.corners.is_some() || record.puzzle.is_some() => "A grid".to_owned(),
            _ => "A page".to_owned(),
        }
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

    /// The numbers of the pages that hold such a record.
    pub fn pages_with(&self, holds: impl Fn(usize, &Record) -> bool) -> Vec<usize> {
        let places = self.records.iter().enumerate().filter(|&(at, record)| holds(at, record));
        let mut pages: Vec<usize> = places.map(|(at, _)| self.pages[at]).collect();
        pages.dedup();
        pages
    }

    /// Such as "40 puzzles, 1 example and 39 answers on 24 pages".
    pub fn summary(&self) -> String {
        let mut parts = vec![count(self.puzzles().count(), "puzzle")];
        if !self.examples.is_empty() {
            parts.push(count(self.examples.len(), "example"));
        }
        parts.push(match self.records.iter().filter(|record| record.answer_to.is_some()).count() {
            0 => "no answers".to_owned(),
            answers => count(answers, "answer"),
        });
        format!("{} on {}", list(parts, "and"), count(self.pages.chunk_by(|a, b| a == b).count(), "page"))
    }
}
