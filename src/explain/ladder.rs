//! The techniques in order of effort, and the search for the first that makes progress.

use std::collections::HashMap;

use super::Found;
use super::moves::{Holder, Move, View};
use super::position::{Candidates, Effect};
use super::sums::{Facts, MOST_OPEN_CELLS, SumId};
use crate::puzzle::digits::{ALL_DIGITS, Digits, each};
use crate::puzzle::{Cell, Cells};

/// Which sums a rung looks at.
#[derive(Clone, Copy, PartialEq)]
enum Sums {
    Cages,
    /// Innies, outies and split cages with at most so many open cells and houses.
    Plain(usize, usize),
    /// Those, and differences and overlaps too, with at most so many open cells.
    Any(usize),
}

#[derive(Clone, Copy)]
enum Rung {
    NakedSingles,
    HiddenSingles,
    Remainders,
    Intersections,
    Subsets(usize),
    Combinations(Sums),
    Required(Sums),
    Fit(Sums),
    Conflicts(Sums),
    SharedSubsets(Sums),
    Blockers(Sums),
    Fish,
    Wings,
    Chains(usize),
}

/// Each with the effort that a person spends on a step of it.
const RUNGS: [(Rung, f32); 31] = {
    use {Rung::*, Sums::*};
    [
        (NakedSingles, 0.1),
        (Remainders, 0.1),
        (HiddenSingles, 0.3),
        (Combinations(Cages), 0.5),
        (Combinations(Plain(1, 1)), 1.0),
        (Required(Cages), 1.0),
        (Fit(Cages), 1.2),
        (Combinations(Plain(1, 9)), 2.0),
        (Intersections, 2.0),
        (Subsets(2), 2.0),
        (Fit(Plain(2, 1)), 2.5),
        (Subsets(3), 3.5),
        (Fit(Plain(2, 9)), 4.0),
        (Conflicts(Cages), 4.0),
        (Fit(Plain(3, 3)), 5.0),
        (Required(Plain(3, 3)), 5.0),
        (Fit(Any(2)), 6.0),
        (SharedSubsets(Cages), 7.0),
        (Subsets(4), 7.0),
        (Fit(Plain(4, 9)), 8.0),
        (Required(Plain(MOST_OPEN_CELLS + 1, 9)), 9.0),
        (Fit(Any(3)), 10.0),
        (Conflicts(Plain(4, 9)), 11.0),
        (Blockers(Cages), 11.0),
        (Fish, 12.0),
        (Wings, 12.0),
        (SharedSubsets(Plain(4, 9)), 14.0),
        (Fit(Any(MOST_OPEN_CELLS + 1)), 16.0),
        (Blockers(Any(5)), 18.0),
        (Chains(3), 20.0),
        (Chains(5), 26.0),
    ]
};

#[derive(Default)]
pub struct Ladder {
    /// The derived sums, with the open cells that they were derived for and whether overlaps are among them.
    derived: (Vec<SumId>, Cells, bool),
    /// For each sum, the state of its cells when it last fitted without loss.
    fitted: HashMap<SumId, usize>,
}

impl Ladder {
    pub fn simplest(&mut self, facts: &mut Facts, position: &Candidates) -> Option<(Found, Effect)> {
        RUNGS.iter().find_map(|&(rung, effort)| {
            let sums = match rung {
                Rung::Combinations(sums)
                | Rung::Required(sums)
                | Rung::Fit(sums)
                | Rung::Conflicts(sums)
                | Rung::SharedSubsets(sums)
                | Rung::Blockers(sums) => sums,
                _ => Sums::Cages,
            };
            let ids = self.select(facts, position.open, sums);
            let view = View { facts, position, explains: false };
            let (step, effect) = self.climb(&view, rung, &ids)?;
            Some(((step, effort), effect))
        })
    }

    /// The cages and the derived sums that qualify, with fewest open cells and houses first.
    fn select(&mut self, facts: &mut Facts, open: Cells, sums: Sums) -> Vec<SumId> {
        let mut ids: Vec<SumId> = (0..facts.cage_count).filter(|&id| facts.sums[id].plus.meets(open)).collect();
        let (most_open, most_houses, any) = match sums {
            Sums::Cages => return ids,
            Sums::Plain(cells, houses) => (cells, houses, false),
            Sums::Any(cells) => (cells, 9, true),
        };
        if self.derived.1 != open || any && !self.derived.2 {
            self.derived = (facts.derive(open, any), open, any);
            self.derived.0.sort_by_key(|&id| ((facts.sums[id].cells() & open).len(), facts.sums[id].house_count()));
        }
        ids.extend(self.derived.0.iter().filter(|&&id| {
            let sum = &facts.sums[id];
            (sum.cells() & open).len() <= most_open
                && sum.house_count() <= most_houses
                && (any || sum.is_plain(open) && sum.technique(open) != "overlap")
        }));
        ids
    }

