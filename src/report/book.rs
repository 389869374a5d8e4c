//! A book: its puzzles numbered, and its answer grids matched to them and checked.

mod answer;
mod check;
mod digits;
mod fit;
mod matching;
mod numbers;
mod order;
mod remedy;
mod roles;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use super::ProblemKind;
use super::duplicates::Duplicates;
use super::record::Record;
use crate::options::Options;
use answer::AnswerGrid;
use fit::{Expected, Guesses};
use matching::Match;
use numbers::Numbering;
use order::Pairing;
use roles::GridRole;

/// What an earlier proof-reading found, if the records have been through one.
const FINDINGS: [ProblemKind; 6] = [
    ProblemKind::SuggestedClue,
    ProblemKind::AnswerMissing,
    ProblemKind::AnswerUnmatched,
    ProblemKind::AnswerOutOfOrder,
    ProblemKind::AnswerUnchecked,
    ProblemKind::WrongNumber,
];

/// Proof-reads the records of a whole book, which must be in reading order.
///
/// Each puzzle gets its `number`, and its `duplicate_of` if it repeats an earlier one. With `None` for the first number
/// puzzles go by their printed numbers, if they have any, and otherwise by their places. Each answer grid is matched to
/// a puzzle by its digits, and gets `answer_to`. Wrong digits, wrong numbers, and answers that are missing, unmatched or
/// out of order become problems. A record that already has a `number` keeps it, and a count goes on from there.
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
/// proofread(&mut book, None, &options);
/// assert_eq!((book[0].number, book[1].answer_to), (Some(1), Some(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn proofread(records: &mut [Record], first_number: impl Into<Option<usize>>, options: &Options) {
    Links::of(records, first_number.into(), options);
}

/// What ties a book's records together, by their indexes. Numbers cannot say it, since two puzzles may share one.
#[derive(Default)]
pub(crate) struct Links {
    /// Each answer with its puzzle, or with its example.
    pub answers: Vec<(usize, usize)>,
    /// Puzzles that stand in each other's places, and answers that do.
    pub swaps: Vec<(usize, usize)>,
    /// Unnumbered grids in a numbered book.
    pub examples: Vec<usize>,
    /// Whether the puzzles go by their printed numbers.
    pub has_printed_numbers: bool,
}

impl Links {
    /// Does the work of [`proofread`].
    pub fn of(records: &mut [Record], first_number: Option<usize>, options: &Options) -> Links {
        for record in records.iter_mut() {
            record.answer_to = None;
            record.duplicate_of = None;
            record.problems.retain(|problem| !FINDINGS.contains(&problem.kind()));
        }
        let roles = roles::of(records);
        let with_role = |role: GridRole| (0..roles.len()).filter(|&at| roles[at] == Some(role)).collect::<Vec<_>>();
        let pairing = order::likeliest(records, &with_role(GridRole::Puzzle), &with_role(GridRole::Answer));
        let numbering = numbers::assign(records, &pairing, first_number);
        let mut pairing = as_numbered(records, pairing, &numbering);

        let mut links = Links {
            answers: Vec::new(),
            swaps: numbering.swaps.clone(),
            examples: numbering.examples.clone(),
            has_printed_numbers: numbering.is_printed && first_number.is_none(),
        };
        if numbering.is_printed {
            links.set_aside_examples(records, &mut pairing, options);
        }
        if !pairing.answers.is_empty() {
            links.swaps.extend(check::answers(records, &pairing, &numbering, options));
            links.answers.extend(pairing.pairs());
        }

        let answers: HashMap<usize, usize> = pairing.pairs().map(|(answer, puzzle)| (puzzle, answer)).collect();
        let mut duplicates = Duplicates::default();
        for &at in &pairing.puzzles {
            records[at].duplicate_of = duplicates.first_of(&records[at]);
            records[at].note_missing_sum();
            let remedy = remedy::suggest(&records[at], answers.get(&at).map(|&answer| &records[answer]), options);
            records[at].problems.extend(remedy);
        }
        links
    }

    /// A filled grid that answers no puzzle is no fault if it solves an example, or is one before the first puzzle.
    fn set_aside_examples(&mut self, records: &mut [Record], pairing: &mut Pairing, options: &Options) {
        let first_puzzle = pairing.puzzles.iter().copied().min().unwrap_or(0);
        let grids = std::mem::take(&mut pairing.answers).into_iter().zip(std::mem::take(&mut pairing.matches));
        for (at, found) in grids {
            let guesses = Guesses::of(&records[at]);
            let solves = |&example: &usize| Expected::of(&records[example]).misses(&guesses).is_some();
            let example = self.examples.iter().copied().find(solves);
            let stands_in_front = at < first_puzzle && records[at].printed_number.is_none();
            if found != Match::None || example.is_none() && !stands_in_front {
                pairing.answers.push(at);
                pairing.matches.push(found);
                continue;
            }
            let clues = example.map(|example| records[example].clone());
            digits::check(&mut records[at], clues.as_ref(), options);
            match example {
                Some(example) => self.answers.push((at, example)),
                None => self.examples.push(at),
            }
        }
    }
}

/// The answers matched again, without the examples, and with swapped puzzles where their numbers put them.
fn as_numbered(records: &[Record], pairing: Pairing, numbering: &Numbering) -> Pairing {
    if numbering.examples.is_empty() && numbering.swaps.is_empty() {
        return pairing;
    }
    let partners: HashMap<usize, usize> = numbering.swaps.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
    let numbered = pairing.puzzles.iter().filter(|&&at| records[at].number.is_some());
    order::in_this_order(records, numbered.map(|at| *partners.get(at).unwrap_or(at)).collect(), pairing.answers)
}

impl Record {
    /// Whether the grid is filled in, or so nearly that in a book it would be an answer and not a puzzle.
    pub fn looks_like_an_answer(&self) -> bool {
        AnswerGrid::of(self).is_nearly_full()
    }
}
