//! The likeliest ways to divide the grid into cages, given the walls and where the sums stand.

use std::collections::{HashMap, HashSet};

use super::costs::{BUDGET, RIVAL_MARGIN};
use crate::puzzle::digits::possible_sums;
use crate::puzzle::{Cell, Cells};
use crate::read::evidence::Evidence;

/// The cost of a cage that shows no sum.
const NO_SUM: f32 = 5.0;
/// The cost of a sum outside its cage's first cell, in a picture that puts the others there.
const SUM_ELSEWHERE: f32 = 3.0;
/// The cost of a cage that has more than nine cells.
const OVERSIZED: f32 = 10.0;
/// The cost of cells in no cage, in a picture that has cages.
const UNCAGED: f32 = 4.0;
/// How strongly a sum that its cage cannot make steers the search elsewhere. It is no part of a layout's cost.
const MISFIT: f32 = 5.0;
const MOST_EXPANSIONS: usize = 60;
const MOST_LAYOUTS: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum SumPlace {
    /// A cage whose sum stands in this cell.
    Sum(Cell),
    Sumless,
    Uncaged,
}

pub struct Layout {
    pub regions: Vec<(Cells, SumPlace)>,
    /// Above the cheapest layout's.
    pub cost: f32,
}

impl Layout {
    pub fn cages(&self) -> impl Iterator<Item = (Cells, SumPlace)> + Clone {
        self.regions.iter().copied().filter(|&(_, label)| label != SumPlace::Uncaged)
    }

    /// Sums in cells that a killer's layout leaves out of every cage, whose outlines must have been lost.
    pub fn stray_sums(&self, evidence: &Evidence) -> Cells {
        let caged: Cells = self.cages().map(|(cells, _)| cells).collect();
        if caged.is_empty() { Cells::NONE } else { evidence.sum_cells() - caged }
    }

    /// The places where the layout goes against the pixels, each with its cost.
    pub fn overruled(&self, evidence: &Evidence) -> Vec<(Cells, f32)> {
        let mut overruled = Vec::new();
        for &(region, label) in &self.regions {
            for cell in region.iter() {
                let walls = cell
                    .neighbours()
                    .filter(|&next| next > cell)
                    .map(|next| (next, wall_cost(evidence, region, cell, next)));
                overruled.extend(walls.map(|(next, cost)| (Cells::of(cell) | Cells::of(next), cost)));
                if label != SumPlace::Sum(cell) {
                    overruled.push((Cells::of(cell), evidence.sums[cell.index()].present));
                }
            }
        }
        overruled.retain(|&(_, cost)| cost > 0.0);
        overruled
    }
}

fn wall_cost(evidence: &Evidence, region: Cells, cell: Cell, next: Cell) -> f32 {
    let wall = evidence.walls.between(cell, next);
    (if region.contains(next) { wall } else { -wall }).max(0.0)
}

#[derive(Clone, Copy)]
struct Judgement {
    cost: f32,
    /// The cost, and more if the sum does not suit the number of cells.
    priority: f32,
    label: SumPlace,
}

struct Judge<'a> {
    evidence: &'a Evidence,
    allow_repeats: bool,
    sum_elsewhere: f32,
    uncaged: f32,
    known: HashMap<Cells, Judgement>,
}

impl Judge<'_> {
    fn region(&mut self, region: Cells) -> Judgement {
        if let Some(&known) = self.known.get(&region) {
            return known;
        }
        let evidence = self.evidence;
        let present = |cell: Cell| evidence.sums[cell.index()].present;
        // Each wall is met from both sides.
        let walls = region
            .iter()
            .flat_map(|cell| cell.neighbours().map(move |next| wall_cost(evidence, region, cell, next) / 2.0));
        let unexplained = walls.sum::<f32>() + region.iter().map(|cell| present(cell).max(0.0)).sum::<f32>();
        let caged = region.iter().map(|cell| evidence.caged.at(cell)).sum::<f32>() / region.len() as f32;
        let as_cage = (-caged).max(0.0) + if region.len() > 9 && !self.allow_repeats { OVERSIZED } else { 0.0 };
        let with_sum = region.iter().map(|cell| {
            let elsewhere = if Some(cell) == region.first() { 0.0 } else { self.sum_elsewhere };
            (as_cage + elsewhere - present(cell), SumPlace::Sum(cell))
        });
        let labels =
            with_sum.chain([(as_cage + NO_SUM, SumPlace::Sumless), (caged.max(0.0) + self.uncaged, SumPlace::Uncaged)]);
        let (cost, label) = labels.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, SumPlace::Uncaged));
        let misfit = if let SumPlace::Sum(cell) = label { self.misfit(cell, region.len()) } else { 0.0 };
        let judgement = Judgement { cost: unexplained + cost, priority: unexplained + cost + misfit, label };
        self.known.insert(region, judgement);
        judgement
    }

    fn misfit(&self, cell: Cell, size: usize) -> f32 {
        let sum = &self.evidence.sums[cell.index()];
        let possible = possible_sums(size, self.allow_repeats).filter_map(|value| sum.values.get(value as usize));
        possible.map(|odds| sum.best().1 - odds).fold(MISFIT, f32::min)
    }

    fn priority(&mut self, regions: impl Iterator<Item = Cells>) -> f32 {
        regions.map(|region| self.region(region).priority).sum()
    }

    fn layout(&mut self, regions: &[Cells]) -> Layout {
        Layout {
            cost: regions.iter().map(|&region| self.region(region).cost).sum(),
            regions: regions.iter().map(|&region| (region, self.region(region).label)).collect(),
        }
    }
}

