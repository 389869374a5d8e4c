//! Depth-first search that branches where the conflicts have been.
//!
//! It is compiled for each set of vector instructions, which reaches only the code that is inlined into it.

use fearless_simd::{Level, Simd, dispatch};

use super::blame::{Blame, Guess};
use super::implied::{QUICK, THOROUGH, derive};
use super::propagate::{Conflict, Propagator, State};
use super::rules::RuleBook;
use super::solver::Solver;
use super::verdict::Verdict;
use crate::puzzle::digits::{lowest, only};
use crate::puzzle::{Cells, Puzzle, Solution};

const GUESSES_BETWEEN_CLOCK_READINGS: u64 = 256;
/// A short search comes before the full one. Its conflicts show which cells to branch on first.
const PROBE_GUESSES: u64 = 50;

struct Backtracking<'a> {
    puzzle: &'a Puzzle,
    solver: &'a Solver,
    blame: Blame,
    guesses: u64,
    first_solution: Option<Solution>,
}

impl Solver {
    pub fn solve(&self, puzzle: &Puzzle) -> Verdict {
        let mut search = Backtracking { puzzle, solver: self, blame: Blame::new(), guesses: 0, first_solution: None };
        dispatch!(Level::new(), simd => search.run(simd))
    }
}

impl Backtracking<'_> {
    /// Tries each effort in turn, restarting with what the conflicts so far have shown.
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) -> Verdict {
        for (effort, budget) in [(QUICK, PROBE_GUESSES), (THOROUGH, u64::MAX)] {
            let mut rules = RuleBook::new(self.puzzle);
            if !derive(self.puzzle, &mut rules, &effort) {
                return Verdict::None;
            }
            let verdict = self.explore(simd, &rules, budget.min(self.solver.max_guesses));
            if verdict != Verdict::GaveUp || self.guesses > self.solver.max_guesses || self.solver.is_late() {
                return verdict;
            }
        }
        Verdict::GaveUp
    }

    #[inline(always)]
    fn explore<S: Simd>(&mut self, simd: S, rules: &RuleBook, last_guess: u64) -> Verdict {
        let mut propagator = Propagator::new(simd, rules);
        for (cell, digit) in self.puzzle.givens() {
            propagator.restrict(cell.index() as u8, only(digit));
        }
        let mut alternatives: Vec<(State, Guess)> = Vec::new();
        let mut last_made = None;
        loop {
            if let Err(Conflict(cells)) = propagator.run() {
                if let Some(guess) = last_made {
                    self.blame.note(guess, cells);
                }
            } else if let Some(guess) = self.blame.next_guess(&propagator.state) {
                self.guesses += 1;
                let reads_clock = self.guesses.is_multiple_of(GUESSES_BETWEEN_CLOCK_READINGS);
                if self.guesses > last_guess || reads_clock && self.solver.is_late() {
                    return Verdict::GaveUp;
                }
                let others = propagator.state.grid.0[guess.cell.index()] & !guess.digits;
                alternatives.push((propagator.state, Guess { digits: others, ..guess }));
                propagator.restrict(guess.cell.index() as u8, guess.digits);
                last_made = Some(guess);
                continue;
            } else if let Some(verdict) = self.note_filled(rules, &propagator.state) {
                return verdict;
            }
            let Some((state, guess)) = alternatives.pop() else {
                return self.first_solution.map_or(Verdict::None, Verdict::Unique);
            };
            propagator.restore(&state);
            propagator.restrict(guess.cell.index() as u8, guess.digits);
            last_made = Some(guess);
        }
    }

    /// Keeps the first solution, and gives the verdict once there is a second.
    fn note_filled(&mut self, rules: &RuleBook, state: &State) -> Option<Verdict> {
        let solution = Solution(std::array::from_fn(|cell| lowest(state.grid.0[cell])));
        let total = |cells: Cells| cells.iter().map(|cell| i32::from(solution.digit(cell))).sum::<i32>();
        if rules.oversized.iter().any(|&(cells, sum)| total(cells) != sum) {
            return None;
        }
        // The full search may find the first solution again.
        let first = *self.first_solution.get_or_insert(solution);
        (first != solution).then_some(Verdict::Multiple(first, solution))
    }
}
