//! From a verdict to a record.

use super::corrections;
use super::doubts;
use super::faults::faults;
use super::problem::{Problem, ProblemKind};
use super::record::{Record, Status};
use super::repair::Repair;
use crate::base::error::Result;
use crate::options::Options;
use crate::puzzle::{Cell, Cells, Position, Puzzle, Solution};
use crate::solve::{Solver, Verdict};

/// Solves a typed puzzle or position, and says what is wrong with it and what would mend it.
///
/// A puzzle with doubts is `Uncertain`, unless the options confirm it, or set every cell in doubt and so leave it with
/// one solution.
///
/// ```
/// use cagescan::{Options, ProblemKind, Puzzle, Status};
///
/// let puzzle: Puzzle = r#"{"cages": [{"sum": 18, "cells": ["r1c1", "r1c2"]}]}"#.parse()?;
/// let record = cagescan::diagnose(puzzle, &Options::default())?;
/// assert_eq!(record.status, Status::Invalid);
/// assert_eq!(record.problems[0].kind(), ProblemKind::ImpossibleSum);
/// # Ok::<(), cagescan::Error>(())
/// ```
///
/// # Errors
/// As [`Options::correct`].
pub fn diagnose(position: impl Into<Position>, options: &Options) -> Result<Record> {
    let typed = position.into();
    let corrected = options.correct(&typed)?;
    let mut repairs = corrections::list(&typed, &corrected, options);
    if options.confirm && !typed.puzzle.is_sure() {
        repairs.push(Repair::confirmation());
    }
    let doubts = doubts::still_open(&typed.puzzle, &corrected.puzzle, options);
    if !doubts.is_empty() {
        return Ok(Record { repairs, ..in_doubt(corrected, doubts) });
    }
    let solver = Solver::of(options);
    let verdict = solver.solve(&corrected.puzzle);
    // Only a solution shows that the corrections mended all that was misread.
    if !corrected.puzzle.is_sure() && !matches!(verdict, Verdict::Unique(_)) {
        let doubts = doubts::after_a_failed_correction(&corrected.puzzle);
        return Ok(Record { repairs, ..in_doubt(corrected, doubts) });
    }
    Ok(Record { repairs, ..record_of(corrected, verdict, &solver) })
}

fn in_doubt(position: Position, doubts: Vec<Problem>) -> Record {
    Record::unsolved(Position { puzzle: position.puzzle.with_doubts(doubts), ..position })
}

/// The record of a puzzle whose reading is not in doubt.
pub(crate) fn record_of(position: Position, verdict: Verdict, solver: &Solver) -> Record {
    let puzzle = position.puzzle.confirmed();
    let (status, problems) = match &verdict {
        Verdict::Unique(_) => (Status::Unique, Vec::new()),
        Verdict::Multiple(first, second) => (Status::Multiple, vec![several_solutions(&puzzle, first, second)]),
        Verdict::None => (Status::Invalid, faults(&puzzle, solver)),
        Verdict::GaveUp => {
            let message = "The search ran out of time; allow it more.";
            (Status::Timeout, vec![Problem::new(ProblemKind::TimeLimit, Cells::NONE, message)])
        }
    };
    let mut record = Record { status, ..Record::unsolved(Position { puzzle, ..position }) };
    record.problems.splice(..0, problems);
    if let Verdict::Unique(solution) = verdict {
        record.solution = Some(solution);
        record.problems.extend(mistakes(&record));
    }
    record
}

fn several_solutions(puzzle: &Puzzle, first: &Solution, second: &Solution) -> Problem {
    let cells: Cells = Cell::all().filter(|&cell| first.digit(cell) != second.digit(cell)).collect();
    let or_diagonals = if puzzle.diagonals() { "" } else { ", or it may be a Killer X" };
    let message = format!(
        "There are several solutions; two of them differ in {}: a clue may be missing{or_diagonals}.",
        cells.named()
    );
    Problem::new(ProblemKind::MultipleSolutions, cells, message)
}

fn mistakes(record: &Record) -> Option<Problem> {
    let wrong = record.wrong_entries();
    if wrong.is_empty() {
        return None;
    }
    let (kind, what) = if record.is_filled() {
        (ProblemKind::WrongAnswer, "The answer shown is")
    } else {
        (ProblemKind::WrongEntries, "The entries are")
    };
    Some(Problem::new(kind, wrong, format!("{what} wrong in {}; look again there.", wrong.named())))
}
