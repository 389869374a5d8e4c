//! The likeliest ways to divide the grid into cages, given the walls and where the sums stand.

use std::collections::{HashMap, HashSet};

use super::open_cage::OpenCage;
use super::weights::{BROKEN_HABIT, FITTED, IN_DOUBT, OMISSION};
use crate::puzzle::digits::possible_sums;
use crate::puzzle::{Cell, Cells};
use crate::read::evidence::Evidence;

/// How strongly a cage that lacks a sum, or cannot make it, steers the search elsewhere. It is no part of a cost.
const MISFIT: f32 = 5.0;
/// How often the notes in a killer's cell stand where its sum would, until a grid shows its player's habit.
const NOTES_AS_A_SUM: f64 = 0.2;
/// The logit against a wall from which the paper is clear.
const CLEAR_PAPER: f32 = 6.0;
const MOST_EXPANSIONS: usize = 60;
const MOST_LAYOUTS: usize = 24;

#[derive(Clone)]
pub struct Layout {
    /// Each with the cell in which its sum stands, or would.
    pub cages: Vec<(Cells, Cell)>,
    /// The two of them whose wall is not printed.
    pub open_cage: Option<OpenCage>,
    pub chance: f64,
    /// The logarithm of the odds against the walls and sums that it overrules.
    pub ink: f64,
    /// Where it overrules any that are clear, or else several that are as much together.
    pub overruled: Cells,
}

impl Default for Layout {
    fn default() -> Layout {
        Layout { cages: Vec::new(), open_cage: None, chance: 1.0, ink: 0.0, overruled: Cells::NONE }
    }
}

impl Layout {
    pub fn caged(&self) -> Cells {
        self.cages.iter().map(|&(cage, _)| cage).collect()
    }
}

fn wall_cost(evidence: &Evidence, region: Cells, cell: Cell, next: Cell) -> f32 {
    let wall = evidence.walls.between(cell, next);
    (if region.contains(next) { wall } else { -wall }).max(0.0)
}

/// How often this player's notes pass for a sum, by the cells that should have none.
fn notes_as_sums(evidence: &Evidence, regions: &[Cells]) -> f64 {
    let sums = evidence.sum_cells();
    let labels: Cells = regions.iter().filter_map(|&region| (region & sums).first().or(region.first())).collect();
    let noted = |cells: Cells| cells.iter().map(|cell| 1.0 - evidence.chance_of_no_notes(cell)).sum::<f64>();
    // One such cell may hold the sum of a cage whose wall is missing, and must not vouch for itself.
    let others = noted(sums - labels) - 1.0;
    NOTES_AS_A_SUM.max(others / (noted(Cells::ALL - labels) + 1.0))
}

/// A cost is the natural logarithm of the odds against.
#[derive(Clone, Copy)]
struct Judgement {
    cost: f32,
    /// The cost, and more if no sum suits the number of cells.
    priority: f32,
    /// `None` if the cells are in no cage.
    label: Option<Cell>,
}

struct Judge<'a> {
    evidence: &'a Evidence,
    allow_repeats: bool,
    /// The costs of a sum outside its cage's first cell, and of cells in no cage.
    sum_elsewhere: f32,
    uncaged: f32,
    notes_as_sums: f64,
    known: HashMap<Cells, Judgement>,
}

