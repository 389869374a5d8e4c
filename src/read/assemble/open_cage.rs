//! A misprint that looks like a misreading: one outline round two sums, with the wall between them left out.

use crate::puzzle::digits::possible_sums;
use crate::puzzle::{Cage, Cell, Cells, Position, Puzzle};
use crate::read::evidence::{Evidence, edges};
use crate::report::{Mend, Problem, ProblemKind, Record, RepairKind, Status};

/// The cuts of a larger outline are too many to list.
const MOST_CELLS: usize = 16;

/// The two cages that were meant, each with the cell of its sum.
#[derive(Clone, Copy)]
pub struct OpenCage(pub [(Cells, Cell); 2]);

impl OpenCage {
    /// The ways to cut an outline with two sums into cages that fit them, by the length of the wall.
    pub fn within(evidence: &Evidence, region: Cells) -> Vec<OpenCage> {
        let [first, second] = (region & evidence.sum_cells()).to_vec()[..] else { return Vec::new() };
        let free = region.without(first).without(second).to_vec();
        let fits = |&(part, label): &(Cells, Cell)| {
            possible_sums(part.len(), false).contains(&evidence.sum(label).best().0) && part.is_connected()
        };
        let cut = |choice: u32| {
            let chosen = free.iter().enumerate().filter(|(bit, _)| choice >> bit & 1 == 1).map(|(_, &cell)| cell);
            let part: Cells = chosen.chain([second]).collect();
            OpenCage([(region - part, first), (part, second)])
        };
        let choices = if region.len() <= MOST_CELLS { 1 << free.len() } else { 0 };
        let mut cuts: Vec<OpenCage> = (0..choices).map(cut).filter(|cut| cut.0.iter().all(fits)).collect();
        cuts.sort_by_cached_key(|cut| cut.wall().count());
        cuts
    }

    /// The pairs of cells that it would stand between.
    pub fn wall(&self) -> impl Iterator<Item = Cells> {
        let [(first, _), (second, _)] = self.0;
        edges().map(|(a, b)| Cells::of(a) | Cells::of(b)).filter(move |pair| pair.meets(first) && pair.meets(second))
    }

    /// The outline has the first of its sums.
    pub fn as_printed(&self, walled: Puzzle) -> Puzzle {
        let [(first, label), (second, _)] = self.0;
        let joined = Cage::over(walled.cage_of(label).and_then(Cage::sum), first | second);
        let others = walled.cages().iter().copied().filter(|cage| !joined.set().meets(cage.set()));
        walled.clone().with_cages(others.chain([joined])).unwrap_or_default()
    }

    pub fn record(&self, position: Position, evidence: &Evidence) -> Record {
        let [first, second] = self.0.map(|(_, label)| format!("{} at {label}", evidence.sum(label).best().0));
        let places: Vec<String> = self.wall().map(|pair| pair.join(" and ")).collect();
        let message = format!(
            "One outline holds two sums, {first} and {second}. It has one solution with a wall between {}.",
            places.join(", and between ")
        );
        let mend = self.wall().map(|pair| Mend::new(RepairKind::Wall, pair, 1));
        let problem = Problem::new(ProblemKind::MissingWall, self.wall().collect(), message).with_mend(mend);
        let record = Record::new(Status::Invalid, Some(position.puzzle), vec![problem]);
        Record { entries: position.entries, marks: position.marks, ..record }
    }
}
