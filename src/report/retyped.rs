//! A record whose puzzle a person has typed again.

use super::record::{Record, Status};
use super::{Repair, RepairKind};
use crate::base::error::Result;
use crate::options::Options;
use crate::puzzle::{Cell, Cells, Position, Puzzle};

/// With more changes than this it is another puzzle, and a list of them tells nothing.
const MOST_CHANGES_LISTED: usize = 12;

impl Record {
    /// The record, confirmed, with this position in place of its reading. It keeps its heading and its place in the
    /// picture, and lists the sums and givens that differ as the user's repairs.
    pub(crate) fn retyped(&self, position: Position, options: &Options) -> Result<Record> {
        let mut typed = self.clone();
        let changes = self.puzzle.as_ref().map(|read| changes(read, &position.puzzle));
        typed.repairs = changes.filter(|changes| changes.len() <= MOST_CHANGES_LISTED).unwrap_or_default();
        // Two sums in one outline cannot be typed, so that fault stands while the puzzle is as it was read.
        if self.puzzle.as_ref() != Some(&position.puzzle) {
            (typed.status, typed.problems) = (Status::Uncertain, Vec::new());
        }
        (typed.puzzle, typed.entries, typed.marks) = (Some(position.puzzle), position.entries, position.marks);
        typed.confirmed(options)
    }
}

fn changes(read: &Puzzle, typed: &Puzzle) -> Vec<Repair> {
    let sums = typed.cages().iter().map(|cage| {
        let earlier = read.cage_of(cage.head()).filter(|earlier| earlier.head() == cage.head());
        (RepairKind::Sum, cage.set(), earlier.and_then(|earlier| earlier.sum()), cage.sum())
    });
    let givens = Cell::all().map(|cell| {
        (RepairKind::Given, Cells::of(cell), read.given(cell).map(u32::from), typed.given(cell).map(u32::from))
    });
    let changed = sums.chain(givens).filter(|(_, _, from, to)| from != to);
    changed.map(|(kind, cells, from, to)| Repair::by_user(kind, cells, from, to)).collect()
}
