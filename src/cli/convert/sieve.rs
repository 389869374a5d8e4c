//! What is not converted: pages with no puzzle, a book's answers, and duplicates.

use std::collections::HashSet;

use super::reader::{Filling, Found};
use crate::base::prose::count;
use crate::cli::print::Crowd;
use crate::cli::writing::{Item, Outlet};
use crate::cli::{Exit, print};
use crate::{Duplicates, ProblemKind, Solution, Status};

/// Any more would bury the summary.
const MOST_DUPLICATES_NAMED: usize = 10;

/// What has come of the current input.
#[derive(Default)]
struct Input {
    /// Its place among the inputs.
    at: usize,
    has_puzzles: bool,
    /// Whether it has puzzles that a book numbered.
    is_proofread: bool,
    /// Whether it has puzzles that are not filled in, and their solutions.
    has_open_puzzles: bool,
    solutions: HashSet<Solution>,
    /// Why each of its pages has no grid, with the place.
    blanks: Vec<String>,
}

#[derive(Default)]
pub struct Sieve {
    seen: Option<Duplicates>,
    input: Option<Input>,
    answers: usize,
    duplicates: usize,
    blank_pages: usize,
    exit: Exit,
}

impl Sieve {
    pub fn new(dedupes: bool) -> Sieve {
        Sieve { seen: dedupes.then(Duplicates::default), ..Sieve::default() }
    }

    /// The puzzle, if it is to be written.
    pub fn pass(&mut self, found: Found, outlet: &mut Outlet) -> Option<Item> {
        let Found { item, filling, solution, remarks, refusal } = found;
        let record = &item.record;
        if self.input.as_ref().is_some_and(|input| input.at != item.input) {
            self.close_input();
        }
        let input = self.input.get_or_insert_with(|| Input { at: item.input, ..Input::default() });
        if record.puzzle.is_none() {
            let complaint = format!("{}: {}", item.place, record.cause());
            match record.status {
                Status::NoPuzzle if record.has(ProblemKind::NoGrid) && record.problems.len() == 1 => {
                    input.blanks.push(complaint)
                }
                Status::NoPuzzle => print::message(complaint),
                status => {
                    self.exit.note(status);
                    print::message(complaint);
                }
            }
            return None;
        }
        if input.is_answer(&item, filling, solution) {
            self.answers += 1;
            return None;
        }
        input.add_puzzle(&item, filling, solution);
        if let Some(error) = refusal {
            outlet.refuse(&item, error);
            return None;
        }
        if let Some(first) = self.seen.as_mut().and_then(|seen| seen.first_of(record)) {
            self.duplicates += 1;
            let among_others = Crowd { has_puzzles: true, ..Crowd::default() };
            match self.duplicates {
                ..=MOST_DUPLICATES_NAMED => {
                    outlet.remark(&item.place, format_args!("repeats {}", among_others.place(&first, 1)))
                }
                _ => outlet.remark(&item.place, "repeats an earlier puzzle; `cagescan validate` says which"),
            }
            return None;
        }
        remarks.iter().for_each(|remark| outlet.remark(&item.place, remark));
        Some(item)
    }

    /// The exit status, and the counts of what was left out.
    pub fn finish(mut self) -> (Exit, Vec<String>) {
        self.close_input();
        let counts = [(self.answers, "answer"), (self.duplicates, "duplicate")];
        let counts = counts.into_iter().filter(|&(number, _)| number > 0);
        let mut left_out: Vec<String> = counts.map(|(number, noun)| count(number, noun)).collect();
        if self.blank_pages > 0 {
            left_out.push(count(self.blank_pages, "page") + " with no grid");
        }
        (self.exit, left_out)
    }

    /// A book's pages of prose are only counted, but an input with no puzzle at all is a fault.
    fn close_input(&mut self) {
        let Some(input) = self.input.take() else { return };
        if input.has_puzzles {
            self.blank_pages += input.blanks.len();
            return;
        }
        self.exit.note(Status::NoPuzzle);
        if let Some((first, others)) = input.blanks.split_first() {
            print::message(first);
            self.blank_pages += if others.is_empty() { 0 } else { input.blanks.len() };
        }
    }
}

impl Input {
    /// A filled grid with nothing before it to answer is a puzzle that someone has done.
    fn is_answer(&self, item: &Item, filling: Filling, solution: Option<Solution>) -> bool {
        let record = &item.record;
        if record.answer_to.is_some() || record.number.is_some() {
            return record.answer_to.is_some();
        }
        let shows_a_solution = solution.is_some_and(|solution| self.solutions.contains(&solution));
        match filling {
            Filling::Open => false,
            Filling::Done => self.is_proofread || shows_a_solution,
            Filling::DigitsAlone => self.has_open_puzzles,
        }
    }

    fn add_puzzle(&mut self, item: &Item, filling: Filling, solution: Option<Solution>) {
        self.has_puzzles = true;
        self.is_proofread |= item.record.number.is_some();
        if filling == Filling::Open {
            self.has_open_puzzles = true;
            self.solutions.extend(solution);
        }
    }
}
