//! Cages from, and to, a label or a sum in each cell.

use std::collections::BTreeMap;

use crate::base::error::{Result, fail};
use crate::base::prose;
use crate::puzzle::house::houses;
use crate::puzzle::{Cage, Cell, Cells, Puzzle};

/// Groups cells by a key, for the formats that label each cell with its cage.
pub fn group_cells<K: Ord>(labels: impl IntoIterator<Item = (Cell, K)>) -> BTreeMap<K, Cells> {
    let mut groups: BTreeMap<K, Cells> = BTreeMap::new();
    for (cell, key) in labels {
        groups.entry(key).or_default().insert(cell);
    }
    groups
}

/// Makes cages of regions, for the formats that write each sum in one cell of its cage and 0 in the rest.
pub fn cages_of_regions(regions: Vec<Cells>, sums: &[u32]) -> Result<Puzzle> {
    let cages = regions.into_iter().map(|region| {
        match region.iter().map(|cell| sums[cell.index()]).filter(|&sum| sum > 0).collect::<Vec<_>>()[..] {
            [sum] => Ok(Cage::over(Some(sum), region)),
            ref sums => fail!(Parse, "the cage over {} has {}", region.join(" "), prose::count(sums.len(), "sum")),
        }
    });
    Puzzle::new(cages.collect::<Result<Vec<_>>>()?)
}

/// The sum to write in a cell: its cage's in the first cell, and 0 elsewhere.
pub fn sum_at_head(puzzle: &Puzzle, cell: Cell) -> u32 {
    puzzle.cage_of(cell).filter(|cage| cage.head() == cell).and_then(Cage::sum).unwrap_or(0)
}

pub fn boxes() -> &'static [Cells] {
    &houses(false)[18..]
}

pub fn are_the_boxes(regions: impl IntoIterator<Item = Cells>) -> bool {
    let mut regions: Vec<Cells> = regions.into_iter().collect();
    regions.sort();
    regions == boxes()
}