    fn climb(&mut self, view: &View, rung: Rung, ids: &[SumId]) -> Option<(Move, Effect)> {
        let first = |moves: &mut dyn Iterator<Item = Move>| {
            moves.filter_map(|step| step.try_on(view).map(|effect| (step, effect))).next()
        };
        let (open, sums) = (view.position.open, || ids.iter().copied());
        let house_digits = || {
            view.facts
                .houses
                .iter()
                .enumerate()
                .flat_map(|(house, &cells)| each(view.union(cells & open)).map(move |digit| (house, digit)))
        };
        match rung {
            Rung::NakedSingles => first(&mut open.iter().map(Move::NakedSingle)),
            Rung::HiddenSingles => first(&mut view.facts.houses.iter().enumerate().flat_map(|(house, &cells)| {
                each(held_once(view, cells & open)).map(move |digit| Move::HiddenSingle { house, digit })
            })),
            Rung::Remainders => {
                first(&mut sums().filter(|&id| view.open(view.sum(id).plus).len() == 1).map(Move::Combinations))
            }
            Rung::Intersections => first(&mut house_digits().map(|(house, digit)| Move::Intersection { house, digit }))
                .or_else(|| first(&mut houses_filling(view, ids))),
            Rung::Subsets(size) => first(&mut subsets(view, size)),
            Rung::Combinations(_) => first(&mut sums().map(Move::Combinations)),
            Rung::Required(_) => first(&mut sums().flat_map(|sum| {
                let required = view.sets(sum).map_or(0, |(_, sets)| sets.iter().fold(ALL_DIGITS, |all, set| all & set));
                each(required).map(move |digit| Move::Required { sum, digit })
            })),
            Rung::Fit(_) => sums().find_map(|id| {
                // Candidates and ruled-out sets only ever change one way, so counting them shows any change.
                let candidates: u32 = view.sum(id).cells().iter().map(|cell| view.digits(cell).count_ones()).sum();
                let state = candidates as usize * 16 + view.position.ruled_out.iter().filter(|out| out.0 == id).count();
                let found = (self.fitted.get(&id) != Some(&state))
                    .then(|| first(&mut [Move::Combinations(id), Move::Fit(id)].into_iter()))
                    .flatten();
                if found.is_none() {
                    self.fitted.insert(id, state);
                }
                found
            }),
            Rung::Conflicts(_) => {
                first(&mut conflicts(view, &holders(view, ids))).or_else(|| first(&mut houses_filling(view, ids)))
            }
            Rung::SharedSubsets(_) => first(&mut shared_subsets(view, &holders(view, ids))),
            Rung::Blockers(_) => first(&mut sums().flat_map(|sum| {
                let cells = view.open(view.sum(sum).cells());
                (open - cells)
                    .iter()
                    .filter(move |cell| (view.facts.peers[cell.index()] & cells).len() > 1)
                    .map(move |cell| Move::Blocker { sum, cell })
            })),
            Rung::Fish => first(
                &mut (2..=3)
                    .flat_map(sets_of)
                    .flat_map(|lines| [0, 9].map(|shift| u32::from(lines) << shift))
                    .flat_map(|houses| (1..=9).map(move |digit| Move::Fish { digit, houses })),
            ),
            Rung::Wings => first(&mut open.iter().flat_map(|pivot| {
                let pairs: Cells = view
                    .open(view.facts.peers[pivot.index()])
                    .iter()
                    .filter(|&cell| view.digits(cell).count_ones() == 2)
                    .collect();
                pairs.iter().flat_map(move |a| {
                    pairs.iter().filter(move |&b| b > a).map(move |b| Move::Wing { pivot, pincers: [a, b] })
                })
            })),
            Rung::Chains(links) => first(
                &mut open
                    .iter()
                    .flat_map(|cell| each(view.digits(cell)).map(move |digit| Move::Chain { cell, digit, links })),
            ),
        }
    }
}

fn sets_of(size: usize) -> impl Iterator<Item = Digits> {
    (0..=ALL_DIGITS).filter(move |set| set.count_ones() as usize == size)
}

fn held_once(view: &View, cells: Cells) -> Digits {
    let (once, twice) =
        cells.iter().fold((0, 0), |(once, twice), cell| (once | view.digits(cell), twice | once & view.digits(cell)));
    once & !twice
}

