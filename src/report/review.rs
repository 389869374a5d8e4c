//! Judging a record again without its picture: as it was stored, or with a person's corrections.

use super::diagnose::diagnose;
use super::doubts::{left_of, with_cages_set, with_digits_set};
use super::problem::{Mend, Problem, ProblemKind};
use super::record::{Record, Status};
use super::repair::{Repair, RepairKind};
use crate::base::error::{Result, fail};
use crate::options::Options;
use crate::puzzle::{Cage, Cell, Cells};

impl Record {
    /// The record judged again, with the rules and corrections of these options. It keeps its place in the picture.
    ///
    /// An `Uncertain` record stays so, unless the options confirm it, or set every cell in doubt and so leave it
    /// with one solution.
    ///
    /// # Errors
    /// As [`Options::correct`], or if there are corrections and the record has no puzzle.
    pub fn corrected(&self, options: &Options) -> Result<Record> {
        if options.confirm && self.puzzle.is_some() {
            return self.confirmed(options);
        }
        // Only the picture shows that a wall is missing.
        if !options.has_corrections() && (self.has(ProblemKind::MissingWall) || self.puzzle.is_none()) {
            return Ok(self.clone());
        }
        let mut judged = self.judged(options)?;
        if let Some(puzzle) = &judged.puzzle {
            // The doubts of an unsure record went with its puzzle, and are judged already.
            let is_of_input = |problem: &&Problem| problem.is_omission() || problem.kind().is_of_unclear_cells();
            let remarks = self.problems.iter().filter(is_of_input);
            let remarks = remarks.filter(|remark| self.status != Status::Uncertain || !remark.is_doubt());
            judged.problems.extend(remarks.filter_map(|remark| left_of(remark, puzzle, options)));
        }
        Ok(judged)
    }

    /// The last step in reading a picture: confirms the record if the options say so, and gives its puzzle its doubts.
    pub(crate) fn conclude(&mut self, options: &Options) {
        // The reader has made the corrections already.
        if options.confirm
            && let Ok(confirmed) = self.confirmed(&options.limits())
        {
            *self = confirmed;
        }
        self.attach_doubts();
    }

    /// As [`Record::corrected`], once a person has compared the whole reading with the page. No doubt remains.
    ///
    /// # Errors
    /// As [`Options::correct`], or if the record has no puzzle.
    pub fn confirmed(&self, options: &Options) -> Result<Record> {
        let mut judged = self.judged(&Options { confirm: true, ..options.clone() })?;
        if self.status == Status::Invalid && self.has(ProblemKind::MissingWall) && judged.puzzle == self.puzzle {
            judged = self.clone();
        }
        judged.unclear = Cells::NONE;
        judged.repairs.retain(|repair| repair.by_user && repair.kind() != RepairKind::Confirmed);
        judged.repairs.push(Repair::confirmation());
        Ok(judged)
    }

    /// Another verdict on this record's puzzle, with all that the record knows of its picture and its place in a book.
    pub(super) fn placed(&self, verdict: Record) -> Record {
        let Record { status, puzzle, entries, marks, solution, problems, .. } = verdict;
        let mut placed =
            Record { status, puzzle, entries, marks, solution, problems, duplicate_of: None, ..self.clone() };
        if placed.puzzle != self.puzzle {
            (placed.grade, placed.difficulty, placed.solved_by_logic) = (None, None, None);
        }
        placed
    }

    /// The verdict on the corrected puzzle as if it were typed.
    fn judged(&self, options: &Options) -> Result<Record> {
        let Some(position) = self.position() else {
            fail!(Usage, "no puzzle was read there, so none can be corrected")
        };
        let mut verdict = diagnose(position, options)?;
        let new_repairs = std::mem::take(&mut verdict.repairs);
        let cages_set = verdict.puzzle.as_ref().map_or(Cells::NONE, |puzzle| with_cages_set(puzzle, options));
        let settled = cages_set | with_digits_set(options);
        let is_settled = |repair: &Repair| repair.cells.first().is_some_and(|&head| settled.contains(head));
        let mut judged = self.placed(verdict);
        judged.repairs.retain(|repair| repair.by_user || !is_settled(repair));
        judged.repairs.extend(new_repairs);
        judged.unclear = self.unclear - settled;
        let doubts = judged.puzzle.as_ref().map(|puzzle| puzzle.doubts().to_vec()).unwrap_or_default();
        for &(cell, neighbour, _) in options.walls.iter().filter(|wall| !wall.2) {
            if let Some([first, second]) = self.printed_sums_beside(cell, neighbour, options) {
                judged.lack_wall(Cells::of(cell) | Cells::of(neighbour), first, second);
            }
        }
        // A missing wall accuses the printer, which takes a reading that is sure or confirmed.
        if judged.status == Status::Invalid && self.status == Status::Uncertain && !options.confirm {
            let doubts = if doubts.is_empty() { vec![Problem::unconfirmed()] } else { doubts };
            (judged.status, judged.problems) = (Status::Uncertain, doubts);
            judged.attach_doubts();
        }
        Ok(judged)
    }

