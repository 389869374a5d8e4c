//! Why a puzzle has no solution.

use super::problem::{Problem, ProblemKind};
use super::suggest::{other_givens, suggestions};
use crate::base::prose::{capitalised, count};
use crate::puzzle::digits::possible_sums;
use crate::puzzle::house::{GRID_SUM, Region, all_differ, house_name, houses, peers, regions};
use crate::puzzle::{Cage, Cells, Puzzle};
use crate::solve::{Solver, Verdict};

/// Each what-if is cut short here, so that explaining a fault never takes long.
const GUESSES_FOR_A_WHAT_IF: u64 = 3000;
/// A person checks the rule of 45 over a few houses, not over half the grid.
const MOST_HOUSES_NAMED: usize = 3;
/// A contradiction among more cells than this points at nothing.
const MOST_CELLS_NAMED: usize = 45;

/// What is wrong with a puzzle that has no solution, and what would mend it.
pub fn faults(puzzle: &Puzzle, solver: &Solver) -> Vec<Problem> {
    let solver = solver.within(GUESSES_FOR_A_WHAT_IF);
    let mut problems = broken_rules(puzzle);
    if needs_repeats(puzzle, &solver) {
        let message = "It solves only if digits may repeat in a cage; check whether that is the publisher's rule.";
        problems.push(Problem::new(ProblemKind::NeedsRepeats, Cells::NONE, message));
        return problems;
    }
    let suggestions = suggestions(puzzle, &solver);
    let is_placed = !suggestions.is_empty() || problems.iter().any(|problem| !problem.cells.is_empty());
    if problems.is_empty() || !is_placed {
        problems.push(smallest_broken_region(puzzle).unwrap_or_else(|| conflict(puzzle, &solver)));
    }
    problems.extend(suggestions);
    problems.extend(other_givens(puzzle, &solver));
    problems
}

/// The rules that the puzzle breaks on its face, without any search.
pub(crate) fn broken_rules(puzzle: &Puzzle) -> Vec<Problem> {
    let mut problems = Vec::new();
    for cage in puzzle.cages() {
        problems.extend(impossible_cage(cage, puzzle.allow_repeats()));
    }
    problems.extend(wrong_total(puzzle));
    problems.extend(repeated_givens(puzzle));
    problems
}

fn impossible_cage(cage: &Cage, allow_repeats: bool) -> Option<Problem> {
    let (size, name) = (cage.set().len(), capitalised(&cage.name()));
    if size > 9 && !allow_repeats {
        let message = format!("{name} has {size} cells, and only 9 can differ; check its walls.");
        return Some(Problem::new(ProblemKind::CageTooLarge, cage.set(), message));
    }
    let range = possible_sums(size, allow_repeats);
    if range.contains(&cage.sum()?) {
        return None;
    }
    let (cells, least, most) = (count(size, "cell"), range.start(), range.end());
    let message = format!("{name} is impossible: with {cells} its sum must be {least} to {most}. Check that sum.");
    Some(Problem::new(ProblemKind::ImpossibleSum, cage.set(), message))
}

fn wrong_total(puzzle: &Puzzle) -> Option<Problem> {
    let total = puzzle.total().filter(|&total| total != GRID_SUM)?;
    let difference = total.abs_diff(GRID_SUM);
    let way = if total > GRID_SUM { "many" } else { "few" };
    let message =
        format!("The sums add to {total}, not {GRID_SUM}: {difference} too {way}. Check them against the source.");
    Some(Problem::new(ProblemKind::WrongTotal, Cells::NONE, message))
}

fn repeated_givens(puzzle: &Puzzle) -> Vec<Problem> {
    let mut groups = Vec::new();
    for (house, &cells) in houses(puzzle.diagonals()).iter().enumerate() {
        groups.push((cells, house_name(house)));
    }
    if !puzzle.allow_repeats() {
        groups.extend(puzzle.cages().iter().map(|cage| (cage.set(), cage.name())));
    }
    let mut problems = Vec::new();
    let mut reported = Cells::NONE;
    for (group, name) in groups {
        for digit in 1..=9 {
            let cells: Cells = group.iter().filter(|&cell| puzzle.given(cell) == Some(digit)).collect();
            if cells.len() > 1 && !reported.covers(cells) {
                reported |= cells;
                let message = format!("{digit} is given more than once in {name}; check {}.", cells.named());
                problems.push(Problem::new(ProblemKind::RepeatedGiven, cells, message));
            }
        }
    }
    problems
}

fn needs_repeats(puzzle: &Puzzle, solver: &Solver) -> bool {
    if puzzle.allow_repeats() || puzzle.cages().is_empty() {
        return false;
    }
    matches!(solver.solve(&puzzle.clone().with_repeats(true)), Verdict::Unique(_))
}

fn smallest_broken_region(puzzle: &Puzzle) -> Option<Problem> {
    let peers = peers(puzzle);
    let mut small = regions().iter().take_while(|region| region.house_count() <= MOST_HOUSES_NAMED);
    small.find_map(|region| broken_region(puzzle, region, &peers))
}

/// Whether a region's whole cages leave its other cells a total that they cannot make.
fn broken_region(puzzle: &Puzzle, region: &Region, peers: &[Cells; 81]) -> Option<Problem> {
    let (mut rest, mut total) = (region.cells, 0);
    for (cells, sum) in puzzle.sums().filter(|&(cells, _)| region.cells.covers(cells)) {
        rest = rest - cells;
        total += sum;
    }
    let left = region.sum() - total;
    let possible = possible_sums(rest.len(), !all_differ(rest, peers));
    if u32::try_from(left).is_ok_and(|left| possible.contains(&left)) {
        return None;
    }
    let outcome = if rest.is_empty() {
        format!("not {}", region.sum())
    } else {
        format!("which leaves an impossible {left} for {}", rest.named())
    };
    let message = format!("The cages inside {} add to {total}, {outcome}; check those sums.", region.name());
    Some(Problem::new(ProblemKind::ImpossibleRegion, region.cells, message))
}

/// Drops every clue that the contradiction does not need, and names the rest.
fn conflict(puzzle: &Puzzle, solver: &Solver) -> Problem {
    let mut core = puzzle.clone();
    let mut needed = Cells::NONE;
    for cage in puzzle.cages().iter().filter(|cage| cage.sum().is_some()) {
        let smaller = core.clone().with_sum(cage.head(), None);
        match solver.solve(&smaller) {
            Verdict::None => core = smaller,
            _ => needed |= cage.set(),
        }
    }
    for (cell, _) in puzzle.givens() {
        let smaller = core.clone().without_given(cell);
        match solver.solve(&smaller) {
            Verdict::None => core = smaller,
            _ => needed.insert(cell),
        }
    }
    if needed.is_empty() || needed.len() > MOST_CELLS_NAMED {
        let message = "There is no solution; check the clues against the source.";
        return Problem::new(ProblemKind::NoSolution, Cells::NONE, message);
    }
    let message = format!("There is no solution: the clues in {} contradict each other. Check them.", needed.named());
    Problem::new(ProblemKind::NoSolution, needed, message)
}
