//! Evidence to a record, with the puzzle's rules as an error-correcting code. Only this module gives a picture a status.
//!
//! `search` lists hypotheses of what is printed, each with its probability. A claim is stated if its share of them
//! passes the limit for its kind, and otherwise its rivals are the doubt. `docs/reading.md` explains the method, and
//! `weights` has its numbers.

mod absence;
mod cells;
mod clues;
mod corrections;
mod doubts;
mod holdings;
mod hypothesis;
mod layout;
mod open_cage;
mod play;
mod repairs;
mod search;
mod suspicions;
mod weights;

use super::debug::Dump;
use super::evidence::Evidence;
use crate::options::Options;
use crate::puzzle::{Position, Puzzle};
use crate::report::{Record, Status, record_of};
use crate::solve::{Solver, Verdict};
pub(crate) use absence::{no_grid, other_grid};
use holdings::Holdings;
pub(crate) use search::Effort;
use search::Posterior;
use suspicions::Suspicions;

/// Whether a record needs no second look: stated, with nothing mended, unclear or called a mistake.
pub(crate) fn is_settled(record: &Record) -> bool {
    let is_plain = record.problems.is_empty() && record.repairs.iter().all(|repair| repair.by_user);
    record.status == Status::Timeout || record.status == Status::Unique && is_plain
}

pub(crate) fn assemble(seen: &Evidence, options: &Options, solver: &Solver, effort: Effort, debug: &Dump) -> Record {
    let (evidence, by_user) = corrections::corrected(seen, options);
    if let Some(record) = absence::not_a_sudoku(&evidence) {
        return record;
    }
    let digits = cells::Digits::of(&evidence);
    let effort = if suspicions::rule_out_any_statement(&evidence) { Effort::None } else { effort };
    let posterior = search::run(&evidence, &digits, options, solver, effort);
    debug.save_text("hypotheses", || posterior.to_string());
    let suspicions = Suspicions::of(&evidence, &digits, posterior.best());
    let mut record = stated(&posterior, &suspicions, options, solver)
        .unwrap_or_else(|| doubts::uncertain(&posterior, &suspicions, options));
    record.repairs.splice(..0, by_user);
    record.problems.extend(evidence.not_drawn.clone());
    record
}

/// The record of the likeliest hypothesis, if its clues can be stated.
fn stated(posterior: &Posterior, suspicions: &Suspicions, options: &Options, solver: &Solver) -> Option<Record> {
    let best = posterior.best();
    let holdings = Holdings::of(posterior, &best.frame.printed);
    let puzzle = holdings.with_givens(&best.frame.printed);
    let verdict = best.verdict_of(&puzzle).unwrap_or_else(|| solver.solve(&puzzle));
    let share = holdings.chance_of(&puzzle, &verdict) / posterior.total() / (1.0 + suspicions.odds_against(&verdict));
    let repairs = repairs::list(posterior, &best.frame, &puzzle, options);
    let is_forbidden = options.strict && repairs.iter().any(|repair| !repair.by_user);
    // A share that is not a number, as when every chance underflows, states nothing.
    let is_sure = share >= weights::STATED;
    if !is_sure || is_forbidden {
        return None;
    }
    let mut record = explained(posterior, puzzle, &holdings, verdict, solver);
    record.problems.extend(doubts::unclear_digits(posterior, holdings.unclear()));
    // Any other verdict is stated only if no given is likely to be missing.
    if record.status == Status::Unique {
        record.problems.extend(doubts::possible_givens(posterior, holdings.possible_givens()));
    }
    Some(Record { unclear: holdings.unclear(), repairs, ..record })
}

fn explained(posterior: &Posterior, puzzle: Puzzle, holdings: &Holdings, verdict: Verdict, solver: &Solver) -> Record {
    let position = Position { entries: holdings.entries(), marks: holdings.marks(), ..puzzle.into() };
    match &posterior.best().frame.form.layout.open_cage {
        Some(open_cage) => open_cage.record(position, posterior.evidence),
        None => record_of(position, verdict, solver),
    }
}

#[cfg(test)]
mod tests;
