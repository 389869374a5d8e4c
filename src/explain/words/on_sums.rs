//! Sentences for the techniques that work on the combinations of cages and other sums.

use std::collections::BTreeMap;

use super::grounds::{Grounds, grounds, remark_on};
use super::notation::{Remark, all_of, any_of, grouped, joined, worked};
use super::writer::{Claim, Clause, Opening, Visit, Writer};
use crate::base::prose::list;
use crate::explain::logic::candidates::{Effect, SumId};
use crate::explain::logic::view::{Holder, View, in_any};
use crate::explain::logic::{cages, fit};
use crate::puzzle::digits::{Digits, each, only};
use crate::puzzle::house::house_name;
use crate::puzzle::{Cell, Cells};

/// A longer list of combinations is given only where the step needs it all.
pub const FEW_SETS: usize = 3;
pub const FEW_DIGITS: u32 = 2;

fn sets_of(writer: &Writer, id: SumId) -> Vec<Digits> {
    writer.view.sets(id).unwrap_or_default()
}

/// "the 17 cage at r1c1 holds {89}", or nothing if the last sentence said so.
pub fn stating_sets(writer: &mut Writer, id: SumId, opening: &Opening) -> Option<String> {
    let sets = sets_of(writer, id);
    let before = writer.visit.replace(Visit { sum: id, sets: Some(sets.clone()) });
    if before.is_some_and(|visit| visit.sets.as_ref() == Some(&sets)) {
        return None;
    }
    let (predicate, grounds) = (format!("holds {}", writer.sets(&sets)), writer.why_only(id, &sets, |_| false));
    Some(opening.that(&writer.grounded(&predicate, &grounds)))
}

/// A sentence that gives a sum's sets also shows what they leave out, so that it need not be said again.
pub fn with_sets(writer: &Writer, claim: &Claim, id: SumId, effect: Effect) -> Effect {
    let left_out = writer.view.removing_from(writer.view.cells_of(id), !in_any(&sets_of(writer, id)));
    let mut whole = writer.widened(claim, left_out.unwrap_or_default());
    whole.absorb(&effect);
    whole.removed.retain(|&(cell, _)| effect.placed.is_none_or(|(placed, _)| placed != cell));
    whole
}

fn last_cell(writer: &mut Writer, claim: &Claim, id: SumId) -> Clause {
    let (view, sum) = (writer.view, writer.view.sum(id));
    let placed: Vec<i32> = sum.placed(view.position, view.position.open).collect();
    let part = sum.over(view.position, view.position.open);
    let text = match view.facts.is_cage(id) {
        true if placed.is_empty() => format!("{} is a cage by itself, so it is {}", sum.plus.join(""), sum.total),
        true => {
            format!("the {} cage leaves {}", sum.total, worked(&part, &format!("{} - {}", sum.total, grouped(&placed))))
        }
        false => match writer.opening(id) {
            Opening::Name(text) | Opening::Statement(text) => text,
            Opening::Again => super::notation::equation(&part),
        },
    };
    Clause { text, effect: claim.wanted.clone() }
}

/// Why none of a sum's combinations has any of these digits.
pub fn grounds_for_lacking(view: &View, id: SumId, digits: Digits) -> Grounds {
    grounds(view, id, None, |view| view.sets(id).is_some_and(|sets| in_any(&sets) & digits == 0))
}

/// One sentence for several cages whose sums alone keep some digits out.
pub fn all_lacking(writer: &mut Writer, ids: &[SumId], digits: Digits) -> Clause {
    let cells: Cells = ids.iter().map(|&id| writer.view.cells_of(id)).collect();
    let names: Vec<String> = ids.iter().map(|&id| writer.name(id)).collect();
    let text = format!("there is no {} in any combination of {}", any_of(digits), list(names, "or"));
    Clause { text, effect: writer.view.removing_from(cells, digits).unwrap_or_default() }
}

