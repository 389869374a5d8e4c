//! Putting readings to the solver, cheapest first, to find the best that works and its rivals.

use super::costs::{BUDGET, MOST_COVER, RIVAL_MARGIN};
use super::digits::Givens;
use super::layout::Layout;
use super::readings::{Reading, Readings};
use crate::options::Options;
use crate::puzzle::Puzzle;
use crate::read::evidence::Evidence;
use crate::solve::{Solver, Verdict};

/// Published puzzles nearly always have one solution, which counts against a reading with several.
pub const MULTIPLE_PENALTY: f32 = 4.0;
/// Past this expected number of misread clues, some wrong reading is likely to work by chance.
pub const MOST_DOUBT_CONFIRMED: f32 = 2.0;
const MOST_READINGS: usize = 400;
const MOST_RIVALS: usize = 4;
/// Readings after the first are given up on sooner, which leaves the picture uncertain.
pub const GUESSES_FOR_AN_ALTERNATIVE: u64 = 60_000;

pub struct Working {
    pub reading: Reading,
    pub verdict: Verdict,
    score: f32,
}

impl Working {
    /// Whether the two differ only in spare givens, which makes those cells unclear but not the puzzle.
    fn comes_to_the_same(&self, puzzle: &Puzzle, verdict: &Verdict) -> bool {
        let ours = &self.reading.puzzle;
        let has_same_rules = ours.cages() == puzzle.cages() && ours.diagonals() == puzzle.diagonals();
        ours == puzzle || has_same_rules && matches!(verdict, Verdict::Unique(_)) && self.verdict == *verdict
    }
}

/// What a search made of the evidence.
pub struct Outcome {
    /// The likeliest reading, whether it works or not.
    pub first: Reading,
    /// The readings that have a solution, best first.
    pub working: Vec<Working>,
    /// Whether readings within the budget were left untried.
    pub is_cut_short: bool,
    pub givens: Givens,
}

impl Outcome {
    pub fn unique(&self) -> Option<&Working> {
        self.working.first().filter(|best| matches!(best.verdict, Verdict::Unique(_)))
    }

    pub fn rivals(&self) -> impl Iterator<Item = &Reading> {
        let limit = self.working.first().map_or(0.0, |best| best.score + RIVAL_MARGIN);
        self.working.iter().skip(1).filter(move |other| other.score < limit).map(|other| &other.reading)
    }
}

pub struct Search<'a> {
    pub evidence: &'a Evidence,
    pub layouts: &'a [Layout],
    pub options: &'a Options,
    pub solver: &'a Solver,
}

impl Search<'_> {
    /// The likeliest reading, with none put to the solver.
    pub fn untried(&self) -> Outcome {
        let first = Readings::new(self.evidence, self.layouts, Givens::Sure, self.options).first();
        Outcome { first, working: Vec::new(), is_cut_short: true, givens: Givens::Sure }
    }

    pub fn run(&self, givens: Givens) -> Outcome {
        let mut readings = Readings::new(self.evidence, self.layouts, givens, self.options);
        let first = readings.first();
        let is_hopeless = first.doubt >= MOST_DOUBT_CONFIRMED || first.cover > MOST_COVER;
        let mut outcome = Outcome { first, working: Vec::new(), is_cut_short: is_hopeless, givens };
        let mut tried = 0;
        while !outcome.is_cut_short {
            let limit = outcome.working.first().map_or(BUDGET, |best| best.score + RIVAL_MARGIN);
            let Some(reading) = readings.next_within(limit) else { break };
            // More rivals would add nothing to the verdict or to the list of doubts.
            let has_many_rivals = outcome.rivals().count() >= MOST_RIVALS;
            if tried == MOST_READINGS || tried > 0 && self.solver.is_late() || has_many_rivals {
                outcome.is_cut_short = true;
                break;
            }
            self.try_reading(reading, tried == 0, &mut outcome);
            tried += 1;
        }
        outcome.is_cut_short |= readings.is_swamped();
        outcome
    }

    fn try_reading(&self, mut reading: Reading, is_first: bool, outcome: &mut Outcome) {
        let hasty = self.solver.within(GUESSES_FOR_AN_ALTERNATIVE);
        let solver = if is_first && reading.inferred.len() <= 1 { self.solver } else { &hasty };
        let mut verdict = solver.solve(&reading.puzzle);
        if matches!(verdict, Verdict::Multiple(..)) && self.may_have_lost_diagonals(&reading) {
            let crossed = reading.puzzle.clone().with_diagonals(true);
            if let unique @ Verdict::Unique(_) = hasty.solve(&crossed) {
                (reading.puzzle, verdict) = (crossed, unique);
            }
        }
        outcome.is_cut_short |= verdict == Verdict::GaveUp && !is_first;
        let is_known = outcome.working.iter().any(|known| known.comes_to_the_same(&reading.puzzle, &verdict));
        if verdict != Verdict::None && !is_known {
            let penalty = if matches!(verdict, Verdict::Multiple(..)) { MULTIPLE_PENALTY } else { 0.0 };
            outcome.working.push(Working { score: reading.cost + penalty, reading, verdict });
            outcome.working.sort_by(|a, b| a.score.total_cmp(&b.score));
        }
    }

    /// A one-bit scan drops the pale shading of a Killer X. Any other picture would show it.
    fn may_have_lost_diagonals(&self, reading: &Reading) -> bool {
        self.evidence.is_one_bit
            && self.evidence.is_killer()
            && !reading.puzzle.diagonals()
            && reading.inferred.is_empty()
    }
}
