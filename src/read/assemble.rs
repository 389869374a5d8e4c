//! Evidence to a record, with the puzzle's rules as an error-correcting code.
//!
//! A reading's cost is the natural logarithm of how much less likely the pixels make it than the
//! likeliest one. The cheapest reading that works is stated only if it overrules no clear ink and no
//! other comes close. `docs/reading.md` explains the thresholds and how they were calibrated.

mod doubts;
mod layout;
mod readings;
mod repairs;
mod roles;

use super::evidence::Evidence;
use crate::puzzle::{Cell, Cells};
use crate::puzzle::{Position, Puzzle};
use crate::report::{ProblemKind, Record, Status};
use crate::report::{broken_rules, record_of};
use crate::solve::Options;
use crate::solve::{Solver, Verdict};
use readings::{Reading, Readings};
use roles::Roles;

/// A clue whose other reading costs more than this is clear ink, and is never overruled.
const CLEAR_INK: f32 = 5.0;
/// The same for a sum. It is lower because sums are what gets misprinted, and a repair must not hide that.
const CLEAR_SUM: f32 = 2.5;
/// And for a sum that a diagonal strikes through, which is partly covered.
const CLEAR_STRUCK_SUM: f32 = 7.0;
/// A working reading that costs less than this much more than the best is its rival.
const RIVAL_MARGIN: f32 = 4.0;
/// How far the search for working readings goes.
const BUDGET: f32 = 11.0;
/// Published puzzles nearly always have one solution, which counts against a reading with several.
const MULTIPLE_PENALTY: f32 = 4.0;
/// `invalid` and `multiple` have no solution to confirm them, so the expected number of misread clues must be below this.
const MOST_DOUBT_UNCONFIRMED: f32 = 0.04;
/// Past this expected number of misread clues, some wrong reading is likely to work by chance.
const MOST_DOUBT_CONFIRMED: f32 = 3.0;
const MOST_READINGS: usize = 400;
const MOST_RIVALS: usize = 4;
/// Readings after the first are given up on sooner, which leaves the picture uncertain.
const GUESSES_FOR_AN_ALTERNATIVE: u64 = 60_000;
/// No classic sudoku with fewer givens has one solution.
const FEWEST_GIVENS: usize = 17;
/// A grid with more digits than this may hold a player's, in an ink that we could not tell apart.
const MOST_GIVENS: usize = 32;

struct Working {
    reading: Reading,
    verdict: Verdict,
    score: f32,
}

/// What the search made of the evidence under one split of givens and entries.
struct Outcome {
    /// The likeliest reading, whether it works or not.
    first: Reading,
    /// The readings that have a solution, best first.
    working: Vec<Working>,
    /// Whether readings within the budget were left untried.
    is_cut_short: bool,
    roles: Roles,
}

/// More rivals would add nothing to the verdict or to the list of doubts.
fn has_many_rivals(working: &[Working]) -> bool {
    working.get(MOST_RIVALS).is_some_and(|other| other.score < working[0].score + RIVAL_MARGIN)
}