pub fn combinations(writer: &mut Writer, claim: &Claim, id: SumId) -> Clause {
    if claim.wanted.placed.is_some() {
        return last_cell(writer, claim, id);
    }

    let (view, opening, sets) = (writer.view, writer.opening(id), sets_of(writer, id));
    let lost = claim.wanted.lost_digits();
    let are_few_lost = lost.count_ones() <= FEW_DIGITS;
    if sets.len() > FEW_SETS && are_few_lost {
        let predicate = format!("has no combination with {}", any_of(lost));
        let whole = view.removing_from(view.cells_of(id), lost).unwrap_or_default();
        let text = opening.that(&writer.grounded(&predicate, &grounds_for_lacking(&view, id, lost)));
        return Clause { text, effect: writer.widened(claim, whole) };
    }
    let (first, lack) = (stating_sets(writer, id, &opening), format!("has no {}", any_of(lost)));
    let text = match first {
        Some(first) if are_few_lost && sets.len() > 1 => joined(&first, &format!("so it {lack}")),
        Some(first) => first,
        None => format!("it {lack}"),
    };
    Clause { text, effect: writer.widened(claim, cages::combinations(&view, id).unwrap_or_default()) }
}

/// Where a sum has a digit, as " in column 1" or " in r1c1 or r1c2", unless those that lose it see the whole sum.
fn whereabouts(view: &View, id: SumId, wanted: &Effect, digit: u8) -> String {
    let losers: Cells = wanted.losers().iter().filter(|&cell| wanted.lost_by(cell) & only(digit) != 0).collect();
    let places = view.places(view.cells_of(id), digit);
    if view.seeing(view.cells_of(id)).covers(losers) {
        return String::new();
    }
    match view.facts.houses.iter().position(|house| house.covers(places | losers)) {
        Some(house) if places.len() > 2 => format!(" in {}", house_name(house)),
        _ => format!(" in {}", list(places.iter(), "or")),
    }
}

/// "8 and 9 in row 4, and 1".
fn located(view: &View, id: SumId, wanted: &Effect) -> String {
    let mut by_place: BTreeMap<String, Digits> = BTreeMap::new();
    for digit in each(wanted.lost_digits()) {
        *by_place.entry(whereabouts(view, id, wanted, digit)).or_default() |= only(digit);
    }
    let groups: Vec<String> = by_place.iter().rev().map(|(place, &digits)| all_of(digits) + place).collect();
    groups.join(", and ")
}

pub fn required(writer: &mut Writer, claim: &Claim, id: SumId) -> Clause {
    let (view, opening, sets) = (writer.view, writer.opening(id), sets_of(writer, id));
    let first = stating_sets(writer, id, &opening);
    let then = match claim.wanted.placed {
        Some((cell, digit)) if sets.len() == 1 => format!("its {digit} fits only in {cell}"),
        Some((cell, digit)) => format!("it needs {digit}, which fits only in {cell}"),
        None if sets.len() == 1 && view.seeing(view.cells_of(id)).covers(claim.wanted.losers()) => {
            format!("so {}", writer.conclusion(claim))
        }
        None => {
            format!("it needs {}, so {}", located(&view, id, &claim.wanted), writer.conclusion(claim))
        }
    };
    let text = joined(&first.unwrap_or_default(), &then);
    Clause { text, effect: with_sets(writer, claim, id, claim.wanted.clone()) }
}

/// After the reason why some of a sum's sets are `out`: what it is left holding.
fn left_holding(writer: &mut Writer, claim: &Claim, id: SumId, reason: &str, out: &[Digits]) -> Clause {
    let (view, mut kept) = (writer.view, sets_of(writer, id));
    kept.retain(|set| !out.contains(set));
    let held = if kept.is_empty() { "has no combination".to_owned() } else { format!("holds {}", writer.sets(&kept)) };
    let mut text = joined(reason, &format!("so {} {held}", writer.label(id)));
    if let Some(cell) = claim.settles {
        let remark = writer.remarks(&[(cell, remark_on(&view, cell, in_any(&kept) & !view.digits(cell)))]);
        text = joined(&text, &format!("{remark}, so it is {}", writer.digit_left(claim, cell)));
    }
    writer.visit = Some(Visit { sum: id, sets: Some(kept) });
    Clause { text, effect: writer.widened(claim, cages::ruling_out(&view, id, out).unwrap_or_default()) }
}

