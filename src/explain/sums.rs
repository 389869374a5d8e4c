//! Sums over cells: the cages, and those that the rule of 45 derives from them.

use std::collections::HashMap;

use super::Step;
use super::moves::{Holder, Move, View};
use super::position::Candidates;
use crate::base::prose::capitalised;
use crate::puzzle::Puzzle;
use crate::puzzle::digits::lowest;
use crate::puzzle::house::{Region, all_differ, houses, peers, regions};
use crate::puzzle::{Cell, Cells};

/// People add up no more open cells than this.
pub const MOST_OPEN_CELLS: usize = 6;
const MOST_OPEN_IN_AN_OVERLAP: usize = 4;

pub type SumId = usize;

#[derive(Clone)]
pub enum Origin {
    Cage,
    /// The rule of 45 on a region, less these cages' sums. If `reversed`, the region is taken from them.
    Region {
        region: Region,
        cages: Vec<i32>,
        reversed: bool,
    },
    /// What is left of one sum without another that lies inside it.
    Split {
        whole: SumId,
        part: SumId,
    },
}

/// The `plus` cells, with the `doubled` ones counted twice, less the `minus` cells make `total`.
#[derive(Clone)]
pub struct Sum {
    pub plus: Cells,
    pub doubled: Cells,
    pub minus: Cells,
    pub total: i32,
    pub origin: Origin,
    /// Whether it is a plain sum of cells that all differ, placed ones too.
    pub is_distinct: bool,
}

impl Sum {
    pub fn cells(&self) -> Cells {
        self.plus | self.minus
    }

    pub fn weight(&self, cell: Cell) -> i32 {
        if self.minus.contains(cell) { -1 } else { 1 + i32::from(self.doubled.contains(cell)) }
    }

    fn placed(&self, position: &Candidates) -> impl Iterator<Item = i32> + Clone {
        (self.cells() - position.open)
            .iter()
            .map(|cell| self.weight(cell) * i32::from(lowest(position.digits[cell.index()])))
    }

    /// What the open cells must still make.
    pub fn remaining(&self, position: &Candidates) -> i32 {
        self.total - self.placed(position).sum::<i32>()
    }

    /// Whether the open cells are simply added.
    pub fn is_plain(&self, open: Cells) -> bool {
        !(self.minus | self.doubled).meets(open)
    }

    pub fn house_count(&self) -> usize {
        match &self.origin {
            Origin::Cage => 0,
            Origin::Region { region, .. } => region.house_count(),
            Origin::Split { .. } => 3,
        }
    }

    pub fn technique(&self, open: Cells) -> &'static str {
        match &self.origin {
            Origin::Cage => "cage_combinations",
            Origin::Split { .. } => "split_cage",
            Origin::Region { region, .. } if !region.twice.is_empty() => "overlap",
            Origin::Region { .. } if self.minus.meets(open) => "outies_minus_innies",
            Origin::Region { reversed: true, .. } => "outies",
            Origin::Region { .. } => "innies",
        }
    }
}

/// What holds in every position of a puzzle.
pub struct Facts<'a> {
    pub puzzle: &'a Puzzle,
    pub peers: [Cells; 81],
    pub houses: &'static [Cells],
    /// The cages first, then derived sums as they are met.
    pub sums: Vec<Sum>,
    pub cage_count: usize,
    ids: HashMap<[Cells; 3], SumId>,
}

/// Lines that cross: a run of up to two rows with one of columns, a line with a box, and a diagonal with another house.
fn overlaps(house_count: usize) -> impl Iterator<Item = Region> {
    let runs = || (0..9).map(|start| 1u32 << start).chain((0..8).map(|start| 3 << start));
    let crosses = runs().flat_map(move |rows| runs().map(move |columns| rows | columns << 9));
    let pairs = (18..house_count).flat_map(|late| (0..late).map(move |early| 1 << early | 1 << late));
    crosses.chain(pairs).map(Region::of_houses).filter(|region| !region.twice.is_empty())
}

