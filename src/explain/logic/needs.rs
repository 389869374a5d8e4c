//! Which of the removals so far a conclusion really rests on.

use std::collections::BTreeMap;

use super::candidates::{Candidates, Effect};
use super::moves::Found;
use super::sums::Facts;
use super::view::View;
use crate::puzzle::digits::{each, only};

/// Takes from the `offers` all that `holds` can do without, trying the first offer first. It must hold with them all.
pub fn strip(facts: &Facts, base: &Candidates, offers: &mut [Effect], holds: impl Fn(&View) -> bool) {
    let holds_with = |offers: &[Effect]| {
        let mut position = base.clone();
        offers.iter().for_each(|offer| position.narrow(offer));
        holds(&View { facts, position: &position })
    };
    for at in 0..offers.len() {
        let offer = std::mem::take(&mut offers[at]);
        if !offer.is_empty() && !holds_with(offers) {
            offers[at] = offer;
        }
    }
    for at in 0..offers.len() {
        for loss in 0..offers[at].removed.len() {
            for digit in each(offers[at].removed[loss].1) {
                offers[at].removed[loss].1 ^= only(digit);
                if !holds_with(offers) {
                    offers[at].removed[loss].1 ^= only(digit);
                }
            }
        }
        offers[at].removed.retain(|&(_, digits)| digits != 0);
        for set in (0..offers[at].ruled_out.len()).rev() {
            let ruled_out = offers[at].ruled_out.remove(set);
            if !holds_with(offers) {
                offers[at].ruled_out.insert(set, ruled_out);
            }
        }
    }
}

/// A move that was made. It may rest on those of earlier rounds.
pub struct Made {
    pub found: Found,
    pub effect: Effect,
    pub round: usize,
    /// About how much it costs to show. Where several would serve, the heaviest is given up.
    pub weight: f32,
}

/// The part of each move's effect that the `goals` need, by its place in the trail. Both ascend by round.
///
/// `base` gives the position at a move with the digits placed by then, but none of the trail's removals.
pub fn needed<'a>(
    facts: &Facts,
    trail: &[Made],
    goals: impl Iterator<Item = usize>,
    base: impl Fn(usize) -> &'a Candidates,
) -> BTreeMap<usize, Effect> {
    let mut pending: BTreeMap<usize, Effect> = goals.map(|goal| (goal, trail[goal].effect.clone())).collect();
    let mut needed = BTreeMap::new();
    while let Some((index, wanted)) = pending.pop_last() {
        let (pattern, round) = (&trail[index].found.pattern, trail[index].round);
        let mut free = base(index).clone();
        for (_, effect) in pending.iter().filter(|&(&earlier, _)| trail[earlier].round < round) {
            free.narrow(&effect.new_to(base(index)));
        }
        let (cells, digits) = (pattern.cells_read(&View { facts, position: &free }), pattern.digits_read());
        let mut offers: Vec<(usize, Effect)> = Vec::new();
        for (earlier, Made { effect, .. }) in trail.iter().enumerate().take_while(|(_, made)| made.round < round) {
            let removed = effect.removed.iter().filter(|&&(cell, _)| cells.contains(cell));
            let removed = removed.map(|&(cell, lost)| (cell, lost & digits & free.digits[cell.index()]));
            let ruled_out = effect.ruled_out.iter().filter(|out| pattern.sums().any(|id| id == out.0));
            let offer = Effect {
                placed: None,
                removed: removed.filter(|&(_, lost)| lost != 0).collect(),
                ruled_out: ruled_out.filter(|out| !free.ruled_out.contains(out)).copied().collect(),
            };
            if !offer.is_empty() {
                offers.push((earlier, offer));
            }
        }
        // More of a move that must be shown anyway costs nothing.
        let price = |earlier: usize| if pending.contains_key(&earlier) { 0.0 } else { trail[earlier].weight };
        offers.sort_by(|a, b| price(b.0).total_cmp(&price(a.0)));
        let (suppliers, mut offers): (Vec<usize>, Vec<Effect>) = offers.into_iter().unzip();
        strip(facts, &free, &mut offers, |view| pattern.achieves(view, &wanted));
        for (earlier, offer) in suppliers.into_iter().zip(offers).filter(|(_, offer)| !offer.is_empty()) {
            pending.entry(earlier).or_default().absorb(&offer);
        }
        needed.insert(index, wanted);
    }
    needed
}
