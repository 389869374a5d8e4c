//! The techniques in order of effort, and the search for those that make progress.

use std::collections::{HashMap, HashSet};

use super::candidates::{Candidates, Effect, SumId};
use super::contradiction;
use super::derive::{MOST_OPEN_CELLS, derive};
use super::moves::{Found, Move};
use super::patterns;
use super::sums::Facts;
use super::view::View;
use crate::explain::technique::Technique;
use crate::puzzle::Cells;
use crate::puzzle::digits::ALL_DIGITS;

/// The most open cells of a derived sum that a contradiction uses.
const MOST_OPEN_IN_A_TRIAL: usize = 4;

/// How many contradictions each search takes on the way to one digit. To need more is to search, and no longer logic.
const CONTRADICTIONS_AT_ONCE: [usize; 10] = [1, 1, 1, 2, 4, 8, 12, 12, 12, 12];
/// The most effort of a single.
pub const SINGLES: f32 = 0.3;

/// How far up the ladder a climb may go.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Patterns,
    Contradictions,
}

/// Which sums a rung looks at.
#[derive(Clone, Copy, PartialEq)]
enum SumChoice {
    /// The cages, and the sums that the player knows.
    Cages,
    /// Innies, outies and split cages with at most so many open cells and houses.
    Plain(usize, usize),
    /// Those, and differences and overlaps too, with at most so many open cells.
    Any(usize),
}

#[derive(Clone, Copy)]
enum Rung {
    NakedSingles,
    HiddenSingles,
    Remainders,
    Intersections,
    Subsets(usize),
    Combinations(SumChoice),
    Required(SumChoice),
    Fit(SumChoice),
    Conflicts(SumChoice),
    SharedSubsets(SumChoice),
    Blockers(SumChoice),
    Fish,
    Wings,
    Chains(usize),
}

/// Each with the effort that a person spends on a step of it.
const RUNGS: [(Rung, f32); 31] = {
    use {Rung::*, SumChoice::*};
    [
        (NakedSingles, 0.1),
        (Remainders, 0.1),
        (HiddenSingles, 0.3),
        (Combinations(Cages), 0.5),
        (Combinations(Plain(1, 1)), 1.0),
        (Required(Cages), 1.0),
        (Fit(Cages), 1.2),
        (Combinations(Plain(1, 9)), 2.0),
        (Intersections, 2.0),
        (Subsets(2), 2.0),
        (Fit(Plain(2, 1)), 2.5),
        (Subsets(3), 3.5),
        (Fit(Plain(2, 9)), 4.0),
        (Conflicts(Cages), 4.0),
        (Fit(Plain(3, 3)), 5.0),
        (Required(Plain(3, 3)), 5.0),
        (Fit(Any(2)), 6.0),
        (SharedSubsets(Cages), 7.0),
        (Subsets(4), 7.0),
        (Fit(Plain(4, 9)), 8.0),
        (Required(Plain(MOST_OPEN_CELLS + 1, 9)), 9.0),
        (Fit(Any(3)), 10.0),
        (Conflicts(Plain(4, 9)), 11.0),
        (Blockers(Cages), 11.0),
        (Fish, 12.0),
        (Wings, 12.0),
        (SharedSubsets(Plain(4, 9)), 14.0),
        (Fit(Any(MOST_OPEN_CELLS + 1)), 16.0),
        (Blockers(Any(5)), 18.0),
        (Chains(3), 20.0),
        (Chains(5), 26.0),
    ]
};

impl Rung {
    fn sums(self) -> SumChoice {
        match self {
            Rung::Combinations(sums)
            | Rung::Required(sums)
            | Rung::Fit(sums)
            | Rung::Conflicts(sums)
            | Rung::SharedSubsets(sums)
            | Rung::Blockers(sums) => sums,
            _ => SumChoice::Cages,
        }
    }

    fn moves(self, view: &View, ids: &[SumId]) -> Vec<Move> {
        let sums = ids.iter().copied();
        match self {
            Rung::NakedSingles => view.position.open.iter().map(Move::NakedSingle).collect(),
            Rung::HiddenSingles => patterns::hidden_singles(view),
            Rung::Remainders => sums.filter(|&id| view.cells_of(id).len() == 1).map(Move::Combinations).collect(),
            Rung::Intersections => [patterns::intersections(view), patterns::houses_filling(view, ids)].concat(),
            Rung::Subsets(size) => patterns::subsets(view, size),
            Rung::Combinations(_) => sums.map(Move::Combinations).collect(),
            Rung::Required(_) => patterns::required_digits(view, ids),
            Rung::Fit(_) => sums.flat_map(|id| [Move::Combinations(id), Move::Fit(id)]).collect(),
            Rung::Conflicts(_) => [patterns::conflicts(view, ids), patterns::houses_filling(view, ids)].concat(),
            Rung::SharedSubsets(_) => patterns::shared_subsets(view, ids),
            Rung::Blockers(_) => patterns::blockers(view, ids),
            Rung::Fish => patterns::fish(),
            Rung::Wings => patterns::wings(view),
            Rung::Chains(links) => Vec::from_iter(patterns::chain(view, links)),
        }
    }
}

/// Candidates and ruled-out sets only ever change one way, so counting them shows any change.
fn state_of(view: &View, id: SumId) -> usize {
    let candidates: u32 = view.sum(id).cells().iter().map(|cell| view.digits(cell).count_ones()).sum();
    candidates as usize * 16 + view.position.ruled_out.iter().filter(|out| out.0 == id).count()
}

