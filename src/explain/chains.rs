//! Fish, wings and short chains.

use super::moves::{View, from_each};
use super::position::Effect;
use crate::base::prose::list;
use crate::puzzle::digits::{Digits, each, lowest, only, spelled};
use crate::puzzle::house::Region;
use crate::puzzle::{Cell, Cells};

/// A digit's places in some rows lie in as many columns, or the other way round.
pub fn fish(view: &View, digit: u8, houses: u32) -> Option<Effect> {
    let base = Region::of_houses(houses);
    let places = view.places(base.cells, digit);
    let crossing = |cell: Cell| if houses < 1 << 9 { 1u32 << (9 + cell.x()) } else { 1 << cell.y() };
    let cover = Region::of_houses(places.iter().fold(0, |cover, cell| cover | crossing(cell)));
    if cover.house_count() != base.house_count() {
        return None;
    }
    let reason = || format!("the {digit}s of {} all lie in {}", base.name(), cover.name());
    view.removing(from_each(view.open(cover.cells - base.cells), only(digit)), "fish", places, reason)
}

/// XY-wings and XYZ-wings.
pub fn wing(view: &View, pivot: Cell, pincers: [Cell; 2]) -> Option<Effect> {
    let ([a, b], cells) = (pincers.map(|cell| view.digits(cell)), Cells::from_iter([pivot, pincers[0], pincers[1]]));
    let is_wing = [a, b, a ^ b].iter().all(|digits| digits.count_ones() == 2) && view.digits(pivot) & !(a | b) == 0;
    if !is_wing || !view.facts.peers[pivot.index()].covers(cells.without(pivot)) {
        return None;
    }
    let digit = lowest(a & b);
    let places = view.places(cells, digit);
    let reason = || {
        let shown = |cell: Cell| format!("{cell} {{{}}}", spelled(view.digits(cell)));
        format!(
            "{} sees {} and {}, and whichever digit it takes puts {digit} in {}",
            shown(pivot),
            shown(pincers[0]),
            shown(pincers[1]),
            list(places.iter(), "or")
        )
    };
    view.removing(from_each(view.seeing(places), a & b), "wing", cells, reason)
}

type Candidate = (Cell, u8);

impl View<'_> {
    /// The digits of `cell` that cannot stand together with a candidate.
    fn excluded(&self, (source, digit): Candidate, cell: Cell) -> Digits {
        if cell == source {
            return self.digits(cell) & !only(digit);
        }
        let pair = Cells::of(source) | Cells::of(cell);
        let cage = self.facts.sums[..self.facts.cage_count].iter().find(|cage| self.open(cage.plus) == pair);
        let by_sum = cage.map_or(0, |cage| {
            each(self.digits(cell))
                .filter(|&other| i32::from(digit + other) != cage.remaining(self.position))
                .map(only)
                .sum()
        });
        (by_sum | if self.facts.peers[source.index()].contains(cell) { only(digit) } else { 0 }) & self.digits(cell)
    }

    /// The candidates that must be true if this one is false.
    fn alternatives(&self, (cell, digit): Candidate) -> Vec<Candidate> {
        let in_cell = (self.digits(cell).count_ones() == 2).then(|| (cell, lowest(self.digits(cell) & !only(digit))));
        let others = self
            .facts
            .houses
            .iter()
            .filter(|house| house.contains(cell))
            .map(|&house| self.places(house.without(cell), digit));
        in_cell
            .into_iter()
            .chain(others.filter(|others| others.len() == 1).filter_map(|others| Some((others.first()?, digit))))
            .collect()
    }
}

/// An alternating inference chain with at most `links` strong links: one of its two ends is true.
pub fn chain(view: &View, cell: Cell, digit: u8, links: usize) -> Option<Effect> {
    let start = Some((cell, digit)).filter(|_| view.digits(cell) & only(digit) != 0)?;
    let near = |(cell, _): Candidate| view.open(view.facts.peers[cell.index()] | Cells::of(cell));
    // Each path lists the candidates made true, each with the one made false before it.
    let mut paths: Vec<Vec<(Candidate, Candidate)>> =
        view.alternatives(start).into_iter().map(|next| vec![(start, next)]).collect();
    let mut reached: Vec<Candidate> = paths.iter().map(|path| path[0].1).collect();
    for _ in 1..links {
        for path in std::mem::take(&mut paths) {
            let last = path[path.len() - 1].1;
            for off in
                near(last).iter().flat_map(|cell| each(view.excluded(last, cell)).map(move |digit| (cell, digit)))
            {
                for on in view.alternatives(off) {
                    if on == start || reached.contains(&on) {
                        continue;
                    }
                    reached.push(on);
                    let path = [&path[..], &[(off, on)]].concat();
                    let losses = (near(start) & near(on))
                        .iter()
                        .map(|cell| (cell, view.excluded(start, cell) & view.excluded(on, cell)));
                    let reason = || {
                        let link = |(index, (off, on)): (usize, &(Candidate, Candidate))| match index {
                            0 => format!("{} is {}", on.0, on.1),
                            _ => format!("then {} is not {} and {} is {}", off.0, off.1, on.0, on.1),
                        };
                        format!(
                            "either {cell} is {digit}, or {}",
                            path.iter().enumerate().map(link).collect::<Vec<_>>().join(", ")
                        )
                    };
                    let effect = view.removing(
                        losses,
                        "chain",
                        path.iter().flat_map(|(off, on)| [off.0, on.0]).collect(),
                        reason,
                    );
                    if effect.is_some() {
                        return effect;
                    }
                    paths.push(path);
                }
            }
        }
    }
    None
}
