//! Fish, wings and short chains.

use super::candidates::Effect;
use super::view::View;
use crate::puzzle::digits::{Digits, each, lowest, only};
use crate::puzzle::house::Region;
use crate::puzzle::{Cell, Cells};

/// The columns that hold a digit's places in some rows, or the other way round.
pub fn fish_cover(view: &View, digit: u8, houses: u32) -> Region {
    let places = view.places(Region::of_houses(houses).cells, digit);
    let crossing = |cell: Cell| if houses < 1 << 9 { 1u32 << (9 + cell.x()) } else { 1 << cell.y() };
    Region::of_houses(places.iter().fold(0, |cover, cell| cover | crossing(cell)))
}

/// A digit's places in some lines lie in as many crossing lines.
pub fn fish(view: &View, digit: u8, houses: u32) -> Option<Effect> {
    let (base, cover) = (Region::of_houses(houses), fish_cover(view, digit, houses));
    if cover.house_count() != base.house_count() {
        return None;
    }
    view.removing_from(view.open(cover.cells - base.cells), only(digit))
}

/// XY-wings and XYZ-wings.
pub fn wing(view: &View, pivot: Cell, pincers: [Cell; 2]) -> Option<Effect> {
    let ([a, b], cells) = (pincers.map(|cell| view.digits(cell)), Cells::from_iter([pivot, pincers[0], pincers[1]]));
    let is_wing = [a, b, a ^ b].iter().all(|digits| digits.count_ones() == 2) && view.digits(pivot) & !(a | b) == 0;
    if !is_wing || !view.facts.peers[pivot.index()].covers(cells.without(pivot)) {
        return None;
    }
    view.removing_from(view.seeing(view.places(cells, lowest(a & b))), a & b)
}

pub type Candidate = (Cell, u8);

/// If the first candidate is false, the second is true.
pub type Link = (Candidate, Candidate);

/// The digits of `cell` that cannot stand together with a candidate.
fn excluded(view: &View, (source, digit): Candidate, cell: Cell) -> Digits {
    if cell == source {
        return view.digits(cell) & !only(digit);
    }
    let mut excluded = if view.facts.peers[source.index()].contains(cell) { only(digit) } else { 0 };
    let pair = Cells::of(source) | Cells::of(cell);
    if let Some(cage) = view.facts.cages().iter().find(|cage| view.open(cage.plus) == pair) {
        let partner = cage.remaining(view.position) - i32::from(digit);
        excluded |= (1..=9).filter(|&other| i32::from(other) != partner).map(only).sum::<Digits>();
    }
    excluded & view.digits(cell)
}

/// The candidates that must be true if this one is false.
fn alternatives(view: &View, (cell, digit): Candidate) -> Vec<Candidate> {
    let mut alternatives = Vec::new();
    let other_digits = view.digits(cell) & !only(digit);
    if other_digits.count_ones() == 1 {
        alternatives.push((cell, lowest(other_digits)));
    }
    for house in view.facts.houses.iter().filter(|house| house.contains(cell)) {
        let others = view.places(house.without(cell), digit);
        alternatives.extend(others.first().filter(|_| others.len() == 1).map(|other| (other, digit)));
    }
    alternatives
}

fn near(view: &View, (cell, _): Candidate) -> Cells {
    view.open(view.facts.peers[cell.index()] | Cells::of(cell))
}

/// The effect of knowing that one of two candidates is true.
fn either(view: &View, one: Candidate, other: Candidate) -> Option<Effect> {
    let cells = near(view, one) & near(view, other);
    view.removing(cells.iter().map(|cell| (cell, excluded(view, one, cell) & excluded(view, other, cell))))
}

/// An alternating inference chain, if its links still hold: one of its two ends is true.
pub fn chain(view: &View, links: &[Link]) -> Option<Effect> {
    let follows = |&(off, on): &Link| alternatives(view, off).contains(&on);
    let excludes = |on: Candidate, (cell, digit): Candidate| excluded(view, on, cell) & only(digit) != 0;
    if !links.iter().all(follows) || !links.windows(2).all(|pair| excludes(pair[0].1, pair[1].0)) {
        return None;
    }
    either(view, links.first()?.0, links.last()?.1)
}

/// The shortest chain from a candidate that removes something, with at most `most_links` links.
pub fn find_chain(view: &View, start: Candidate, most_links: usize) -> Option<Vec<Link>> {
    let mut reached = alternatives(view, start);
    let mut paths: Vec<Vec<Link>> = reached.iter().map(|&next| vec![(start, next)]).collect();
    for _ in 1..most_links {
        for path in std::mem::take(&mut paths) {
            let last = path[path.len() - 1].1;
            let losses_in = |cell: Cell| each(excluded(view, last, cell)).map(move |digit| (cell, digit));
            for off in near(view, last).iter().flat_map(losses_in) {
                for on in alternatives(view, off) {
                    if on == start || reached.contains(&on) {
                        continue;
                    }
                    reached.push(on);
                    let longer = [&path[..], &[(off, on)]].concat();
                    if either(view, start, on).is_some() {
                        return Some(longer);
                    }
                    paths.push(longer);
                }
            }
        }
    }
    None
}
