//! Solving as a person would: always the simplest step that makes progress, and never a guess.
//!
//! A `Move` names a pattern and can be tried on any position. The moves found are replayed without
//! each one in turn, which shows those that the solution does not need.

mod cages;
mod chains;
mod fit;
mod grade;
mod hint;
mod houses;
mod ladder;
mod moves;
mod position;
mod sums;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::puzzle::Entries;
use crate::puzzle::Puzzle;
use crate::puzzle::digits::{combinations_with, each, only};
use crate::puzzle::{Cell, Cells};
use crate::solve::{Options, Solver};
pub(crate) use grade::difficulty;
pub use hint::{Hint, Level, hint};
use ladder::Ladder;
use moves::{Move, View};
use position::Candidates;
use sums::Facts;

/// One deduction.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// A stable name for the technique; `docs/techniques.md` lists them.
    pub technique: String,
    /// One sentence that a person can verify.
    pub text: String,
    /// The digit placed, if any. Its peers lose it, which `removed` does not repeat.
    pub placed: BTreeMap<Cell, u8>,
    /// The candidates removed.
    pub removed: BTreeMap<Cell, Vec<u8>>,
    /// The cells that the reasoning rests on.
    pub cells: Vec<Cell>,
}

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

/// A move, and the effort that it takes to find.
type Found = (Move, f32);

struct Walk<'a> {
    facts: Facts<'a>,
    start: Candidates,
    moves: Vec<Found>,
}

impl<'a> Walk<'a> {
    /// Makes moves until `placements` digits are placed, logic runs out, or time does.
    fn new(puzzle: &'a Puzzle, entries: &Entries, solver: &Solver, placements: usize) -> Walk<'a> {
        let mut facts = Facts::new(puzzle);
        let start = Candidates::new(&facts, puzzle.givens().chain(entries.iter().map(|(&cell, &digit)| (cell, digit))));
        let (mut position, mut ladder, mut moves) = (start.clone(), Ladder::default(), Vec::new());
        while !position.open.is_empty() && start.open.len() - position.open.len() < placements && !solver.is_late() {
            let Some((found, effect)) = ladder.simplest(&mut facts, &position) else { break };
            position.apply(&facts, &effect);
            moves.push(found);
        }
        let mut walk = Walk { facts, start, moves };
        walk.prune();
        walk
    }

    fn view(&'a self, position: &'a Candidates) -> View<'a> {
        View { facts: &self.facts, position, explains: false }
    }

    /// Drops, from the last to the first, each move without which every digit is still placed in turn.
    fn prune(&mut self) {
        let (mut before, mut placed, mut position) = (Vec::new(), Vec::new(), self.start.clone());
        for (step, _) in &self.moves {
            let effect = step.try_on(&self.view(&position)).unwrap_or_default();
            before.push(position.clone());
            placed.push(effect.placed.map(|(cell, _)| cell));
            position.apply(&self.facts, &effect);
        }
        for index in (0..self.moves.len()).rev() {
            let mut position = before.pop().unwrap_or_else(|| self.start.clone());
            let is_spare = placed[index].is_none()
                && self.moves[index + 1..].iter().zip(&placed[index + 1..]).all(|((step, _), placed)| {
                    if let Some(effect) = step.try_on(&self.view(&position)) {
                        position.apply(&self.facts, &effect);
                    }
                    placed.is_none_or(|cell| !position.open.contains(cell))
                });
            if is_spare {
                self.moves.remove(index);
                placed.remove(index);
            }
        }
    }

    /// The steps in words. With a `focus`, no step settles another cell's digit.
    fn steps(&self, focus: Option<Cell>) -> Vec<Step> {
        let (mut steps, mut position, mut introduced) = (Vec::new(), self.start.clone(), Vec::new());
        for (step, _) in &self.moves {
            let view = View { explains: true, ..self.view(&position) };
            let Some(mut effect) = step.try_on(&view) else { continue };
            let whole_effect = effect.clone();
            let settles_another = |&(cell, digits): &(Cell, u16)| {
                focus.is_some_and(|focus| focus != cell) && (view.digits(cell) & !digits).count_ones() == 1
            };
            effect.removed.retain(|removal| !settles_another(removal));
            steps.extend(sums::introductions(&view, step, &mut introduced));
            steps.push(Step {
                technique: effect.technique.to_owned(),
                text: effect.sentence(),
                placed: effect.placed.into_iter().collect(),
                removed: effect.removed.iter().map(|&(cell, digits)| (cell, each(digits).collect())).collect(),
                cells: effect.basis.to_vec(),
            });
            position.apply(&self.facts, &whole_effect);
        }
        steps
    }

    fn end(&self) -> Candidates {
        self.moves.iter().fold(self.start.clone(), |mut position, (step, _)| {
            let effect = step.try_on(&self.view(&position)).unwrap_or_default();
            position.apply(&self.facts, &effect);
            position
        })
    }
}

/// Solves a puzzle step by step, as a person would, and grades it. `None` unless it is found to have a solution.
pub fn explain(puzzle: &Puzzle, options: &Options) -> Option<Explanation> {
    let (puzzle, solver) = (options.applied_to(puzzle), options.solver());
    solver.solve(&puzzle).is_solvable().then(|| explain_solvable(&puzzle, &solver))
}

/// The sets of `cells` different digits that add to `sum`, with all of `with` and none of `without`. All are ascending.
pub fn combinations(sum: u32, cells: usize, with: &[u8], without: &[u8]) -> Vec<Vec<u8>> {
    let mask = |digits: &[u8]| (1..=9).filter(|digit| digits.contains(digit)).fold(0, |set, digit| set | only(digit));
    let sets = combinations_with(cells, i32::try_from(sum).unwrap_or(i32::MAX), mask(with), mask(without));
    sets.into_iter().map(|set| each(set).collect()).collect()
}

fn explain_solvable(puzzle: &Puzzle, solver: &Solver) -> Explanation {
    let walk = Walk::new(puzzle, &Entries::new(), solver, 81);
    let solved_by_logic = walk.end().open.is_empty();
    let most_in_one_cage = puzzle.sums().map(|(cells, _)| (cells & walk.start.open).len()).max().unwrap_or(0);
    let grade = grade::grade(walk.moves.iter().map(|&(_, effort)| effort), most_in_one_cage, solved_by_logic);
    Explanation { solved_by_logic, grade, difficulty: difficulty(grade).to_owned(), steps: walk.steps(None) }
}

/// The way to the next digit from the player's position.
pub(crate) struct NextDigit {
    /// Where to look.
    pub cells: Cells,
    /// The hardest technique on the way.
    pub technique: String,
    pub steps: Vec<Step>,
}

/// `None` if logic finds no further digit. The entries must all be right.
pub(crate) fn next_digit(puzzle: &Puzzle, entries: &Entries, solver: &Solver) -> Option<NextDigit> {
    let walk = Walk::new(puzzle, entries, solver, 1);
    let target = (walk.start.open - walk.end().open).first()?;
    let steps = walk.steps(Some(target));
    let hardest = walk.moves.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let mut position = walk.start.clone();
    for (step, _) in walk.moves.iter().take_while(|&found| !std::ptr::eq(found, hardest)) {
        position.apply(&walk.facts, &step.try_on(&walk.view(&position)).unwrap_or_default());
    }
    let key = hardest.0.try_on(&walk.view(&position))?;
    Some(NextDigit { cells: key.basis | Cells::of(target), technique: key.technique.to_owned(), steps })
}

#[cfg(test)]
mod tests;
