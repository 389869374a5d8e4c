//! What a book's records come to: the book's errata, kept apart from our doubts and our inferences.

use super::contents::{Contents, subject};
use crate::cli::print::count;
use crate::{Annotations, Cell, Cells, Problem, ProblemKind, Record, Status};

/// Problems that say what we could not check, whatever the record's status.
const UNCHECKED: [ProblemKind; 4] =
    [ProblemKind::AnswerUnchecked, ProblemKind::NotDrawn, ProblemKind::BlankGrid, ProblemKind::Kenken];
/// Problems that are a finding of their own, and no part of a grid's verdict.
const APART: [ProblemKind; 7] = [
    ProblemKind::WrongAnswer,
    ProblemKind::WrongEntries,
    ProblemKind::AnswerMissing,
    ProblemKind::AnswerUnmatched,
    ProblemKind::AnswerOutOfOrder,
    ProblemKind::AnswerUnchecked,
    ProblemKind::NotDrawn,
];

pub struct BookFinding {
    /// The record that it is about.
    pub at: usize,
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

/// Each list is in order of puzzle number.
#[derive(Default)]
pub struct Findings {
    pub errata: Vec<BookFinding>,
    pub doubts: Vec<BookFinding>,
    pub inferences: Vec<BookFinding>,
    /// What a person corrected, confirmed or left out.
    pub settled: Vec<BookFinding>,
}

impl Findings {
    pub fn of(book: &Contents, ignored: &[usize]) -> Findings {
        let mut findings = Findings::default();
        for (at, record) in book.records.iter().enumerate() {
            let grid = BookGrid { book, at, record };
            if ignored.contains(&at) {
                findings.settled.push(grid.finding("Left out of the check", Vec::new(), Vec::new()));
                continue;
            }
            findings.errata.extend([grid.misprint(), grid.duplicate(), grid.wrong_answer()].into_iter().flatten());
            findings.errata.extend(record.problems.iter().filter_map(|problem| grid.misplaced_answer(problem)));
            findings.doubts.extend(grid.doubt());
            findings.inferences.extend(grid.inference());
            findings.settled.extend(grid.settlement());
        }
        let number = |finding: &BookFinding| {
            let record = &book.records[finding.at];
            record.number.or(record.answer_to).unwrap_or(usize::MAX)
        };
        for list in [&mut findings.errata, &mut findings.doubts, &mut findings.inferences, &mut findings.settled] {
            list.sort_by_key(number);
        }
        findings
    }

    /// Such as "3 errata, 1 doubt".
    pub fn summary(&self) -> String {
        let mut parts = vec![match self.errata.len() {
            0 => "no errata".to_owned(),
            1 => "1 erratum".to_owned(),
            errata => format!("{errata} errata"),
        }];
        let others = [(self.doubts.len(), "doubt"), (self.inferences.len(), "inference")];
        parts.extend(others.into_iter().filter(|&(number, _)| number > 0).map(|(number, noun)| count(number, noun)));
        parts.join(", ")
    }
}

struct BookGrid<'a> {
    book: &'a Contents,
    at: usize,
    record: &'a Record,
}

