//! Techniques on the digit sets of cages, and of split cages whose cells all differ.

use super::moves::{Holder, View, from_each};
use super::position::Effect;
use super::sums::SumId;
use crate::base::prose::list;
use crate::puzzle::Cells;
use crate::puzzle::digits::{self, ALL_DIGITS, Digits, each, only, spelled};
use crate::puzzle::house::{all_differ, house_name};

/// From this size, it is easier to say which digits a cage lacks.
const LARGE_CAGE: usize = 6;

fn braced(sets: impl IntoIterator<Item = Digits>) -> String {
    list(sets.into_iter().map(|set| format!("{{{}}}", spelled(set))), "or")
}

impl View<'_> {
    /// The open cells of a sum and the digit sets that they can still be, if they are simply added and all differ.
    pub fn sets(&self, id: SumId) -> Option<(Cells, Vec<Digits>)> {
        let sum = self.sum(id);
        let open = self.open(sum.cells());
        if open.is_empty() || !(sum.is_distinct || sum.is_plain(open) && all_differ(open, &self.facts.peers)) {
            return None;
        }
        let (available, placed) = (self.union(open), self.union(sum.cells() - open));
        let fits = |set: &Digits| {
            set & !available == 0
                && open.iter().all(|cell| self.digits(cell) & set != 0)
                && !self.position.ruled_out.contains(&(id, set | placed))
        };
        Some((
            open,
            digits::combinations(open.len(), sum.remaining(self.position)).iter().copied().filter(fits).collect(),
        ))
    }

    pub fn holdings(&self, holder: Holder) -> Option<(Cells, Vec<Digits>)> {
        match holder {
            Holder::Cell(cell) => Some((Cells::of(cell), each(self.digits(cell)).map(only).collect())),
            Holder::Sum(id) => self.sets(id),
        }
    }

    fn holder_name(&self, holder: Holder) -> String {
        match holder {
            Holder::Cell(cell) => cell.to_string(),
            Holder::Sum(id) => self.sum_name(id),
        }
    }

    /// Rules out some of a sum's sets, and removes the digits that only they held.
    fn ruling_out(
        &self,
        id: SumId,
        (open, sets): (Cells, &[Digits]),
        is_out: impl Fn(Digits) -> bool,
        effect: impl FnOnce(String) -> Effect,
    ) -> Option<Effect> {
        let (out, kept): (Vec<Digits>, Vec<Digits>) = sets.iter().partition(|&&set| is_out(set));
        let (sum, allowed) = (self.sum(id), kept.iter().fold(0, |all, set| all | set));
        let removed: Vec<_> =
            open.iter().map(|cell| (cell, self.digits(cell) & !allowed)).filter(|&(_, digits)| digits != 0).collect();
        // Sets are remembered with their placed digits, which is unambiguous only if none can repeat.
        let placed = self.union(sum.cells() - open);
        let ruled_out: Vec<_> = out.iter().filter(|_| sum.is_distinct).map(|set| (id, set | placed)).collect();
        let names = || if self.explains { braced(out.iter().copied()) } else { String::new() };
        (!out.is_empty() && (!ruled_out.is_empty() || !removed.is_empty())).then(|| Effect {
            removed,
            ruled_out,
            ..effect(names())
        })
    }
}

pub fn combinations(view: &View, id: SumId) -> Option<Effect> {
    let (open, sets) = view.sets(id)?;
    let (is_cage, technique) = (id < view.facts.cage_count, view.sum(id).technique(open));
    if let (Some(cell), &[set]) = (open.first().filter(|_| open.len() == 1), &sets[..]) {
        let effect =
            view.effect(if is_cage { "cage_remainder" } else { technique }, basis(view, id), || view.derivation(id));
        return Some(Effect { placed: Some((cell, digits::lowest(set))), ..effect });
    }
    let (allowed, is_large) = (sets.iter().fold(0, |all, set| all | set), open.len() >= LARGE_CAGE);
    let reason = || {
        let is_narrowed = sets.len() < digits::combinations(open.len(), view.sum(id).remaining(view.position)).len();
        let opening =
            format!("{}, which{}", view.derivation(id), if is_narrowed { ", with the candidates left," } else { "" });
        match is_large {
            true => format!(
                "{opening} leaves out digits that add to {}: {}",
                45 - view.sum(id).remaining(view.position),
                braced(sets.iter().map(|set| ALL_DIGITS ^ set))
            ),
            false => format!("{opening} can only be {}", braced(sets.iter().copied())),
        }
    };
    let technique = match sets.len() {
        _ if !is_cage => technique,
        _ if is_large => "cage_complement",
        1 => "forced_cage",
        _ => technique,
    };
    view.removing(from_each(open, !allowed), technique, basis(view, id), reason)
}