/// The parts that a region can be cut into: each branch of the tree that links its cells by their most open edges.
fn branches(evidence: &Evidence, region: Cells) -> Vec<Cells> {
    let mut reached = region.first().map_or(Cells::NONE, Cells::of);
    let mut links: Vec<(Cell, Cell)> = Vec::new();
    loop {
        let edges = (region - reached)
            .iter()
            .flat_map(|cell| cell.neighbours().filter(|&next| reached.contains(next)).map(move |next| (cell, next)));
        let Some(link) =
            edges.min_by(|a, b| evidence.walls.between(a.0, a.1).total_cmp(&evidence.walls.between(b.0, b.1)))
        else {
            break;
        };
        reached.insert(link.0);
        links.push(link);
    }
    let mut below: Vec<Cells> = Cell::all().map(Cells::of).collect();
    for &(child, parent) in links.iter().rev() {
        below[parent.index()] = below[parent.index()] | below[child.index()];
    }
    links.iter().map(|(child, _)| below[child.index()]).collect()
}

/// Each way to replace one or two regions: by a merge, a cut, or a cut whose piece joins a neighbour.
fn moves(evidence: &Evidence, regions: &[Cells]) -> Vec<([Cells; 2], [Cells; 2])> {
    let touching = |part: Cells| {
        let border: Cells = part.iter().flat_map(Cell::neighbours).collect();
        regions.iter().copied().filter(move |other| other.meets(border) && !other.meets(part))
    };
    let mut moves = Vec::new();
    for &region in regions {
        moves.extend(
            touching(region)
                .filter(|&other| other > region)
                .map(|other| ([region, other], [region | other, Cells::NONE])),
        );
        for branch in branches(evidence, region) {
            moves.push(([region, Cells::NONE], [branch, region - branch]));
            for part in [branch, region - branch].into_iter().filter(|part| part.len() <= 2) {
                moves.extend(touching(part).map(|other| ([region, other], [region - part, other | part])));
            }
        }
    }
    moves
}

/// A best-first search from the likeliest walls. Never empty; the first is the cheapest.
pub fn likeliest(evidence: &Evidence, allow_repeats: bool) -> Vec<Layout> {
    let (mut start, sums) = (evidence.walls.regions(), evidence.sum_cells());
    start.sort();
    let heads: Cells = start.iter().filter_map(|region| region.first()).collect();
    let sum_elsewhere = if (sums & heads).len() * 5 >= sums.len() * 4 { SUM_ELSEWHERE } else { 0.0 };
    let uncaged_cells = 81 - evidence.caged.above(0.0).len();
    let uncaged = if uncaged_cells > 9 { 0.0 } else { UNCAGED };
    let mut judge = Judge { evidence, allow_repeats, sum_elsewhere, uncaged, known: HashMap::new() };

    let mut seen = HashSet::from([start.clone()]);
    let mut open = vec![(judge.priority(start.iter().copied()), start)];
    let (mut closed, mut best) = (Vec::new(), f32::MAX);
    while let Some((priority, regions)) =
        open.pop().filter(|next| next.0 < best + BUDGET && closed.len() < MOST_EXPANSIONS)
    {
        best = best.min(priority);
        for (old, new) in moves(evidence, &regions) {
            let [added, removed] = [new, old].map(|pair| pair.into_iter().filter(|region| !region.is_empty()));
            let priority = priority + judge.priority(added.clone()) - judge.priority(removed);
            if priority < best + BUDGET {
                let mut next: Vec<Cells> =
                    regions.iter().copied().filter(|region| !old.contains(region)).chain(added).collect();
                next.sort();
                if seen.insert(next.clone()) {
                    open.push((priority, next));
                }
            }
        }
        open.sort_by(|a, b| b.0.total_cmp(&a.0));
        closed.push((priority, judge.layout(&regions)));
    }
    let least = closed.iter().map(|(_, layout)| layout.cost).fold(f32::MAX, f32::min);
    closed.sort_by(|a, b| (a.1.cost > least).cmp(&(b.1.cost > least)).then(a.0.total_cmp(&b.0)));
    let relative = closed.into_iter().map(|(_, layout)| Layout { cost: layout.cost - least, ..layout });
    relative.filter(|layout| layout.cost < BUDGET + RIVAL_MARGIN).take(MOST_LAYOUTS).collect()
}