fn search(
    evidence: &Evidence,
    layouts: &[layout::Layout],
    roles: Roles,
    options: &Options,
    solver: &Solver,
) -> Outcome {
    let mut readings = Readings::new(evidence, layouts, &roles, options);
    let first = readings.first();
    let is_hopeless = first.doubt >= MOST_DOUBT_CONFIRMED || doubts::foreign_marks(evidence, &first).is_some();
    let (mut working, mut is_cut_short) = (Vec::<Working>::new(), is_hopeless);
    for tried in 0.. {
        let limit = working.first().map_or(BUDGET, |best| best.score + RIVAL_MARGIN);
        let Some(mut reading) = (!is_cut_short).then(|| readings.next_within(limit)).flatten() else { break };
        if tried == MOST_READINGS || tried > 0 && solver.is_late() || has_many_rivals(&working) {
            is_cut_short = true;
            break;
        }
        let solver = if tried == 0 && reading.inferred.len() <= 1 {
            solver.clone()
        } else {
            solver.within(GUESSES_FOR_AN_ALTERNATIVE)
        };
        let mut verdict = solver.solve(&reading.puzzle);
        // Scanners drop the pale shading of a Killer X. Only one grid in 100,000 meets the diagonals by chance.
        if matches!(verdict, Verdict::Multiple(..)) && !reading.puzzle.diagonals() && reading.inferred.is_empty() {
            let crossed = reading.puzzle.clone().with_diagonals(true);
            if let unique @ Verdict::Unique(_) = solver.within(GUESSES_FOR_AN_ALTERNATIVE).solve(&crossed) {
                (reading.puzzle, verdict) = (crossed, unique);
            }
        }
        is_cut_short |= verdict == Verdict::GaveUp && tried > 0;
        if verdict != Verdict::None && working.iter().all(|known| known.reading.puzzle != reading.puzzle) {
            let score = reading.cost + if matches!(verdict, Verdict::Multiple(..)) { MULTIPLE_PENALTY } else { 0.0 };
            working.push(Working { reading, verdict, score });
            working.sort_by(|a, b| a.score.total_cmp(&b.score));
        }
    }
    Outcome { first, working, is_cut_short: is_cut_short || readings.is_swamped(), roles }
}

impl Outcome {
    fn is_unique(&self) -> bool {
        self.working.first().is_some_and(|best| matches!(best.verdict, Verdict::Unique(_)))
    }

    fn rivals(&self) -> impl Iterator<Item = &Reading> {
        let limit = self.working.first().map_or(0.0, |best| best.score + RIVAL_MARGIN);
        self.working.iter().skip(1).filter(move |other| other.score < limit).map(|other| &other.reading)
    }

    /// The reading that can be stated as fact, if any, with its verdict.
    fn certain(&self, evidence: &Evidence, options: &Options) -> Option<(&Reading, Verdict)> {
        if self.is_cut_short {
            return None;
        }
        let stands_alone = |reading: &Reading| {
            // A grid that is only partly caged often has a rule that we cannot see.
            let has_clues = match reading.puzzle.caged() {
                Cells::NONE => reading.puzzle.givens().count() >= FEWEST_GIVENS,
                caged => caged == Cells::ALL,
            };
            let is_plain =
                reading.inferred.is_empty() && reading.layout_faults.is_empty() && evidence.covered.is_empty();
            reading.doubt < MOST_DOUBT_UNCONFIRMED
                && is_plain
                && has_clues
                && evidence.signs.is_empty()
                && self.roles.doubtful.is_empty()
        };
        let Some(Working { reading, verdict, .. }) = self.working.first() else {
            return stands_alone(&self.first).then_some((&self.first, Verdict::None));
        };
        let is_supported = !reading.overrules_ink && reading.layout_faults.is_empty() && self.rivals().next().is_none();
        let is_sure = match verdict {
            Verdict::Unique(_) => {
                let is_repaired =
                    repairs::list(evidence, reading, &self.first, options).iter().any(|repair| !repair.by_user);
                reading.inferred.len() <= 1 && reading.doubt < MOST_DOUBT_CONFIRMED && !(options.strict && is_repaired)
            }
            // A given that passed for an entry would let in solutions that the print rules out.
            _ => {
                self.roles.givens.covers(evidence.digit_cells())
                    && reading.puzzle == self.first.puzzle
                    && stands_alone(reading)
            }
        };
        (is_supported && is_sure).then(|| (reading, verdict.clone()))
    }
}

/// Whether a record needs no second look: stated, with nothing mended.
pub(crate) fn is_settled(record: &Record) -> bool {
    record.status == Status::Timeout
        || record.status == Status::Unique && record.repairs.iter().all(|repair| repair.by_user)
}