pub fn house_fills_sum(writer: &mut Writer, claim: &Claim, id: SumId, house: usize, digit: u8) -> Clause {
    let lacks_it = |set: Digits| set & only(digit) == 0;
    let are_known = writer.visit.as_ref().is_some_and(|visit| visit.sets == writer.view.sets(id));
    let (out, kept): (Vec<Digits>, Vec<Digits>) = sets_of(writer, id).into_iter().partition(|&set| lacks_it(set));
    if out.is_empty() {
        return combinations(writer, claim, id);
    }
    let grounds = if are_known { Grounds::default() } else { writer.why_only(id, &kept, lacks_it) };
    let places = writer.opening(id).that(&format!("has the only places for {digit} in {}", house_name(house)));
    let also = if grounds.lacking == 0 {
        writer.reason(&grounds)
    } else {
        format!("it cannot take {}", any_of(grounds.lacking))
    };
    left_holding(writer, claim, id, &joined(&places, &also), &out)
}

/// "r1c5 is {89}", or "the 15 cage at r1c1 holds {69/78}" with its grounds.
fn holding(writer: &mut Writer, holder: Holder) -> String {
    match holder {
        Holder::Cell(cell) => writer.remarks(&[(cell, Remark::Is(writer.view.digits(cell)))]),
        Holder::Sum(id) => {
            let sets = sets_of(writer, id);
            let (predicate, grounds) = (format!("holds {}", writer.sets(&sets)), writer.why_only(id, &sets, |_| false));
            format!("{} {}", writer.name(id), writer.grounded(&predicate, &grounds))
        }
    }
}

fn label(writer: &Writer, holder: Holder) -> String {
    match holder {
        Holder::Cell(cell) => cell.to_string(),
        Holder::Sum(id) => writer.label(id),
    }
}

pub fn conflict(writer: &mut Writer, claim: &Claim, id: SumId, with: Holder) -> Clause {
    let out = cages::clashing_sets(&writer.view, id, with).unwrap_or_default();
    if out.is_empty() {
        return combinations(writer, claim, id);
    }
    let opening = writer.opening(id);
    let both = joined(&stating_sets(writer, id, &opening).unwrap_or_default(), &holding(writer, with));
    let clash =
        format!("{} in {} would leave nothing for {}", writer.sets(&out), writer.label(id), label(writer, with));
    left_holding(writer, claim, id, &joined(&both, &clash), &out)
}

pub fn shared_subset(writer: &mut Writer, claim: &Claim, digits: Digits, holders: &[Holder]) -> Clause {
    let each_one = holders.iter().fold(String::new(), |text, &holder| joined(&text, &holding(writer, holder)));
    writer.concluding(&joined(&each_one, &format!("between them they use up {}", all_of(digits))), claim)
}

pub fn blocker(writer: &mut Writer, claim: &Claim, id: SumId, cell: Cell) -> Clause {
    let (view, opening) = (writer.view, writer.opening(id));
    let follows = |view: &View| fit::blocker(view, id, cell).is_some_and(|effect| effect.covers(&claim.wanted));
    let because = writer.because(&grounds(&view, id, None, follows));
    let seen = list((view.facts.peers[cell.index()] & view.cells_of(id)).iter(), "or");
    let needed = all_of(claim.wanted.lost_digits());
    let reason = opening.that(&format!("cannot be made without {needed} in {seen}{because}"));
    Clause { text: joined(&reason, &format!("so {}", writer.conclusion(claim))), effect: claim.wanted.clone() }
}