#[derive(Default)]
pub struct Ladder {
    derived: Vec<SumId>,
    /// The open cells that `derived` is for.
    derived_for: Cells,
    has_overlaps: bool,
    /// For each sum, the state of its cells when `simplest` last fitted it without loss.
    fitted: HashMap<SumId, usize>,
    /// How often contradictions have been searched for while these cells were open.
    searches: usize,
    searched_for: Cells,
}

impl Ladder {
    /// The first move that makes progress. Each position must follow from the last.
    pub fn simplest(&mut self, facts: &mut Facts, position: &Candidates) -> Option<(Found, Effect)> {
        for (rung, effort) in RUNGS {
            let mut ids = self.select(facts, position.open, rung.sums());
            let view = View { facts, position };
            if let Rung::Fit(_) = rung {
                ids.retain(|&id| self.fitted.get(&id) != Some(&state_of(&view, id)));
            }
            for pattern in rung.moves(&view, &ids) {
                if let Some(effect) = pattern.try_on(&view) {
                    return Some((Found { pattern, effort }, effect));
                }
                if let Move::Fit(id) = pattern {
                    self.fitted.insert(id, state_of(&view, id));
                }
            }
        }
        None
    }

    /// The sums, beside the cages, through which a supposition is followed.
    pub fn sums_for_trials(&mut self, facts: &mut Facts, open: Cells) -> Vec<SumId> {
        let mut ids = self.select(facts, open, SumChoice::Any(MOST_OPEN_IN_A_TRIAL));
        ids.retain(|&id| !facts.is_cage(id));
        ids
    }

    /// The last resort, for a position in which there is no `simplest`. Each further search for the same digit takes
    /// more at once, and then there are none.
    pub fn contradictions(&mut self, facts: &mut Facts, position: &Candidates) -> Vec<(Found, Effect)> {
        if self.searched_for != position.open {
            (self.searched_for, self.searches) = (position.open, 0);
        }
        let Some(&count) = CONTRADICTIONS_AT_ONCE.get(self.searches) else { return Vec::new() };
        self.searches += 1;
        let sums = self.sums_for_trials(facts, position.open);
        let lines = contradiction::best(&View { facts, position }, &sums, count);
        lines.into_iter().map(|line| (Found::contradiction(line.clone()), line.denial())).collect()
    }

    /// The `simplest` move, and every other that takes no more effort.
    pub fn all_simplest(&mut self, facts: &mut Facts, position: &Candidates) -> Vec<(Found, Effect)> {
        match self.simplest(facts, position) {
            Some((found, _)) => self.all_within(facts, position, found.effort.max(SINGLES), Cells::ALL),
            None => Vec::new(),
        }
    }

    /// Every move up to an effort that makes progress and reads one of the `changed` cells, simplest first.
    pub fn all_within(
        &mut self,
        facts: &mut Facts,
        position: &Candidates,
        most_effort: f32,
        changed: Cells,
    ) -> Vec<(Found, Effect)> {
        let (mut found, mut made, mut fitted) = (Vec::new(), HashSet::new(), HashSet::new());
        for (rung, effort) in RUNGS.into_iter().take_while(|&(_, effort)| effort <= most_effort) {
            let mut ids = self.select(facts, position.open, rung.sums());
            let view = View { facts, position };
            if let Rung::Fit(_) = rung {
                ids.retain(|&id| view.cells_of(id).meets(changed) && fitted.insert(id));
            }
            for mut pattern in rung.moves(&view, &ids) {
                if !pattern.cells_read(&view).meets(changed) {
                    continue;
                }
                let Some(mut effect) = pattern.try_on(&view) else { continue };
                // The digits that a cage must hold are one idea, however many they are.
                if let (Move::Required { sum, .. }, None) = (&pattern, effect.placed) {
                    pattern = Move::Required { sum: *sum, digits: ALL_DIGITS };
                    effect = pattern.try_on(&view).unwrap_or_default();
                }
                if made.insert(pattern.clone()) {
                    found.push((Found { pattern, effort }, effect));
                }
            }
        }
        found
    }

    /// The sums at hand and the derived ones that qualify, with fewest open cells and houses first.
    fn select(&mut self, facts: &mut Facts, open: Cells, sums: SumChoice) -> Vec<SumId> {
        let mut ids: Vec<SumId> = facts.at_hand().filter(|&id| facts.sums[id].cells().meets(open)).collect();
        let (most_open, most_houses, any) = match sums {
            SumChoice::Cages => return ids,
            SumChoice::Plain(cells, houses) => (cells, houses, false),
            SumChoice::Any(cells) => (cells, 9, true),
        };
        if self.derived_for != open || any && !self.has_overlaps {
            self.derived = derive(facts, open, any);
            self.derived.sort_by_key(|&id| ((facts.sums[id].cells() & open).len(), facts.sums[id].house_count()));
            (self.derived_for, self.has_overlaps) = (open, any);
        }
        ids.extend(self.derived.iter().filter(|&&id| {
            let sum = &facts.sums[id];
            (sum.cells() & open).len() <= most_open
                && sum.house_count() <= most_houses
                && (any || sum.is_plain(open) && sum.technique(open) != Technique::Overlap)
        }));
        ids
    }
}
