//! From a verdict to a record: why a puzzle is invalid, and what would mend it.

use crate::cell::Cells;
use crate::digits::sum_range;
use crate::format::Entries;
use crate::house::{GRID_SUM, all_differ, house_name, houses, peers, regions};
use crate::prose::{capitalised, count};
use crate::puzzle::{Cage, Puzzle};
use crate::record::{Problem, Record, Status};
use crate::solve::{Solver, Verdict};

/// Each what-if is cut short here, so that explaining a fault never takes long.
const GUESSES_FOR_A_WHAT_IF: u64 = 3000;
/// More suggestions than this say nothing about where the fault is.
const MOST_SUGGESTIONS: usize = 4;

/// The record of a puzzle whose reading is not in doubt.
pub(crate) fn record_of(puzzle: Puzzle, entries: Entries, verdict: Verdict, solver: &Solver) -> Record {
    let (status, problems) = match &verdict {
        Verdict::Unique(_) => (Status::Unique, Vec::new()),
        Verdict::Multiple(first, second) => {
            let cells: Cells = Cells::ALL.iter().filter(|&cell| first.digit(cell) != second.digit(cell)).collect();
            let advice = if puzzle.diagonals() {
                "a clue may be missing"
            } else {
                "a clue may be missing, or it may be a Killer X (--diagonals)"
            };
            let message = format!("There are several solutions; two of them differ in {}: {advice}.", named(cells));
            (Status::Multiple, vec![Problem::new("multiple_solutions", cells, message)])
        }
        Verdict::None => (Status::Invalid, faults(&puzzle, solver)),
        Verdict::GaveUp => (
            Status::Timeout,
            vec![Problem::new("time_limit", Cells::NONE, "The search ran out of time; raise --time-limit.")],
        ),
    };
    let mut record = Record { entries, ..Record::new(status, Some(puzzle), problems) };
    if let Verdict::Unique(solution) = verdict {
        record.solution = Some(solution);
        let wrong = record.wrong_entries();
        if !wrong.is_empty() {
            let (code, what) = if record.is_filled() {
                ("wrong_answer", "The answer shown is")
            } else {
                ("wrong_entries", "The entries are")
            };
            record.problems.push(Problem::new(
                code,
                wrong,
                format_args!("{what} wrong in {}; look again there.", named(wrong)),
            ));
        }
    }
    record
}

/// The cells by name, or by number where the names would not be read.
pub(crate) fn named(cells: Cells) -> String {
    if cells.len() <= 12 { cells.join(", ") } else { count(cells.len(), "cell") }
}

/// The rules that the puzzle breaks on its face, without any search.
pub(crate) fn broken_rules(puzzle: &Puzzle, allow_repeats: bool) -> Vec<Problem> {
    let mut problems: Vec<Problem> =
        puzzle.cages().iter().filter_map(|cage| impossible_cage(cage, allow_repeats)).collect();
    if let Some(total) = puzzle.total().filter(|&total| total != GRID_SUM) {
        let (difference, way) = (total.abs_diff(GRID_SUM), if total > GRID_SUM { "many" } else { "few" });
        let message =
            format!("The sums add to {total}, not {GRID_SUM}: {difference} too {way}. Check them against the source.");
        problems.push(Problem::new("wrong_total", Cells::NONE, message));
    }
    let named_houses = houses(puzzle.diagonals()).iter().enumerate().map(|(house, &cells)| (cells, house_name(house)));
    let cages = puzzle.cages().iter().filter(|_| !allow_repeats).map(|cage| (cage.set(), cage.name()));
    let mut reported = Cells::NONE;
    for (group, name) in named_houses.chain(cages) {
        for digit in 1..=9 {
            let cells: Cells = group.iter().filter(|&cell| puzzle.given(cell) == Some(digit)).collect();
            if cells.len() > 1 && !reported.covers(cells) {
                reported |= cells;
                let message = format!("{digit} is given more than once in {name}; check {}.", named(cells));
                problems.push(Problem::new("repeated_given", cells, message));
            }
        }
    }
    problems
}

pub(crate) fn possible_sums(size: usize, allow_repeats: bool) -> std::ops::RangeInclusive<u32> {
    if allow_repeats { size as u32..=size as u32 * 9 } else { sum_range(size) }
}

