//! The findings about one grid of a book.

use super::contents::Contents;
use super::finding::{Finding, Illustration, Kind};
use crate::draw::Annotations;
use crate::puzzle::{Cell, Cells};
use crate::report::{Mend, Problem, ProblemKind, Record, RepairKind, Status};

/// Problems that say what we could not check, whatever the record's status.
const UNCHECKED: [ProblemKind; 3] = [ProblemKind::NotDrawn, ProblemKind::BlankGrid, ProblemKind::Kenken];
/// Problems that are a finding of their own, and no part of a grid's verdict.
const APART: [ProblemKind; 10] = [
    ProblemKind::OtherGrid,
    ProblemKind::LeftOut,
    ProblemKind::WrongAnswer,
    ProblemKind::WrongEntries,
    ProblemKind::WrongNumber,
    ProblemKind::AnswerMissing,
    ProblemKind::AnswerUnmatched,
    ProblemKind::AnswerOutOfOrder,
    ProblemKind::AnswerUnchecked,
    ProblemKind::NotDrawn,
];

pub struct BookGrid<'a> {
    pub book: &'a Contents,
    pub at: usize,
    pub record: &'a Record,
}

impl BookGrid<'_> {
    pub fn findings(&self) -> Vec<Finding> {
        let errata = [self.misprint(), self.missing_sum(), self.duplicate(), self.wrong_answer()];
        let misplaced = self.record.problems.iter().map(|problem| self.misplacement(problem));
        let others = [self.inference(), self.settlement()];
        errata.into_iter().chain(misplaced).chain(others).flatten().chain(self.doubts()).collect()
    }

    pub fn left_out(&self) -> Finding {
        self.finding(Kind::Settled, "Left out of the check", Vec::new(), Vec::new())
    }

    fn misprint(&self) -> Option<Finding> {
        let record = self.record;
        // An example under a heading of its own may be a mere diagram. With none, it may be a puzzle after all.
        let is_puzzle = record.number.is_some() || self.book.is_example(self.at) && record.caption.is_none();
        let mut problems = self.problems(|kind| !APART.contains(&kind) && !kind.is_of_unclear_cells());
        let mends: Vec<&Mend> = problems.iter().flat_map(|problem| &problem.mend).collect();
        let mended: Cells = mends.iter().map(|mend| mend.cells).collect();
        let is_of_givens = !mends.is_empty() && mends.iter().all(|mend| mend.kind == RepairKind::Given);
        let summary = match record.status {
            _ if problems.is_empty() => return None,
            Status::Invalid if record.has(ProblemKind::MissingWall) => "A cage's wall is missing",
            Status::Invalid if !is_puzzle => "The grid breaks the rules",
            Status::Invalid if record.has(ProblemKind::WrongTotal) => "A sum is misprinted",
            Status::Invalid if is_of_givens => "A given is misprinted",
            Status::Invalid => "It has no solution",
            Status::Multiple if is_puzzle => "It has more than one solution",
            _ => return None,
        };
        let is_multiple = record.status == Status::Multiple;
        if is_of_givens && !is_multiple {
            // The clues that a wrong given contradicts are sound, and naming them all would hide it.
            problems.retain(|problem| !problem.mend.is_empty() || problem.kind() == ProblemKind::RepeatedGiven);
        }
        let at_fault = cells_of(&problems);
        let mut figures = vec![self.figure(self.at, |marks| marks.at_fault = at_fault)];
        if is_of_givens && is_multiple {
            figures[0].marks.digits =
                mends.iter().filter_map(|mend| Some((mend.cells.first()?, mend.to as u8))).collect();
            figures[0].caption += ", with the change in blue";
        }
        let evidence = if is_multiple { at_fault } else { mended };
        if let Some(answer) = self.book.answer_of(self.at).filter(|_| !evidence.is_empty()) {
            figures.push(self.figure(answer, |marks| marks.highlighted = evidence));
        }
        Some(self.finding(Kind::Erratum, summary, messages(&problems), figures))
    }

    /// In a puzzle that does not solve, it is part of the misprint.
    fn missing_sum(&self) -> Option<Finding> {
        let problems = self.problems(|kind| kind == ProblemKind::MissingSum);
        if problems.is_empty() || matches!(self.record.status, Status::Invalid | Status::Multiple) {
            return None;
        }
        let figure = self.figure(self.at, |marks| marks.at_fault = cells_of(&problems));
        Some(self.finding(Kind::Erratum, "A cage has no sum", messages(&problems), vec![figure]))
    }

    fn duplicate(&self) -> Option<Finding> {
        let first = self.book.first_copy(self.record)?;
        let name = self.book.subject(first).to_lowercase();
        let is_same = self.book.records[first].puzzle == self.record.puzzle;
        let how = if is_same { "" } else { ", but turned, mirrored or otherwise disguised" };
        let detail = format!("It is the same as {name}, on page {}{how}.", self.book.page(first));
        let figures = vec![self.plain(self.at), self.plain(first)];
        Some(self.finding(Kind::Erratum, &format!("It repeats {name}"), vec![detail], figures))
    }

    fn wrong_answer(&self) -> Option<Finding> {
        let problems = self.problems(|kind| kind == ProblemKind::WrongAnswer);
        let wrong = cells_of(&problems);
        let summary = match wrong.len() {
            0 => return None,
            1 => "A digit is wrong".to_owned(),
            digits => format!("{digits} digits are wrong"),
        };
        let mut figures = vec![self.figure(self.at, |marks| marks.at_fault = wrong)];
        if let Some(at) = self.book.puzzle_of(self.at) {
            figures.push(self.solved(at, wrong));
        }
        Some(self.finding(Kind::Erratum, &summary, messages(&problems), figures))
    }

    fn misplacement(&self, problem: &Problem) -> Option<Finding> {
        let puzzle = self.book.puzzle_of(self.at);
        let is_of_order = matches!(problem.kind(), ProblemKind::AnswerOutOfOrder | ProblemKind::WrongNumber);
        if let Some(other) = self.book.swapped_with(self.at).filter(|_| is_of_order) {
            return (self.at < other).then(|| self.swap(other, problem));
        }
        let (summary, own, other) = match problem.kind() {
            ProblemKind::AnswerMissing => ("Its answer is missing", self.solved(self.at, Cells::NONE), None),
            ProblemKind::AnswerUnmatched => ("It answers no puzzle", self.plain(self.at), None),
            ProblemKind::AnswerOutOfOrder => {
                ("It is out of order", self.plain(self.at), puzzle.map(|puzzle| self.solved(puzzle, Cells::NONE)))
            }
            ProblemKind::WrongNumber if puzzle.is_some() => {
                ("It is under the wrong number", self.headed(self.at), puzzle.map(|at| self.solved(at, Cells::NONE)))
            }
            ProblemKind::WrongNumber => {
                let shares = |&(at, other): &(usize, &Record)| {
                    at != self.at && other.printed_number == self.record.printed_number
                };
                let namesake =
                    self.book.puzzles().filter(shares).map(|(at, _)| at).min_by_key(|at| at.abs_diff(self.at));
                ("Its number does not follow the one before", self.headed(self.at), namesake.map(|at| self.headed(at)))
            }
            _ => return None,
        };
        Some(self.finding(
            Kind::Erratum,
            summary,
            vec![problem.message.clone()],
            [own].into_iter().chain(other).collect(),
        ))
    }

    fn swap(&self, other: usize, problem: &Problem) -> Finding {
        let figures = vec![self.headed(self.at), self.headed(other)];
        let finding = self.finding(Kind::Erratum, "They are swapped", vec![problem.message.clone()], figures);
        Finding { other: Some(other), ..finding }
    }

    /// The doubt about the grid itself, and the one about its partner.
    fn doubts(&self) -> impl Iterator<Item = Finding> {
        let unchecked = self.problems(|kind| kind == ProblemKind::AnswerUnchecked);
        let summary =
            if self.record.number.is_some() { "Its answer was not found" } else { "Its puzzle was not found" };
        let partner = self.finding(Kind::Doubt, summary, messages(&unchecked), vec![self.plain(self.at)]);
        self.doubt().into_iter().chain((!unchecked.is_empty()).then_some(partner))
    }

    fn doubt(&self) -> Option<Finding> {
        let record = self.record;
        let is_doubt = |kind| UNCHECKED.contains(&kind) || !APART.contains(&kind);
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
            let mut reading = self.figure(self.at, |marks| marks.in_doubt = doubtful);
            (reading.is_reading, reading.caption) = (true, "Our reading of it".to_owned());
            figures.push(reading);
        }
        Some(self.finding(Kind::Doubt, summary, messages(&problems), figures))
    }

    fn inference(&self) -> Option<Finding> {
        self.record.inferred().next()?;
        let cells: Cells = self.record.inferred().flat_map(|repair| repair.cells.iter().copied()).collect();
        let details = self.record.inferred().map(|repair| repair.reason.clone()).collect();
        let figure = self.figure(self.at, |marks| marks.repaired = cells);
        Some(self.finding(
            Kind::Inference,
            "A clue could not be read, and follows from the others",
            details,
            vec![figure],
        ))
    }

    fn settlement(&self) -> Option<Finding> {
        let corrections = self.record.repairs.iter().filter(|repair| repair.by_user);
        let details: Vec<String> = corrections.map(|repair| repair.reason.clone()).collect();
        (!details.is_empty()).then(|| self.finding(Kind::Settled, "It was compared with the page", details, Vec::new()))
    }

    fn problems(&self, is_wanted: impl Fn(ProblemKind) -> bool) -> Vec<&Problem> {
        self.record.problems.iter().filter(|problem| is_wanted(problem.kind())).collect()
    }

    fn finding(&self, kind: Kind, summary: &str, details: Vec<String>, figures: Vec<Illustration>) -> Finding {
        Finding { kind, at: self.at, other: None, summary: summary.to_owned(), details, figures }
    }

    fn plain(&self, at: usize) -> Illustration {
        let caption = format!("{}, page {}", self.book.subject(at), self.book.page(at));
        Illustration { at, is_reading: false, marks: Annotations::default(), caption }
    }

    /// With its heading quoted, since a cutting may not show it.
    fn headed(&self, at: usize) -> Illustration {
        let mut figure = self.plain(at);
        figure.caption.extend(self.book.records[at].caption.iter().map(|heading| format!(", headed “{heading}”")));
        figure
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

fn cells_of(problems: &[&Problem]) -> Cells {
    Problem::cells_of(problems.iter().copied())
}

fn messages(problems: &[&Problem]) -> Vec<String> {
    problems.iter().map(|problem| problem.message.clone()).collect()
}
