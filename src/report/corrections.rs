//! Listing what the user's corrections changed in a typed position.

use super::repair::{Repair, RepairKind};
use crate::options::Options;
use crate::puzzle::{Cage, Cell, Cells, Position, Puzzle};

pub fn list(before: &Position, after: &Position, options: &Options) -> Vec<Repair> {
    let mut repairs = Vec::new();
    let mut note = |kind: RepairKind, cells: Cells, from: Option<u32>, to: Option<u32>| {
        if from != to {
            let repair = Repair::by_user(kind, cells, from, to);
            if !repairs.contains(&repair) {
                repairs.push(repair);
            }
        }
    };
    for &(a, b, _) in &options.walls {
        let wall = |puzzle: &Puzzle| Some(u32::from(puzzle.cage_of(a) != puzzle.cage_of(b)));
        note(RepairKind::Wall, Cells::of(a) | Cells::of(b), wall(&before.puzzle), wall(&after.puzzle));
    }
    for cage in options.sums.iter().filter_map(|&(cell, _)| after.puzzle.cage_of(cell)) {
        let earlier = before.puzzle.cage_of(cage.head()).filter(|earlier| earlier.head() == cage.head());
        note(RepairKind::Sum, cage.set(), earlier.and_then(Cage::sum), cage.sum());
    }
    for &(cell, _) in &options.givens {
        let given = |puzzle: &Puzzle| puzzle.given(cell).map(u32::from);
        note(RepairKind::Given, Cells::of(cell), given(&before.puzzle), given(&after.puzzle));
    }
    let entry = |position: &Position, cell: Cell| position.entries.get(&cell).copied().map(u32::from);
    for &(cell, _) in &options.entries {
        note(RepairKind::Entry, Cells::of(cell), entry(before, cell), entry(after, cell));
    }
    repairs
}