    /// The cages of two cells, if the picture shows a sum for each and the options set neither.
    fn printed_sums_beside(&self, cell: Cell, neighbour: Cell, options: &Options) -> Option<[Cage; 2]> {
        let puzzle = self.medium.and(self.puzzle.as_ref())?;
        let mut cages = [*puzzle.cage_of(cell)?, *puzzle.cage_of(neighbour)?];
        cages.sort_by_key(Cage::head);
        let sum_repairs = self.repairs.iter().filter(|repair| repair.kind() == RepairKind::Sum);
        let mut unprinted: Cells = sum_repairs.flat_map(|repair| repair.cells.iter().copied()).collect();
        unprinted |= options.sums.iter().map(|&(cell, _)| cell).collect();
        let is_printed = |cage: &Cage| cage.sum().is_some() && !cage.set().meets(unprinted);
        (cages[0] != cages[1] && cages.iter().all(is_printed)).then_some(cages)
    }

    /// Adding up two printed sums, as joining typed cages does, would hide the misprint.
    fn lack_wall(&mut self, beside: Cells, first: Cage, second: Cage) {
        let (first_name, second_name, place) = (first.name(), second.name(), beside.join(" and "));
        let message = format!("One outline holds {first_name} and {second_name}: there is no wall between {place}.");
        self.puzzle = self.puzzle.take().map(|puzzle| puzzle.with_sum(first.head(), first.sum()));
        (self.status, self.solution) = (Status::Invalid, None);
        self.problems.retain(|problem| problem.kind() == ProblemKind::MissingWall);
        let mend = Mend::new(RepairKind::Wall, beside, 1);
        self.problems.push(Problem::new(ProblemKind::MissingWall, beside, message).with_mend([mend]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Medium;
    use crate::puzzle::Puzzle;

    /// A true puzzle, and a doubtful reading of it in which the first of two hard sums is one too high.
    fn misread() -> (Puzzle, [Cage; 2], Record) {
        let truth: Puzzle =
            include_str!("../../fixtures/puzzles/unique.jsonl").lines().next().unwrap().parse().unwrap();
        let hard = [truth.cages()[2], truth.cages()[9]];
        let reading = truth.clone().with_sum(hard[0].head(), hard[0].sum().map(|sum| sum + 1));
        let doubt = Problem::new(ProblemKind::HardToRead, hard.iter().map(Cage::head).collect(), "Hard.");
        let mut record = Record::new(Status::Uncertain, Some(reading), vec![doubt]);
        record.origin.page = 7;
        (truth, hard, record)
    }

    fn setting(cages: &[Cage], error: u32) -> Options {
        let sums = cages.iter().map(|cage| (cage.head(), cage.sum().unwrap() + error)).collect();
        Options { sums, ..Options::default() }
    }

    #[test]
    fn a_doubt_lasts_until_each_of_its_cells_is_set() {
        let (truth, hard, record) = misread();
        assert_eq!(record.corrected(&Options::default()).unwrap().problems, record.problems);

        let half = record.corrected(&setting(&hard[..1], 0)).unwrap();
        assert_eq!((half.status, half.solution), (Status::Uncertain, None));
        assert_eq!(half.cells_at_fault(), Cells::of(hard[1].head()));

        let whole = record.corrected(&setting(&hard, 0)).unwrap();
        assert_eq!((whole.status, whole.puzzle, whole.origin.page), (Status::Unique, Some(truth), 7));
    }

    #[test]
    fn only_a_confirmed_reading_accuses_the_printer() {
        let (_, hard, record) = misread();
        assert_eq!(record.corrected(&setting(&hard, 1)).unwrap().status, Status::Uncertain);
        let confirmed = record.confirmed(&Options::default()).unwrap();
        assert_eq!((confirmed.status, confirmed.repairs[0].kind()), (Status::Invalid, RepairKind::Confirmed));
    }

    #[test]
    fn a_sum_does_not_settle_the_marks_of_a_variant() {
        let (_, hard, mut record) = misread();
        record.problems.push(Problem::new(ProblemKind::UnknownMark, Cells::of(hard[0].head()), "A mark."));
        assert_eq!(record.corrected(&setting(&hard, 0)).unwrap().status, Status::Uncertain);
    }

    #[test]
    fn a_wall_that_is_not_printed_leaves_two_sums_in_one_outline() {
        let (truth, ..) = misread();
        let apart = |&(a, b): &(Cell, Cell)| truth.cage_of(a) != truth.cage_of(b);
        let (a, b) = Cell::all().zip(Cell::all().skip(9)).find(apart).unwrap();
        let mut record = Record::new(Status::Uncertain, Some(truth), Vec::new());
        record.medium = Some(Medium::Document);
        let confirmed = record.confirmed(&Options { walls: vec![(a, b, false)], ..Options::default() }).unwrap();
        assert_eq!((confirmed.status, confirmed.problems[0].kind()), (Status::Invalid, ProblemKind::MissingWall));
        assert_eq!(confirmed.problems[0].cells, [a, b]);
    }

    #[test]
    fn a_stored_verdict_is_not_taken_on_trust() {
        let (_, _, mut record) = misread();
        (record.status, record.problems) = (Status::Unique, Vec::new());
        assert_eq!(record.corrected(&Options::default()).unwrap().status, Status::Invalid);
    }
}
