//! Finding puzzles that came before, as they are, turned or mirrored.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, RandomState};

use super::record::{Origin, Record, Status};
use crate::puzzle::Puzzle;

/// Finds puzzles that came before, as they are, turned or mirrored.
///
/// ```
/// use cagescan::{Duplicates, Options};
///
/// let records = cagescan::scan(b".Shape~9x9.Cage~3~R1C1~R1C2\n.Shape~9x9.Cage~3~R8C9~R9C9", &Options::default())?;
/// let mut duplicates = Duplicates::default();
/// assert_eq!(duplicates.first_of(&records[0]), None);
/// assert_eq!(duplicates.first_of(&records[1]), Some(records[0].origin.clone()));
/// # Ok::<(), cagescan::Error>(())
/// ```
///
/// Only a 128-bit digest of each puzzle is kept, so a large collection takes little memory.
#[derive(Default)]
pub struct Duplicates {
    hashers: [RandomState; 2],
    firsts: HashMap<[u64; 2], Origin>,
}

impl Duplicates {
    /// Where the record's puzzle was first seen, if not here. A doubtful reading matches nothing.
    pub fn first_of(&mut self, record: &Record) -> Option<Origin> {
        let puzzle = record.puzzle.as_ref().filter(|_| record.status != Status::Uncertain)?;
        // All eight forms of a puzzle have the same least digest.
        let digests = (0..8).map(|symmetry| self.digest(&puzzle.transformed(symmetry)));
        match self.firsts.entry(digests.min()?) {
            Entry::Occupied(first) => Some(first.get().clone()),
            Entry::Vacant(slot) => {
                slot.insert(record.origin.clone());
                None
            }
        }
    }

    fn digest(&self, puzzle: &Puzzle) -> [u64; 2] {
        self.hashers.each_ref().map(|hasher| hasher.hash_one(puzzle))
    }
}