fn impossible_cage(cage: &Cage, allow_repeats: bool) -> Option<Problem> {
    let (size, name) = (cage.set().len(), capitalised(&cage.name()));
    if size > 9 && !allow_repeats {
        let message = format!("{name} has {size} cells, and only 9 can differ; check its walls.");
        return Some(Problem::new("cage_too_large", cage.set(), message));
    }
    let range = possible_sums(size, allow_repeats);
    cage.sum().filter(|sum| !range.contains(sum)).map(|_| {
        let message = format!(
            "{name} is impossible: with {} its sum must be {} to {}. Check that sum.",
            count(size, "cell"),
            range.start(),
            range.end()
        );
        Problem::new("impossible_sum", cage.set(), message)
    })
}

fn faults(puzzle: &Puzzle, solver: &Solver) -> Vec<Problem> {
    let solver = solver.within(GUESSES_FOR_A_WHAT_IF);
    let mut problems = broken_rules(puzzle, solver.allow_repeats);
    let repeating = Solver { allow_repeats: true, ..solver };
    if !solver.allow_repeats && !puzzle.cages().is_empty() && matches!(repeating.solve(puzzle), Verdict::Unique(_)) {
        let message =
            "It solves only if digits may repeat in a cage; pass --allow-repeats if that is the publisher's rule.";
        problems.push(Problem::new("needs_repeats", Cells::NONE, message));
        return problems;
    }
    let suggestions = suggestions(puzzle, &solver);
    let is_placed = problems.iter().any(|problem| !problem.cells.is_empty());
    if problems.is_empty() || !is_placed && suggestions.is_empty() {
        problems.push(broken_region(puzzle, &solver).unwrap_or_else(|| conflict(puzzle, &solver)));
    }
    problems.extend(suggestions);
    problems
}

/// The smallest region whose whole cages leave its other cells a total that they cannot make.
fn broken_region(puzzle: &Puzzle, solver: &Solver) -> Option<Problem> {
    let peers = peers(puzzle, solver.allow_repeats);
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
                format!("which leaves an impossible {} for {}", sum - total, named(rest))
            };
            Problem::new(
                "impossible_region",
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
        return Problem::new("no_solution", Cells::NONE, "There is no solution; check the clues against the source.");
    }
    Problem::new(
        "no_solution",
        cells,
        format_args!("There is no solution: the clues in {} contradict each other. Check them.", named(cells)),
    )
}

/// Changes of one sum, or swaps of two, that leave exactly one solution.
fn suggestions(puzzle: &Puzzle, solver: &Solver) -> Vec<Problem> {
    let solution_of = |changed: &Puzzle| match (!solver.is_late()).then(|| solver.solve(changed)) {
        Some(Verdict::Unique(solution)) => Some(solution),
        _ => None,
    };
    let summed = || puzzle.cages().iter().filter(|cage| cage.sum().is_some());
    let mut found = Vec::new();
    for cage in summed().filter(|_| puzzle.total() != Some(GRID_SUM)) {
        if let Some(solution) = solution_of(&puzzle.clone().with_sum(cage.head(), None)) {
            let sum: u32 = cage.cells().map(|cell| u32::from(solution.digit(cell))).sum();
            let message = format!("It has one solution if {} is {sum}; try --set {}={sum}.", cage.name(), cage.head());
            found.push(Problem::new("suggested_sum", cage.set(), message));
        }
    }
    for (index, first) in summed().enumerate().filter(|_| puzzle.total() == Some(GRID_SUM)) {
        for second in summed().skip(index + 1).filter(|second| second.sum() != first.sum()) {
            if solution_of(&puzzle.clone().with_sum(first.head(), second.sum()).with_sum(second.head(), first.sum()))
                .is_some()
            {
                let message = format!(
                    "It has one solution if {} and {} swap sums; check those two.",
                    first.name(),
                    second.name()
                );
                found.push(Problem::new("suggested_swap", first.set() | second.set(), message));
            }
        }
    }
    if found.len() > MOST_SUGGESTIONS {
        let cells: Cells = found.iter().flat_map(|problem| problem.cells.iter().copied()).collect();
        let heads: Cells = summed().filter(|cage| cells.meets(cage.set())).map(Cage::head).collect();
        let message =
            format!("Any of {} small changes would mend it; check the sums at {}.", found.len(), heads.join(", "));
        return vec![Problem::new("suggested_cages", cells, message)];
    }
    found
}
