//! The part of a player's notes that logic bears out. Nothing here knows the solution.
//!
//! A mark may be a guess, or mean "it is in one of these", so its being true is no reason to build on it. The notes
//! are checked as a player would have made them: each removal must follow by one move from those that passed before.

use super::logic::candidates::{Candidates, Effect, SumId};
use super::logic::contradiction::{refutations, shortened};
use super::logic::fit;
use super::logic::ladder::{Ladder, Reach};
use super::logic::linear::KnownSums;
use super::logic::moves::{Found, Move};
use super::logic::route::{self, Deduction, OutOfTime};
use super::logic::sums::Facts;
use super::logic::view::View;
use super::workings::Workings;
use crate::puzzle::digits::{Digits, set_of};
use crate::puzzle::{Cells, Marks};
use crate::solve::Solver;

/// The most effort of a move in each pass. Most notes need only the first, and the last stops short of chains.
const PASSES: [f32; 3] = [2.5, 10.0, 18.0];

/// A check of a player's pencil marks and struck combinations.
pub struct Check {
    blank: Candidates,
    /// The cells that have marks.
    marked: Cells,
    /// The candidates that the marks leave out.
    left_out: [Digits; 81],
    struck: Vec<(SumId, Digits)>,
    /// What the proof comes to, but that no cell is left with one candidate.
    position: Candidates,
    pub proof: Vec<Deduction>,
}

impl Check {
    /// `blank` has the placed digits and nothing else.
    pub fn new(facts: &Facts, blank: &Candidates, marks: &Marks, workings: &Workings) -> Check {
        let (mut marked, mut left_out) = (Cells::NONE, [0; 81]);
        for (&cell, marks) in marks.iter().filter(|&(&cell, marks)| blank.open.contains(cell) && !marks.is_empty()) {
            marked.insert(cell);
            left_out[cell.index()] = blank.digits[cell.index()] & !set_of(marks);
        }
        let cage_of = |cell| facts.cages().iter().position(|cage| cage.is_distinct && cage.plus.contains(cell));
        let struck = workings.struck.iter().filter_map(|(cell, digits)| Some((cage_of(*cell)?, set_of(digits))));
        let mut struck: Vec<(SumId, Digits)> = struck.collect();
        struck.sort_unstable();
        struck.dedup();
        Check { blank: blank.clone(), marked, left_out, struck, position: blank.clone(), proof: Vec::new() }
    }

    /// The candidates that the marks leave out and the proof does not.
    fn unproved(&self) -> [Digits; 81] {
        let mut unproved = self.left_out;
        for (cell, lost) in self.proof.iter().flat_map(|deduction| &deduction.wanted.removed) {
            unproved[cell.index()] &= !lost;
        }
        unproved
    }

    fn is_rightly_struck(&self, facts: &Facts, (id, set): (SumId, Digits)) -> bool {
        let mut position = self.position.clone();
        (facts.sums[id].plus & position.open).iter().for_each(|cell| position.digits[cell.index()] &= set);
        !fit::is_possible(&View { facts, position: &position }, id)
    }

    fn is_complete(&self, facts: &Facts) -> bool {
        self.unproved() == [0; 81] && self.struck.iter().all(|&struck| self.is_rightly_struck(facts, struck))
    }

    /// Takes the part of a move's effect that the notes record, and returns the cells that it changes.
    fn take(&mut self, facts: &Facts, found: Found, effect: &Effect) -> Cells {
        // Players keep a cage's combinations in their heads, with no marks.
        let needs_no_marks = matches!(found.pattern, Move::Combinations(id) if facts.is_cage(id));
        let mut wanted = Effect { placed: None, ..effect.clone() };
        for (cell, lost) in &mut wanted.removed {
            if self.marked.contains(*cell) || !needs_no_marks {
                *lost &= self.left_out[cell.index()];
            }
        }
        let wanted = wanted.new_to(&self.position);
        // The step that settles a cell is the hint itself, so a lone mark never spares it.
        let mut spared = wanted.clone();
        spared.removed.retain(|&(cell, lost)| (self.position.digits[cell.index()] & !lost).count_ones() > 1);
        self.position.narrow(&spared);
        self.proof.extend((!wanted.is_empty()).then_some(Deduction { found, wanted }));
        spared.losers() | spared.ruled_out.iter().map(|&(id, _)| facts.sums[id].cells()).collect()
    }

    fn take_patterns(&mut self, facts: &mut Facts, ladder: &mut Ladder, solver: &Solver) -> Result<(), OutOfTime> {
        for most_effort in PASSES {
            let mut changed = Cells::ALL;
            while !changed.is_empty() && !self.is_complete(facts) {
                OutOfTime::check(solver)?;
                let moves = ladder.all_within(facts, &self.position, most_effort, changed);
                changed = moves.into_iter().map(|(found, effect)| self.take(facts, found, &effect)).collect();
            }
        }
        Ok(())
    }

    /// On an easy puzzle almost any wrong digit leads to an impasse, so to allow that would be to allow guesses.
    fn needs_suppositions(&self, facts: &mut Facts, solver: &Solver) -> Result<bool, OutOfTime> {
        let moves = route::climb(facts, &self.position, 1, Reach::Patterns, solver)?;
        Ok(moves.is_empty() || moves.iter().any(|found| matches!(found.pattern, Move::Chain(_))))
    }

    fn take_contradictions(&mut self, facts: &mut Facts, ladder: &mut Ladder) -> Cells {
        let sums = ladder.sums_for_trials(facts, self.position.open);
        let view = View { facts, position: &self.position };
        let lines = refutations(&view, &sums, &self.unproved()).into_iter().filter_map(|line| shortened(&view, line));
        let found: Vec<_> = lines.map(|line| (line.denial(), Found::contradiction(line))).collect();
        found.into_iter().map(|(denial, found)| self.take(facts, found, &denial)).collect()
    }

    pub fn run(&mut self, facts: &mut Facts, solver: &Solver) -> Result<(), OutOfTime> {
        let mut ladder = Ladder::default();
        self.take_patterns(facts, &mut ladder, solver)?;
        while self.unproved() != [0; 81]
            && self.needs_suppositions(facts, solver)?
            && !self.take_contradictions(facts, &mut ladder).is_empty()
        {
            self.take_patterns(facts, &mut ladder, solver)?;
        }
        Ok(())
    }

    /// The cells whose marks leave out a digit that logic has not ruled out.
    pub fn passed_over(&self) -> Cells {
        let unproved = self.unproved();
        self.marked.iter().filter(|cell| unproved[cell.index()] != 0).collect()
    }

    /// The position with the notes that passed.
    pub fn candidates(&self, facts: &Facts) -> Candidates {
        let mut candidates = self.blank.clone();
        for cell in (self.marked - self.passed_over()).iter() {
            candidates.digits[cell.index()] = self.position.digits[cell.index()];
        }
        candidates.ruled_out.extend(self.struck.iter().filter(|&&struck| self.is_rightly_struck(facts, struck)));
        candidates
    }
}

/// Makes known the player's split cages that follow from the rule of 45.
pub fn take_up_splits(facts: &mut Facts, blank: &Candidates, workings: &Workings) {
    if workings.splits.is_empty() {
        return;
    }
    let known = KnownSums::new(&View { facts, position: blank });
    for split in workings.splits.iter().filter(|split| known.imply(split)) {
        facts.keep(split, blank.open);
    }
}
