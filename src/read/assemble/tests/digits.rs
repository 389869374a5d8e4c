//! Digits as the models might see them, and a classic to put them in.

use super::*;
use crate::read::calibration::CALIBRATION;
use crate::read::likeness::Shape;

/// A digit whose roles have these probabilities.
pub fn mixed(value: u8, roles: &[(Role, f32)]) -> DigitEvidence {
    let odds = |role: Role| roles.iter().find(|(known, _)| *known == role).map_or(-20.0, |(_, share)| share.ln());
    DigitEvidence { roles: Role::ALL.map(odds), ..DigitEvidence::certain(Role::Given, value) }
}

/// A handwritten digit, and another that it could be at this cost.
pub fn scrawl(seen: u8, other: u8, cost: f32) -> DigitEvidence {
    let mut digit = DigitEvidence::certain(Role::Written, seen);
    digit.values[usize::from(other - 1)] = -cost;
    digit
}

/// The cost that comes to this much once it is weighed, whatever weight has been fitted.
pub fn before_weighing(cost: f32) -> f32 {
    let [ahead, behind] = CALIBRATION.writing.weigh([1.0, 0.0], [0.0; 2]);
    cost / (ahead - behind)
}

/// A chance of being a given that leaves a digit unclear, unless a setter's habit speaks against it.
pub fn slight_chance_of_print() -> f32 {
    weights::FITTED.unseen_given as f32 * 5.0
}

/// One that is like every other of this digit, and unlike the rest.
pub fn shape_of(digit: u8) -> Shape {
    Shape(std::array::from_fn(|axis| f32::from(axis == usize::from(digit))))
}

pub fn wrong(digit: u8) -> u8 {
    digit % 9 + 1
}

/// A classic sudoku, its solution and its empty cells.
pub fn classic() -> (Puzzle, Solution, Vec<Cell>) {
    let (puzzle, solution) = unique_puzzles().swap_remove(8);
    let empty = Cell::all().filter(|&cell| puzzle.given(cell).is_none()).collect();
    (puzzle, solution, empty)
}

/// A given without which the puzzle has several solutions.
pub fn needed_given(puzzle: &Puzzle) -> (Cell, u8) {
    let is_needed = |&(cell, _): &(Cell, u8)| {
        matches!(Solver::of(&Options::default()).solve(&puzzle.clone().without_given(cell)), Verdict::Multiple(..))
    };
    puzzle.givens().find(is_needed).unwrap()
}

pub fn with_digits(puzzle: &Puzzle, digits: impl IntoIterator<Item = (Cell, DigitEvidence)>) -> Evidence {
    let mut evidence = clear(puzzle);
    for (cell, digit) in digits {
        evidence.digits[cell.index()] = digit;
    }
    evidence
}

pub fn read_with(puzzle: &Puzzle, digits: impl IntoIterator<Item = (Cell, DigitEvidence)>) -> Record {
    read(&with_digits(puzzle, digits), &Options::default())
}
