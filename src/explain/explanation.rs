//! A puzzle's grade, and its whole solution by the simplest technique at each turn.

use serde::Serialize;

use super::grade::{Difficulty, grade_for};
use super::logic::candidates::Candidates;
use super::logic::ladder::Reach;
use super::logic::route::{self, OutOfTime};
use super::logic::sums::Facts;
use super::step::Step;
use super::words::narrate::narrate;
use super::work::{Work, work};
use crate::options::Options;
use crate::puzzle::Puzzle;
use crate::solve::{Solver, Verdict};

/// How a person could solve a puzzle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the steps fill the grid. If not, they go as far as our techniques do.
    pub solved_by_logic: bool,
    /// From 1, the easiest, to 10, which our techniques do not solve.
    pub grade: f32,
    /// The grade as a word.
    pub difficulty: String,
    /// The terms of the grade, from which `scripts/fit_grades.py` fits its weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) work: Option<Work>,
    /// The steps that the solution needs, in order.
    pub steps: Vec<Step>,
}

/// The grade, with no steps.
pub fn graded(puzzle: &Puzzle, reach: Reach, solver: &Solver) -> Result<Explanation, OutOfTime> {
    let work = work(puzzle, reach, solver)?;
    let grade = grade_for(work.as_ref());
    let difficulty = Difficulty::of(grade).to_string();
    Ok(Explanation { solved_by_logic: work.is_some(), grade, difficulty, work, steps: Vec::new() })
}

/// The simplest step at each turn, less those that no digit needs, and whether they fill the grid.
pub fn simplest_steps(puzzle: &Puzzle, reach: Reach, solver: &Solver) -> Result<(Vec<Step>, bool), OutOfTime> {
    let mut facts = Facts::new(puzzle);
    let start = Candidates::new(&facts.peers, puzzle.givens());
    let moves = route::climb(&mut facts, &start, 81, reach, solver)?;
    let told = narrate(&facts, &start, &[], &route::deductions(&facts, &start, &moves), None);
    Ok((told.into_iter().map(|told| told.step).collect(), route::end(&facts, &start, &moves).open.is_empty()))
}

/// Solves a puzzle step by step, always by the simplest technique, and grades it.
///
/// `None` unless the puzzle is sure, and a solution and the steps are found within the time limit.
/// [`lesson`](crate::lesson) tells those cases apart, and takes longer to find a way that is easier to follow.
pub fn explain(puzzle: &Puzzle, options: &Options) -> Option<Explanation> {
    let (puzzle, reach, solver) = solvable(puzzle, options)?;
    let (steps, solved_by_logic) = simplest_steps(&puzzle, reach, &solver).ok()?;
    Some(Explanation { steps, solved_by_logic, ..graded(&puzzle, reach, &solver).ok()? })
}

/// As [`explain`], but with no steps, which is several times quicker.
pub fn grade(puzzle: &Puzzle, options: &Options) -> Option<Explanation> {
    let (puzzle, reach, solver) = solvable(puzzle, options)?;
    graded(&puzzle, reach, &solver).ok()
}

fn solvable(puzzle: &Puzzle, options: &Options) -> Option<(Puzzle, Reach, Solver)> {
    let (puzzle, solver) = (Some(options.applied_to(puzzle)).filter(Puzzle::is_sure)?, Solver::of(options));
    let reach = match solver.solve(&puzzle) {
        Verdict::Unique(_) => Reach::Contradictions,
        // Nothing finishes such a puzzle, so the slowest search is not worth its time.
        Verdict::Multiple(..) => Reach::Patterns,
        Verdict::None | Verdict::GaveUp => return None,
    };
    Some((puzzle, reach, solver))
}
