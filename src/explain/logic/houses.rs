//! Singles, intersections and subsets: the techniques that need no sums.

use super::candidates::Effect;
use super::view::View;
use crate::puzzle::digits::{Digits, lowest, only};
use crate::puzzle::house::all_differ;
use crate::puzzle::{Cell, Cells};

pub fn naked_single(view: &View, cell: Cell) -> Option<Effect> {
    let is_single = view.position.open.contains(cell) && view.digits(cell).count_ones() == 1;
    is_single.then(|| Effect::placing(cell, lowest(view.digits(cell))))
}

pub fn hidden_single(view: &View, house: usize, digit: u8) -> Option<Effect> {
    let places = view.places(view.facts.houses[house], digit);
    let cell = view.open(places).first().filter(|_| places.len() == 1)?;
    Some(Effect::placing(cell, digit))
}

pub fn intersection(view: &View, house: usize, digit: u8) -> Option<Effect> {
    let places = Some(view.places(view.facts.houses[house], digit)).filter(|places| !places.is_empty())?;
    view.removing_from(view.seeing(places), only(digit))
}

/// The cells may see each other through different houses and cages.
pub fn naked_subset(view: &View, cells: Cells) -> Option<Effect> {
    let digits = view.union(cells);
    if digits.count_ones() as usize != cells.len() || !all_differ(cells, &view.facts.peers) {
        return None;
    }
    view.confining(digits, cells)
}

/// The cells of a house that can be any of the digits.
pub fn places_of_any(view: &View, house: usize, digits: Digits) -> Cells {
    view.facts.houses[house].iter().filter(|&cell| view.digits(cell) & digits != 0).collect()
}

pub fn hidden_subset(view: &View, house: usize, digits: Digits) -> Option<Effect> {
    let places = places_of_any(view, house, digits);
    if places.len() != digits.count_ones() as usize {
        return None;
    }
    view.removing_from(places, !digits)
}
