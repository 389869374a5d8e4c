//! Whether the outcome of a search can be stated as fact, and its record if so.

use super::costs::{FEWEST_GIVENS, MOST_COVER};
use super::digits::{self, Settled, Settler};
use super::readings::Reading;
use super::search::{GUESSES_FOR_AN_ALTERNATIVE, MULTIPLE_PENALTY, Outcome, Search, Working};
use super::{doubts, repairs, variants};
use crate::puzzle::{Cell, Cells, Position, Puzzle, Solution};
use crate::read::evidence::{CERTAIN, Evidence, Role, edges};
use crate::read::odds::sigmoid;
use crate::report::{ProblemKind, Record, RepairKind, Status, record_of};
use crate::solve::Verdict;

/// The most misread clues that may be expected in an `invalid` or `multiple` reading, which no solution confirms.
const MOST_DOUBT_UNCONFIRMED: f32 = 0.01;
/// If changing a sum or two would give one solution, that confirms the others, so these limits apply instead.
const MOST_DOUBT_IN_SUSPECTS: f32 = 0.04;
const MOST_DOUBT_BESIDE_SUSPECTS: f32 = 1.0;
/// A grid with more digits than this may hold a player's, in a type that we could not tell apart.
const MOST_GIVENS: usize = 32;

pub fn stated(search: &Search, outcome: &Outcome) -> Option<Record> {
    if outcome.is_cut_short || may_hide_a_wall(search.evidence) {
        return None;
    }
    let Some(Working { reading, verdict, .. }) = outcome.working.first() else {
        return unconfirmed(search, outcome, Verdict::None);
    };
    if reading.overrules_ink || !reading.layout_faults.is_empty() || outcome.rivals().next().is_some() {
        return None;
    }
    match verdict {
        Verdict::Unique(solution) => confirmed(search, outcome, reading, solution),
        _ if reading.puzzle == outcome.first.puzzle => unconfirmed(search, outcome, verdict.clone()),
        _ => None,
    }
}

pub fn settler<'a>(search: &'a Search, outcome: &Outcome, puzzle: &'a Puzzle) -> Settler<'a> {
    Settler { evidence: search.evidence, puzzle, givens: outcome.givens }
}

/// The puzzle with just the givens that can be stated.
pub fn with_settled_givens(puzzle: &Puzzle, settled: &Settled) -> Puzzle {
    let bare = puzzle.givens().fold(puzzle.clone(), |bare, (cell, _)| bare.without_given(cell));
    bare.with_givens(settled.givens.iter().copied()).unwrap_or_else(|_| puzzle.clone())
}

/// A reading that its one solution confirms.
fn confirmed(search: &Search, outcome: &Outcome, reading: &Reading, solution: &Solution) -> Option<Record> {
    let solver = search.solver.within(GUESSES_FOR_AN_ALTERNATIVE);
    let is_unique = |puzzle: &Puzzle| matches!(solver.solve(puzzle), Verdict::Unique(_));
    let need = |cell: Cell| if is_unique(&reading.puzzle.clone().without_given(cell)) { 0.0 } else { MULTIPLE_PENALTY };
    let settled = settler(search, outcome, &reading.puzzle).with_solution(solution, need);
    let puzzle = with_settled_givens(&reading.puzzle, &settled);
    let has_lost_givens = reading.puzzle.givens().any(|(cell, _)| puzzle.given(cell).is_none());
    if has_lost_givens && !is_unique(&puzzle) {
        return None;
    }

    let repairs = repairs::list(search.evidence, reading, &outcome.first, search.options);
    let ours = || repairs.iter().filter(|repair| !repair.by_user);
    let sum_repairs = || ours().filter(|repair| repair.kind() == RepairKind::Sum);
    let repaired_cages: Cells = sum_repairs().flat_map(|repair| repair.cells.iter().copied()).collect();
    // An inferred sum uses up the check that 405 gives.
    let inferred_cages: Cells =
        reading.labels.iter().map(|&(cage, _)| cage).filter(|cage| cage.meets(reading.inferred)).collect();
    let is_repaired_beside = !inferred_cages.is_empty() && !inferred_cages.covers(repaired_cages);
    // So does a changed one, and a second change could undo a misprint.
    let is_changed_twice = sum_repairs().filter(|repair| repair.from != repair.to).count() > 1;
    let is_unchecked = is_changed_twice || is_repaired_beside || reading.cover > MOST_COVER;
    // A "?" is no sum to be inferred.
    let is_unknown = variants::other_clues(search.evidence, 0.0).meets(reading.inferred | repaired_cages);
    if is_unchecked || is_unknown || search.options.strict && ours().count() > 0 {
        return None;
    }
    Some(Record { repairs, ..record(search, puzzle, settled, Verdict::Unique(*solution)) })
}

