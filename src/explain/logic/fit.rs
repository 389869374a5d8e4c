//! Whether a digit can take part in a sum at all, cell by cell. Cells that don't see each other may repeat.

use super::candidates::{Effect, SumId};
use super::view::{View, in_any};
use crate::puzzle::Cell;
use crate::puzzle::digits::{Digits, each, highest, lowest, only};

const MOST_CELLS: usize = 9;
/// A sum that takes more trials than this to refute is no step for a person, and counts as possible.
const MOST_TRIALS: u32 = 1500;

/// The digits that each of a sum's open cells may be.
type Choices = [Digits; MOST_CELLS];

/// A sum's open cells, by position.
struct Terms {
    cells: Vec<Cell>,
    weights: [i32; MOST_CELLS],
    choices: Choices,
    /// For each position, the later ones that it sees.
    sees: [u16; MOST_CELLS],
    total: i32,
    /// The digit sets left, where the cells all differ.
    sets: Option<Vec<Digits>>,
}

impl Terms {
    fn new(view: &View, id: SumId) -> Option<Terms> {
        let sum = view.sum(id);
        let cells = Some(view.cells_of(id).to_vec()).filter(|cells| (1..=MOST_CELLS).contains(&cells.len()))?;
        let (mut weights, mut sees, mut choices) = ([0; MOST_CELLS], [0; MOST_CELLS], [0; MOST_CELLS]);
        for (at, &cell) in cells.iter().enumerate() {
            (weights[at], choices[at]) = (sum.weight(cell), view.digits(cell));
            sees[at] = (at + 1..cells.len())
                .filter(|&later| view.facts.peers[cell.index()].contains(cells[later]))
                .map(|later| 1 << later)
                .sum();
        }
        Some(Terms { cells, weights, choices, sees, total: sum.remaining(view.position), sets: view.sets(id) })
    }

    /// One way to make the sum from these choices.
    fn witness(&self, choices: Choices) -> Option<Choices> {
        let mut trials = 0;
        let Some(sets) = &self.sets else { return self.complete(choices, 0, self.total, &mut trials) };
        sets.iter().find_map(|&set| {
            let narrowed = choices.map(|digits| digits & set);
            if in_any(&narrowed) == set { self.complete(narrowed, 0, self.total, &mut trials) } else { None }
        })
    }

    fn complete(&self, choices: Choices, at: usize, left: i32, trials: &mut u32) -> Option<Choices> {
        let (mut least, mut most) = (0, 0);
        for (&digits, weight) in choices[at..self.cells.len()].iter().zip(&self.weights[at..]) {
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
            return Some(choices);
        }
        each(choices[at]).find_map(|digit| {
            let mut next: Choices =
                std::array::from_fn(|other| choices[other] & !(only(digit) * (self.sees[at] >> other & 1)));
            next[at] = only(digit);
            self.complete(next, at + 1, left - self.weights[at] * i32::from(digit), trials)
        })
    }
}

pub fn fit(view: &View, id: SumId) -> Option<Effect> {
    let terms = Terms::new(view, id)?;
    let mut usable: Choices = [0; MOST_CELLS];
    for at in 0..terms.cells.len() {
        for digit in each(terms.choices[at]) {
            let mut fixed = terms.choices;
            fixed[at] = only(digit);
            if usable[at] & only(digit) == 0
                && let Some(witness) = terms.witness(fixed)
            {
                usable = std::array::from_fn(|other| usable[other] | witness[other]);
            }
        }
    }
    view.removing(terms.cells.iter().zip(usable).map(|(&cell, usable)| (cell, !usable)))
}

/// Whether there is any way to make the sum.
pub fn is_possible(view: &View, id: SumId) -> bool {
    if view.cells_of(id).is_empty() {
        return view.sum(id).remaining(view.position) == 0;
    }
    Terms::new(view, id).is_none_or(|terms| terms.witness(terms.choices).is_some())
}

/// Whether no way to make the sum gives any of these cells any of its digits. It is far quicker than `fit`.
pub fn excludes(view: &View, id: SumId, losses: &[(Cell, Digits)]) -> bool {
    let Some(terms) = Terms::new(view, id) else { return false };
    losses.iter().all(|&(cell, digits)| {
        let Some(at) = terms.cells.iter().position(|&term| term == cell) else { return false };
        each(terms.choices[at] & digits).all(|digit| {
            let mut fixed = terms.choices;
            fixed[at] = only(digit);
            terms.witness(fixed).is_none()
        })
    })
}

/// A digit in a cell outside a sum is out if the sum cannot do without it in the cells that it sees.
pub fn blocker(view: &View, id: SumId, cell: Cell) -> Option<Effect> {
    let terms = Terms::new(view, id).filter(|terms| !terms.cells.contains(&cell))?;
    let seen = view.facts.peers[cell.index()] & view.cells_of(id);
    let is_needed = |digit: u8| {
        let mut choices = terms.choices;
        for (choice, _) in choices.iter_mut().zip(&terms.cells).filter(|&(_, &term)| seen.contains(term)) {
            *choice &= !only(digit);
        }
        terms.witness(choices).is_none()
    };
    let needed = each(view.digits(cell) & view.union(seen)).filter(|&digit| is_needed(digit)).map(only).sum();
    view.removing([(cell, needed)].into_iter())
}
