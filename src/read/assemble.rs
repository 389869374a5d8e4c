//! Evidence to a record, with the puzzle's rules as an error-correcting code.
//!
//! A reading's cost is the natural logarithm of how much less likely the pixels make it than the
//! likeliest one. The cheapest reading that works is stated only if it overrules no clear ink and no
//! other comes close. `docs/reading.md` explains the thresholds.

mod corrections;
mod costs;
mod digits;
mod doubts;
mod filled_cages;
mod habits;
mod layout;
mod likeness;
mod missing_wall;
mod readings;
mod repairs;
mod search;
mod statement;
mod variants;

use super::evidence::{Evidence, Role};
use crate::options::Options;
use crate::puzzle::{Cell, Cells};
use crate::report::{Record, Status, broken_rules};
use crate::solve::{Solver, Verdict};
use costs::CLEAR_INK;
use digits::{Givens, SURE_GIVEN};
use search::{Outcome, Search};

/// No killer has this many givens.
const FULL_GRID: usize = 70;
/// A killer's digits are taken for a player's if one is wrong and they have this probability of being typed.
const MAY_BE_TYPED: f32 = 0.15;

/// Whether a record needs no second look: stated, with nothing mended, unclear or called a mistake.
pub(crate) fn is_settled(record: &Record) -> bool {
    let is_plain = record.problems.is_empty() && record.repairs.iter().all(|repair| repair.by_user);
    record.status == Status::Timeout || record.status == Status::Unique && is_plain
}

pub(crate) fn assemble(seen: &Evidence, options: &Options, solver: &Solver) -> Record {
    let (mut evidence, by_user) = corrections::corrected(seen, options);
    likeness::compare_type(&mut evidence);
    habits::weigh(&mut evidence);
    if let Some(problem) = variants::not_a_sudoku(&evidence) {
        return Record::new(Status::NoPuzzle, None, vec![problem]);
    }
    let mut record = decide(&evidence, options, solver);
    if record.status == Status::Uncertain {
        let read = |changed: &Evidence| decide(changed, options, solver);
        let explained = missing_wall::find(&evidence, read).or_else(|| filled_cages::find(&evidence, options, read));
        record = explained.unwrap_or(record);
    }
    record.repairs.splice(..0, by_user);
    record
}

fn decide(evidence: &Evidence, options: &Options, solver: &Solver) -> Record {
    let layouts = layout::likeliest(evidence, options.allow_repeats);
    let search = Search { evidence, layouts: &layouts, options, solver };
    if variants::is_foreign(evidence) {
        return uncertain(&search, &search.untried(), Cells::NONE);
    }
    let (outcome, clashing) = best_outcome(&search);
    let stated = clashing.is_empty().then(|| statement::stated(&search, &outcome)).flatten();
    stated.unwrap_or_else(|| uncertain(&search, &outcome, clashing))
}

/// The search that accounts for the digits best, and the givens that contradict the cages' own solution, if any do.
fn best_outcome(search: &Search) -> (Outcome, Cells) {
    if search.evidence.is_killer() && shows_an_answer(search.evidence) {
        return (search.run(Givens::None), Cells::NONE);
    }
    let sure = search.run(Givens::Sure);
    let has_digits = !(search.evidence.digit_cells() | digits::possible_givens(search.evidence)).is_empty();
    if sure.unique().is_some_and(|best| !best.reading.overrules_ink) || !has_digits {
        return (sure, Cells::NONE);
    }
    let mut clashing = Cells::NONE;
    if search.evidence.is_killer() && sure.first.puzzle.givens().count() > 0 {
        let bare = search.run(Givens::None);
        clashing = clashes(&sure, &bare);
        if are_a_players(search.evidence, &sure, clashing) {
            return (bare, Cells::NONE);
        }
    }
    let priced = search.run(Givens::Priced);
    if priced.unique().is_some_and(|best| !best.reading.overrules_ink) {
        return (priced, Cells::NONE);
    }
    (sure, clashing)
}

/// Whether nearly every cell holds type, and not in two kinds of which one could be the givens.
fn shows_an_answer(evidence: &Evidence) -> bool {
    let count = |roles: &[Role]| evidence.digits.iter().filter(|digit| digit.logit(roles) >= SURE_GIVEN).count();
    let is_of_one_kind = count(&[Role::Given]) == 0 || count(&[Role::Typed]) == 0;
    is_of_one_kind && count(&[Role::Given, Role::Typed]) >= FULL_GRID
}

/// The givens as first read that differ from the one solution of the cages alone.
fn clashes(with_givens: &Outcome, bare: &Outcome) -> Cells {
    let Some(Verdict::Unique(solution)) = bare.unique().map(|best| &best.verdict) else { return Cells::NONE };
    let wrong = with_givens.first.puzzle.givens().filter(|&(cell, digit)| solution.digit(cell) != digit);
    wrong.map(|(cell, _)| cell).collect()
}

/// One clash in what is surely print may be a misprint. Two are a player's, whatever they look like.
fn are_a_players(evidence: &Evidence, outcome: &Outcome, clashing: Cells) -> bool {
    let clear_clashes = clashing.iter().filter(|&cell| evidence.digit(cell).lead() > CLEAR_INK).count();
    let givens = outcome.first.puzzle.givens();
    let typed: f32 = givens.clone().map(|(cell, _)| evidence.digit(cell).odds(&[Role::Typed]).exp()).sum();
    clear_clashes >= 2 || clear_clashes == 1 && typed > MAY_BE_TYPED * givens.count() as f32
}

fn uncertain(search: &Search, outcome: &Outcome, clashing: Cells) -> Record {
    let (evidence, options) = (search.evidence, search.options);
    let supported = outcome.working.first().filter(|best| !options.strict && !best.reading.overrules_ink);
    let reading = supported.map_or(&outcome.first, |best| &best.reading);
    let settled = statement::settler(search, outcome, &reading.puzzle).without_solution();
    let puzzle = statement::with_settled_givens(&reading.puzzle, &settled);

    let mut problems = doubts::describe(evidence, outcome, reading, clashing);
    problems.extend(doubts::unclear_digits(evidence, settled.unclear));
    // A rule that fails on a sum which could not be read, or in another variant, says nothing new.
    let rests_on_a_guess = |cells: &[Cell]| {
        !reading.inferred.is_empty() && cells.first().is_none_or(|&head| reading.inferred.contains(head))
    };
    if !variants::is_foreign(evidence) {
        problems.extend(broken_rules(&puzzle).into_iter().filter(|problem| !rests_on_a_guess(&problem.cells)));
    }
    problems.extend(doubts::tip(evidence));
    let mut repairs = repairs::list(evidence, reading, &outcome.first, options);
    repairs.retain(|repair| repair.from != repair.to);
    let record = Record::new(Status::Uncertain, Some(puzzle), problems);
    Record { entries: settled.entries, unclear: settled.unclear, repairs, ..record }
}

#[cfg(test)]
mod tests;
