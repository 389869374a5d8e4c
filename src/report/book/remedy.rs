//! The smallest change that leaves a puzzle with one solution.

use super::answer::AnswerGrid;
use crate::base::prose::list;
use crate::options::Options;
use crate::puzzle::{Cell, Cells, Puzzle, Solution};
use crate::report::record::{Record, Status};
use crate::report::{Mend, Problem, ProblemKind, RepairKind};
use crate::solve::{Solver, Verdict};

/// A puzzle that needs more givens than this needs setting again.
const MOST_GIVENS: usize = 4;
/// These two keep the search short, with the same outcome on every machine.
const MOST_TRIALS: usize = 100;
const GUESSES_A_TRIAL: u64 = 20_000;

/// Suggests it for a puzzle with several solutions. The one that is left is the printed answer, if that is among them.
pub fn suggest(record: &Record, answer: Option<&Record>, options: &Options) -> Option<Problem> {
    let puzzle = record.puzzle.as_ref().filter(|_| record.status == Status::Multiple)?;
    let solver = Solver::of(options).within(GUESSES_A_TRIAL);
    let (targets, outcome) = match answer.and_then(|answer| printed_solution(puzzle, answer, &solver)) {
        Some(printed) => (vec![printed], "only the printed answer"),
        None => match solver.solve(puzzle) {
            Verdict::Multiple(first, second) => (vec![first, second], "one solution"),
            _ => return None,
        },
    };
    let mends = |target: &Solution| missing_sum(puzzle, target, &solver).or_else(|| givens(puzzle, target, &solver));
    let mends = targets.iter().filter_map(mends).min_by_key(Vec::len)?;
    let changes = mends.iter().filter_map(|mend| {
        let what = if mend.kind == RepairKind::Sum { "the sum" } else { "a given" };
        Some(format!("{what} {} at {}", mend.to, mend.cells.first()?))
    });
    let message = format!("Printing {} would leave {outcome}.", list(changes, "and"));
    let cells = mends.iter().map(|mend| mend.cells).collect();
    Some(Problem::new(ProblemKind::SuggestedClue, cells, message).with_mend(mends))
}

/// The solution that an answer shows, apart from any cells in which it is wrong or unread.
fn printed_solution(puzzle: &Puzzle, answer: &Record, solver: &Solver) -> Option<Solution> {
    let (shown, wrong) = (AnswerGrid::of(answer), answer.cells_at_fault());
    let open = (Cells::ALL - wrong).iter().filter(|&cell| puzzle.given(cell).is_none());
    let digits = open.filter_map(|cell| Some((cell, shown.digit(cell)?)));
    match solver.solve(&puzzle.clone().with_givens(digits).ok()?) {
        Verdict::Unique(solution) => Some(solution),
        _ => None,
    }
}

fn missing_sum(puzzle: &Puzzle, target: &Solution, solver: &Solver) -> Option<Vec<Mend>> {
    puzzle.cages().iter().filter(|cage| cage.sum().is_none()).find_map(|cage| {
        let sum = target.sum(cage.set());
        let is_enough = matches!(solver.solve(&puzzle.clone().with_sum(cage.head(), Some(sum))), Verdict::Unique(_));
        is_enough.then(|| vec![Mend::new(RepairKind::Sum, cage.set(), sum)])
    })
}

/// The fewest givens that leave the target alone. One must fall wherever another solution differs from it, so each
/// trial that fails adds such a set of cells, and the next trial is the smallest that meets them all.
fn givens(puzzle: &Puzzle, target: &Solution, solver: &Solver) -> Option<Vec<Mend>> {
    let (mut differences, mut size) = (Vec::<Cells>::new(), 1);
    for _ in 0..MOST_TRIALS {
        let Some(cells) = meeting_all(&differences, Cells::NONE, size) else {
            size += 1;
            if size > MOST_GIVENS {
                return None;
            }
            continue;
        };
        match solver.solve(&puzzle.clone().with_givens(cells.iter().map(|cell| (cell, target.digit(cell)))).ok()?) {
            Verdict::Unique(_) => {
                let given = |cell| Mend::new(RepairKind::Given, Cells::of(cell), target.digit(cell).into());
                return Some(cells.iter().map(given).collect());
            }
            Verdict::Multiple(first, second) => {
                for other in [first, second].into_iter().filter(|other| other != target) {
                    differences.push(Cell::all().filter(|&cell| other.digit(cell) != target.digit(cell)).collect());
                }
                differences.sort_by_key(|cells| cells.len());
            }
            _ => return None,
        }
    }
    None
}

/// The chosen cells and up to `spare` more, such that each set has one of them.
fn meeting_all(sets: &[Cells], chosen: Cells, spare: usize) -> Option<Cells> {
    let Some(unmet) = sets.iter().position(|set| !set.meets(chosen)) else { return Some(chosen) };
    let spare = spare.checked_sub(1)?;
    sets[unmet].iter().find_map(|cell| meeting_all(&sets[unmet + 1..], chosen | Cells::of(cell), spare))
}
