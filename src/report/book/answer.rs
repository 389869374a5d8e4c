//! The digits of an answer grid, whether they were read as givens or as entries.

use crate::puzzle::{Cell, Cells, Entries};
use crate::report::problem::ProblemKind;
use crate::report::record::{Record, Status};
use crate::report::repair::RepairKind;

/// No puzzle gives this many digits, and an answer may still lack a few.
const FEWEST_DIGITS: usize = 72;
/// A doubtful reading loses digits. Even easy classic sudokus give fewer than this.
const FEWEST_DIGITS_IN_DOUBT: usize = 56;
/// Where more cells than this are in doubt, the others cannot be relied on to accuse the printer.
const MOST_UNREAD: usize = 8;

/// Problems whose cells may hold another digit than the one read.
const DOUBTS: [ProblemKind; 4] =
    [ProblemKind::HardToRead, ProblemKind::Covered, ProblemKind::TwoReadings, ProblemKind::UnclearDigits];
/// Problems that put the whole picture in doubt.
const POOR_PICTURE: [ProblemKind; 4] =
    [ProblemKind::NotDrawn, ProblemKind::Blurred, ProblemKind::TooSmall, ProblemKind::CutOff];

pub struct AnswerGrid {
    /// The best guess for each cell that shows a digit.
    pub digits: Entries,
    /// The cells that we cannot vouch for, whether or not there is a guess.
    pub unread: Cells,
    /// Whether a digit that differs from the solution can be called a misprint.
    pub is_legible: bool,
    /// The cells that show something.
    shown: usize,
    is_doubtful: bool,
}

impl AnswerGrid {
    pub fn of(record: &Record) -> AnswerGrid {
        let mut digits = record.entries.clone();
        digits.extend(record.puzzle.iter().flat_map(|puzzle| puzzle.givens()));
        let filled: Cells = digits.keys().copied().collect();

        let mut unread = record.unclear;
        for problem in record.problems.iter().filter(|problem| DOUBTS.contains(&problem.kind())) {
            unread |= problem.cells.iter().copied().collect();
        }
        // In a picture, a cell that looks blank is likelier a digit that we missed than one that the printer did.
        let is_confirmed = record.repairs.iter().any(|repair| repair.kind() == RepairKind::Confirmed);
        if record.medium.is_some() && !is_confirmed {
            let settled: Cells =
                record.repairs.iter().filter(|repair| repair.by_user).flat_map(|repair| repair.cells.clone()).collect();
            unread |= Cells::ALL - filled - settled;
        }

        let is_poor = POOR_PICTURE.iter().any(|&kind| record.has(kind));
        AnswerGrid {
            digits,
            unread,
            is_legible: !is_poor && unread.len() <= MOST_UNREAD,
            shown: (filled | record.unclear).len(),
            is_doubtful: record.status == Status::Uncertain,
        }
    }

    pub fn is_nearly_full(&self) -> bool {
        let has_digits = self.digits.len() >= FEWEST_DIGITS_IN_DOUBT;
        has_digits && (self.is_doubtful || self.shown >= FEWEST_DIGITS)
    }

    /// The digit in a cell, if we are sure of it.
    pub fn digit(&self, cell: Cell) -> Option<u8> {
        self.digits.get(&cell).copied().filter(|_| !self.unread.contains(cell))
    }

    /// What the cells add to, if we are sure of them all.
    pub fn sum(&self, cells: Cells) -> Option<u32> {
        cells.iter().map(|cell| self.digit(cell).map(u32::from)).sum()
    }
}