fn houses_filling<'a>(view: &'a View, ids: &'a [SumId]) -> impl Iterator<Item = Move> + 'a {
    view.facts.houses.iter().enumerate().flat_map(move |(house, &cells)| {
        ids.iter().filter(move |&&sum| view.open(view.sum(sum).plus & cells).len() > 1).flat_map(move |&sum| {
            each(!view.union(cells - view.open(view.sum(sum).plus)) & ALL_DIGITS)
                .map(move |digit| Move::HouseFillsSum { house, digit, sum })
        })
    })
}

fn subsets<'a>(view: &'a View, size: usize) -> impl Iterator<Item = Move> + 'a {
    let small: Vec<Cell> =
        view.position.open.iter().filter(|&cell| view.digits(cell).count_ones() as usize <= size).collect();
    let mut groups: Vec<Cells> = vec![Cells::NONE];
    for _ in 0..size {
        let grown = |group: Cells| {
            let (seeing, digits) = (view.seeing(group), view.union(group));
            let fits = move |cell: Cell| {
                Cells::of(cell) > group
                    && seeing.contains(cell)
                    && (digits | view.digits(cell)).count_ones() as usize <= size
            };
            small.iter().filter(move |&&cell| fits(cell)).map(move |&cell| group | Cells::of(cell))
        };
        groups = groups.into_iter().flat_map(grown).collect();
    }
    let hidden = view.facts.houses.iter().enumerate().flat_map(move |(house, &cells)| {
        let scarce: Digits = each(view.union(view.open(cells)))
            .filter(|&digit| view.places(cells, digit).len() <= size)
            .map(crate::puzzle::digits::only)
            .sum();
        (0..=scarce)
            .filter(move |set| set & !scarce == 0 && set.count_ones() as usize == size)
            .map(move |digits| Move::HiddenSubset { house, digits })
    });
    groups.into_iter().map(Move::NakedSubset).chain(hidden)
}

type Holding = (Holder, Cells, Vec<Digits>);

/// The cells with few candidates and the sums with digit sets.
fn holders(view: &View, ids: &[SumId]) -> Vec<Holding> {
    let cells = view.position.open.iter().filter(|&cell| view.digits(cell).count_ones() <= 3).map(Holder::Cell);
    let all = cells.chain(ids.iter().map(|&id| Holder::Sum(id)));
    all.filter_map(|holder| view.holdings(holder).map(|(cells, sets)| (holder, cells, sets))).collect()
}

fn conflicts<'a>(view: &'a View, holders: &'a [Holding]) -> impl Iterator<Item = Move> + 'a {
    let sums = holders.iter().filter_map(
        |(holder, cells, sets)| if let Holder::Sum(sum) = *holder { Some((sum, *cells, sets)) } else { None },
    );
    sums.filter(|(.., sets)| sets.len() > 1).flat_map(move |(sum, cells, sets)| {
        let near: Cells = each(view.union(cells)).map(|digit| view.seeing(view.places(cells, digit))).collect();
        let may_clash = move |(_, others, holdings): &&Holding| {
            near.meets(*others) && sets.iter().any(|set| holdings.iter().all(|holding| holding & set != 0))
        };
        holders.iter().filter(may_clash).map(move |&(with, ..)| Move::Conflict { sum, with })
    })
}

fn shared_subsets<'a>(view: &'a View, holders: &'a [Holding]) -> impl Iterator<Item = Move> + 'a {
    sets_of(2).chain(sets_of(3)).flat_map(move |digits| {
        let needy: Vec<(Holder, Cells, u32)> = holders
            .iter()
            .filter_map(|(holder, cells, sets)| {
                let need = sets
                    .iter()
                    .map(|set| (set & digits).count_ones())
                    .min()
                    .filter(|&need| need > 0 && need < digits.count_ones())?;
                Some((*holder, cells.iter().filter(|&cell| view.digits(cell) & digits != 0).collect(), need))
            })
            .collect();
        view.facts.houses.iter().filter_map(move |house| {
            let (mut taken, mut needed, mut chosen) = (Cells::NONE, 0, Vec::new());
            for &(holder, cells, need) in needy.iter().filter(|(_, cells, _)| house.covers(*cells)) {
                if !taken.meets(cells) {
                    (taken, needed) = (taken | cells, needed + need);
                    chosen.push(holder);
                }
            }
            (needed == digits.count_ones()).then_some(Move::SharedSubset { digits, holders: chosen })
        })
    })
}
