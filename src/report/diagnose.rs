//! From a verdict to a record: why a puzzle is invalid, and what would mend it.

use super::corrections;
use super::problem::{Problem, ProblemKind};
use super::record::{Record, Status};
use super::suggest::suggestions;
use crate::base::error::Result;
use crate::base::prose::{capitalised, count};
use crate::puzzle::Cells;
use crate::puzzle::Position;
use crate::puzzle::digits::possible_sums;
use crate::puzzle::house::{GRID_SUM, all_differ, house_name, houses, peers, regions};
use crate::puzzle::{Cage, Puzzle};
use crate::solve::{Options, Solver, Verdict};

/// Each what-if is cut short here, so that explaining a fault never takes long.
const GUESSES_FOR_A_WHAT_IF: u64 = 3000;

/// Solves a typed puzzle or position, and says what is wrong with it and what would mend it.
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
    let repairs = corrections::list(&typed, &corrected, options);
    let solver = options.solver();
    let verdict = solver.solve(&corrected.puzzle);
    Ok(Record { repairs, ..record_of(corrected, verdict, &solver) })
}

/// The record of a puzzle whose reading is not in doubt.
pub(crate) fn record_of(position: Position, verdict: Verdict, solver: &Solver) -> Record {
    let Position { puzzle, entries, marks } = position;
    let (status, problems) = match &verdict {
        Verdict::Unique(_) => (Status::Unique, Vec::new()),
        Verdict::Multiple(first, second) => {
            let cells: Cells = Cells::ALL.iter().filter(|&cell| first.digit(cell) != second.digit(cell)).collect();
            let advice = if puzzle.diagonals() {
                "a clue may be missing"
            } else {
                "a clue may be missing, or it may be a Killer X"
            };
            let message = format!("There are several solutions; two of them differ in {}: {advice}.", cells.named());
            (Status::Multiple, vec![Problem::new(ProblemKind::MultipleSolutions, cells, message)])
        }
        Verdict::None => (Status::Invalid, faults(&puzzle, solver)),
        Verdict::GaveUp => (
            Status::Timeout,
            vec![Problem::new(ProblemKind::TimeLimit, Cells::NONE, "The search ran out of time; allow it more.")],
        ),
    };
    let mut record = Record { entries, marks, ..Record::new(status, Some(puzzle), problems) };
    if let Verdict::Unique(solution) = verdict {
        record.solution = Some(solution);
        let wrong = record.wrong_entries();
        if !wrong.is_empty() {
            let (kind, what) = if record.is_filled() {
                (ProblemKind::WrongAnswer, "The answer shown is")
            } else {
                (ProblemKind::WrongEntries, "The entries are")
            };
            record.problems.push(Problem::new(
                kind,
                wrong,
                format_args!("{what} wrong in {}; look again there.", wrong.named()),
            ));
        }
    }
    record
}

