//! Sentences for which digit can stand in which cell of a sum.

use super::glossary;
use super::grounds::{Grounds, grounds};
use super::notation::{Remark, joined};
use super::on_sums::{FEW_DIGITS, FEW_SETS, stating_sets, with_sets};
use super::writer::{Claim, Clause, Opening, Writer};
use crate::base::prose::list;
use crate::explain::logic::candidates::SumId;
use crate::explain::logic::fit;
use crate::explain::logic::view::View;
use crate::puzzle::digits::{Digits, each, lowest};
use crate::puzzle::{Cell, Cells};

/// Combinations spare the reader a search, which is worth some more words, above all with three cells or more.
const WORDS_FOR_A_PAIR: usize = 2;
const WORDS_FOR_SETS: usize = 8;
/// It takes too long to try every filling of more cells for their least and greatest sum.
const MOST_CELLS_BOUNDED: usize = 4;

/// For each cell in the claim, what it is left with or what it loses, whichever is less to read.
fn outcomes(writer: &Writer, claim: &Claim, id: SumId) -> Vec<(Cell, Remark)> {
    let whole = writer.widened(claim, fit::fit(&writer.view, id).unwrap_or_default());
    let outcome = |cell: Cell| {
        let (wanted, kept) = (claim.wanted.lost_by(cell), writer.view.digits(cell) & !whole.lost_by(cell));
        let says_what_is_left = kept.count_ones() <= wanted.count_ones() || wanted.count_ones() > FEW_DIGITS;
        (cell, if says_what_is_left { Remark::Is(kept) } else { Remark::IsNot(wanted) })
    };
    let mut outcomes: Vec<_> = claim.wanted.losers().iter().map(outcome).collect();
    outcomes.sort_by_key(|&(cell, _)| claim.settles == Some(cell));
    outcomes
}

/// The totals that some cells can make, a bit for each.
fn totals(view: &View, cells: Cells, chosen: &mut Vec<(Cell, u8)>) -> u64 {
    let Some(cell) = cells.first() else { return 1 };
    let mut reached = 0;
    for digit in each(view.digits(cell)) {
        if !chosen.iter().any(|&(other, taken)| taken == digit && view.facts.peers[cell.index()].contains(other)) {
            chosen.push((cell, digit));
            reached |= totals(view, cells.without(cell), chosen) << digit;
            chosen.pop();
        }
    }
    reached
}

/// "r1c1+r1c2 is at most 17", if that is all that there is to one cell's loss.
fn by_bounds(view: &View, id: SumId, cell: Cell, lost: Digits) -> Option<String> {
    let (sum, others) = (view.sum(id), view.cells_of(id).without(cell));
    if !sum.is_plain(view.position.open) || !(2..=MOST_CELLS_BOUNDED).contains(&others.len()) {
        return None;
    }
    let totals = Some(totals(view, others, &mut Vec::new())).filter(|&totals| totals != 0)?;
    let (least, most) = (totals.trailing_zeros() as i32, totals.ilog2() as i32);
    let needed = each(lost).map(|digit| sum.remaining(view.position) - i32::from(digit));
    if needed.clone().any(|total| (least..=most).contains(&total)) {
        return None;
    }
    let bound = match (needed.clone().any(|total| total < least), needed.clone().any(|total| total > most)) {
        (true, true) => format!("{least} to {most}"),
        (true, false) => format!("at least {least}"),
        (false, _) => format!("at most {most}"),
    };
    Some(format!("{} is {bound}", others.join("+")))
}

/// In a difference of three cells, a digit that makes the whole total leaves the other two equal.
fn by_equals(view: &View, id: SumId, losses: &[(Cell, Digits)]) -> Option<String> {
    let (sum, open, digits) = (view.sum(id), view.cells_of(id), losses.first()?.1);
    let evens_out = |&(cell, lost): &(Cell, Digits)| {
        let others_cancel = open.without(cell).iter().map(|other| sum.weight(other)).sum::<i32>() == 0;
        let is_the_total = |digit: u8| sum.weight(cell) * i32::from(digit) == sum.remaining(view.position);
        lost == digits && lost.count_ones() == 1 && others_cancel && is_the_total(lowest(lost))
    };
    let cells = list(losses.iter().map(|(cell, _)| cell), "or");
    (open.len() == 3 && losses.iter().all(evens_out))
        .then(|| format!("{} in {cells} would make the other two cells equal", lowest(digits)))
}

/// The grounds, and the short argument from them if there is one.
fn argument(writer: &mut Writer, id: SumId, grounds: &Grounds, losses: &[(Cell, Digits)]) -> String {
    let view = View { facts: writer.view.facts, position: &grounds.as_read(&writer.view, id) };
    let losses: Vec<(Cell, Digits)> = losses.iter().map(|&(cell, lost)| (cell, lost & view.digits(cell))).collect();
    let short_cut = match losses[..] {
        [(cell, lost)] => by_bounds(&view, id, cell, lost),
        _ => None,
    };
    match (writer.reason(grounds), short_cut.or_else(|| by_equals(&view, id, &losses))) {
        (reason, None) => reason,
        (reason, Some(short_cut)) if reason.is_empty() => short_cut,
        (reason, Some(short_cut)) => joined(&reason, &format!("then {short_cut}")),
    }
}

pub fn placement(writer: &mut Writer, claim: &Claim, id: SumId) -> Clause {
    let (view, opening) = (writer.view, writer.opening(id));
    let outcomes = outcomes(writer, claim, id);
    let losses: Vec<(Cell, Digits)> = outcomes.iter().map(|&(cell, remark)| (cell, remark.denied())).collect();
    let effect = view.removing(losses.iter().copied()).unwrap_or_default();
    let follows = |view: &View| fit::excludes(view, id, &losses);
    let (conclusion, size) = (writer.remarks(&outcomes), view.cells_of(id).len());
    let sets = view.sets(id).unwrap_or_default();
    if sets.is_empty() && size > 1 && view.sum(id).is_plain(view.position.open) {
        writer.terms.push(glossary::REPEATS);
    }
    let (terms_before, visit_before) = (writer.terms.clone(), writer.visit.clone());

    let direct = opening.reasoning(&argument(writer, id, &grounds(&view, id, None, follows), &losses), &conclusion);
    let (most_sets, allowance) = if size > 2 { (FEW_SETS, WORDS_FOR_SETS) } else { (1, WORDS_FOR_A_PAIR) };
    if !(1..=most_sets).contains(&sets.len()) {
        return Clause { text: direct, effect };
    }
    let terms_of_direct = std::mem::replace(&mut writer.terms, terms_before);
    let first = stating_sets(writer, id, &opening);
    let reason = writer.reason(&grounds(&view, id, Some(&sets), follows));
    let by_sets = joined(&first.unwrap_or_default(), &Opening::Again.reasoning(&reason, &conclusion));
    if by_sets.split(' ').count() <= direct.split(' ').count() + allowance {
        return Clause { text: by_sets, effect: with_sets(writer, claim, id, effect) };
    }
    (writer.terms, writer.visit) = (terms_of_direct, visit_before);
    Clause { text: direct, effect }
}
