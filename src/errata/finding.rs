//! One thing to tell a book's editor.

use serde::Serialize;

use super::contents::Contents;
use crate::draw::Annotations;

/// In the order of the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A fault of the book.
    Erratum,
    /// What we could not read or check.
    Doubt,
    /// A clue that we worked out from the others.
    Inference,
    /// What a person corrected, confirmed or left out.
    Settled,
}

pub struct Finding {
    pub kind: Kind,
    /// The record that it is about.
    pub at: usize,
    /// The other half of a swap.
    pub other: Option<usize>,
    pub summary: String,
    pub details: Vec<String>,
    pub figures: Vec<Illustration>,
}

pub struct Illustration {
    pub at: usize,
    /// Whether it shows our reading, drawn afresh, and not the page.
    pub is_reading: bool,
    pub marks: Annotations,
    pub caption: String,
}

impl Finding {
    pub fn subject(&self, book: &Contents) -> String {
        let Some(other) = self.other else { return book.subject(self.at) };
        let pair = [self.at, other].map(|at| &book.records[at]);
        let [a, b] = pair.map(|record| record.number.or(record.answer_to).unwrap_or_default());
        let grids = if pair[0].number.is_some() { "Puzzles" } else { "Answers to puzzles" };
        format!("{grids} {} and {}", a.min(b), a.max(b))
    }

    pub fn page(&self, book: &Contents) -> String {
        let page = book.page(self.at);
        match self.other.map(|other| book.page(other)) {
            Some(other) if other != page => format!("{page} and {other}"),
            _ => page,
        }
    }
}
