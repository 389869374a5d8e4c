//! Finding puzzles that came before, as they are, turned or mirrored.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, RandomState};

use super::record::{Origin, Record, Status};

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
        let forms = (0..8).map(|symmetry| puzzle.transformed(symmetry));
        match self.firsts.entry(forms.map(|form| self.hashers.each_ref().map(|hasher| hasher.hash_one(&form))).min()?) {
            Entry::Occupied(first) => Some(first.get().clone()),
            Entry::Vacant(slot) => {
                slot.insert(record.origin.clone());
                None
            }
        }
    }
}
