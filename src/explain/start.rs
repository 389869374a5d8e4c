//! Where the coach starts: the player's position, as far as it is true.

use std::fmt;

use super::logic::candidates::Candidates;
use super::logic::route::OutOfTime;
use super::logic::sums::Facts;
use super::workings::Workings;
use crate::options::Options;
use crate::puzzle::digits::{only, set_of};
use crate::puzzle::{Cells, Position, Solution};
use crate::solve::{Solver, Verdict};

/// Why the coach has nothing to teach.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The position or the options are malformed.
    Malformed(crate::base::error::Error),
    /// The puzzle has no solution, or several.
    NoSingleSolution,
    /// These entries are wrong.
    Mistakes(Cells),
    /// The time limit passed first.
    Timeout,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Obstacle::Malformed(error) => error.fmt(f),
            Obstacle::NoSingleSolution => f.write_str("the puzzle does not have exactly one solution"),
            Obstacle::Mistakes(cells) => write!(f, "what is entered in {} is wrong", cells.named()),
            Obstacle::Timeout => f.write_str("the time limit passed before the steps were found"),
        }
    }
}

impl std::error::Error for Obstacle {}

impl From<OutOfTime> for Obstacle {
    fn from(_: OutOfTime) -> Obstacle {
        Obstacle::Timeout
    }
}

pub struct Start {
    /// With the options' corrections.
    pub position: Position,
    pub facts: Facts,
    pub candidates: Candidates,
    /// The open cells whose pencil marks have lost the true digit.
    pub mismarked: Cells,
    pub solver: Solver,
}

impl Start {
    pub fn new(position: &Position, workings: &Workings, options: &Options) -> Result<Start, Obstacle> {
        let (position, solver) = (options.correct(position).map_err(Obstacle::Malformed)?, Solver::of(options));
        let solution = match solver.solve(&position.puzzle) {
            Verdict::Unique(solution) => solution,
            Verdict::GaveUp => return Err(Obstacle::Timeout),
            Verdict::Multiple(..) | Verdict::None => return Err(Obstacle::NoSingleSolution),
        };
        let wrong = position.wrong_entries(&solution);
        if !wrong.is_empty() {
            return Err(Obstacle::Mistakes(wrong));
        }
        let facts = Facts::new(&position.puzzle);
        let candidates = Candidates::new(&facts.peers, position.puzzle.givens().chain(position.entries.clone()));
        let mut start = Start { position, facts, candidates, mismarked: Cells::NONE, solver };
        start.take_up_marks(&solution);
        start.take_up_workings(workings, &solution);
        Ok(start)
    }

    fn take_up_marks(&mut self, solution: &Solution) {
        for (&cell, marks) in &self.position.marks {
            if marks.is_empty() || !self.candidates.open.contains(cell) {
                continue;
            }
            match marks.contains(&solution.digit(cell)) {
                true => self.candidates.digits[cell.index()] &= set_of(marks),
                false => self.mismarked.insert(cell),
            }
        }
    }

    fn take_up_workings(&mut self, workings: &Workings, solution: &Solution) {
        for split in workings.splits.iter().filter(|split| split.holds_in(solution)) {
            self.facts.keep(split, self.candidates.open);
        }
        for (cell, digits) in &workings.struck {
            let Some(id) = self.facts.cages().iter().position(|cage| cage.plus.contains(*cell)) else { continue };
            let (cage, struck) = (&self.facts.sums[id], (id, set_of(digits)));
            let truth = cage.plus.iter().fold(0, |set, cell| set | only(solution.digit(cell)));
            if cage.is_distinct && struck.1 != truth && !self.candidates.ruled_out.contains(&struck) {
                self.candidates.ruled_out.push(struck);
            }
        }
    }
}