impl BookGrid<'_> {
    fn misprint(&self) -> Option<BookFinding> {
        let (record, is_puzzle) = (self.record, self.record.number.is_some());
        let problems = self.problems(|kind| !APART.contains(&kind) && kind != ProblemKind::UnclearDigits);
        let summary = match record.status {
            _ if problems.is_empty() => return None,
            Status::Invalid if record.has(ProblemKind::MissingWall) => "A cage's wall is missing",
            Status::Invalid if !is_puzzle => "The grid breaks the rules",
            Status::Invalid if record.has(ProblemKind::WrongTotal) => "A sum is misprinted",
            Status::Invalid => "It has no solution",
            Status::Multiple if is_puzzle => "It has more than one solution",
            _ => return None,
        };
        let mut figures = vec![self.figure(self.at, |marks| marks.at_fault = cells_of(&problems))];
        let mended: Cells = problems.iter().flat_map(|problem| &problem.mend).map(|mend| mend.cells).collect();
        let evidence = if record.status == Status::Multiple { cells_of(&problems) } else { mended };
        if let Some(answer) = self.book.answer_of(record).filter(|_| !evidence.is_empty()) {
            figures.push(self.figure(answer, |marks| marks.highlighted = evidence));
        }
        Some(self.finding(summary, messages(&problems), figures))
    }

    fn duplicate(&self) -> Option<BookFinding> {
        let first = self.book.first_copy(self.record)?;
        let original = &self.book.records[first];
        let name = subject(original).to_lowercase();
        let how = if original.puzzle == self.record.puzzle { "" } else { ", turned or mirrored" };
        let detail = format!("It is the same as {name}, on page {}{how}.", self.book.page(first));
        Some(self.finding(&format!("It repeats {name}"), vec![detail], vec![self.plain(self.at), self.plain(first)]))
    }

    fn wrong_answer(&self) -> Option<BookFinding> {
        let problems = self.problems(|kind| kind == ProblemKind::WrongAnswer);
        let wrong = cells_of(&problems);
        let summary = match wrong.len() {
            0 => return None,
            1 => "A digit is wrong".to_owned(),
            digits => format!("{digits} digits are wrong"),
        };
        let mut figures = vec![self.figure(self.at, |marks| marks.at_fault = wrong)];
        if let Some(at) = self.book.puzzle_of(self.record) {
            figures.push(self.solved(at, wrong));
        }
        Some(self.finding(&summary, messages(&problems), figures))
    }

    fn misplaced_answer(&self, problem: &Problem) -> Option<BookFinding> {
        let (summary, figures) = match problem.kind() {
            ProblemKind::AnswerMissing => ("Its answer is missing", vec![self.solved(self.at, Cells::NONE)]),
            ProblemKind::AnswerUnmatched => ("It answers no puzzle", vec![self.plain(self.at)]),
            ProblemKind::AnswerOutOfOrder => {
                let puzzle = self.book.puzzle_of(self.record).map(|puzzle| self.solved(puzzle, Cells::NONE));
                ("It is out of order", [self.plain(self.at)].into_iter().chain(puzzle).collect())
            }
            _ => return None,
        };
        Some(self.finding(summary, vec![problem.message.clone()], figures))
    }

    fn doubt(&self) -> Option<BookFinding> {
        let record = self.record;
        let is_unread_answer = |kind| kind == ProblemKind::UnclearDigits && record.number.is_none();
        let (summary, problems) = match record.status {
            Status::Uncertain => ("It could not be read with certainty", self.problems(is_doubt)),
            Status::Timeout => ("It could not be solved in the time allowed", self.problems(is_doubt)),
            Status::Error => ("It could not be opened", self.problems(is_doubt)),
            _ => (
                "It was not checked in full",
                self.problems(|kind| UNCHECKED.contains(&kind) || is_unread_answer(kind)),
            ),
        };
        if problems.is_empty() && (record.status.is_fact() || record.status == Status::NoPuzzle) {
            return None;
        }
        let doubtful = cells_of(&problems);
        let mut figures = vec![self.figure(self.at, |marks| marks.in_doubt = doubtful)];
        if record.mesh.is_some() && record.puzzle.is_some() {
            let mut reading = self.figure(self.at, |marks| {
                marks.in_doubt = doubtful;
                marks.digits = record.entries.clone().into_iter().collect();
            });
            (reading.is_reading, reading.caption) = (true, "Our reading of it".to_owned());
            figures.push(reading);
        }
        Some(self.finding(summary, messages(&problems), figures))
    }

    fn inference(&self) -> Option<BookFinding> {
        let inferred = || self.record.repairs.iter().filter(|repair| !repair.by_user && self.record.status.is_fact());
        inferred().next()?;
        let cells: Cells = inferred().flat_map(|repair| repair.cells.iter().copied()).collect();
        let figure = self.figure(self.at, |marks| marks.repaired = cells);
        Some(self.finding(
            "A clue was inferred",
            inferred().map(|repair| repair.reason.clone()).collect(),
            vec![figure],
        ))
    }

    fn settlement(&self) -> Option<BookFinding> {
        let corrections = self.record.repairs.iter().filter(|repair| repair.by_user);
        let details: Vec<String> = corrections.map(|repair| repair.reason.clone()).collect();
        (!details.is_empty()).then(|| self.finding("It was compared with the page", details, Vec::new()))
    }

    fn problems(&self, is_wanted: impl Fn(ProblemKind) -> bool) -> Vec<&Problem> {
        self.record.problems.iter().filter(|problem| is_wanted(problem.kind())).collect()
    }

    fn finding(&self, summary: &str, details: Vec<String>, figures: Vec<Illustration>) -> BookFinding {
        BookFinding { at: self.at, summary: summary.to_owned(), details, figures }
    }

    fn plain(&self, at: usize) -> Illustration {
        let caption = format!("{}, page {}", subject(&self.book.records[at]), self.book.page(at));
        Illustration { at, is_reading: false, marks: Annotations::default(), caption }
    }

    fn figure(&self, at: usize, mark: impl FnOnce(&mut Annotations)) -> Illustration {
        let mut figure = self.plain(at);
        mark(&mut figure.marks);
        figure
    }

    /// A puzzle with its solution written in, if it has one.
    fn solved(&self, at: usize, highlighted: Cells) -> Illustration {
        let record = &self.book.records[at];
        let mut figure = self.figure(at, |marks| marks.highlighted = highlighted);
        if let (Some(solution), Some(puzzle)) = (record.solution, &record.puzzle) {
            let empty = Cell::all().filter(|cell| puzzle.given(*cell).is_none() && !record.entries.contains_key(cell));
            figure.marks.digits = empty.map(|cell| (cell, solution.digit(cell))).collect();
            figure.caption += ", with its solution added in blue";
        }
        figure
    }
}

fn is_doubt(kind: ProblemKind) -> bool {
    UNCHECKED.contains(&kind) || !APART.contains(&kind)
}

fn cells_of(problems: &[&Problem]) -> Cells {
    problems.iter().flat_map(|problem| problem.cells.iter().copied()).collect()
}

fn messages(problems: &[&Problem]) -> Vec<String> {
    problems.iter().map(|problem| problem.message.clone()).collect()
}
