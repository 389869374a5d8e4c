//! Sentences for the techniques that need no sums.

use super::glossary;
use super::notation::{all_of, joined};
use super::writer::{Claim, Clause, Writer};
use crate::base::prose::list;
use crate::explain::logic::chains::{Link, fish_cover};
use crate::explain::logic::houses::places_of_any;
use crate::puzzle::digits::{Digits, lowest, spelled};
use crate::puzzle::house::{Region, house_name};
use crate::puzzle::{Cell, Cells};

pub fn naked_single(writer: &mut Writer, claim: &Claim, cell: Cell) -> Clause {
    let digit = spelled(writer.view.digits(cell));
    if writer.view.is_pencilled(cell) {
        return Clause { text: format!("{cell} has only {digit} left"), effect: claim.wanted.clone() };
    }
    writer.terms.push(glossary::SEES);
    Clause { text: format!("{cell} sees every digit but {digit}"), effect: claim.wanted.clone() }
}

pub fn hidden_single(writer: &Writer, claim: &Claim, house: usize, digit: u8) -> Clause {
    let place = writer.view.places(writer.view.facts.houses[house], digit).join(", ");
    Clause { text: format!("in {}, {digit} fits only in {place}", house_name(house)), effect: claim.wanted.clone() }
}

pub fn intersection(writer: &mut Writer, claim: &Claim, house: usize, digit: u8) -> Clause {
    let places = writer.view.places(writer.view.facts.houses[house], digit);
    writer.concluding(&format!("the {digit} of {} is in {}", house_name(house), list(places.iter(), "or")), claim)
}

pub fn naked_subset(writer: &mut Writer, claim: &Claim, cells: Cells) -> Clause {
    let digits = writer.view.union(cells);
    let names: Vec<String> = match cells.iter().all(|cell| writer.view.digits(cell) == digits) {
        true => cells.iter().map(|cell| cell.to_string()).collect(),
        false => cells.iter().map(|cell| writer.cell_with_candidates(cell)).collect(),
    };
    writer.concluding(&format!("{} use up {}", list(names, "and"), all_of(digits)), claim)
}

pub fn hidden_subset(writer: &mut Writer, claim: &Claim, house: usize, digits: Digits) -> Clause {
    let places = places_of_any(&writer.view, house, digits);
    let reason = format!("in {}, {} fit only in {}", house_name(house), all_of(digits), list(places.iter(), "and"));

    let whole = writer.view.removing_from(places, !digits).unwrap_or_default();
    Clause {
        text: writer.leaving(&format!("{reason}, so nothing else does"), claim),
        effect: writer.widened(claim, whole),
    }
}

pub fn fish(writer: &mut Writer, claim: &Claim, digit: u8, houses: u32) -> Clause {
    let (base, cover) = (Region::of_houses(houses), fish_cover(&writer.view, digit, houses));
    writer.concluding(&format!("the {digit}s of {} all lie in {}", base.name(), cover.name()), claim)
}

pub fn wing(writer: &mut Writer, claim: &Claim, pivot: Cell, pincers: [Cell; 2]) -> Clause {
    let digit = lowest(claim.wanted.lost_digits());
    let places = writer.view.places(Cells::from_iter([pivot, pincers[0], pincers[1]]), digit);
    let [pivot, one, other] = [pivot, pincers[0], pincers[1]].map(|cell| writer.cell_with_candidates(cell));
    writer.terms.push(glossary::SEES);
    let places = list(places.iter(), "or");
    writer.concluding(&format!("{pivot} sees {one} and {other}. Any digit in it puts {digit} in {places}"), claim)
}

pub fn chain(writer: &mut Writer, claim: &Claim, links: &[Link]) -> Clause {
    let view = writer.view;
    let consequence = |&(off, on): &Link| {
        let is_followed =
            |house: &Cells| house.contains(off.0) && view.places(house.without(off.0), on.1) == Cells::of(on.0);
        match view.facts.houses.iter().position(is_followed).filter(|_| off.0 != on.0) {
            Some(house) => format!("{} has its {} in {}", house_name(house), on.1, on.0),
            None => format!("it is {}", on.1),
        }
    };
    let ((start, digit), (end, last)) = (links[0].0, links[links.len() - 1].1);
    let mut text = format!("if {start} is not {digit}, {}", consequence(&links[0]));
    for link @ ((cell, digit), _) in &links[1..] {
        text = joined(&text, &format!("then {cell} is not {digit}, so {}", consequence(link)));
    }
    let ends = format!("so {start} is {digit} or {end} is {last}. Either way, {}", writer.conclusion(claim));
    Clause { text: joined(&text, &ends), effect: claim.wanted.clone() }
}
