//! The sums that the rule of 45 gives, of a size that a person would work with.

use std::collections::HashSet;

use super::candidates::SumId;
use super::sums::{Facts, Sum, SumSource};
use crate::puzzle::Cells;
use crate::puzzle::house::{Region, regions};

/// People add up no more open cells than this.
pub const MOST_OPEN_CELLS: usize = 6;
const MOST_OPEN_IN_AN_OVERLAP: usize = 4;

/// Lines that cross: a run of up to two rows with one of columns, a line with a box, and a diagonal with another house.
fn overlaps(house_count: usize) -> impl Iterator<Item = Region> {
    let runs = || (0..9).map(|start| 1u32 << start).chain((0..8).map(|start| 3 << start));
    let crosses = runs().flat_map(move |rows| runs().map(move |columns| rows | columns << 9));
    let pairs = (18..house_count).flat_map(|late| (0..late).map(move |early| 1 << early | 1 << late));
    crosses.chain(pairs).map(Region::of_houses).filter(|region| !region.twice.is_empty())
}

/// The rule of 45 on a region, counting from outside each crossing cage for which `by_outside` holds.
fn region_sum(
    facts: &mut Facts,
    region: Region,
    (open, most_open): (Cells, usize),
    by_outside: impl Fn(Cells, Cells) -> bool,
) -> Option<SumId> {
    let is_taken = |cage: &Sum| {
        let (inside, outside) = (cage.plus & region.cells, cage.plus - region.cells);
        !inside.is_empty() && (outside.is_empty() || by_outside(inside, outside))
    };
    let (mut covered, mut cage_total) = (Cells::NONE, 0);
    for cage in facts.cages().iter().filter(|cage| is_taken(cage)) {
        covered |= cage.plus;
        cage_total += cage.total;
    }
    let (innies, outies) = (region.cells - covered, covered - region.cells);
    let (inner, doubled) = (innies | region.twice, innies & region.twice);
    if covered.is_empty() || !(1..=most_open).contains(&((inner | outies) & open).len()) {
        return None;
    }
    let reversed = doubled.is_empty() && outies.meets(open);
    let source = |facts: &Facts| {
        let cages = (0..facts.cage_count).filter(|&id| is_taken(&facts.sums[id])).collect();
        SumSource::Region { region, cages, reversed }
    };
    Some(match reversed {
        true => facts.intern([outies, Cells::NONE, inner], cage_total - region.sum(), source),
        false => facts.intern([inner, doubled, outies], region.sum() - cage_total, source),
    })
}

fn region_sums(facts: &mut Facts, open: Cells, with_overlaps: bool) -> Vec<SumId> {
    let diagonals = (27..facts.houses.len()).map(|house| Region::of_houses(1 << house));
    let plain = diagonals.chain(regions().iter().copied()).chain([Region::of_houses(0x1ff)]);
    let mut limited: Vec<(Region, usize)> = plain.map(|region| (region, MOST_OPEN_CELLS)).collect();
    if with_overlaps {
        limited.extend(overlaps(facts.houses.len()).map(|region| (region, MOST_OPEN_IN_AN_OVERLAP)));
    }
    let mut found = Vec::new();
    for (region, most_open) in limited {
        let most_innies = most_open + usize::from(region.house_count() == 1);
        let is_open_only_inside = |inside: Cells, outside: Cells| inside.meets(open) && !outside.meets(open);
        found.extend(region_sum(facts, region, (open, most_innies), is_open_only_inside));
        found.extend(region_sum(facts, region, (open, most_open), |inside, _| inside.meets(open)));
        // Where a cage has as many cells in as out, either side may be the one that tells.
        for margin in [0, 1] {
            let is_mostly_inside = |inside: Cells, outside: Cells| {
                inside.meets(open) && (inside & open).len() >= (outside & open).len() + margin
            };
            found.extend(region_sum(facts, region, (open, most_open - 1), is_mostly_inside));
        }
    }
    found
}

/// What is left of `whole` without `part`, if that lies inside it.
fn split(facts: &mut Facts, open: Cells, whole: SumId, part: SumId) -> Option<SumId> {
    let (outer, inner) = (&facts.sums[whole], &facts.sums[part]);
    let inner_open = inner.plus & open;
    if !outer.plus.covers(inner_open) || inner_open.len() < 2 {
        return None;
    }
    let rest = (outer.plus - inner.plus) & open;
    let counts_twice = outer.plus.meets(inner.minus) || outer.minus.meets(inner.plus);
    if counts_twice || !(1..=MOST_OPEN_CELLS).contains(&rest.len()) {
        return None;
    }
    let (added, subtracted, total) = (outer.plus | inner.minus, outer.minus | inner.plus, outer.total - inner.total);
    Some(
        facts
            .intern([added - subtracted, Cells::NONE, subtracted - added], total, |_| SumSource::Split { whole, part }),
    )
}

/// The sums with few enough open cells that are not at hand already, those from fewest houses first.
pub fn derive(facts: &mut Facts, open: Cells, with_overlaps: bool) -> Vec<SumId> {
    let open_part = |sum: &Sum| [sum.plus & open, (sum.minus | sum.doubled) & open];
    let mut seen: HashSet<[Cells; 2]> = facts.at_hand().map(|id| open_part(&facts.sums[id])).collect();
    let mut found = region_sums(facts, open, with_overlaps);
    found.retain(|&id| seen.insert(open_part(&facts.sums[id])));
    let is_part = |&id: &SumId| facts.sums[id].is_plain(open) && facts.sums[id].doubled.is_empty();
    let parts: Vec<SumId> = facts.known.iter().chain(&found).copied().filter(is_part).collect();
    for whole in (0..facts.cage_count).chain(parts.iter().copied()) {
        for &part in &parts {
            let rest = split(facts, open, whole, part);
            found.extend(rest.filter(|&id| seen.insert(open_part(&facts.sums[id]))));
        }
    }
    found
}
