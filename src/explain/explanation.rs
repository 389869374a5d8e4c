//! A whole solution by the simplest technique at each turn, which is what a puzzle is graded on.

use serde::Serialize;

use super::grade::{Difficulty, from_efforts};
use super::logic::candidates::Candidates;
use super::logic::ladder::Reach;
use super::logic::moves::Found;
use super::logic::route::{self, OutOfTime};
use super::logic::sums::Facts;
use super::step::Step;
use super::technique::Technique;
use super::words::narrate::narrate;
use crate::options::Options;
use crate::puzzle::Puzzle;
use crate::solve::{Solver, Verdict};

/// How a person could solve a puzzle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the steps fill the grid. If not, they go as far as our techniques do.
    pub solved_by_logic: bool,
    /// From about 2, the easiest, to 10, which our techniques do not solve.
    pub grade: f32,
    /// The grade as a word.
    pub difficulty: String,
    /// The steps that the solution needs, in order.
    pub steps: Vec<Step>,
}

/// The ladder's way through a puzzle from its givens.
pub struct Climb {
    facts: Facts,
    start: Candidates,
    moves: Vec<Found>,
}

impl Climb {
    pub fn new(puzzle: &Puzzle, reach: Reach, solver: &Solver) -> Result<Climb, OutOfTime> {
        let mut facts = Facts::new(puzzle);
        let start = Candidates::new(&facts.peers, puzzle.givens());
        let moves = route::climb(&mut facts, &start, 81, reach, solver)?;
        Ok(Climb { facts, start, moves })
    }

    /// The grade, with no steps.
    pub fn graded(&self) -> Explanation {
        let solved_by_logic = route::end(&self.facts, &self.start, &self.moves).open.is_empty();
        let most_in_one_cage = self.facts.cages().iter().map(|cage| (cage.plus & self.start.open).len()).max();
        let efforts = self.moves.iter().map(|found| found.effort);
        let grade = from_efforts(efforts, most_in_one_cage.unwrap_or(0), solved_by_logic);
        Explanation { solved_by_logic, grade, difficulty: Difficulty::of(grade).to_string(), steps: Vec::new() }
    }

    pub fn uses(&self, technique: Technique) -> bool {
        self.steps().iter().any(|step| step.kind == technique)
    }

    fn steps(&self) -> Vec<Step> {
        let deductions = route::deductions(&self.facts, &self.start, &self.moves);
        narrate(&self.facts, &self.start, &[], &deductions, None).into_iter().map(|told| told.step).collect()
    }
}

/// Solves a puzzle step by step, always by the simplest technique, and grades it.
///
/// `None` unless the puzzle is sure, and a solution and the steps are found within the time limit.
/// [`lesson`](crate::lesson) tells those cases apart, and takes longer to find a way that is easier to follow.
pub fn explain(puzzle: &Puzzle, options: &Options) -> Option<Explanation> {
    climbed(puzzle, options).map(|climb| Explanation { steps: climb.steps(), ..climb.graded() })
}

/// As [`explain`], but with no steps, which saves putting them into words.
pub fn grade(puzzle: &Puzzle, options: &Options) -> Option<Explanation> {
    climbed(puzzle, options).map(|climb| climb.graded())
}

fn climbed(puzzle: &Puzzle, options: &Options) -> Option<Climb> {
    let (puzzle, solver) = (options.applied_to(puzzle), Solver::of(options));
    if !puzzle.is_sure() {
        return None;
    }
    let reach = match solver.solve(&puzzle) {
        Verdict::Unique(_) => Reach::Contradictions,
        // Nothing finishes such a puzzle, so the slowest search is not worth its time.
        Verdict::Multiple(..) => Reach::Patterns,
        Verdict::None | Verdict::GaveUp => return None,
    };
    Climb::new(&puzzle, reach, &solver).ok()
}
