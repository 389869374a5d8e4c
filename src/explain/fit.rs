//! Whether a digit can take part in a sum at all, cell by cell. Cells that don't see each other may repeat.

use super::cages::basis;
use super::moves::View;
use super::position::Effect;
use super::sums::SumId;
use crate::base::prose::list;
use crate::puzzle::digits::{Digits, each, highest, lowest, only};
use crate::puzzle::{Cell, Cells};

const MOST_CELLS: usize = 9;
/// A sum that takes more trials than this to refute is no step for a person, and counts as possible.
const MOST_TRIALS: u32 = 1500;

/// A sum's open cells, by position.
struct Terms {
    cells: Vec<Cell>,
    weights: [i32; MOST_CELLS],
    /// For each position, the later ones that it sees.
    sees: [u16; MOST_CELLS],
    total: i32,
    /// The digit sets left, where the cells all differ.
    sets: Option<Vec<Digits>>,
}

type Candidates = [Digits; MOST_CELLS];

impl Terms {
    fn new(view: &View, id: SumId) -> Option<(Terms, Candidates)> {
        let sum = view.sum(id);
        let cells = Some(view.open(sum.cells()).to_vec()).filter(|cells| (1..=MOST_CELLS).contains(&cells.len()))?;
        let (mut weights, mut sees, mut candidates) = ([0; MOST_CELLS], [0; MOST_CELLS], [0; MOST_CELLS]);
        for (at, &cell) in cells.iter().enumerate() {
            (weights[at], candidates[at]) = (sum.weight(cell), view.digits(cell));
            sees[at] = (at + 1..cells.len())
                .filter(|&later| view.facts.peers[cell.index()].contains(cells[later]))
                .map(|later| 1 << later)
                .sum();
        }
        Some((
            Terms {
                cells,
                weights,
                sees,
                total: sum.remaining(view.position),
                sets: view.sets(id).map(|(_, sets)| sets),
            },
            candidates,
        ))
    }

    /// One way to make the sum from these candidates.
    fn witness(&self, candidates: Candidates) -> Option<Candidates> {
        let mut trials = 0;
        match &self.sets {
            None => self.complete(candidates, 0, self.total, &mut trials),
            Some(sets) => sets.iter().find_map(|&set| {
                let narrowed = candidates.map(|digits| digits & set);
                let covers_set = narrowed.iter().fold(0, |all, digits| all | digits) == set;
                covers_set.then(|| self.complete(narrowed, 0, self.total, &mut trials)).flatten()
            }),
        }
    }

    fn complete(&self, candidates: Candidates, at: usize, left: i32, trials: &mut u32) -> Option<Candidates> {
        let (mut least, mut most) = (0, 0);
        for (&digits, weight) in candidates[at..self.cells.len()].iter().zip(&self.weights[at..]) {
            if digits == 0 {
                return None;
            }
            let ends = [lowest(digits), highest(digits)].map(|digit| weight * i32::from(digit));
            (least, most) = (least + ends[0].min(ends[1]), most + ends[0].max(ends[1]));
        }
        *trials += 1;
        if !(least..=most).contains(&left) {
            return None;
        }
        if at == self.cells.len() || *trials > MOST_TRIALS {
            return Some(candidates);
        }
        each(candidates[at]).find_map(|digit| {
            let mut next: Candidates =
                std::array::from_fn(|other| candidates[other] & !(only(digit) * (self.sees[at] >> other & 1)));
            next[at] = only(digit);
            self.complete(next, at + 1, left - self.weights[at] * i32::from(digit), trials)
        })
    }
}

pub fn fit(view: &View, id: SumId) -> Option<Effect> {
    let (terms, candidates) = Terms::new(view, id)?;
    let mut usable: Candidates = [0; MOST_CELLS];
    for at in 0..terms.cells.len() {
        for digit in each(candidates[at]) {
            let mut fixed = candidates;
            fixed[at] = only(digit);
            if usable[at] & only(digit) == 0
                && let Some(witness) = terms.witness(fixed)
            {
                usable = std::array::from_fn(|other| usable[other] | witness[other]);
            }
        }
    }
    let technique =
        if id < view.facts.cage_count { "cage_placement" } else { view.sum(id).technique(view.position.open) };
    let reason = || {
        let left =
            terms.cells.iter().map(|&cell| format!("{cell} {{{}}}", crate::puzzle::digits::spelled(view.digits(cell))));
        let repeats = if terms.sets.is_none() && terms.cells.len() > 1 {
            " (cells that don't see each other may repeat)"
        } else {
            ""
        };
        format!("{}, which must be made from {}{repeats}", view.derivation(id), list(left, "and"))
    };
    view.removing(
        terms.cells.iter().zip(usable).map(|(&cell, usable)| (cell, !usable)),
        technique,
        basis(view, id),
        reason,
    )
}

/// A digit in a cell outside a sum is out if the sum cannot do without it in the cells that it sees.
pub fn blocker(view: &View, id: SumId, cell: Cell) -> Option<Effect> {
    let (terms, candidates) = Terms::new(view, id).filter(|(terms, _)| !terms.cells.contains(&cell))?;
    let seen: Cells = view.facts.peers[cell.index()] & terms.cells.iter().copied().collect();
    let without = |digit: u8| {
        std::array::from_fn(|at| {
            if terms.cells.get(at).is_some_and(|&term| seen.contains(term)) {
                candidates[at] & !only(digit)
            } else {
                candidates[at]
            }
        })
    };
    let needed: Digits = each(view.digits(cell) & view.union(seen))
        .filter(|&digit| terms.witness(without(digit)).is_none())
        .map(only)
        .sum();
    let reason = || {
        format!(
            "every way to make {} puts {} in {}",
            view.sum_name(id),
            list(each(needed), "and"),
            list(seen.iter(), "or")
        )
    };
    view.removing([(cell, needed)].into_iter(), "cage_blocker", view.open(view.sum(id).cells()), reason)
}
