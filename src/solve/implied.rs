//! Sums that follow from the rule of 45. They leave the solutions as they are, and shrink the search.

use super::rules::Rules;
use crate::puzzle::Cells;
use crate::puzzle::Puzzle;
use crate::puzzle::house::{GRID_SUM, Region, all_differ, houses, regions};

/// The `plus` cells less the `minus` cells make `sum`.
#[derive(Clone, Copy, PartialEq)]
struct Equation {
    plus: Cells,
    minus: Cells,
    sum: i32,
}

/// How much to derive. Easy puzzles are solved before a thorough set would pay for itself.
pub struct Effort {
    most_houses: usize,
    most_distinct_cells: usize,
    /// Sums whose digits may repeat prune less for their cost, so fewer cells are allowed.
    most_loose_cells: usize,
}

pub const QUICK: Effort = Effort { most_houses: 4, most_distinct_cells: 6, most_loose_cells: 4 };
pub const THOROUGH: Effort = Effort { most_houses: 9, most_distinct_cells: 8, most_loose_cells: 6 };

/// The innies of a region, its outies, and the difference that takes the smaller part of each cage.
#[inline(always)]
fn equations(region: &Region, sums: &[(Cells, i32)], unsummed: Cells) -> [Equation; 3] {
    let start = Equation { plus: region.cells & unsummed, minus: Cells::NONE, sum: region.sum() };
    let [mut innies, mut outies, mut mixed] = [start; 3];
    for &(cage, sum) in sums.iter().filter(|(cage, _)| cage.meets(region.cells)) {
        let (inside, outside) = (cage & region.cells, cage - region.cells);
        let sides = [outside.is_empty(), true, outside.is_empty() || outside.len() < inside.len()];
        for (equation, by_outside) in [&mut innies, &mut outies, &mut mixed].into_iter().zip(sides) {
            if by_outside {
                equation.minus |= outside;
                equation.sum -= sum;
            } else {
                equation.plus |= inside;
            }
        }
    }
    [innies, outies, mixed].map(|equation| match equation.plus.is_empty() {
        true => Equation { plus: equation.minus, minus: Cells::NONE, sum: -equation.sum },
        false => equation,
    })
}

/// Adds the implied sums to the rules. Returns false if the sums contradict each other outright.
#[inline(always)]
pub fn derive(puzzle: &Puzzle, rules: &mut Rules, effort: &Effort) -> bool {
    if puzzle.total().is_some_and(|total| total != GRID_SUM) {
        return false;
    }
    let sums: Vec<(Cells, i32)> = puzzle.sums().collect();
    let unsummed = Cells::ALL - sums.iter().map(|&(cells, _)| cells).collect();
    let diagonals = (27..houses(puzzle.diagonals()).len()).map(|house| Region::of_houses(1 << house));
    let small_enough = regions().iter().copied().take_while(|region| region.house_count() <= effort.most_houses);
    let mut found: Vec<(usize, Equation)> = Vec::new();
    for region in small_enough.chain(diagonals).chain([Region::of_houses(0x1ff)]) {
        for equation in equations(&region, &sums, unsummed) {
            let cells = equation.plus | equation.minus;
            if cells.is_empty() && equation.sum != 0 {
                return false;
            }
            if !(1..=effort.most_distinct_cells).contains(&cells.len()) {
                continue;
            }
            let is_distinct = equation.minus.is_empty() && all_differ(cells, &rules.peers);
            let reversed = Equation { plus: equation.minus, minus: equation.plus, sum: -equation.sum };
            let is_new = || found.iter().all(|&(_, known)| known != equation && known != reversed);
            if (is_distinct || cells.len() <= effort.most_loose_cells) && is_new() {
                found.push((cells.len() + if is_distinct { 0 } else { 2 }, equation));
            }
        }
    }
    found.sort_by_key(|&(cost, _)| cost);
    for (_, Equation { plus, minus, sum }) in found {
        rules.add_sum(plus, minus, sum);
    }
    true
}
