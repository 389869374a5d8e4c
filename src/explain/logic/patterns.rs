//! The moves of each kind that are worth trying on a position.

use super::candidates::SumId;
use super::chains::find_chain;
use super::moves::Move;
use super::view::{Holder, View, in_all};
use crate::puzzle::digits::{ALL_DIGITS, Digits, each, only};
use crate::puzzle::{Cell, Cells};

fn sets_of(size: usize) -> impl Iterator<Item = Digits> {
    (0..=ALL_DIGITS).filter(move |set| set.count_ones() as usize == size)
}

pub fn hidden_singles(view: &View) -> Vec<Move> {
    let mut moves = Vec::new();
    for (house, &cells) in view.facts.houses.iter().enumerate() {
        let (mut once, mut twice) = (0, 0);
        for cell in view.open(cells).iter() {
            twice |= once & view.digits(cell);
            once |= view.digits(cell);
        }
        moves.extend(each(once & !twice).map(|digit| Move::HiddenSingle { house, digit }));
    }
    moves
}

pub fn intersections(view: &View) -> Vec<Move> {
    let mut moves = Vec::new();
    for (house, &cells) in view.facts.houses.iter().enumerate() {
        moves.extend(each(view.union(view.open(cells))).map(|digit| Move::Intersection { house, digit }));
    }
    moves
}

pub fn required_digits(view: &View, ids: &[SumId]) -> Vec<Move> {
    let mut moves = Vec::new();
    for &sum in ids {
        let required = in_all(&view.sets(sum).unwrap_or_default());
        moves.extend(each(required).map(|digit| Move::Required { sum, digits: only(digit) }));
    }
    moves
}

pub fn houses_filling(view: &View, ids: &[SumId]) -> Vec<Move> {
    let mut moves = Vec::new();
    for (house, &cells) in view.facts.houses.iter().enumerate() {
        for &sum in ids {
            let inside = view.open(view.sum(sum).plus & cells);
            if inside.len() > 1 {
                let confined = ALL_DIGITS & !view.union(cells - inside);
                moves.extend(each(confined).map(|digit| Move::HouseFillsSum { house, digit, sum }));
            }
        }
    }
    moves
}

pub fn subsets(view: &View, size: usize) -> Vec<Move> {
    let is_small = |digits: Digits| digits.count_ones() as usize <= size;
    let small: Cells = view.position.open.iter().filter(|&cell| is_small(view.digits(cell))).collect();
    let mut groups = vec![Cells::NONE];
    for _ in 0..size {
        for group in std::mem::take(&mut groups) {
            let digits = view.union(group);
            let fits = |&cell: &Cell| Cells::of(cell) > group && is_small(digits | view.digits(cell));
            groups.extend((small & view.seeing(group)).iter().filter(fits).map(|cell| group | Cells::of(cell)));
        }
    }
    let mut moves: Vec<Move> = groups.into_iter().map(Move::NakedSubset).collect();
    for (house, &cells) in view.facts.houses.iter().enumerate() {
        let is_scarce = |&digit: &u8| view.places(cells, digit).len() <= size;
        let scarce: Digits = each(view.union(view.open(cells))).filter(is_scarce).map(only).sum();
        let sets = (0..=scarce).filter(|set| set & !scarce == 0 && set.count_ones() as usize == size);
        moves.extend(sets.map(|digits| Move::HiddenSubset { house, digits }));
    }
    moves
}

struct HeldDigits {
    holder: Holder,
    cells: Cells,
    sets: Vec<Digits>,
}

/// The cells with few candidates and the sums with digit sets.
fn holdings(view: &View, ids: &[SumId]) -> Vec<HeldDigits> {
    let cells = view.position.open.iter().filter(|&cell| view.digits(cell).count_ones() <= 3).map(Holder::Cell);
    let holders = cells.chain(ids.iter().map(|&id| Holder::Sum(id)));
    holders.filter_map(|holder| view.holdings(holder).map(|(cells, sets)| HeldDigits { holder, cells, sets })).collect()
}

pub fn conflicts(view: &View, ids: &[SumId]) -> Vec<Move> {
    let (holdings, mut moves) = (holdings(view, ids), Vec::new());
    for HeldDigits { holder, cells, sets } in holdings.iter().filter(|holding| holding.sets.len() > 1) {
        let Holder::Sum(sum) = *holder else { continue };
        let near: Cells = each(view.union(*cells)).map(|digit| view.seeing(view.places(*cells, digit))).collect();
        let may_clash = |other: &&HeldDigits| {
            near.meets(other.cells) && sets.iter().any(|set| other.sets.iter().all(|held| held & set != 0))
        };
        moves.extend(holdings.iter().filter(may_clash).map(|other| Move::Conflict { sum, with: other.holder }));
    }
    moves
}

pub fn shared_subsets(view: &View, ids: &[SumId]) -> Vec<Move> {
    let (holdings, mut moves) = (holdings(view, ids), Vec::new());
    for digits in sets_of(2).chain(sets_of(3)) {
        let mut needy: Vec<(Holder, Cells, u32)> = Vec::new();
        for HeldDigits { holder, cells, sets } in &holdings {
            let need = sets.iter().map(|set| (set & digits).count_ones()).min().unwrap_or(0);
            if (1..digits.count_ones()).contains(&need) {
                needy.push((*holder, cells.iter().filter(|&cell| view.digits(cell) & digits != 0).collect(), need));
            }
        }
        for house in view.facts.houses {
            let (mut taken, mut needed, mut holders) = (Cells::NONE, 0, Vec::new());
            for &(holder, cells, need) in needy.iter().filter(|(_, cells, _)| house.covers(*cells)) {
                if !taken.meets(cells) {
                    taken |= cells;
                    needed += need;
                    holders.push(holder);
                }
            }
            if needed == digits.count_ones() {
                moves.push(Move::SharedSubset { digits, holders });
            }
        }
    }
    moves
}

pub fn blockers(view: &View, ids: &[SumId]) -> Vec<Move> {
    let mut moves = Vec::new();
    for &sum in ids {
        let cells = view.cells_of(sum);
        let sees_several = |cell: &Cell| (view.facts.peers[cell.index()] & cells).len() > 1;
        moves.extend((view.position.open - cells).iter().filter(sees_several).map(|cell| Move::Blocker { sum, cell }));
    }
    moves
}

pub fn fish() -> Vec<Move> {
    let bases = (2..=3).flat_map(sets_of).flat_map(|lines| [u32::from(lines), u32::from(lines) << 9]);
    bases.flat_map(|houses| (1..=9).map(move |digit| Move::Fish { digit, houses })).collect()
}

pub fn wings(view: &View) -> Vec<Move> {
    let pairs: Cells = view.position.open.iter().filter(|&cell| view.digits(cell).count_ones() == 2).collect();
    let mut moves = Vec::new();
    for pivot in view.position.open.iter() {
        let seen = pairs & view.facts.peers[pivot.index()];
        for a in seen.iter() {
            moves.extend(seen.iter().filter(|&b| b > a).map(|b| Move::Wing { pivot, pincers: [a, b] }));
        }
    }
    moves
}

/// Only the first that is found, since each costs a search.
pub fn chain(view: &View, most_links: usize) -> Option<Move> {
    let candidates_of = |cell: Cell| each(view.digits(cell)).map(move |digit| (cell, digit));
    let mut starts = view.position.open.iter().flat_map(candidates_of);
    starts.find_map(|start| find_chain(view, start, most_links)).map(Move::Chain)
}
