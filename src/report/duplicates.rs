//! Finding puzzles that came before, as they are or in disguise.

mod classic;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash, RandomState};

use super::{Origin, Record, Status};
use crate::puzzle::{Cage, Puzzle};
use classic::Renaming;

/// Finds puzzles that came before, as they are or in disguise.
///
/// Any puzzle may be turned or mirrored. A killer may have 10 - d for each digit d. A classic may have its digits
/// renamed and, unless it has diagonals, its bands, its stacks and the lines within them reordered.
///
/// ```
/// use cagescan::{Duplicates, Options};
///
/// let records = cagescan::scan(b".Shape~9x9.Cage~3~R1C1~R1C2\n.Shape~9x9.Cage~17~R8C9~R9C9", &Options::default())?;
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
        match self.firsts.entry(self.shared_digest(puzzle)?) {
            Entry::Occupied(first) => Some(first.get().clone()),
            Entry::Vacant(slot) => {
                slot.insert(record.origin.clone());
                None
            }
        }
    }

    /// The same for all forms of a puzzle: that of their standard form, or else the least of theirs.
    fn shared_digest(&self, puzzle: &Puzzle) -> Option<[u64; 2]> {
        let turns = |puzzle: Puzzle| (0..8).map(move |symmetry| puzzle.transformed(symmetry));
        if !puzzle.cages().is_empty() {
            let forms = [Some(puzzle.clone()), complement(puzzle)].into_iter().flatten().flat_map(turns);
            forms.map(|form| self.digest(form)).min()
        } else if puzzle.givens().count() == 81 {
            // A full grid is an answer, and the answers to different puzzles are often shuffles of one grid.
            turns(puzzle.clone()).map(|form| self.digest(form)).min()
        } else if puzzle.diagonals() {
            turns(puzzle.clone()).filter_map(renamed).map(|form| self.digest(form)).min()
        } else {
            Some(self.digest(classic::standard_form(puzzle)))
        }
    }

    fn digest(&self, form: impl Hash) -> [u64; 2] {
        self.hashers.each_ref().map(|hasher| hasher.hash_one(&form))
    }
}

/// The killer whose solution has 10 - d for each digit d. `None` if a sum is too large to have a complement.
fn complement(puzzle: &Puzzle) -> Option<Puzzle> {
    let of_cage = |cage: &Cage| match cage.sum() {
        Some(sum) => Some(Cage::over(Some((10 * cage.set().len() as u32).checked_sub(sum)?), cage.set())),
        None => Some(*cage),
    };
    let cages: Vec<Cage> = puzzle.cages().iter().map(of_cage).collect::<Option<_>>()?;
    let givens = puzzle.givens().map(|(cell, digit)| (cell, 10 - digit));
    puzzle.clone().with_cages(cages).ok()?.with_givens(givens).ok()
}

/// The same classic, with its digits named in the order in which they first appear.
fn renamed(puzzle: Puzzle) -> Option<Puzzle> {
    let mut renaming = Renaming::default();
    let givens: Vec<_> = puzzle.givens().map(|(cell, digit)| (cell, renaming.of(digit))).collect();
    puzzle.with_givens(givens).ok()
}