/// The rules that the puzzle breaks on its face, without any search.
pub(crate) fn broken_rules(puzzle: &Puzzle) -> Vec<Problem> {
    let allow_repeats = puzzle.allow_repeats();
    let mut problems: Vec<Problem> =
        puzzle.cages().iter().filter_map(|cage| impossible_cage(cage, allow_repeats)).collect();
    if let Some(total) = puzzle.total().filter(|&total| total != GRID_SUM) {
        let (difference, way) = (total.abs_diff(GRID_SUM), if total > GRID_SUM { "many" } else { "few" });
        let message =
            format!("The sums add to {total}, not {GRID_SUM}: {difference} too {way}. Check them against the source.");
        problems.push(Problem::new(ProblemKind::WrongTotal, Cells::NONE, message));
    }
    let named_houses = houses(puzzle.diagonals()).iter().enumerate().map(|(house, &cells)| (cells, house_name(house)));
    let cages = puzzle.cages().iter().filter(|_| !allow_repeats).map(|cage| (cage.set(), cage.name()));
    let mut reported = Cells::NONE;
    for (group, name) in named_houses.chain(cages) {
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

fn impossible_cage(cage: &Cage, allow_repeats: bool) -> Option<Problem> {
    let (size, name) = (cage.set().len(), capitalised(&cage.name()));
    if size > 9 && !allow_repeats {
        let message = format!("{name} has {size} cells, and only 9 can differ; check its walls.");
        return Some(Problem::new(ProblemKind::CageTooLarge, cage.set(), message));
    }
    let range = possible_sums(size, allow_repeats);
    cage.sum().filter(|sum| !range.contains(sum)).map(|_| {
        let message = format!(
            "{name} is impossible: with {} its sum must be {} to {}. Check that sum.",
            count(size, "cell"),
            range.start(),
            range.end()
        );
        Problem::new(ProblemKind::ImpossibleSum, cage.set(), message)
    })
}

fn faults(puzzle: &Puzzle, solver: &Solver) -> Vec<Problem> {
    let solver = solver.within(GUESSES_FOR_A_WHAT_IF);
    let mut problems = broken_rules(puzzle);
    let repeating = puzzle.clone().with_repeats(true);
    if !puzzle.allow_repeats() && !puzzle.cages().is_empty() && matches!(solver.solve(&repeating), Verdict::Unique(_)) {
        let message = "It solves only if digits may repeat in a cage; check whether that is the publisher's rule.";
        problems.push(Problem::new(ProblemKind::NeedsRepeats, Cells::NONE, message));
        return problems;
    }
    let suggestions = suggestions(puzzle, &solver);
    let is_placed = problems.iter().any(|problem| !problem.cells.is_empty());
    if problems.is_empty() || !is_placed && suggestions.is_empty() {
        problems.push(broken_region(puzzle).unwrap_or_else(|| conflict(puzzle, &solver)));
    }
    problems.extend(suggestions);
    problems
}

/// The smallest region whose whole cages leave its other cells a total that they cannot make.
fn broken_region(puzzle: &Puzzle) -> Option<Problem> {
    let peers = peers(puzzle);
    regions().iter().take_while(|region| region.house_count() <= 3).find_map(|region| {
        let inside = puzzle.sums().filter(|&(cells, _)| region.cells.covers(cells));
        let rest = region.cells - inside.clone().map(|(cells, _)| cells).collect();
        let total: i32 = inside.map(|(_, sum)| sum).sum();
        let range = possible_sums(rest.len(), !all_differ(rest, &peers));
        (!u32::try_from(region.sum() - total).is_ok_and(|left| range.contains(&left))).then(|| {
            let (name, sum) = (region.name(), region.sum());
            let left = if rest.is_empty() {
                format!("not {sum}")
            } else {
                format!("which leaves an impossible {} for {}", sum - total, rest.named())
            };
            Problem::new(
                ProblemKind::ImpossibleRegion,
                region.cells,
                format_args!("The cages inside {name} add to {total}, {left}; check those sums."),
            )
        })
    })
}

/// Drops every clue that the contradiction does not need, and names the rest.
fn conflict(puzzle: &Puzzle, solver: &Solver) -> Problem {
    let mut core = puzzle.clone();
    let mut drop_if_spare = |without: &dyn Fn(Puzzle) -> Puzzle| {
        let smaller = without(core.clone());
        if solver.solve(&smaller) == Verdict::None {
            core = smaller;
        }
    };
    for cage in puzzle.cages() {
        drop_if_spare(&|core| core.with_sum(cage.head(), None));
    }
    for (cell, _) in puzzle.givens() {
        drop_if_spare(&|core| core.without_given(cell));
    }
    let cells = core.sums().map(|(cells, _)| cells).collect::<Cells>() | core.givens().map(|(cell, _)| cell).collect();
    if cells.is_empty() || cells.len() > 45 {
        return Problem::new(
            ProblemKind::NoSolution,
            Cells::NONE,
            "There is no solution; check the clues against the source.",
        );
    }
    Problem::new(
        ProblemKind::NoSolution,
        cells,
        format_args!("There is no solution: the clues in {} contradict each other. Check them.", cells.named()),
    )
}
