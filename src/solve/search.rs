//! Depth-first search that branches where the conflicts have been.
//!
//! It is compiled for each set of vector instructions, which reaches only the code that is inlined into it.

use fearless_simd::{Level, Simd, dispatch};

use super::implied::{QUICK, THOROUGH, derive};
use super::propagate::{Conflict, Propagator, State};
use super::rules::RuleBook;
use super::solver::Solver;
use super::verdict::Verdict;
use crate::puzzle::Cells;
use crate::puzzle::digits::{Digits, lowest, only};
use crate::puzzle::{Cell, Puzzle, Solution};

const GUESSES_BETWEEN_CLOCK_READINGS: u64 = 256;
/// A short search comes before the full one. Its conflicts show which cells to branch on first.
const PROBE_GUESSES: u64 = 50;
/// Each conflict counts this much more than the one before, so old ones fade.
const GROWTH: f32 = 1.001;
/// The blame that a failed rule's cells share, against 1 for the cell that was guessed.
const RULE_BLAME: f32 = 2.0;

struct Backtracking<'a> {
    puzzle: &'a Puzzle,
    solver: &'a Solver,
    blame: [f32; 81],
    next_blame: f32,
    guesses: u64,
    first_solution: Option<Solution>,
}

impl Solver {
    pub fn solve(&self, puzzle: &Puzzle) -> Verdict {
        let mut search =
            Backtracking { puzzle, solver: self, blame: [1.0; 81], next_blame: 1.0, guesses: 0, first_solution: None };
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
        let mut alternatives: Vec<(State, u8, Digits)> = Vec::new();
        let mut guessed = 0;
        loop {
            if let Err(Conflict(cells)) = propagator.run() {
                self.note_conflict(guessed, cells);
            } else if let Some(cell) = self.most_contested(&propagator.state) {
                self.guesses += 1;
                let reads_clock = self.guesses.is_multiple_of(GUESSES_BETWEEN_CLOCK_READINGS);
                if self.guesses > last_guess || reads_clock && self.solver.is_late() {
                    return Verdict::GaveUp;
                }
                let tried = only(lowest(propagator.state.grid.0[cell.index()]));
                guessed = cell.index() as u8;
                alternatives.push((propagator.state, guessed, !tried));
                propagator.restrict(guessed, tried);
                continue;
            } else if let Some(verdict) = self.note_filled(rules, &propagator.state) {
                return verdict;
            }
            let Some((state, cell, rest)) = alternatives.pop() else {
                return self.first_solution.map_or(Verdict::None, Verdict::Unique);
            };
            propagator.restore(&state);
            propagator.restrict(cell, rest);
            guessed = cell;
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

    #[inline(always)]
    fn note_conflict(&mut self, guessed: u8, cells: Cells) {
        const RESCALE_AT: f32 = 1e15;
        self.blame[usize::from(guessed)] += self.next_blame;
        let share = self.next_blame * RULE_BLAME / cells.len() as f32;
        for cell in cells.iter() {
            self.blame[cell.index()] += share;
        }
        self.next_blame *= GROWTH;
        if self.next_blame > RESCALE_AT {
            self.blame = self.blame.map(|blame| (blame / RESCALE_AT).max(1e-20));
            self.next_blame /= RESCALE_AT;
        }
    }

    /// The open cell with most blame for about the square of its number of candidates.
    #[inline(always)]
    fn most_contested(&self, state: &State) -> Option<Cell> {
        // Positive floats sort as their bits do. With the cell in the lowest bits, the greatest needs no branch.
        let mut best = 0;
        for (cell, (blame, digits)) in self.blame.iter().zip(state.grid.0).enumerate() {
            let count = digits.count_ones();
            let score = blame / (count * (count + 1)) as f32;
            let ranked = (score.to_bits() & !0x7f) | cell as u32;
            best = best.max(if count > 1 { ranked } else { 0 });
        }
        (best != 0).then(|| Cell::from_index((best & 0x7f) as usize))
    }
}
