//! Depth-first search that branches where the conflicts have been.

use super::implied::{QUICK, THOROUGH, derive};
use super::propagate::{Grid, Propagator};
use super::rules::{Kind, Rule, Rules};
use super::solver::Solver;
use super::verdict::Verdict;
use crate::base::cpu::accelerated;
use crate::puzzle::Cells;
use crate::puzzle::digits::{Digits, combinations, lowest, only};
use crate::puzzle::{Puzzle, Solution};

const GUESSES_BETWEEN_CLOCK_READINGS: u64 = 256;
/// Short searches before the full one. Their conflicts show which cells to branch on first.
const PROBE_GUESSES: u64 = 200;
/// Each conflict counts this much more than the one before, so old ones fade.
const GROWTH: f32 = 1.001;
/// The blame that a failed rule's cells share, against 1 for the cell that was guessed.
const RULE_BLAME: f32 = 4.0;

struct Search<'a> {
    puzzle: &'a Puzzle,
    solver: &'a Solver,
    blame: [f32; 81],
    next_blame: f32,
    guesses: u64,
    first_solution: Option<Solution>,
}

impl Solver {
    pub fn solve(&self, puzzle: &Puzzle) -> Verdict {
        run(puzzle, self)
    }
}

fn run(puzzle: &Puzzle, solver: &Solver) -> Verdict {
    let mut search = Search { puzzle, solver, blame: [1.0; 81], next_blame: 1.0, guesses: 0, first_solution: None };
    let stages = [(QUICK, &[PROBE_GUESSES][..]), (THOROUGH, &[PROBE_GUESSES, PROBE_GUESSES, u64::MAX])];
    accelerated(
        #[inline(always)]
        || {
            for (effort, budgets) in &stages {
                let mut rules = Rules::new(puzzle);
                if !derive(puzzle, &mut rules, effort) {
                    return Verdict::None;
                }
                for rule in rules.list.iter().filter(|rule| rule.kind == Kind::Distinct) {
                    search.blame_rule(rule, 1.0 / combinations(rule.cells().len(), rule.sum).len().max(1) as f32);
                }
                for &budget in *budgets {
                    let verdict = search.explore(&rules, search.guesses.saturating_add(budget).min(solver.max_guesses));
                    if verdict != Verdict::GaveUp || search.guesses > solver.max_guesses || solver.is_late() {
                        return verdict;
                    }
                }
            }
            Verdict::GaveUp
        },
    )
}

impl Search<'_> {
    #[inline(always)]
    fn explore(&mut self, rules: &Rules, max_guesses: u64) -> Verdict {
        let mut propagator = Propagator::new(rules);
        let mut alternatives: Vec<(Grid, usize, Digits)> = Vec::with_capacity(32);
        let mut outcome =
            self.puzzle.givens().try_for_each(|(cell, digit)| propagator.restrict(cell.index(), only(digit)));
        let mut guessed = 0;
        loop {
            if outcome.is_err() || propagator.run().is_err() {
                self.note_conflict(guessed, &rules.list[propagator.culprit]);
            } else if let Some(cell) = self.most_contested(&propagator.grid) {
                self.guesses += 1;
                let reads_clock = self.guesses.is_multiple_of(GUESSES_BETWEEN_CLOCK_READINGS);
                if self.guesses > max_guesses || reads_clock && self.solver.is_late() {
                    return Verdict::GaveUp;
                }
                let tried = only(lowest(propagator.grid.digits[cell]));
                alternatives.push((propagator.grid, cell, !tried));
                (guessed, outcome) = (cell, propagator.restrict(cell, tried));
                continue;
            } else {
                let solution = Solution(propagator.grid.digits.map(lowest));
                let total = |cells: Cells| cells.iter().map(|cell| i32::from(solution.digit(cell))).sum::<i32>();
                if rules.oversized.iter().all(|&(cells, sum)| total(cells) == sum) {
                    let first = *self.first_solution.get_or_insert(solution);
                    if first != solution {
                        return Verdict::Multiple(first, solution);
                    }
                }
            }
            let Some((grid, cell, rest)) = alternatives.pop() else {
                return self.first_solution.map_or(Verdict::None, Verdict::Unique);
            };
            propagator.restore(&grid);
            (guessed, outcome) = (cell, propagator.restrict(cell, rest));
        }
    }

    fn blame_rule(&mut self, rule: &Rule, weight: f32) {
        let share = self.next_blame * weight * RULE_BLAME / rule.cells().len() as f32;
        for &cell in rule.cells() {
            self.blame[usize::from(cell)] += share;
        }
    }

    fn note_conflict(&mut self, guessed: usize, rule: &Rule) {
        const RESCALE_AT: f32 = 1e15;
        self.blame[guessed] += self.next_blame;
        self.blame_rule(rule, 1.0);
        self.next_blame *= GROWTH;
        if self.next_blame > RESCALE_AT {
            self.blame = self.blame.map(|blame| (blame / RESCALE_AT).max(1e-20));
            self.next_blame /= RESCALE_AT;
        }
    }

    /// The open cell with most blame for the square of its number of candidates.
    #[inline(always)]
    fn most_contested(&self, grid: &Grid) -> Option<usize> {
        let (mut best, mut best_score) = (None, 0.0);
        for (cell, digits) in grid.digits.iter().enumerate() {
            let count = digits.count_ones();
            let score = if count > 1 { self.blame[cell] / (count * count) as f32 } else { 0.0 };
            if score > best_score {
                (best, best_score) = (Some(cell), score);
            }
        }
        best
    }
}
