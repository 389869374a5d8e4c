//! A book from its records to its findings.

use std::io::{self, Write};

use serde::Serialize;

use super::contents::Contents;
use super::corrections::{Applied, Corrections};
use super::finding::{Finding, Kind};
use super::findings::Findings;
use super::{csv, form, html};
use crate::base::Error;
use crate::draw::Cutting;
use crate::options::Options;
use crate::report::{Links, Record};

/// A proof-read book. It names a record by its index.
pub struct Book {
    contents: Contents,
    findings: Findings,
    applied: Applied,
}

/// One finding in words.
#[derive(Serialize)]
pub struct Row {
    pub kind: Kind,
    /// The record that it is about, and for a swap the other one.
    pub at: usize,
    pub also: Vec<usize>,
    pub subject: String,
    pub page: String,
    pub summary: String,
    pub details: Vec<String>,
}

impl Book {
    /// The records are in reading order. With a first number, puzzles go by their places, whatever is printed.
    pub fn proofread(
        mut records: Vec<Record>,
        first_number: Option<usize>,
        corrections: &Corrections,
        options: &Options,
    ) -> Book {
        for record in &mut records {
            (record.number, record.answer_to, record.duplicate_of) = (None, None, None);
        }
        let applied = corrections.apply(&mut records, options);

        // A grid that is ignored keeps its record, and plays no part.
        let places: Vec<usize> = (0..records.len()).filter(|at| applied.ignored.binary_search(at).is_err()).collect();
        let aside: Vec<Record> = applied.ignored.iter().rev().map(|&at| records.remove(at)).collect();
        let mut links = Links::of(&mut records, first_number, options);
        for (&at, record) in applied.ignored.iter().zip(aside.into_iter().rev()) {
            records.insert(at, record);
        }
        let paired = links.answers.iter_mut().chain(&mut links.swaps).flat_map(|(first, second)| [first, second]);
        for at in paired.chain(&mut links.examples) {
            *at = places[*at];
        }

        let contents = Contents::of(records, links);
        Book { findings: Findings::of(&contents, &applied.ignored), contents, applied }
    }

    /// The same book, once `grade` has been over its puzzles.
    pub fn graded(mut self, grade: impl FnOnce(Vec<&mut Record>)) -> Book {
        grade(self.contents.records.iter_mut().filter(|record| record.number.is_some()).collect());
        Book { findings: Findings::of(&self.contents, &self.applied.ignored), ..self }
    }

    pub fn records(&self) -> &[Record] {
        &self.contents.records
    }

    /// Such as "Puzzle 7" or "Answer to puzzle 7".
    pub fn subject(&self, at: usize) -> String {
        self.contents.subject(at)
    }

    /// Such as "12", or "12 (scan-12.png)".
    pub fn page(&self, at: usize) -> String {
        self.contents.page(at)
    }

    /// Such as "40 puzzles and 39 answers on 24 pages: 7 errata, 1 doubt".
    pub fn summary(&self) -> String {
        format!("{}: {}", self.contents.summary(), self.findings.summary())
    }

    /// Whether it has a puzzle, and no erratum, doubt or inference.
    pub fn is_clean(&self) -> bool {
        self.contents.puzzles().next().is_some() && self.findings.0.iter().all(|finding| finding.kind == Kind::Settled)
    }

    /// The errata first, and each kind in order of puzzle number.
    pub fn rows(&self) -> Vec<Row> {
        let row = |finding: &Finding| Row {
            kind: finding.kind,
            at: finding.at,
            also: finding.other.into_iter().collect(),
            subject: finding.subject(&self.contents),
            page: finding.page(&self.contents),
            summary: finding.summary.clone(),
            details: finding.details.clone(),
        };
        self.findings.0.iter().map(row).collect()
    }

    /// The corrections that could not be applied.
    pub fn failures(&self) -> &[Error] {
        &self.applied.failures
    }

    /// The records whose cuttings the report asks for, ascending.
    pub fn illustrated(&self) -> Vec<usize> {
        html::wanted(&self.contents, &self.findings.0)
    }

    /// One self-contained page. `cut` gives the cuttings of some records at a time; a grid with none is drawn afresh.
    pub fn write_html(
        &self,
        out: &mut dyn Write,
        title: &str,
        date: &str,
        cut: impl FnMut(&[usize]) -> Vec<Option<Cutting>>,
    ) -> io::Result<()> {
        html::write(out, title, date, &self.contents, &self.findings, cut)
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        csv::write(out, self.records().iter(), true)
    }

    /// The form's section for each grid that has a doubt or an inference, and that the corrections do not list yet.
    pub fn open_sections(&self) -> Vec<String> {
        form::sections(&self.contents, &self.findings, &self.applied)
    }
}
