//! Reading a page's puzzles, and working out no more about them than the output needs.

use super::arguments::Convert;
use crate::cli::batch::Job;
use crate::cli::failure::fail;
use crate::cli::print;
use crate::cli::source::Source;
use crate::cli::writing::{Exporter, Item};
use crate::{Error, Options, ProblemKind, Record, Result, Solution, Status, Verdict};

/// How far a grid in a picture is filled in.
#[derive(Clone, Copy, PartialEq)]
pub enum Filling {
    Open,
    /// A puzzle with all its digits, or nearly: an answer, or one that someone has done.
    Done,
    /// Digits of one kind, and no cages: it can only be an answer.
    DigitsAlone,
}

impl Filling {
    fn of(record: &Record) -> Filling {
        let Some(puzzle) = record.puzzle.as_ref().filter(|_| record.medium.is_some() && record.looks_like_an_answer())
        else {
            return Filling::Open;
        };
        let are_alike = record.entries.is_empty() || puzzle.givens().next().is_none();
        if puzzle.cages().is_empty() && are_alike { Filling::DigitsAlone } else { Filling::Done }
    }
}

/// A record, cut down to what is to be written.
pub struct Found {
    pub item: Item,
    pub filling: Filling,
    /// The reading's, even if the puzzle is written with a doubt.
    pub solution: Option<Solution>,
    /// What was cut.
    pub remarks: Vec<String>,
    pub refusal: Option<Error>,
}

pub struct Reader<'a> {
    arguments: &'a Convert,
    pub options: Options,
    /// A typed puzzle otherwise needs no search to be converted, however hard it is.
    must_solve: bool,
    has_several_inputs: bool,
}

impl<'a> Reader<'a> {
    pub fn new(arguments: &'a Convert, exporter: Exporter, inputs: usize) -> Reader<'a> {
        let mut options = arguments.reading.options();
        options.headings = arguments.writing.needs_headings(exporter.format);
        let must_solve = exporter.wants_solution() || arguments.writing.needs_grades();
        Reader { arguments, options, must_solve, has_several_inputs: inputs > 1 }
    }

    pub fn read(&self, job: &Job) -> Vec<Found> {
        let unsolved = if self.must_solve { None } else { job.unsolved(&self.options) };
        // The record of a picture is solved again, since its solution tells which later grid answers it.
        let records = match unsolved.filter(|record| record.medium.is_none()) {
            Some(record) => vec![record],
            None => job.read(&self.options, self.arguments.reading.debug.as_deref()).records,
        };
        let grids = records.len();
        let is_collection =
            self.has_several_inputs || grids > 1 || job.document().is_some_and(|document| document.len() > 1);
        let found = |mut record: Record| {
            let place = job.crowd().place(&record.origin, grids);
            keep_origin(&mut record, job.source, is_collection);
            let filling = Filling::of(&record);
            let remarks = self.cut_progress(&mut record);
            let refusal = if self.arguments.drop_givens { self.drop_givens(&mut record).err() } else { None };
            let solution = record.solution;
            let mut record = record.for_writing();
            if self.arguments.writing.needs_grades() {
                self.grade(&mut record);
            }
            Found { item: Item::new(job.input, place, record), filling, solution, remarks, refusal }
        };
        records.into_iter().map(found).collect()
    }

    fn cut_progress(&self, record: &mut Record) -> Vec<String> {
        let mut remarks = Vec::new();
        if !record.unclear.is_empty() {
            remarks.push(format!("the digits in {} are unclear, and are left out", record.unclear.named()));
        }
        if !self.arguments.progress && record.entries.len() + record.marks.len() > 0 {
            remarks.push("what the player wrote is left out; add --progress to keep it".to_owned());
            record.entries.clear();
            record.marks.clear();
        }
        remarks.extend(print::omissions(record).map(|problem| problem.message.clone()));
        remarks
    }

    fn drop_givens(&self, record: &mut Record) -> Result<()> {
        let Some(mut puzzle) = record.puzzle.clone() else { return Ok(()) };
        for (cell, _) in puzzle.givens().collect::<Vec<_>>() {
            puzzle = puzzle.without_given(cell);
        }
        // The corrections are in the puzzle already, and would put their givens back.
        let solution = match crate::solve(&puzzle, &self.options.limits()) {
            Verdict::Unique(solution) => solution,
            _ if record.status == Status::Uncertain => {
                fail!(Unsure, "its givens cannot be dropped while it is in doubt")
            }
            Verdict::Multiple(..) => fail!(Usage, "its givens cannot be dropped: it would have several solutions"),
            Verdict::None => fail!(Usage, "its givens cannot be dropped: it has no solution, with them or without"),
            _ => fail!(Usage, "its givens cannot be dropped: the search ran out of time; raise --time-limit"),
        };
        record.puzzle = Some(puzzle);
        if record.status != Status::Uncertain {
            (record.status, record.solution) = (Status::Unique, Some(solution));
            record.problems.retain(|problem| problem.kind() != ProblemKind::PossibleGivens);
        }
        Ok(())
    }

    /// A stored grade may be on an older scale. A grade that takes too long must not cost the solution.
    fn grade(&self, record: &mut Record) {
        (record.grade, record.difficulty) = (None, None);
        let mut graded = record.clone();
        graded.add_grade(&self.options);
        (record.grade, record.difficulty) = (graded.grade, graded.difficulty);
    }
}

/// A lone puzzle gets none, since its file is often passed on, and the origin names the user's folders.
fn keep_origin(record: &mut Record, source: &Source, is_collection: bool) {
    let is_from_a_record = record.origin.source != source.name();
    if is_from_a_record || is_collection && source.path().is_some() {
        record.puzzle = record.puzzle.take().map(|puzzle| {
            let first = puzzle.origin().unwrap_or(&record.origin).clone();
            puzzle.with_origin(Some(first))
        });
    }
}
