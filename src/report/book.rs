//! A book: its puzzles numbered, and its answer grids matched to them and checked.

mod answer;
mod check;
mod digits;
mod fit;
mod matching;
mod order;
mod roles;
#[cfg(test)]
mod tests;

use super::duplicates::Duplicates;
use super::problem::ProblemKind;
use super::record::Record;
use crate::options::Options;
use answer::AnswerGrid;
use roles::GridRole;

/// What an earlier proof-reading found, if the records have been through one.
const FINDINGS: [ProblemKind; 4] = [
    ProblemKind::AnswerMissing,
    ProblemKind::AnswerUnmatched,
    ProblemKind::AnswerOutOfOrder,
    ProblemKind::AnswerUnchecked,
];

/// Proof-reads the records of a whole book, which must be in reading order.
///
/// Each puzzle gets its `number`, and its `duplicate_of` if it repeats an earlier one. Each answer grid is matched to
/// a puzzle by its digits, and gets `answer_to`. Wrong digits, and answers that are missing, unmatched or out of order,
/// become problems. A record that already has a `number` keeps it, and the count goes on from there.
///
/// ```
/// use cagescan::{Options, Puzzle, diagnose, proofread};
///
/// let options = Options::default();
/// let puzzles = std::fs::read_to_string("fixtures/puzzles/unique.jsonl")?;
/// let puzzle = diagnose(puzzles.lines().next().unwrap().parse::<Puzzle>()?, &options)?;
/// let answer = diagnose(puzzle.solution.unwrap().to_string().parse::<Puzzle>()?, &options)?;
///
/// let mut book = [puzzle, answer];
/// proofread(&mut book, 1, &options);
/// assert_eq!((book[0].number, book[1].answer_to), (Some(1), Some(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn proofread(records: &mut [Record], first_number: usize, options: &Options) {
    for record in records.iter_mut() {
        record.answer_to = None;
        record.duplicate_of = None;
        record.problems.retain(|problem| !FINDINGS.contains(&problem.kind()));
    }
    let roles = roles::of(records);
    let with_role = |role: GridRole| (0..roles.len()).filter(|&at| roles[at] == Some(role)).collect::<Vec<_>>();
    let (puzzles, answers) = (with_role(GridRole::Puzzle), with_role(GridRole::Answer));

    let layout = order::likeliest(records, &puzzles, &answers);
    number(records, &layout.puzzles, first_number);
    if !answers.is_empty() {
        check::answers(records, &layout, options);
    }
}

fn number(records: &mut [Record], puzzles: &[usize], first_number: usize) {
    let mut duplicates = Duplicates::default();
    let mut next = first_number;
    for &at in puzzles {
        let record = &mut records[at];
        next = record.number.get_or_insert(next).saturating_add(1);
        record.duplicate_of = duplicates.first_of(record);
    }
}

impl Record {
    /// Whether the grid is filled in, or so nearly that in a book it would be an answer and not a puzzle.
    pub fn looks_like_an_answer(&self) -> bool {
        AnswerGrid::of(self).is_nearly_full()
    }
}