impl<'a> Facts<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Facts<'a> {
        let peers = peers(puzzle);
        let mut facts = Facts {
            puzzle,
            peers,
            houses: houses(puzzle.diagonals()),
            sums: Vec::new(),
            cage_count: 0,
            ids: HashMap::new(),
        };
        for (cells, total) in puzzle.sums() {
            facts.intern([cells, Cells::NONE, Cells::NONE], total, || Origin::Cage);
        }
        facts.cage_count = facts.sums.len();
        facts
    }

    fn intern(&mut self, [plus, doubled, minus]: [Cells; 3], total: i32, origin: impl FnOnce() -> Origin) -> SumId {
        *self.ids.entry([plus, doubled, minus]).or_insert_with(|| {
            let is_distinct = (minus | doubled).is_empty() && all_differ(plus, &self.peers);
            self.sums.push(Sum { plus, doubled, minus, total, origin: origin(), is_distinct });
            self.sums.len() - 1
        })
    }

    /// The rule of 45 on a region, counting from outside each crossing cage for which `by_outside` holds.
    fn region_sum(
        &mut self,
        region: Region,
        open: Cells,
        most_open: usize,
        by_outside: impl Fn(Cells, Cells) -> bool,
    ) -> Option<SumId> {
        let puzzle = self.puzzle;
        let is_taken = |&(cage, _): &(Cells, i32)| {
            cage.meets(region.cells)
                && (region.cells.covers(cage) || by_outside(cage & region.cells, cage - region.cells))
        };
        let taken = || puzzle.sums().filter(is_taken);
        let (covered, cage_total) =
            taken().fold((Cells::NONE, 0), |(covered, total), (cage, sum)| (covered | cage, total + sum));
        let (innies, outies) = (region.cells - covered, covered - region.cells);
        let (inner, doubled) = (innies | region.twice, innies & region.twice);
        if covered.is_empty() || !(1..=most_open).contains(&((inner | outies) & open).len()) {
            return None;
        }
        let reversed = doubled.is_empty() && outies.meets(open);
        let origin = || Origin::Region { region, cages: taken().map(|(_, sum)| sum).collect(), reversed };
        Some(match reversed {
            true => self.intern([outies, Cells::NONE, inner], cage_total - region.sum(), origin),
            false => self.intern([inner, doubled, outies], region.sum() - cage_total, origin),
        })
    }

    /// The derived sums with few enough open cells, those from fewest houses first.
    pub fn derive(&mut self, open: Cells, with_overlaps: bool) -> Vec<SumId> {
        let mut found = Vec::new();
        let diagonals = (27..self.houses.len()).map(|house| Region::of_houses(1 << house));
        let plain = diagonals
            .chain(regions().iter().copied())
            .chain([Region::of_houses(0x1ff)])
            .map(|region| (region, MOST_OPEN_CELLS));
        let crossed = with_overlaps.then(|| overlaps(self.houses.len())).into_iter().flatten();
        for (region, most_open) in plain.chain(crossed.map(|region| (region, MOST_OPEN_IN_AN_OVERLAP))) {
            let spare = |inside: Cells, outside: Cells| (inside & open).len() as i32 - (outside & open).len() as i32;
            found.extend(self.region_sum(
                region,
                open,
                most_open + usize::from(region.house_count() == 1),
                |inside, outside| inside.meets(open) && !outside.meets(open),
            ));
            found.extend(self.region_sum(region, open, most_open, |inside, _| inside.meets(open)));
            // Where a cage has as many cells in as out, either side may be the one that tells.
            for least_spare in [0, 1] {
                found.extend(self.region_sum(region, open, most_open - 1, |inside, outside| {
                    inside.meets(open) && spare(inside, outside) >= least_spare
                }));
            }
        }
        let mut seen: std::collections::HashSet<_> =
            self.sums[..self.cage_count].iter().map(|cage| [cage.plus & open, Cells::NONE]).collect();
        let mut is_new = |sum: &Sum| seen.insert([sum.plus & open, (sum.minus | sum.doubled) & open]);
        found.retain(|&id| is_new(&self.sums[id]));
        let is_part = |id: &SumId| self.sums[*id].is_plain(open) && self.sums[*id].doubled.is_empty();
        let parts: Vec<SumId> = found.iter().copied().filter(is_part).collect();
        for (whole, &part) in
            (0..self.cage_count).chain(parts.clone()).flat_map(|whole| parts.iter().map(move |part| (whole, part)))
        {
            let (outer, inner) = (&self.sums[whole], &self.sums[part]);
            let (rest, inner_open) = ((outer.plus - inner.plus) & open, inner.plus & open);
            let (added, subtracted) = (outer.plus | inner.minus, outer.minus | inner.plus);
            let counts_twice = outer.plus.meets(inner.minus) || outer.minus.meets(inner.plus);
            if outer.plus.covers(inner_open)
                && inner_open.len() > 1
                && (1..=MOST_OPEN_CELLS).contains(&rest.len())
                && !counts_twice
            {
                let id = self.intern(
                    [added - subtracted, Cells::NONE, subtracted - added],
                    outer.total - inner.total,
                    || Origin::Split { whole, part },
                );
                found.extend(is_new(&self.sums[id]).then_some(id));
            }
        }
        found
    }
}

fn added(terms: impl Iterator<Item = i32>) -> String {
    match &terms.map(|term| term.abs().to_string()).collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        terms => format!("({})", terms.join(" + ")),
    }
}