/// The first reading, which has no solution or several. Only the clearness of the picture can vouch for it.
fn unconfirmed(search: &Search, outcome: &Outcome, verdict: Verdict) -> Option<Record> {
    let (evidence, reading) = (search.evidence, &outcome.first);
    // A grid that is only partly caged often has a rule that we cannot see.
    let has_clues = match reading.puzzle.caged() {
        Cells::NONE => reading.puzzle.givens().count() >= FEWEST_GIVENS,
        caged => caged == Cells::ALL,
    };
    let unseen = digits::hidden(evidence) | digits::possible_givens(evidence) | reading.inferred;
    let is_plain = unseen.is_empty() && reading.layout_faults.is_empty() && variants::faint_marks(evidence).is_empty();
    if !(has_clues && is_plain && reading.doubt < MOST_DOUBT_BESIDE_SUSPECTS) {
        return None;
    }
    let settled = settler(search, outcome, &reading.puzzle).without_solution();
    if matches!(verdict, Verdict::Multiple(..)) && may_lack_a_given(evidence, &settled) {
        return None;
    }
    let repairs = repairs::list(evidence, reading, reading, search.options);
    let record = Record { repairs, ..record(search, reading.puzzle.clone(), settled, verdict) };
    // Diagonals too faint to be assumed may still be why there are several solutions.
    let may_lack_diagonals = record.status == Status::Multiple && !reading.puzzle.diagonals();
    let lost_diagonals = if may_lack_diagonals { sigmoid(evidence.crossed()) } else { 0.0 };
    // Sums that add to 405 and have solutions, with no rival, are confirmed as they would be by one solution.
    let confirmed_sums = if record.status == Status::Multiple { reading.doubt_in_sums } else { 0.0 };
    let is_clear = match suspects(&record) {
        Cells::NONE => reading.doubt - confirmed_sums + lost_diagonals < MOST_DOUBT_UNCONFIRMED,
        // Whatever makes a cell unclear may touch its sum too.
        suspects => {
            reading.doubt_at(suspects) < MOST_DOUBT_IN_SUSPECTS
                && !record.unclear.meets(suspects & evidence.sum_cells())
        }
    };
    (is_clear && !is_beyond_a_misprint(&record)).then_some(record)
}

/// Whatever makes a cell unclear may hide a given, and a highlighted given can pass for a typed entry.
fn may_lack_a_given(evidence: &Evidence, settled: &Settled) -> bool {
    let has_typed_entries = settled.entries.keys().any(|&cell| evidence.digit(cell).logit(&[Role::Typed]) > 0.0);
    !settled.unclear.is_empty() || has_typed_entries && !settled.givens.is_empty()
}

/// The cages whose sums, if changed, would mend an `invalid` puzzle.
fn suspects(record: &Record) -> Cells {
    let kinds = [ProblemKind::SuggestedSum, ProblemKind::SuggestedSwap, ProblemKind::SuggestedCages];
    let suggestions = record.problems.iter().filter(|problem| kinds.contains(&problem.kind()));
    suggestions.flat_map(|problem| problem.cells.iter().copied()).collect()
}

/// Whether a wall could lie wholly under what covers the grid. Cages that it parts would solve as well if joined.
fn may_hide_a_wall(evidence: &Evidence) -> bool {
    let covered = evidence.covered.above(0.0);
    let is_hidden = |(a, b): (Cell, Cell)| {
        let is_set_by_user = evidence.walls.between(a, b).abs() >= CERTAIN;
        covered.contains(a) && covered.contains(b) && !is_set_by_user
    };
    evidence.is_killer() && edges().any(is_hidden)
}

fn record(search: &Search, puzzle: Puzzle, settled: Settled, verdict: Verdict) -> Record {
    let position = Position { entries: settled.entries, ..puzzle.into() };
    let mut record = record_of(position, verdict, search.solver);
    record.problems.extend(doubts::unclear_digits(search.evidence, settled.unclear));
    Record { unclear: settled.unclear, ..record }
}

/// Whether an `invalid` record is likelier our misunderstanding than their misprint.
fn is_beyond_a_misprint(record: &Record) -> bool {
    let count =
        |kinds: &[ProblemKind]| record.problems.iter().filter(|problem| kinds.contains(&problem.kind())).count();
    // A wrong sum spoils one cage and the total. A wall that we misread leaves the total as it is.
    let explained = count(&[ProblemKind::WrongTotal]);
    let has_odd_cages = count(&[ProblemKind::ImpossibleSum, ProblemKind::CageTooLarge]) > explained
        && count(&[ProblemKind::SuggestedSwap, ProblemKind::SuggestedCages, ProblemKind::NeedsRepeats]) == 0;
    // Where the sums add up and no swap mends them, the fault may be a player's digit that passed for a given.
    let givens = record.puzzle.as_ref().map_or(0, |puzzle| puzzle.givens().count());
    let may_be_played = givens > MOST_GIVENS || givens > 0 && !record.entries.is_empty();
    let is_in_the_sums = explained > 0 || record.has(ProblemKind::SuggestedSwap);
    record.status == Status::Invalid && (has_odd_cages || may_be_played && !is_in_the_sums)
}
