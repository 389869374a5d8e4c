//! Sums that follow from the rule of 45. They leave the solutions as they are, and shrink the search.

use super::rules::RuleBook;
use crate::puzzle::house::{GRID_SUM, Region, all_differ, houses, regions};
use crate::puzzle::{Cells, Puzzle};

/// The `plus` cells less the `minus` cells make `sum`.
#[derive(Clone, Copy)]
struct ImpliedSum {
    plus: Cells,
    minus: Cells,
    sum: i32,
}

impl ImpliedSum {
    fn len(&self) -> usize {
        (self.plus | self.minus).len()
    }

    fn reversed(self) -> ImpliedSum {
        ImpliedSum { plus: self.minus, minus: self.plus, sum: -self.sum }
    }

    /// The same when it is reversed. If two others share one by chance, a sum is lost that could only have saved time.
    fn fingerprint(&self) -> u32 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let cells = (self.plus | self.minus).0;
        let rest = (cells >> 64) as u64 | u64::from(self.sum.unsigned_abs()) << 32;
        let mixed = (rest.wrapping_mul(GOLDEN_RATIO) ^ cells as u64).wrapping_mul(GOLDEN_RATIO);
        (mixed >> 32) as u32
    }

    /// Takes a whole cage away from the region, which leaves its cells outside to be made up for.
    fn subtract(&mut self, outside: Cells, sum: i32) {
        self.minus |= outside;
        self.sum -= sum;
    }
}

/// How much to derive. Easy puzzles are solved before a thorough set would pay for itself.
pub struct Effort {
    /// In one region.
    most_lines: usize,
    most_boxes: usize,
    most_distinct_cells: usize,
    /// Sums whose digits may repeat prune less for their cost, so fewer cells are allowed.
    most_loose_cells: usize,
}

pub const QUICK: Effort = Effort { most_lines: 4, most_boxes: 1, most_distinct_cells: 3, most_loose_cells: 3 };
pub const THOROUGH: Effort = Effort { most_lines: 9, most_boxes: 9, most_distinct_cells: 8, most_loose_cells: 6 };

impl Effort {
    #[inline(always)]
    fn regions(&self) -> impl Iterator<Item = Region> {
        let small = regions().iter().copied().take_while(|region| region.house_count() <= self.most_lines);
        small.filter(|region| !region.is_of_boxes() || region.house_count() <= self.most_boxes)
    }
}

/// The cages that have sums, indexed so that a region finds its own without looking at the rest.
struct Cages {
    sums: Vec<(Cells, i32)>,
    unsummed: Cells,
    /// For each three houses and each choice among them, a bit for each cage that has a cell in those chosen.
    in_houses: [[u128; 8]; 12],
}

impl Cages {
    #[inline(always)]
    fn new(puzzle: &Puzzle) -> Cages {
        let mut cages = Cages { sums: Vec::with_capacity(81), unsummed: Cells::ALL, in_houses: [[0; 8]; 12] };
        let mut cage_at = [0; 81];
        for (cells, sum) in puzzle.sums() {
            for cell in cells.iter() {
                cage_at[cell.index()] = 1 << cages.sums.len();
            }
            cages.sums.push((cells, sum));
            cages.unsummed = cages.unsummed - cells;
        }
        for (three, choices) in houses(puzzle.diagonals()).chunks(3).zip(&mut cages.in_houses) {
            for (place, house) in three.iter().enumerate() {
                let met = house.iter().fold(0, |met, cell| met | cage_at[cell.index()]);
                for others in 0..1 << place {
                    choices[1 << place | others] = choices[others] | met;
                }
            }
        }
        cages
    }

    /// The cages that have a cell in any of these houses, which are all rows, all columns, all boxes or all diagonals.
    #[inline(always)]
    fn meeting(&self, houses: u32) -> u128 {
        let kind = houses.trailing_zeros() as usize / 9;
        let chosen = houses as usize >> (9 * kind);
        (0..3).fold(0, |met, three| met | self.in_houses[3 * kind + three][chosen >> (3 * three) & 7])
    }

    /// The innies of a region, its outies, and the difference that takes the smaller part of each cage.
    ///
    /// `None` if all of them would have more than `most_cells`.
    #[inline(always)]
    fn equations(&self, region: &Region, most_cells: usize) -> Option<[ImpliedSum; 3]> {
        let met = self.meeting(region.houses());
        let cut = match region.other_houses() {
            Some(others) => met & self.meeting(others),
            None => bits(met).filter(|&cage| !region.cells.covers(self.sums[cage].0)).map(|cage| 1 << cage).sum(),
        };
        // Each cage that the region cuts gives every equation a cell.
        if cut.count_ones() as usize > most_cells {
            return None;
        }
        let whole: i32 = bits(met & !cut).map(|cage| self.sums[cage].1).sum();
        let start = ImpliedSum { plus: region.cells & self.unsummed, minus: Cells::NONE, sum: region.sum() - whole };
        let [mut innies, mut outies, mut mixed] = [start; 3];
        for (cells, sum) in bits(cut).map(|cage| self.sums[cage]) {
            let (inside, outside) = (cells & region.cells, cells - region.cells);
            innies.plus |= inside;
            outies.subtract(outside, sum);
            if outside.len() < inside.len() {
                mixed.subtract(outside, sum);
            } else {
                mixed.plus |= inside;
            }
        }
        Some([innies, outies, mixed])
    }
}

/// The places of a set's bits.
#[inline(always)]
fn bits(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(place)
    })
}

/// Adds the implied sums to the rules. Returns false if the sums contradict each other outright.
#[inline(always)]
pub fn derive(puzzle: &Puzzle, rules: &mut RuleBook, effort: &Effort) -> bool {
    if puzzle.total().is_some_and(|total| total != GRID_SUM) {
        return false;
    }
    let cages = Cages::new(puzzle);
    let diagonals = (27..houses(puzzle.diagonals()).len()).map(|house| Region::of_houses(1 << house));
    let mut found: Vec<ImpliedSum> = Vec::with_capacity(64);
    let mut fingerprints: Vec<u32> = Vec::with_capacity(64);
    // The most useful rank first: those whose digits differ, and then the short ones.
    // A rank ends with the place in `found`, since plain numbers sort faster than tuples.
    let mut ranks: Vec<u32> = Vec::with_capacity(64);
    for region in effort.regions().chain(diagonals).chain([Region::of_houses(0x1ff)]) {
        let Some(equations) = cages.equations(&region, effort.most_distinct_cells) else { continue };
        for equation in equations {
            let equation = if equation.plus.is_empty() { equation.reversed() } else { equation };
            let len = equation.len();
            if len == 0 && equation.sum != 0 {
                return false;
            }
            if len == 0 || len > effort.most_distinct_cells {
                continue;
            }
            let fingerprint = equation.fingerprint();
            if fingerprints.contains(&fingerprint) {
                continue;
            }
            let is_loose = !equation.minus.is_empty() || !all_differ(equation.plus, &rules.peers);
            if is_loose && len > effort.most_loose_cells {
                continue;
            }
            ranks.push(u32::from(is_loose) << 24 | (len as u32) << 16 | found.len() as u32);
            fingerprints.push(fingerprint);
            found.push(equation);
        }
    }
    ranks.sort_unstable();
    for rank in ranks {
        let ImpliedSum { plus, minus, sum } = found[usize::from(rank as u16)];
        rules.add_sum(plus, minus, sum);
    }
    true
}
