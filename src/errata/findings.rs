//! What a book's records come to: the book's errata, kept apart from our doubts and our inferences.

use super::contents::Contents;
use super::finding::{Finding, Kind};
use super::grid::BookGrid;
use crate::base::prose::count;

/// By kind, and then by puzzle number.
pub struct Findings(pub Vec<Finding>);

impl Findings {
    /// `ignored` ascends.
    pub fn of(book: &Contents, ignored: &[usize]) -> Findings {
        let mut findings = Vec::new();
        for (at, record) in book.records.iter().enumerate() {
            let grid = BookGrid { book, at, record };
            findings.extend(if ignored.binary_search(&at).is_ok() { vec![grid.left_out()] } else { grid.findings() });
        }
        findings.sort_by_key(|finding| {
            let record = &book.records[finding.at];
            (finding.kind, record.number.or(record.answer_to).unwrap_or(usize::MAX))
        });
        Findings(findings)
    }

    pub fn of_kind(&self, kind: Kind) -> &[Finding] {
        self.0.chunk_by(|a, b| a.kind == b.kind).find(|list| list[0].kind == kind).unwrap_or_default()
    }

    /// Such as "3 errata, 1 doubt". A clue that had to be inferred may be the printer's fault, so it rules out "no errata".
    pub fn summary(&self) -> String {
        let [errata, doubts, inferences] =
            [Kind::Erratum, Kind::Doubt, Kind::Inference].map(|kind| self.of_kind(kind).len());
        let errata = match errata {
            0 => (inferences == 0).then(|| "no errata".to_owned()),
            1 => Some("1 erratum".to_owned()),
            _ => Some(format!("{errata} errata")),
        };
        let others = [(doubts, "doubt"), (inferences, "inferred clue")].into_iter().filter(|&(number, _)| number > 0);
        errata.into_iter().chain(others.map(|(number, noun)| count(number, noun))).collect::<Vec<_>>().join(", ")
    }
}
