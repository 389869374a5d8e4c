//! The work that a puzzle takes, measured on the way that always uses the simplest technique.
//!
//! The way goes in rounds. Each makes all the moves of the simplest kind that has any, so that it is the same however
//! the puzzle is turned, and so that the ways forward can be counted.

use serde::Serialize;

use super::logic::candidates::Candidates;
use super::logic::ladder::{Ladder, Reach, SINGLES};
use super::logic::moves::Found;
use super::logic::route::OutOfTime;
use super::logic::sums::Facts;
use super::logic::view::View;
use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// Moves up to this effort are those that a regular solver makes without a pause.
const ROUTINE: f32 = 2.0;
/// Published grades jump once a cage has this many digits to find.
const LARGE_CAGE: usize = 4;

/// The terms of the grade. `docs/techniques.md` defines them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Work {
    pub effort: f32,
    pub hardest_step: f32,
    pub narrowness: f32,
    pub arithmetic: f32,
    pub earliness: f32,
    pub two_cell_cages: f32,
    pub large_cage: f32,
}

struct Round {
    effort: f32,
    ways: usize,
    needs_a_derived_sum: bool,
    /// The shares of the grid's cells that are open, and of its candidates that are left.
    open: f32,
    candidates: f32,
}

impl Round {
    fn new(view: &View, simplest: &Found, ways: usize) -> Round {
        let open = view.position.open;
        Round {
            effort: simplest.effort,
            ways,
            needs_a_derived_sum: simplest.pattern.subject().is_some_and(|id| !view.facts.is_cage(id)),
            open: open.len() as f32 / 81.0,
            candidates: open.iter().map(|cell| view.digits(cell).count_ones()).sum::<u32>() as f32 / 729.0,
        }
    }
}

fn measured(rounds: &[Round], cage_sizes: &[usize]) -> Work {
    let ln_of_total = |part: fn(&Round) -> f32| rounds.iter().map(part).fold(0.0, |total, part| total + part).ln_1p();
    Work {
        effort: ln_of_total(|round| round.effort * round.open),
        hardest_step: rounds.iter().map(|round| round.effort).fold(0.0, f32::max).ln_1p(),
        narrowness: ln_of_total(|round| if round.effort > SINGLES { 1.0 / round.ways as f32 } else { 0.0 }),
        arithmetic: ln_of_total(|round| if round.needs_a_derived_sum { round.effort } else { 0.0 }),
        earliness: rounds.iter().find(|round| round.effort > ROUTINE).map_or(0.0, |round| round.candidates),
        two_cell_cages: cage_sizes.iter().filter(|&&size| size == 2).count() as f32,
        large_cage: f32::from(cage_sizes.iter().any(|&size| size >= LARGE_CAGE)),
    }
}

/// The work of solving a puzzle, or `None` if logic does not finish it.
pub fn work(puzzle: &Puzzle, reach: Reach, solver: &Solver) -> Result<Option<Work>, OutOfTime> {
    let mut facts = Facts::new(puzzle);
    let mut position = Candidates::new(&facts.peers, puzzle.givens());
    let cage_sizes: Vec<usize> = facts.cages().iter().map(|cage| (cage.plus & position.open).len()).collect();
    let (mut ladder, mut rounds) = (Ladder::default(), Vec::new());
    while !position.open.is_empty() {
        OutOfTime::check(solver)?;
        let mut moves = ladder.all_simplest(&mut facts, &position);
        if moves.is_empty() && reach == Reach::Contradictions {
            moves = ladder.contradictions(&mut facts, &position);
        }
        let Some((simplest, _)) = moves.first() else { return Ok(None) };
        rounds.push(Round::new(&View { facts: &facts, position: &position }, simplest, moves.len()));
        for (_, effect) in moves {
            position.apply(&facts.peers, &effect.new_to(&position));
        }
    }
    Ok(Some(measured(&rounds, &cage_sizes)))
}
