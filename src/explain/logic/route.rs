//! A list of moves from a position, and what can be left out of it.

use super::candidates::{Candidates, Effect};
use super::ladder::{Ladder, Reach};
use super::moves::{Found, Move};
use super::needs::{Made, needed};
use super::sums::Facts;
use super::view::View;
use crate::solve::Solver;

/// The time limit passed.
pub struct OutOfTime;

impl OutOfTime {
    pub(crate) fn check(solver: &Solver) -> Result<(), OutOfTime> {
        if solver.is_late() { Err(OutOfTime) } else { Ok(()) }
    }
}

/// The simplest moves, until `placements` digits are placed or logic runs out.
pub fn climb(
    facts: &mut Facts,
    start: &Candidates,
    placements: usize,
    reach: Reach,
    solver: &Solver,
) -> Result<Vec<Found>, OutOfTime> {
    let (mut position, mut ladder, mut moves) = (start.clone(), Ladder::default(), Vec::new());
    while !position.open.is_empty() && start.open.len() - position.open.len() < placements {
        OutOfTime::check(solver)?;
        let mut next = Vec::from_iter(ladder.simplest(facts, &position));
        if next.is_empty() && reach == Reach::Contradictions {
            next = ladder.contradictions(facts, &position);
        }
        if next.is_empty() {
            break;
        }
        for (found, effect) in next {
            position.apply(&facts.peers, &effect);
            moves.push(found);
        }
    }
    Ok(pruned(facts, start, moves))
}

/// Makes a move if it does anything.
fn make(facts: &Facts, position: &mut Candidates, found: &Found) -> Effect {
    let effect = found.pattern.try_on(&View { facts, position }).unwrap_or_default();
    position.apply(&facts.peers, &effect);
    effect
}

/// The position after the moves.
pub fn end(facts: &Facts, start: &Candidates, moves: &[Found]) -> Candidates {
    let mut position = start.clone();
    for found in moves {
        make(facts, &mut position, found);
    }
    position
}

/// Drops, from the last to the first, each move without which every digit is still placed in turn.
pub fn pruned(facts: &Facts, start: &Candidates, mut moves: Vec<Found>) -> Vec<Found> {
    let (mut before, mut placed, mut position) = (Vec::new(), Vec::new(), start.clone());
    for found in &moves {
        before.push(position.clone());
        placed.push(make(facts, &mut position, found).placed.map(|(cell, _)| cell));
    }
    for (index, mut position) in before.into_iter().enumerate().rev() {
        let mut later = moves[index + 1..].iter().zip(&placed[index + 1..]);
        let is_spare = placed[index].is_none()
            && later.all(|(found, placed)| {
                make(facts, &mut position, found);
                placed.is_none_or(|cell| !position.open.contains(cell))
            });
        if is_spare {
            moves.remove(index);
            placed.remove(index);
        }
    }
    moves
}

/// A move, with the part of its effect that a later one needs.
#[derive(Clone)]
pub struct Deduction {
    pub found: Found,
    pub wanted: Effect,
}

/// The moves with only the removals that lead to a digit or an impasse, and those that are one idea side by side.
pub fn deductions(facts: &Facts, start: &Candidates, moves: &[Found]) -> Vec<Deduction> {
    let (mut trail, mut bases) = (Vec::new(), Vec::new());
    let (mut position, mut base) = (start.clone(), start.clone());
    for (round, found) in moves.iter().enumerate() {
        let effect = make(facts, &mut position, found);
        bases.push(base.clone());
        if let Some((cell, digit)) = effect.placed {
            base.place(&facts.peers, cell, digit);
        }
        trail.push(Made { found: found.clone(), effect, round, weight: found.effort });
    }
    let is_goal = |made: &Made| made.effect.placed.is_some() || matches!(made.found.pattern, Move::Impasse(_));
    let goals = (0..trail.len()).filter(|&index| is_goal(&trail[index]));
    let (mut all, mut to_next_digit) = (Vec::new(), Vec::new());
    for (index, wanted) in needed(facts, &trail, goals, |index| &bases[index]) {
        to_next_digit.push(Deduction { found: moves[index].clone(), wanted });
        if is_goal(&trail[index]) {
            all.extend(ordered(&View { facts, position: &bases[index] }, &std::mem::take(&mut to_next_digit)));
        }
    }
    all
}

impl Deduction {
    fn may_rest_on(&self, view: &View, earlier: &Deduction) -> bool {
        let pattern = &self.found.pattern;
        let (cells, digits) = (pattern.cells_read(view), pattern.digits_read());
        earlier.wanted.removed.iter().any(|&(cell, lost)| cells.contains(cell) && lost & digits != 0)
            || earlier.wanted.ruled_out.iter().any(|out| pattern.sums().any(|id| id == out.0))
    }

    /// Two visits to one sum, or two cages that lack the same digits.
    fn is_akin_to(&self, other: &Deduction) -> bool {
        match (&self.found.pattern, &other.found.pattern) {
            (Move::Impasse(_), _) => false,
            (Move::Combinations(one), Move::Combinations(another)) if one != another => {
                self.wanted.lost_digits() == other.wanted.lost_digits()
            }
            (one, another) => one.subject().is_some() && one.subject() == another.subject(),
        }
    }
}

/// The deductions that lead to one digit, each just before the first that rests on it.
fn ordered(view: &View, deductions: &[Deduction]) -> Vec<Deduction> {
    fn visit(view: &View, deductions: &[Deduction], index: usize, order: &mut Vec<usize>) {
        for earlier in (0..index).rev() {
            if !order.contains(&earlier) && deductions[index].may_rest_on(view, &deductions[earlier]) {
                visit(view, deductions, earlier, order);
            }
        }
        order.push(index);
    }
    let (mut order, last) = (Vec::new(), deductions.len() - 1);
    visit(view, deductions, last, &mut order);
    // If some serve only a later digit, the order in which they were found is as good as any.
    if order.len() < deductions.len() {
        order = (0..=last).collect();
    }
    let mut list = Vec::new();
    for index in order {
        join(view, &mut list, deductions[index].clone());
    }
    list
}

/// Appends a deduction, beside one that it is akin to if the order of the reasoning allows.
fn join(view: &View, list: &mut Vec<Deduction>, next: Deduction) {
    let Some(kin) = list.iter().rposition(|earlier| next.is_akin_to(earlier)) else { return list.push(next) };
    let between = &list[kin + 1..];
    if next.wanted.placed.is_none() && !between.iter().any(|other| next.may_rest_on(view, other)) {
        return list.insert(kin + 1, next);
    }
    if !between.iter().any(|other| other.may_rest_on(view, &list[kin])) {
        list[kin..].rotate_left(1);
    }
    list.push(next);
}
