//! Techniques on the digit sets of cages, and of split cages whose cells all differ.

use super::candidates::{Effect, SumId};
use super::view::{Holder, View, in_all, in_any};
use crate::puzzle::Cells;
use crate::puzzle::digits::{Digits, each, lowest, only};
use crate::puzzle::house::all_differ;

pub fn combinations(view: &View, id: SumId) -> Option<Effect> {
    let (open, sets) = (view.cells_of(id), view.sets(id)?);
    match sets[..] {
        [set] if open.len() == 1 => Some(Effect::placing(open.first()?, lowest(set))),
        _ => view.removing_from(open, !in_any(&sets)),
    }
}

/// Those of `digits` that every set holds. Asked about one digit that has one place, it places it.
pub fn required(view: &View, id: SumId, digits: Digits) -> Option<Effect> {
    let open = view.cells_of(id);
    let needed = Some(in_all(&view.sets(id)?) & digits).filter(|&needed| needed != 0)?;
    let places = view.places(open, lowest(needed));
    if digits.count_ones() == 1 && places.len() == 1 {
        return Some(Effect::placing(places.first()?, lowest(needed)));
    }
    view.confining(needed, open)
}

/// Rules out some of a sum's sets, and removes the digits that only they held.
pub fn ruling_out(view: &View, id: SumId, out: &[Digits]) -> Option<Effect> {
    if out.is_empty() {
        return None;
    }
    let mut kept = view.sets(id)?;
    kept.retain(|set| !out.contains(set));
    let mut effect = view.removing_from(view.cells_of(id), !in_any(&kept)).unwrap_or_default();
    // Sets are remembered with their placed digits, which is unambiguous only if none can repeat.
    if view.sum(id).is_distinct {
        effect.ruled_out = out.iter().map(|set| (id, set | view.placed_in(id))).collect();
    }
    (!effect.is_empty()).then_some(effect)
}

pub fn house_fills_sum(view: &View, house: usize, digit: u8, id: SumId) -> Option<Effect> {
    let places = view.places(view.facts.houses[house], digit);
    if places.is_empty() || !view.cells_of(id).covers(places) {
        return None;
    }
    let mut out = view.sets(id)?;
    out.retain(|set| set & only(digit) == 0);
    ruling_out(view, id, &out)
}

/// The sets that would leave a cell or another sum, all of whose cells see them, with nothing.
pub fn clashing_sets(view: &View, id: SumId, with: Holder) -> Option<Vec<Digits>> {
    let (open, mut sets) = (view.cells_of(id), view.sets(id)?);
    let (cells, holdings) = view.holdings(with).filter(|(cells, _)| !cells.meets(open))?;
    let clashing: Digits = each(view.union(open) & view.union(cells))
        .filter(|&digit| view.seeing(view.places(open, digit)).covers(view.places(cells, digit)))
        .map(only)
        .sum();
    sets.retain(|set| holdings.iter().all(|holding| holding & set & clashing != 0));
    Some(sets)
}

pub fn conflict(view: &View, id: SumId, with: Holder) -> Option<Effect> {
    ruling_out(view, id, &clashing_sets(view, id, with)?)
}

/// Holders that see each other and need as many of some digits as there are use them all up.
pub fn shared_subset(view: &View, digits: Digits, holders: &[Holder]) -> Option<Effect> {
    let (mut cells, mut needed) = (Cells::NONE, 0);
    for &holder in holders {
        let (open, holdings) = view.holdings(holder).filter(|(open, _)| !open.meets(cells))?;
        cells |= open.iter().filter(|&cell| view.digits(cell) & digits != 0).collect();
        needed += holdings.iter().map(|set| (set & digits).count_ones()).min()?;
    }
    if needed != digits.count_ones() || !all_differ(cells, &view.facts.peers) {
        return None;
    }
    view.removing_from(view.seeing(cells), digits)
}
