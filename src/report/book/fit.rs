//! Whether an answer's digits belong to a puzzle, allowing for a misprint in either.

use super::answer::AnswerGrid;
use crate::puzzle::{Cell, Puzzle};
use crate::report::record::Record;

/// A stranger's answer meets about one digit or clue in eight, so it leads by this much once in millions.
const LEAD_OF_A_MATCH: usize = 7;

/// An answer's digits in reading order, with 0 where there is none. Doubtful ones count: they only choose the puzzle.
pub struct Guesses {
    digits: [u8; 81],
    count: usize,
}

impl Guesses {
    pub fn of(record: &Record) -> Guesses {
        let answer = AnswerGrid::of(record);
        let mut digits = [0; 81];
        for (cell, &digit) in &answer.digits {
            digits[cell.index()] = digit;
        }
        Guesses { digits, count: answer.digits.len() }
    }

    fn at(&self, cell: Cell) -> Option<u32> {
        let digit = self.digits[cell.index()];
        (digit > 0).then_some(digit.into())
    }
}

/// What a puzzle's answer should agree with.
pub enum Expected<'a> {
    Solution([u8; 81]),
    /// A misprinted or doubtful puzzle has no solution to compare, but most of its clues still hold.
    Clues(&'a Puzzle),
    Nothing,
}

impl Expected<'_> {
    pub fn of(record: &Record) -> Expected<'_> {
        match (&record.solution, &record.puzzle) {
            (Some(solution), _) => Expected::Solution(solution.0),
            (None, Some(puzzle)) => Expected::Clues(puzzle),
            (None, None) => Expected::Nothing,
        }
    }

    /// How many digits or clues the answer fails, if it belongs to this puzzle.
    pub fn misses(&self, guesses: &Guesses) -> Option<usize> {
        let (hits, tried) = match self {
            Expected::Solution(solution) => {
                let hits: u8 = solution.iter().zip(&guesses.digits).map(|(a, b)| u8::from(a == b)).sum();
                (hits.into(), guesses.count)
            }
            Expected::Clues(puzzle) => clues_met(puzzle, guesses),
            Expected::Nothing => return None,
        };
        let misses = tried - hits;
        (hits >= misses + LEAD_OF_A_MATCH).then_some(misses)
    }
}

/// How many clues the digits meet, and how many they can be tried on.
fn clues_met(puzzle: &Puzzle, guesses: &Guesses) -> (usize, usize) {
    let sums = puzzle.cages().iter().filter_map(|cage| {
        let sum: Option<u32> = cage.cells().map(|cell| guesses.at(cell)).sum();
        Some(sum? == cage.sum()?)
    });
    let givens = puzzle.givens().filter_map(|(cell, given)| Some(guesses.at(cell)? == u32::from(given)));
    sums.chain(givens).fold((0, 0), |(hits, tried), is_met| (hits + usize::from(is_met), tried + 1))
}
