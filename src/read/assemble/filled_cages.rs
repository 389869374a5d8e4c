//! Sums that are hard to read, in cages that are full of digits. Whoever filled them saw the sum before it was spoilt.

use super::costs::CLEAR_SUM;
use super::digits::is_plain_digit;
use crate::options::Options;
use crate::puzzle::{Cell, Cells};
use crate::read::evidence::Evidence;
use crate::read::odds::log_softmax;
use crate::report::{Record, Repair, RepairKind, Status};

/// A filled cage adds to its sum some 50 times as often as to any one other number.
const AGREEMENT: f32 = 4.0;

struct FilledCage {
    cells: Cells,
    /// Where its sum stands.
    label: Cell,
    total: u32,
}

impl FilledCage {
    /// If it has a digit in every cell, and one sum, which could be their total.
    fn of(evidence: &Evidence, cells: Cells) -> Option<FilledCage> {
        let [label] = (cells & evidence.sum_cells()).to_vec()[..] else { return None };
        let legible = |cell: Cell| {
            let digit = evidence.digit(cell);
            is_plain_digit(digit).then(|| u32::from(digit.best().0))
        };
        let total = cells.iter().map(legible).sum::<Option<u32>>()?;
        let sum = evidence.sum(label);
        let cost = sum.best().1 - sum.values.get(total as usize)?;
        (cost < CLEAR_SUM).then_some(FilledCage { cells, label, total })
    }

    fn is_in(&self, record: &Record) -> bool {
        let cage = record.puzzle.as_ref().and_then(|puzzle| puzzle.cage_of(self.label));
        cage.is_some_and(|cage| cage.set() == self.cells && cage.sum() == Some(self.total))
    }

    fn repair(&self, evidence: &Evidence) -> Option<Repair> {
        let (head, seen, total) = (self.cells.first()?, evidence.sum(self.label).best().0, self.total);
        let reason = format!("The sum at {head} looked like {seen}, but could be {total}, which its digits add to.");
        (seen != total).then(|| Repair::new(RepairKind::Sum, self.cells, Some(seen), Some(total), reason))
    }
}

/// The record, if the filled cages' totals make a puzzle that can be stated and has a solution.
///
/// This is for a reading that is otherwise uncertain, so that a player's mistake can never make it so.
pub fn find(evidence: &Evidence, options: &Options, read: impl Fn(&Evidence) -> Record) -> Option<Record> {
    let set_by_user: Cells = options.sums.iter().map(|&(cell, _)| cell).collect();
    let regions = evidence.walls.regions().into_iter().filter(|region| !region.meets(set_by_user));
    let cages: Vec<FilledCage> = regions.filter_map(|region| FilledCage::of(evidence, region)).collect();
    let is_in_doubt = |cage: &FilledCage| evidence.sum(cage.label).lead() < AGREEMENT;
    if options.strict || !cages.iter().any(is_in_doubt) {
        return None;
    }
    let mut weighed = evidence.clone();
    for cage in &cages {
        let values = &mut weighed.sums[cage.label.index()].values;
        values[cage.total as usize] += AGREEMENT;
        *values = log_softmax(&values[..]);
    }
    let mut record = read(&weighed);
    if !matches!(record.status, Status::Unique | Status::Multiple) || !cages.iter().all(|cage| cage.is_in(&record)) {
        return None;
    }
    record.repairs.extend(cages.iter().filter_map(|cage| cage.repair(evidence)));
    Some(record)
}