impl<'a> Judge<'a> {
    /// A picture has one style: if its other cages keep a habit, one that breaks it has a price.
    fn new(evidence: &'a Evidence, regions: &[Cells], allow_repeats: bool) -> Judge<'a> {
        let price = |is_habit: bool| if is_habit { -BROKEN_HABIT.ln() as f32 } else { 0.0 };
        let (sums, heads): (Cells, Cells) =
            (evidence.sum_cells(), regions.iter().filter_map(|region| region.first()).collect());
        let sum_elsewhere = price((sums & heads).len() * 5 >= sums.len() * 4);
        let uncaged = price(evidence.caged.above(0.0).len() >= 72);
        let notes_as_sums = notes_as_sums(evidence, regions);
        Judge { evidence, allow_repeats, sum_elsewhere, uncaged, notes_as_sums, known: HashMap::new() }
    }

    /// Of taking what looks like a sum for none. In a cell with notes it may well be one of them.
    fn stray_sum_cost(&self, cell: Cell) -> f32 {
        let as_notes = (1.0 - self.evidence.chance_of_no_notes(cell)) * self.notes_as_sums;
        -((-self.evidence.sum(cell).present.max(0.0)).exp() + as_notes as f32).min(1.0).ln()
    }

    /// The places where a region goes against the pixels, each with its cost. A wall is met from both its sides.
    fn overruled(&self, region: Cells, label: Option<Cell>) -> impl Iterator<Item = (Cells, f32)> {
        let evidence = self.evidence;
        let walls = region.iter().flat_map(move |cell| {
            let wall = move |next| (Cells::of(cell) | Cells::of(next), wall_cost(evidence, region, cell, next) / 2.0);
            cell.neighbours().map(wall)
        });
        let others = region.iter().filter(move |&cell| Some(cell) != label);
        walls.chain(others.map(|cell| (Cells::of(cell), self.stray_sum_cost(cell))))
    }

    fn region(&mut self, region: Cells) -> Judgement {
        if let Some(&known) = self.known.get(&region) {
            return known;
        }
        let evidence = self.evidence;
        let unexplained: f32 = self.overruled(region, None).map(|(_, cost)| cost).sum();
        let caged = evidence.caged.mean(region);
        let is_oversized = region.len() > 9 && !self.allow_repeats;
        let as_cage = unexplained + (-caged).max(0.0) + if is_oversized { FITTED.most_ink as f32 } else { 0.0 };
        let with_sum = region.iter().map(|cell| {
            let present = evidence.sum(cell).present;
            let cost = as_cage + if Some(cell) == region.first() { 0.0 } else { self.sum_elsewhere }
                - self.stray_sum_cost(cell);
            let misfit = if present > 0.0 { self.misfit(cell, region.len()) } else { MISFIT.min(-present) };
            Judgement { cost, priority: cost + misfit, label: Some(cell) }
        });
        let cost = unexplained + caged.max(0.0) + self.uncaged;
        let judgements = with_sum.chain([Judgement { cost, priority: cost, label: None }]);
        let judgement = judgements.min_by(|a, b| a.priority.total_cmp(&b.priority)).expect("there is one at least");
        self.known.insert(region, judgement);
        judgement
    }

    fn misfit(&self, cell: Cell, size: usize) -> f32 {
        let sum = self.evidence.sum(cell);
        let (_, best) = sum.best();
        let possible = possible_sums(size, self.allow_repeats).filter_map(|value| sum.values.get(value as usize));
        possible.map(|odds| best - odds).fold(MISFIT, f32::min)
    }

    fn priority(&mut self, regions: impl Iterator<Item = Cells>) -> f32 {
        regions.map(|region| self.region(region).priority).sum()
    }

    fn layout(&mut self, regions: &[Cells]) -> Layout {
        let (mut layout, mut strained, clear) = (Layout::default(), Cells::NONE, -IN_DOUBT.ln());
        for &region in regions {
            let Judgement { cost, label, .. } = self.region(region);
            layout.cages.extend(label.map(|label| (region, label)));
            layout.chance *= f64::from(-cost).exp();
            for (cells, cost) in self.overruled(region, label).filter(|&(_, cost)| cost > 0.0) {
                layout.ink += f64::from(cost);
                strained |= cells;
                if f64::from(cost * cells.len() as f32) > clear {
                    layout.overruled |= cells;
                }
            }
        }
        if layout.overruled.is_empty() && layout.ink > clear {
            layout.overruled = strained;
        }
        if !layout.cages.is_empty() {
            layout.overruled |= self.evidence.sum_cells() - layout.caged();
        }
        layout
    }

    /// The layouts in which the walls are as they look, and one of them was left out.
    fn with_an_open_cage(&mut self, regions: &[Cells]) -> Vec<Layout> {
        let mut layouts = Vec::new();
        for &region in regions.iter().filter(|&&region| (region & self.evidence.sum_cells()).len() == 2) {
            let others = self.layout(&regions.iter().copied().filter(|&other| other != region).collect::<Vec<_>>());
            for open_cage in OpenCage::within(self.evidence, region).into_iter().take(MOST_LAYOUTS) {
                let cages = [&others.cages[..], &open_cage.0].concat();
                // A longer wall is less often left out.
                let chance = others.chance * OMISSION / open_cage.wall().count() as f64;
                layouts.push(Layout { cages, open_cage: Some(open_cage), chance, overruled: region, ..others });
            }
        }
        layouts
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

/// A best-first search from the likeliest walls. Never empty; the first is the likeliest.
pub fn likeliest(evidence: &Evidence, allow_repeats: bool) -> Vec<Layout> {
    let budget = FITTED.most_ink as f32;
    if !evidence.is_killer() && evidence.plainly_caged().len() < 9 {
        // In a classic, what looks like a wall is a pen stroke.
        return vec![Layout::default()];
    }
    let mut start = evidence.walls.regions();
    start.sort();
    let mut judge = Judge::new(evidence, &start, allow_repeats);
    let with_an_open_cage = judge.with_an_open_cage(&start);

    let mut seen = HashSet::from([start.clone()]);
    let mut open = vec![(judge.priority(start.iter().copied()), start)];
    let (mut closed, mut best) = (Vec::new(), f32::MAX);
    while let Some((priority, regions)) =
        open.pop().filter(|next| next.0 < best + budget && closed.len() < MOST_EXPANSIONS)
    {
        best = best.min(priority);
        for (old, new) in moves(evidence, &regions) {
            let [added, removed] = [new, old].map(|pair| pair.into_iter().filter(|region| !region.is_empty()));
            let priority = priority + judge.priority(added.clone()) - judge.priority(removed);
            if priority < best + budget {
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
    closed.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut layouts: Vec<Layout> = closed.into_iter().map(|(_, layout)| layout).take(MOST_LAYOUTS).collect();
    // Clear paper is never overruled: a wall that would part two sums, and plainly is not there, was left out.
    let is_absent = |pair: Cells| matches!(pair.to_vec()[..], [a, b] if evidence.walls.between(a, b) < -CLEAR_PAPER);
    for open_cage in with_an_open_cage.iter().filter_map(|layout| layout.open_cage) {
        let has_the_wall = |layout: &Layout| open_cage.0.iter().all(|cage| layout.cages.contains(cage));
        for layout in layouts.iter_mut().filter(|layout| has_the_wall(layout) && open_cage.wall().all(is_absent)) {
            layout.chance *= OMISSION;
        }
    }
    layouts.extend(with_an_open_cage);
    // The chances are relative to the pixels' first choice, which has rivals of its own.
    let total: f64 = layouts.iter().map(|layout| layout.chance).sum();
    for layout in &mut layouts {
        layout.chance /= total.max(1.0);
    }
    layouts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::testing::unique_puzzles;
    use crate::read::assemble::tests::clear;
    use crate::read::evidence::{DigitEvidence, Role};

    #[test]
    fn sums_that_stand_elsewhere_in_their_cages_are_not_taken_for_a_players_notes() {
        let puzzle = unique_puzzles().swap_remove(0).0;
        let mut evidence = clear(&puzzle);
        for cage in puzzle.cages() {
            let last = cage.set().iter().last().unwrap().index();
            evidence.sums.swap(cage.head().index(), last);
            evidence.digits[last] = DigitEvidence::certain(Role::Notes, 1);
        }
        assert_eq!(notes_as_sums(&evidence, &evidence.walls.regions()), NOTES_AS_A_SUM);
    }
}
