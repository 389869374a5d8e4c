//! Singles, intersections and subsets: the techniques that need no sums.

use super::moves::{View, from_each};
use super::position::Effect;
use crate::base::prose::list;
use crate::puzzle::digits::{Digits, each, lowest, only};
use crate::puzzle::house::{all_differ, house_name};
use crate::puzzle::{Cell, Cells};

pub fn naked_single(view: &View, cell: Cell) -> Option<Effect> {
    let digit = (view.position.open.contains(cell) && view.digits(cell).count_ones() == 1)
        .then(|| lowest(view.digits(cell)))?;
    let reason = || format!("{digit} is the only candidate left in {cell}");
    Some(Effect { placed: Some((cell, digit)), ..view.effect("naked_single", Cells::of(cell), reason) })
}

pub fn hidden_single(view: &View, house: usize, digit: u8) -> Option<Effect> {
    let places = view.places(view.facts.houses[house], digit);
    let cell = view.open(places).first().filter(|_| places.len() == 1)?;
    let reason = || format!("{cell} is the only place for {digit} in {}", house_name(house));
    Some(Effect { placed: Some((cell, digit)), ..view.effect("hidden_single", view.facts.houses[house], reason) })
}

pub fn intersection(view: &View, house: usize, digit: u8) -> Option<Effect> {
    let places = Some(view.places(view.facts.houses[house], digit)).filter(|places| !places.is_empty())?;
    let reason = || format!("the {digit} of {} is in {}", house_name(house), list(places.iter(), "or"));
    view.removing(from_each(view.seeing(places), only(digit)), "intersection", places, reason)
}

/// The cells may see each other through different houses and cages.
pub fn naked_subset(view: &View, cells: Cells) -> Option<Effect> {
    let digits = view.union(cells);
    if digits.count_ones() as usize != cells.len() || !all_differ(cells, &view.facts.peers) {
        return None;
    }
    let seeing: Vec<(u8, Cells)> =
        each(digits).map(|digit| (digit, view.seeing(view.places(cells, digit)) - cells)).collect();
    let lost =
        |cell: Cell| seeing.iter().filter(|(_, seeing)| seeing.contains(cell)).map(|&(digit, _)| only(digit)).sum();
    let victims: Cells = seeing.iter().map(|&(_, seeing)| seeing).collect();
    let reason =
        || format!("{} see each other and hold {} between them", list(cells.iter(), "and"), list(each(digits), "and"));
    view.removing(victims.iter().map(|cell| (cell, lost(cell))), "naked_subset", cells, reason)
}

pub fn hidden_subset(view: &View, house: usize, digits: Digits) -> Option<Effect> {
    let places: Cells = view.facts.houses[house].iter().filter(|&cell| view.digits(cell) & digits != 0).collect();
    if places.len() != digits.count_ones() as usize {
        return None;
    }
    let reason = || {
        format!("in {}, {} fit only in {}", house_name(house), list(each(digits), "and"), list(places.iter(), "and"))
    };
    view.removing(from_each(places, !digits), "hidden_subset", places, reason)
}
