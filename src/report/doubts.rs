//! Which doubts a person's corrections settle.

use crate::options::Options;
use crate::puzzle::{Cells, Choice, ChoiceKind, Problem, ProblemKind, Puzzle};

/// Doubts that are settled once each of their cells has been set.
const DOUBTS_OF_CELLS: [ProblemKind; 8] = [
    ProblemKind::HardToRead,
    ProblemKind::UnreadableSum,
    ProblemKind::Covered,
    ProblemKind::TwoReadings,
    ProblemKind::UnclearCages,
    ProblemKind::GivenOrEntry,
    ProblemKind::UnclearDigits,
    ProblemKind::PossibleGivens,
];
/// What follows from a misread clue, and so goes with it.
const SYMPTOMS: [ProblemKind; 5] = [
    ProblemKind::WrongTotal,
    ProblemKind::ImpossibleSum,
    ProblemKind::CageTooLarge,
    ProblemKind::RepeatedGiven,
    ProblemKind::Unconfirmed,
];
/// Why the picture was hard to read. It matters only while a doubt remains.
const CAUSES: [ProblemKind; 2] = [ProblemKind::TooSmall, ProblemKind::Blurred];

/// The doubts of a corrected puzzle that its corrections do not speak to.
pub fn still_open(typed: &Puzzle, corrected: &Puzzle, options: &Options) -> Vec<Problem> {
    let doubts = corrected.doubts();
    let is_reason = |doubt: &&Problem| !SYMPTOMS.contains(&doubt.kind()) && !CAUSES.contains(&doubt.kind());
    let reasons: Vec<Problem> = doubts.iter().filter(is_reason).cloned().collect();
    let mut open: Vec<Problem> = reasons.iter().filter_map(|doubt| left_of(doubt, corrected, options)).collect();
    let has_changed_a_clue = typed != corrected && options.has_corrections();
    if open == reasons && !has_changed_a_clue {
        return doubts.to_vec();
    }
    if !open.is_empty() {
        open.extend(causes(corrected));
    }
    open
}

/// The doubts of a puzzle that has no one solution, though each cell in doubt has been set.
pub fn after_a_failed_correction(corrected: &Puzzle) -> Vec<Problem> {
    let message = "As corrected, the puzzle does not have exactly one solution, and the rest of the reading has not \
                   been confirmed.";
    [Problem::new(ProblemKind::Unconfirmed, Cells::NONE, message)].into_iter().chain(causes(corrected)).collect()
}

fn causes(puzzle: &Puzzle) -> impl Iterator<Item = Problem> {
    puzzle.doubts().iter().filter(|doubt| CAUSES.contains(&doubt.kind())).cloned()
}

/// The cells whose sum or walls the corrections speak for. A sum speaks for its whole cage.
pub fn with_cages_set(puzzle: &Puzzle, options: &Options) -> Cells {
    let walls: Cells = options.walls.iter().flat_map(|&(cell, neighbour, _)| [cell, neighbour]).collect();
    with_sums_set(puzzle, options) | walls
}

fn with_sums_set(puzzle: &Puzzle, options: &Options) -> Cells {
    options.sums.iter().filter_map(|&(cell, _)| Some(puzzle.cage_of(cell)?.set())).collect()
}

pub fn with_digits_set(options: &Options) -> Cells {
    options.givens.iter().chain(&options.entries).map(|&(cell, _)| cell).collect()
}

/// The cells for which the corrections answer this doubt. A player's digit says nothing of the sum in its cell.
fn settled_cells(doubt: &Problem, puzzle: &Puzzle, options: &Options) -> Cells {
    let (cages, digits) = (with_cages_set(puzzle, options), with_digits_set(options));
    match doubt.kind() {
        ProblemKind::UnreadableSum | ProblemKind::UnclearCages => cages,
        ProblemKind::UnclearDigits | ProblemKind::GivenOrEntry => cages | digits,
        ProblemKind::PossibleGivens => digits,
        _ => {
            let givens: Cells = options.givens.iter().map(|&(cell, _)| cell).collect();
            let of_digits = doubt.choices.iter().filter(|choice| choice.kind == ChoiceKind::Digit);
            let is_only_a_digit =
                of_digits.map(|choice| choice.cells).collect::<Cells>() | (Cells::ALL - puzzle.caged());
            cages | givens | (digits & is_only_a_digit)
        }
    }
}

/// What remains of a problem in a puzzle that has had these corrections.
pub fn left_of(problem: &Problem, puzzle: &Puzzle, options: &Options) -> Option<Problem> {
    if problem.kind() == ProblemKind::UnclearDiagonals && options.diagonals {
        return None;
    }
    let cells: Cells = problem.cells.iter().copied().collect();
    let settled = settled_cells(problem, puzzle, options);
    if !DOUBTS_OF_CELLS.contains(&problem.kind()) || !cells.meets(settled) {
        return Some(problem.clone());
    }
    let choices = problem.choices.iter().filter(|choice| !is_answered(choice, puzzle, options));
    let choices: Vec<Choice> = choices.cloned().collect();
    let open = (cells - settled) | choices.iter().map(|choice| choice.cells).collect();
    let rest = Problem::new(problem.kind(), open, format!("Still in doubt: {}.", open.named()));
    (!open.is_empty()).then(|| rest.with_choices(choices))
}

/// A cell may be in doubt for its sum, its digit and its walls, and each needs its own correction.
fn is_answered(choice: &Choice, puzzle: &Puzzle, options: &Options) -> bool {
    match choice.kind {
        ChoiceKind::Sum => with_sums_set(puzzle, options).covers(choice.cells),
        ChoiceKind::Digit => with_digits_set(options).meets(choice.cells),
        ChoiceKind::Wall => options.walls.iter().any(|&(a, b, _)| choice.cells == Cells::of(a) | Cells::of(b)),
    }
}