impl View<'_> {
    pub fn sum(&self, id: SumId) -> &Sum {
        &self.facts.sums[id]
    }

    /// Such as "r1c1 + 2*r1c2 - r2c1", over the open cells.
    fn terms(&self, sum: &Sum) -> String {
        let term = |cell: Cell| if sum.doubled.contains(cell) { format!("2*{cell}") } else { cell.to_string() };
        let plus: Vec<String> = self.open(sum.plus).iter().map(term).collect();
        (plus.join(" + ") + &self.open(sum.minus).iter().map(|cell| format!(" - {cell}")).collect::<String>())
            .trim()
            .to_owned()
    }

    /// A short name for a sum that has been introduced.
    pub fn sum_name(&self, id: SumId) -> String {
        let sum = self.sum(id);
        match sum.origin {
            Origin::Cage if self.position.open.covers(sum.plus) => self.cage_name(sum),
            Origin::Cage => {
                format!("the rest of {} ({} = {})", self.cage_name(sum), self.terms(sum), sum.remaining(self.position))
            }
            _ => format!("the split cage {} = {}", self.terms(sum), sum.remaining(self.position)),
        }
    }

    fn cage_name(&self, sum: &Sum) -> String {
        crate::puzzle::Cage::over(Some(sum.total as u32), sum.plus).name()
    }

    /// The sum with the arithmetic that gives it, such as "innies of box 3: r3c7 = 45 - (17 + 17 + 9) = 2".
    pub fn derivation(&self, id: SumId) -> String {
        let sum = self.sum(id);
        let mut placed = String::new();
        for (sign, operator) in [(1, '-'), (-1, '+')] {
            let digits = sum.placed(self.position).filter(|digit| digit.signum() == sign);
            placed.extend(digits.clone().next().map(|_| format!(" {operator} placed {}", added(digits))));
        }
        let (heading, arithmetic) = match &sum.origin {
            Origin::Cage => (self.cage_name(sum), format!("{}{placed}", sum.total)),
            Origin::Split { whole, part } => {
                let [outer, inner] = [*whole, *part].map(|id| self.sum(id).remaining(self.position));
                (format!("{} without {}", self.sum_name(*whole), self.sum_name(*part)), format!("{outer} - {inner}"))
            }
            Origin::Region { region, cages, reversed } => {
                let (houses, cages) = (
                    if region.house_count() == 1 { "45".to_owned() } else { format!("{}*45", region.house_count()) },
                    added(cages.iter().copied()),
                );
                let heading = match sum.technique(self.position.open) {
                    "overlap" => format!(
                        "overlap of {}, which count {} twice",
                        region.name(),
                        crate::base::prose::list(region.twice.iter(), "and")
                    ),
                    technique => format!("{} of {}", technique.replace('_', " "), region.name()),
                };
                (
                    heading,
                    if *reversed {
                        format!("{cages} - {houses}{placed}")
                    } else {
                        format!("{houses} - {cages}{placed}")
                    },
                )
            }
        };
        let remaining = sum.remaining(self.position).to_string();
        let result = if arithmetic == remaining { remaining } else { format!("{arithmetic} = {remaining}") };
        format!("{heading}: {} = {result}", self.terms(sum))
    }
}

/// Steps that state the derived sums which a move only names, unless they were stated before.
pub fn introductions(view: &View, step: &Move, introduced: &mut Vec<SumId>) -> Vec<Step> {
    fn introduce(
        view: &View,
        id: SumId,
        is_stated_by_the_move: bool,
        introduced: &mut Vec<SumId>,
        steps: &mut Vec<Step>,
    ) {
        if id < view.facts.cage_count || introduced.contains(&id) {
            return;
        }
        introduced.push(id);
        let sum = view.sum(id);
        if let Origin::Split { whole, part } = sum.origin {
            [whole, part].into_iter().for_each(|parent| introduce(view, parent, false, introduced, steps));
        }
        if !is_stated_by_the_move {
            let (technique, cells) = (sum.technique(view.position.open).to_owned(), view.open(sum.cells()).to_vec());
            steps.push(Step {
                technique,
                text: capitalised(&view.derivation(id)) + ".",
                placed: [].into(),
                removed: [].into(),
                cells,
            });
        }
    }
    let holders = match *step {
        Move::Combinations(sum)
        | Move::Fit(sum)
        | Move::Required { sum, .. }
        | Move::HouseFillsSum { sum, .. }
        | Move::Blocker { sum, .. } => vec![Holder::Sum(sum)],
        Move::Conflict { sum, with } => vec![Holder::Sum(sum), with],
        Move::SharedSubset { ref holders, .. } => holders.clone(),
        _ => Vec::new(),
    };
    let mut steps = Vec::new();
    for holder in holders {
        if let Holder::Sum(id) = holder {
            introduce(view, id, matches!(step, Move::Combinations(_) | Move::Fit(_)), introduced, &mut steps);
        }
    }
    steps
}
