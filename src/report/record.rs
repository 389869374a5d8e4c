//! The result for one puzzle, or for a page or file that has none.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::problem::{Problem, ProblemKind};
use super::repair::Repair;
use crate::base::Medium;
use crate::base::error::Error;
use crate::base::geometry::Mesh;
pub(super) use crate::puzzle::Origin;
use crate::puzzle::schema::{DigitsByCell, MarksByCell};
use crate::puzzle::{Cell, Cells};
use crate::puzzle::{Entries, Marks, Position, Puzzle, Solution};

/// The outcome for one puzzle. `Unique`, `Multiple` and `Invalid` are statements of fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// Sure of the reading; exactly one solution.
    Unique,
    /// Sure of the reading; several solutions.
    Multiple,
    /// Sure of the reading; as printed it breaks a rule or has no solution.
    Invalid,
    /// A grid is there, but the reading cannot be trusted.
    Uncertain,
    /// No 9x9 puzzle.
    NoPuzzle,
    /// The search hit its time limit.
    Timeout,
    /// The input could not be opened, decoded or parsed.
    Error,
}

impl Status {
    /// Whether we are sure of the reading and of the number of solutions.
    pub fn is_fact(self) -> bool {
        matches!(self, Status::Unique | Status::Multiple | Status::Invalid)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The result for one puzzle, or for a page or file that has none. It serialises as a line of `--json`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Record {
    /// Where it was found.
    #[serde(flatten)]
    pub origin: Origin,
    /// The outcome.
    pub status: Status,
    /// What is printed; where the status is `Uncertain`, the best guess, with its doubts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<Puzzle>,
    /// The heading printed with the grid, if we are sure of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caption: Option<String>,
    /// The puzzle's number in that heading, if we are sure of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub printed_number: Option<usize>,
    /// Large digits that are not givens. They never constrain the solution.
    #[schemars(with = "DigitsByCell")]
    pub entries: Entries,
    /// The player's pencil marks, for each cell in which we are sure of them all.
    #[serde(default, skip_serializing_if = "Marks::is_empty")]
    #[schemars(with = "MarksByCell")]
    pub marks: Marks,
    /// Cells that show, or may hide, a digit that we are not sure of. They are neither givens nor entries.
    #[serde(default)]
    pub unclear: Cells,
    /// The solution, where the status is `Unique`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Solution>,
    /// The grid's corners in the picture as displayed, clockwise from r1c1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corners: Option<[[f32; 2]; 4]>,
    /// Each place where the puzzle differs from the first reading.
    pub repairs: Vec<Repair>,
    /// What is wrong or in doubt.
    pub problems: Vec<Problem>,
    /// From `validate`: an earlier, equivalent puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duplicate_of: Option<Origin>,
    /// From `validate --grade`: how hard it is for a person.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<f32>,
    /// From `validate --grade`: the grade as a word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<String>,
    /// From `validate --grade`: whether it needs no guessing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solved_by_logic: Option<bool>,
    /// In a book, a puzzle's number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<usize>,
    /// In a book, the number of the puzzle that this grid answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer_to: Option<usize>,
    /// The kind of picture that it was read from; `None` for a typed puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub medium: Option<Medium>,
    /// Where the grid's lines cross in the picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh: Option<Box<Mesh>>,
}

impl Record {
    pub(crate) fn new(status: Status, puzzle: Option<Puzzle>, problems: Vec<Problem>) -> Record {
        Record {
            origin: Origin { source: String::new(), page: 1, index: 1 },
            status,
            puzzle,
            caption: None,
            printed_number: None,
            entries: Entries::new(),
            marks: Marks::new(),
            unclear: Cells::NONE,
            solution: None,
            corners: None,
            repairs: Vec::new(),
            problems,
            duplicate_of: None,
            grade: None,
            difficulty: None,
            solved_by_logic: None,
            number: None,
            answer_to: None,
            medium: None,
            mesh: None,
        }
    }

    /// The record of an input that could not be read.
    pub(crate) fn of_error(error: &Error) -> Record {
        Record::new(Status::Error, None, vec![Problem::of_error(error)])
    }

    /// The record of a position before any search: `Uncertain` if it has doubts, and otherwise `Timeout`.
    pub(crate) fn unsolved(position: Position) -> Record {
        let Position { puzzle, entries, marks, left_out } = position;
        let status = if puzzle.is_sure() { Status::Timeout } else { Status::Uncertain };
        let mut problems = puzzle.doubts().to_vec();
        let of_digits = problems.iter().filter(|doubt| doubt.kind().is_of_unclear_cells());
        let unclear = Problem::cells_of(of_digits);
        problems.extend(left_out.iter().map(|note| Problem::new(ProblemKind::LeftOut, Cells::NONE, note)));
        Record { entries, marks, unclear, ..Record::new(status, Some(puzzle), problems) }
    }

    /// Makes it a `Timeout`, when the work that followed the search, such as grading, ran out of time.
    pub(crate) fn time_out(&mut self) {
        (self.status, self.solution) = (Status::Timeout, None);
        let message = "The time ran out before the steps were found; allow it more.";
        self.problems.push(Problem::new(ProblemKind::TimeLimit, Cells::NONE, message));
    }

    /// Makes it `Uncertain` for this reason, and takes back whatever it stated.
    #[cfg(test)]
    pub(crate) fn withdraw(&mut self, reason: Problem) {
        if self.status.is_fact() {
            self.problems.retain(|problem| problem.kind() == ProblemKind::UnclearDigits);
        }
        (self.status, self.solution) = (Status::Uncertain, None);
        self.problems.insert(0, reason);
        self.attach_doubts();
    }

    /// Gives the puzzle the record's doubts, so that they go wherever it does.
    pub(super) fn attach_doubts(&mut self) {
        self.puzzle = self.puzzle.take().map(|puzzle| puzzle.with_doubts(self.doubts()));
    }

    fn doubts(&self) -> Vec<Problem> {
        if self.status != Status::Uncertain {
            return Vec::new();
        }
        let doubts: Vec<Problem> = self.problems.iter().filter(|problem| problem.is_doubt()).cloned().collect();
        if doubts.is_empty() { vec![Problem::unconfirmed()] } else { doubts }
    }

    /// The puzzle with the player's digits and marks, and with its doubts if the record is `Uncertain`.
    pub fn position(&self) -> Option<Position> {
        let puzzle = self.puzzle.clone()?.with_doubts(self.doubts());
        Some(Position { entries: self.entries.clone(), marks: self.marks.clone(), ..puzzle.into() })
    }

    /// The record whose puzzle is to be written out. A solution stands though a given may be missing, but a copy of
    /// the puzzle does not, so such a record becomes `Uncertain`.
    pub fn for_writing(mut self) -> Record {
        if self.status.is_fact() && self.has(ProblemKind::PossibleGivens) {
            self.problems.retain(|problem| problem.kind() == ProblemKind::PossibleGivens);
            (self.status, self.solution) = (Status::Uncertain, None);
            self.attach_doubts();
        }
        self
    }

    /// Whether one of its problems is of this kind.
    pub fn has(&self, kind: ProblemKind) -> bool {
        self.problems.iter().any(|problem| problem.kind() == kind)
    }

    /// The entries that differ from the solution.
    pub fn wrong_entries(&self) -> Cells {
        let is_wrong = |cell: Cell, digit: u8| self.solution.is_some_and(|solution| solution.digit(cell) != digit);
        self.entries.iter().filter(|&(&cell, &digit)| is_wrong(cell, digit)).map(|(&cell, _)| cell).collect()
    }

    /// The empty cells whose pencil marks lack the solution's digit.
    pub fn wrong_marks(&self) -> Cells {
        self.position().zip(self.solution).map_or(Cells::NONE, |(position, solution)| position.wrong_marks(&solution))
    }

    /// Whether every cell is filled in, as on an answer page.
    pub fn is_filled(&self) -> bool {
        Cell::all().all(|cell| {
            self.entries.contains_key(&cell) || self.puzzle.as_ref().is_some_and(|puzzle| puzzle.given(cell).is_some())
        })
    }

    /// The cells that the problems name.
    pub(crate) fn cells_at_fault(&self) -> Cells {
        Problem::cells_of(&self.problems)
    }

    /// The cells that the repairs name.
    pub(crate) fn repaired_cells(&self) -> Cells {
        self.repairs.iter().flat_map(|repair| repair.cells.iter().copied()).collect()
    }

    /// The problems' messages as one line.
    pub(crate) fn cause(&self) -> String {
        self.problems.iter().map(|problem| &problem.message[..]).collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::contained;

    #[test]
    fn a_panic_is_recorded_as_our_bug() {
        let record = Record::of_error(&contained::<()>(|| panic!("out of range")).unwrap_err());
        assert!(record.has(ProblemKind::InternalError) && record.cause().contains("a bug in cagescan"));
    }
}