/// The cells to look at to see a sum.
pub fn basis(view: &View, id: SumId) -> Cells {
    match &view.sum(id).origin {
        super::sums::Origin::Region { region, .. } if region.house_count() <= 3 => {
            region.cells | view.open(view.sum(id).cells())
        }
        _ => view.sum(id).cells(),
    }
}

pub fn required(view: &View, id: SumId, digit: u8) -> Option<Effect> {
    let (open, sets) =
        view.sets(id).filter(|(_, sets)| !sets.is_empty() && sets.iter().all(|set| set & only(digit) != 0))?;
    let places = view.places(open, digit);
    let reason = || {
        format!(
            "{} is {}, which needs the digit {digit} in {}",
            view.sum_name(id),
            braced(sets.iter().copied()),
            list(places.iter(), "or")
        )
    };
    match places.first().filter(|_| places.len() == 1) {
        Some(cell) => Some(Effect { placed: Some((cell, digit)), ..view.effect("cage_hidden_single", open, reason) }),
        None => view.removing(from_each(view.seeing(places), only(digit)), "required_digit", open, reason),
    }
}

pub fn house_fills_sum(view: &View, house: usize, digit: u8, id: SumId) -> Option<Effect> {
    let places = view.places(view.facts.houses[house], digit);
    let (open, sets) = view.sets(id).filter(|(open, _)| !places.is_empty() && open.covers(places))?;
    view.ruling_out(
        id,
        (open, &sets),
        |set| set & only(digit) == 0,
        |out| {
            view.effect("cage_intersection", open, || {
                format!(
                    "the {digit} of {} lies in {}, which therefore is not {out}",
                    house_name(house),
                    view.sum_name(id)
                )
            })
        },
    )
}

/// A set is out if it would leave a cell or another sum, all of whose cells see it, with nothing.
pub fn conflict(view: &View, id: SumId, with: Holder) -> Option<Effect> {
    let ((open, sets), (cells, holdings)) = (view.sets(id)?, view.holdings(with)?);
    if cells.meets(open) {
        return None;
    }
    let clashing: Digits = each(view.union(open) & view.union(cells))
        .filter(|&digit| view.seeing(view.places(open, digit)).covers(view.places(cells, digit)))
        .map(only)
        .sum();
    view.ruling_out(
        id,
        (open, &sets),
        |set| holdings.iter().all(|holding| holding & set & clashing != 0),
        |out| {
            view.effect("conflicting_combination", open | cells, || {
                format!(
                    "{} is not {out}, as that would leave nothing for {}, which must be {}",
                    view.sum_name(id),
                    view.holder_name(with),
                    braced(holdings.iter().copied())
                )
            })
        },
    )
}

/// Holders that see each other and need as many of some digits as there are use them all up.
pub fn shared_subset(view: &View, digits: Digits, holders: &[Holder]) -> Option<Effect> {
    let (mut cells, mut needs) = (Cells::NONE, Vec::new());
    for &holder in holders {
        let (open, holdings) = view.holdings(holder).filter(|(open, _)| !open.meets(cells))?;
        cells |= open.iter().filter(|&cell| view.digits(cell) & digits != 0).collect();
        needs.push(holdings.iter().map(|set| (set & digits).count_ones()).min()?);
    }
    if needs.iter().sum::<u32>() != digits.count_ones() || !all_differ(cells, &view.facts.peers) {
        return None;
    }
    let reason = || {
        let shares = holders.iter().zip(&needs).map(|(&holder, need)| {
            format!("{} takes {}", view.holder_name(holder), ["none", "one", "two", "three"][*need as usize])
        });
        format!("of the digits {}, {}, which is all of them", list(each(digits), "and"), list(shares, "and"))
    };
    view.removing(from_each(view.seeing(cells), digits), "cage_subset", cells, reason)
}
