//! Small changes to the clues that would give an invalid puzzle exactly one solution.

use super::problem::{Mend, Problem, ProblemKind};
use super::repair::RepairKind;
use crate::puzzle::house::GRID_SUM;
use crate::puzzle::{Cage, Cell, Cells, Puzzle, Solution};
use crate::solve::{Solver, Verdict};

/// More suggestions than this say nothing about where the fault is.
const MOST_SUGGESTIONS: usize = 4;

/// Where the sums add to 405, swaps of two; otherwise changes of one.
pub fn suggestions(puzzle: &Puzzle, solver: &Solver) -> Vec<Problem> {
    let summed: Vec<&Cage> = puzzle.cages().iter().filter(|cage| cage.sum().is_some()).collect();
    let mut found = Vec::new();
    for (index, cage) in summed.iter().enumerate() {
        if puzzle.total() == Some(GRID_SUM) {
            found.extend(summed[index + 1..].iter().filter_map(|other| swap(puzzle, cage, other, solver)));
        } else {
            found.extend(other_sum(puzzle, cage, solver));
        }
    }
    summed_up(found)
}

/// The givens of a killer for which another digit would do, unless there are too many to say where the fault is.
pub fn other_givens(puzzle: &Puzzle, solver: &Solver) -> Vec<Problem> {
    let other_given = |(cell, given): (Cell, u8)| {
        let digit = only_solution(&puzzle.clone().without_given(cell), solver)?.digit(cell);
        let message = format!("It has one solution if the given {given} at {cell} is {digit}; check that digit.");
        let mend = Mend::new(RepairKind::Given, Cells::of(cell), digit.into());
        Some(Problem::new(ProblemKind::SuggestedGiven, Cells::of(cell), message).with_mend([mend]))
    };
    if puzzle.cages().is_empty() || puzzle.total().is_some_and(|total| total != GRID_SUM) {
        return Vec::new();
    }
    let found: Vec<Problem> = puzzle.givens().filter_map(other_given).take(MOST_SUGGESTIONS + 1).collect();
    if found.len() <= MOST_SUGGESTIONS { found } else { Vec::new() }
}

fn only_solution(puzzle: &Puzzle, solver: &Solver) -> Option<Solution> {
    if solver.is_late() {
        return None;
    }
    match solver.solve(puzzle) {
        Verdict::Unique(solution) => Some(solution),
        _ => None,
    }
}

fn other_sum(puzzle: &Puzzle, cage: &Cage, solver: &Solver) -> Option<Problem> {
    let solution = only_solution(&puzzle.clone().with_sum(cage.head(), None), solver)?;
    let sum = solution.sum(cage.set());
    let message = format!("It has one solution if {} is {sum}; check that sum.", cage.name());
    Some(Problem::new(ProblemKind::SuggestedSum, cage.set(), message).with_mend([new_sum(cage, sum)]))
}

fn swap(puzzle: &Puzzle, first: &Cage, second: &Cage, solver: &Solver) -> Option<Problem> {
    if first.sum() == second.sum() {
        return None;
    }
    only_solution(&puzzle.clone().with_sum(first.head(), second.sum()).with_sum(second.head(), first.sum()), solver)?;
    let message = format!("It has one solution if {} and {} swap sums; check those two.", first.name(), second.name());
    let mend = [new_sum(first, second.sum()?), new_sum(second, first.sum()?)];
    Some(Problem::new(ProblemKind::SuggestedSwap, first.set() | second.set(), message).with_mend(mend))
}

fn new_sum(cage: &Cage, sum: u32) -> Mend {
    Mend::new(RepairKind::Sum, cage.set(), sum)
}

/// The suggestions as they are, or one problem in place of too many.
fn summed_up(suggestions: Vec<Problem>) -> Vec<Problem> {
    if suggestions.len() <= MOST_SUGGESTIONS {
        return suggestions;
    }
    let cages = suggestions.iter().flat_map(|problem| &problem.mend).map(|mend| mend.cells);
    let heads: Cells = cages.clone().filter_map(Cells::first).collect();
    let message =
        format!("Any of {} small changes would mend it; check the sums at {}.", suggestions.len(), heads.join(", "));
    vec![Problem::new(ProblemKind::SuggestedCages, cages.collect(), message)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::Options;
    use crate::puzzle::testing::unique_puzzles;

    #[test]
    fn a_wrong_given_gets_its_true_digit() {
        let (puzzle, solution) = unique_puzzles().swap_remove(0);
        let (wrong, right) = (Cell::at(4, 4), Cell::at(0, 8));
        let misprint = puzzle.with_givens([(wrong, solution.digit(wrong) % 9 + 1), (right, solution.digit(right))]);
        let [only] = &other_givens(&misprint.unwrap(), &Solver::of(&Options::default()))[..] else { panic!() };
        assert_eq!(only.mend, [Mend::new(RepairKind::Given, Cells::of(wrong), solution.digit(wrong).into())]);
    }

    #[test]
    fn too_many_suggestions_are_summed_up() {
        let (puzzle, _) = unique_puzzles().swap_remove(0);
        let (cages, solver) = (&puzzle.cages()[..5], Solver::of(&Options::default()));
        let five: Vec<Problem> = cages.iter().map(|cage| other_sum(&puzzle, cage, &solver).unwrap()).collect();
        assert_eq!(summed_up(five[..4].to_vec()), five[..4]);
        let [one] = &summed_up(five)[..] else { panic!() };
        assert_eq!(one.kind(), ProblemKind::SuggestedCages);
        assert_eq!(one.cells, cages.iter().map(Cage::set).collect::<Cells>().to_vec());
        assert!(cages.iter().all(|cage| one.message.contains(&cage.head().to_string())));
    }
}
