//! Faults of the printing that leave a puzzle solvable, and that only `validate` holds against it.

use super::record::Record;
use super::{Mend, Problem, ProblemKind, Repair, RepairKind};
use crate::puzzle::Cage;

impl Record {
    /// The clues that the page does not show clearly, and that we worked out from the others.
    pub(crate) fn inferred(&self) -> impl Iterator<Item = &Repair> {
        let is_ours = |repair: &&Repair| !repair.by_user && repair.kind() != RepairKind::Entry;
        self.repairs.iter().filter(move |repair| self.status.is_fact() && is_ours(repair))
    }

    /// Adds a problem if the picture shows a sum in every cage but one. A setter who leaves sums out leaves out more.
    pub(crate) fn note_missing_sum(&mut self) {
        self.problems.retain(|problem| problem.kind() != ProblemKind::MissingSum);
        let is_seen = self.medium.is_some() && self.status.is_fact() && !self.has(ProblemKind::MissingWall);
        let Some(puzzle) = self.puzzle.as_ref().filter(|puzzle| is_seen && puzzle.cages().len() > 1) else { return };
        let sumless: Vec<&Cage> = puzzle.cages().iter().filter(|cage| cage.sum().is_none()).collect();
        let [cage] = sumless[..] else { return };

        let sum = self.solution.map(|solution| solution.sum(cage.set()));
        let advice = sum.map_or("check it against the source".to_owned(), |sum| format!("it should be {sum}"));
        let message = format!("Only {} has no sum; {advice}.", cage.name());
        let mend = sum.map(|sum| Mend::new(RepairKind::Sum, cage.set(), sum));
        self.problems.push(Problem::new(ProblemKind::MissingSum, cage.set(), message).with_mend(mend));
    }
}