pub(crate) fn assemble(evidence: &Evidence, options: &Options, solver: &Solver) -> Record {
    if let Some(problem) = doubts::not_a_sudoku(evidence) {
        return Record::new(Status::NoPuzzle, None, vec![problem]);
    }
    let layouts = layout::likeliest(evidence, options.allow_repeats);
    let mut splits = roles::splits(evidence).into_iter();
    let mut outcome = search(evidence, &layouts, splits.next().unwrap_or_default(), options, solver);
    for roles in splits {
        if !outcome.is_unique() {
            outcome =
                Some(search(evidence, &layouts, roles, options, solver)).filter(Outcome::is_unique).unwrap_or(outcome);
        }
    }
    let certain = outcome.certain(evidence, options);
    // Digits that all look alike may be a player's, and a wrong entry must not condemn the puzzle.
    let clashing = certain
        .as_ref()
        .filter(|(_, verdict)| *verdict == Verdict::None)
        .map_or(Cells::NONE, |(reading, _)| roles::clashing_givens(&reading.puzzle, solver));
    let stated = certain.filter(|_| clashing.is_empty()).map(|(reading, verdict)| {
        let (puzzle, entries) = outcome.roles.settle(evidence, reading.puzzle.clone(), &verdict);
        Record {
            repairs: repairs::list(evidence, reading, &outcome.first, options),
            ..record_of(Position { entries, ..puzzle.into() }, verdict, solver)
        }
    });
    stated
        .filter(|record| !is_beyond_a_misprint(record))
        .unwrap_or_else(|| uncertain(evidence, &outcome, clashing, options))
}

/// Whether an `invalid` record is likelier our misunderstanding than their misprint.
fn is_beyond_a_misprint(record: &Record) -> bool {
    let count =
        |kinds: &[ProblemKind]| record.problems.iter().filter(|problem| kinds.contains(&problem.kind())).count();
    // A wrong sum spoils one cage and the total. A wall that we misread leaves the total as it is.
    let explained = count(&[ProblemKind::WrongTotal]);
    let has_odd_cages = count(&[ProblemKind::ImpossibleSum, ProblemKind::CageTooLarge]) > explained
        && count(&[ProblemKind::SuggestedSwap, ProblemKind::SuggestedCages, ProblemKind::NeedsRepeats]) == 0;
    // Where the sums add up, the fault may be a player's digit that passed for a given.
    let may_be_played = |puzzle: &Puzzle| {
        let givens = puzzle.givens().count();
        explained == 0 && (givens > MOST_GIVENS || givens > 0 && !record.entries.is_empty())
    };
    record.status == Status::Invalid && (has_odd_cages || record.puzzle.as_ref().is_some_and(may_be_played))
}

fn uncertain(evidence: &Evidence, outcome: &Outcome, clashing: Cells, options: &Options) -> Record {
    let supported = outcome.working.first().filter(|best| !options.strict && !best.reading.overrules_ink);
    let reading = supported.map_or(&outcome.first, |best| &best.reading);
    let mut problems = doubts::describe(evidence, outcome, reading, clashing);
    // A rule that fails on a sum which could not be read says nothing new.
    let rests_on_a_guess = |cells: &[Cell]| {
        !reading.inferred.is_empty() && cells.first().is_none_or(|&head| reading.inferred.contains(head))
    };
    problems.extend(broken_rules(&reading.puzzle).into_iter().filter(|problem| !rests_on_a_guess(&problem.cells)));
    problems.extend(doubts::tip(evidence));
    let (puzzle, entries) = outcome.roles.settle(evidence, reading.puzzle.clone(), &Verdict::None);
    let mut repairs = repairs::list(evidence, reading, &outcome.first, options);
    repairs.retain(|repair| repair.from != repair.to);
    Record { entries, repairs, ..Record::new(Status::Uncertain, Some(puzzle), problems) }
}

#[cfg(test)]
mod tests;
