//! Where the coach starts: the player's position, as far as logic bears it out.

use std::fmt;

use super::logic::candidates::Candidates;
use super::logic::route::OutOfTime;
use super::logic::sums::Facts;
use super::notes::{Check, take_up_splits};
use super::workings::Workings;
use crate::options::Options;
use crate::puzzle::{Cells, Position, Solution};
use crate::solve::{Solver, Verdict};

/// Why the coach has nothing to teach.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The position or the options are malformed.
    Malformed(crate::base::error::Error),
    /// The puzzle has doubts that are not settled.
    Unsure,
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
            Obstacle::Unsure => f.write_str("the reading is unsure; check its doubts, and correct or confirm it"),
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
    /// The open cells whose pencil marks are not built on.
    pub passed_over: Cells,
    /// It serves only to check entries, and to give a digit away when the player asks for one.
    pub solution: Solution,
    pub solver: Solver,
}

impl Start {
    pub fn new(position: &Position, workings: &Workings, options: &Options) -> Result<Start, Obstacle> {
        let (position, solver) = (options.correct(position).map_err(Obstacle::Malformed)?, Solver::of(options));
        if !position.puzzle.is_sure() {
            return Err(Obstacle::Unsure);
        }
        let solution = match solver.solve(&position.puzzle) {
            Verdict::Unique(solution) => solution,
            Verdict::GaveUp => return Err(Obstacle::Timeout),
            Verdict::Multiple(..) | Verdict::None => return Err(Obstacle::NoSingleSolution),
        };
        let wrong = position.wrong_entries(&solution);
        if !wrong.is_empty() {
            return Err(Obstacle::Mistakes(wrong));
        }
        let mut facts = Facts::new(&position.puzzle);
        let blank = Candidates::new(&facts.peers, position.puzzle.givens().chain(position.entries.clone()));
        take_up_splits(&mut facts, &blank, workings);
        let mut check = Check::new(&facts, &blank, &position.marks, workings);
        check.run(&mut facts, &solver)?;
        let (candidates, passed_over) = (check.candidates(&facts), check.passed_over());
        Ok(Start { position, facts, candidates, passed_over, solution, solver })
    }
}
