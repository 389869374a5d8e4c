//! Judging a record again without its picture: as it was stored, or with a person's corrections.

use super::diagnose::diagnose;
use super::problem::{Choice, ChoiceKind, Mend, Problem, ProblemKind};
use super::record::{Record, Status};
use super::repair::{Repair, RepairKind};
use crate::base::error::{Result, fail};
use crate::options::Options;
use crate::puzzle::{Cage, Cell, Cells, Puzzle};

/// Doubts that are settled once each of their cells has been set.
const DOUBTS_OF_CELLS: [ProblemKind; 7] = [
    ProblemKind::HardToRead,
    ProblemKind::UnreadableSum,
    ProblemKind::Covered,
    ProblemKind::TwoReadings,
    ProblemKind::UnclearCages,
    ProblemKind::GivenOrEntry,
    ProblemKind::UnclearDigits,
];
/// What follows from a misread clue, and so goes with it.
const SYMPTOMS: [ProblemKind; 5] = [
    ProblemKind::WrongTotal,
    ProblemKind::ImpossibleSum,
    ProblemKind::CageTooLarge,
    ProblemKind::RepeatedGiven,
    ProblemKind::Unconfirmed,
];
/// Why the picture was hard to read. It matters only while a doubt remains.
const CAUSES: [ProblemKind; 2] = [ProblemKind::TooSmall, ProblemKind::Blurred];

impl Record {
    /// The record judged again, with the rules and corrections of these options. It keeps its place in the picture.
    ///
    /// An `Uncertain` record stays so, unless every cell in doubt is set and the puzzle then has one solution.
    ///
    /// # Errors
    /// As [`Options::correct`], or if there are corrections and the record has no puzzle.
    pub fn corrected(&self, options: &Options) -> Result<Record> {
        let only_the_picture_shows = self.status == Status::Uncertain || self.has(ProblemKind::MissingWall);
        let has_corrections = !settled_cells(self.puzzle.as_ref(), options).is_empty();
        if !has_corrections && (only_the_picture_shows || self.puzzle.is_none()) {
            return Ok(self.clone());
        }
        let mut judged = self.judged(options)?;
        let settled = settled_cells(judged.puzzle.as_ref(), options);
        let open_doubts: Vec<Problem> =
            self.problems.iter().filter_map(|doubt| left_of(doubt, settled, options)).collect();

        if self.status != Status::Uncertain {
            let is_of_picture = |kind| matches!(kind, ProblemKind::UnclearDigits | ProblemKind::NotDrawn);
            judged.problems.extend(open_doubts.into_iter().filter(|doubt| is_of_picture(doubt.kind())));
        } else if !open_doubts.is_empty() {
            (judged.status, judged.solution, judged.problems) = (Status::Uncertain, None, open_doubts);
        } else if judged.status != Status::Unique {
            let message = "As corrected, the puzzle does not have exactly one solution, and the rest of the reading \
                           has not been confirmed.";
            judged.status = Status::Uncertain;
            judged.problems = vec![Problem::new(ProblemKind::Unconfirmed, Cells::NONE, message)];
        }
        if judged.status == Status::Uncertain {
            judged.problems.extend(self.problems.iter().filter(|problem| CAUSES.contains(&problem.kind())).cloned());
        }
        Ok(judged)
    }

    /// As [`Record::corrected`], once a person has compared the whole reading with the page. No doubt remains.
    ///
    /// # Errors
    /// As [`Options::correct`], or if the record has no puzzle.
    pub fn confirmed(&self, options: &Options) -> Result<Record> {
        let mut judged = self.judged(options)?;
        if self.has(ProblemKind::MissingWall) && judged.puzzle == self.puzzle {
            judged = self.clone();
        }
        judged.unclear = Cells::NONE;
        judged.repairs.retain(|repair| repair.by_user && repair.kind() != RepairKind::Confirmed);
        let reason = "The reading is what the page shows, as confirmed by the user.".to_owned();
        let confirmation = Repair::new(RepairKind::Confirmed, Cells::NONE, None, None, reason);
        judged.repairs.push(Repair { by_user: true, ..confirmation });
        Ok(judged)
    }

    /// The verdict on the corrected puzzle as if it were typed, with all that the record knows of its picture.
    fn judged(&self, options: &Options) -> Result<Record> {
        let Some(position) = self.position() else {
            fail!(Usage, "no puzzle was read there, so none can be corrected")
        };
        let mut judged = diagnose(position, options)?;
        let settled = settled_cells(judged.puzzle.as_ref(), options);
        let is_settled = |repair: &Repair| repair.cells.first().is_some_and(|&head| settled.contains(head));
        let earlier = self.repairs.iter().filter(|repair| repair.by_user || !is_settled(repair));
        judged.repairs.splice(..0, earlier.cloned());
        judged.origin = self.origin.clone();
        judged.unclear = self.unclear - settled;
        judged.corners = self.corners;
        judged.mesh = self.mesh.clone();
        judged.medium = self.medium;
        for &(cell, neighbour, _) in options.walls.iter().filter(|wall| !wall.2) {
            if let Some([first, second]) = self.printed_sums_beside(cell, neighbour, options) {
                judged.lack_wall(Cells::of(cell) | Cells::of(neighbour), first, second);
            }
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

/// The cells that the corrections speak for. A sum speaks for its whole cage.
fn settled_cells(puzzle: Option<&Puzzle>, options: &Options) -> Cells {
    let cage_at = |cell| puzzle.and_then(|puzzle| puzzle.cage_of(cell)).map_or(Cells::of(cell), |cage| cage.set());
    let sums: Cells = options.sums.iter().map(|&(cell, _)| cage_at(cell)).collect();
    let digits: Cells = options.givens.iter().chain(&options.entries).map(|&(cell, _)| cell).collect();
    let walls: Cells = options.walls.iter().flat_map(|&(cell, neighbour, _)| [cell, neighbour]).collect();
    sums | digits | walls
}

/// What remains of a problem once these cells are settled.
fn left_of(problem: &Problem, settled: Cells, options: &Options) -> Option<Problem> {
    let cells: Cells = problem.cells.iter().copied().collect();
    if SYMPTOMS.contains(&problem.kind()) || CAUSES.contains(&problem.kind()) {
        return None;
    }
    if !DOUBTS_OF_CELLS.contains(&problem.kind()) || !cells.meets(settled) {
        return Some(problem.clone());
    }
    let choices = problem.choices.iter().filter(|choice| !is_answered(choice, settled, options));
    let choices: Vec<Choice> = choices.cloned().collect();
    let open = (cells - settled) | choices.iter().map(|choice| choice.cells).collect();
    let rest = Problem::new(problem.kind(), open, format!("Still in doubt: {}.", open.named()));
    (!open.is_empty()).then_some(Problem { choices, ..rest })
}

/// A cell may be in doubt for its sum, its digit and its walls, and each needs its own correction.
fn is_answered(choice: &Choice, settled: Cells, options: &Options) -> bool {
    let mut digits = options.givens.iter().chain(&options.entries);
    match choice.kind {
        ChoiceKind::Sum => !options.sums.is_empty() && settled.covers(choice.cells),
        ChoiceKind::Digit => digits.any(|&(cell, _)| choice.cells.contains(cell)),
        ChoiceKind::Wall => options.walls.iter().any(|&(a, b, _)| choice.cells == Cells::of(a) | Cells::of(b)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Medium;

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
