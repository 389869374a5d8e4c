//! One answer's digits against its puzzle.

use super::answer::AnswerGrid;
use crate::base::prose::list;
use crate::options::Options;
use crate::puzzle::{Cell, Cells, Position, Puzzle};
use crate::report::diagnose::diagnose;
use crate::report::problem::{Mend, Problem, ProblemKind};
use crate::report::record::{Record, Status};
use crate::report::repair::RepairKind;

/// More wrong digits than this are named by their cells alone.
const MOST_DIGITS_SPELLED: usize = 6;
/// Two swapped sums are the largest single misprint.
const MOST_MISPRINTED_CLUES: usize = 2;

/// Judges an answer by its digits, and by its puzzle if it has one.
pub fn check(record: &mut Record, puzzle: Option<&Record>, options: &Options) {
    let mut answer = AnswerGrid::of(record);
    let mut wrong = puzzle.map_or(Cells::NONE, |puzzle| wrong_cells(&answer, puzzle));
    if !answer.is_legible {
        answer.unread |= wrong;
        wrong = Cells::NONE;
    }
    if answer.is_nearly_full() {
        restate(record, &answer, puzzle, options);
    }
    let is_stale = |kind| matches!(kind, ProblemKind::WrongAnswer | ProblemKind::WrongEntries);
    record.problems.retain(|problem| !is_stale(problem.kind()));

    if let Some(puzzle) = puzzle.filter(|_| !wrong.is_empty()) {
        // A wrong digit repeats in its row, its column and its box, which need not be said as well.
        if record.puzzle.as_ref().is_some_and(|shown| shown.cages().is_empty()) {
            record.problems.retain(|problem| problem.kind() == ProblemKind::NotDrawn);
        }
        record.problems.push(wrong_answer(&answer, puzzle, wrong));
    }
    if answer.is_nearly_full() && !answer.unread.is_empty() {
        record.problems.retain(|problem| problem.kind() != ProblemKind::UnclearDigits);
        let message = format!("The answer could not be read, and so was not checked, in {}.", answer.unread.named());
        record.problems.push(Problem::new(ProblemKind::UnclearDigits, answer.unread, message));
    }
}

/// The reader takes an answer for a puzzle, and doubts a full grid that does not solve, or cages that are too small
/// to read. Its status is judged again from the digits that are sure, with the cages only if they are sure too.
fn restate(record: &mut Record, answer: &AnswerGrid, puzzle: Option<&Record>, options: &Options) {
    let Some(shown) = &record.puzzle else { return };
    let digits = Cell::all().filter_map(|cell| Some((cell, answer.digit(cell)?)));
    let confirmed = puzzle.filter(|puzzle| puzzle.status.is_fact()).and_then(|puzzle| puzzle.puzzle.as_ref());
    let position = match confirmed {
        _ if record.status == Status::Unique && answer.unread.is_empty() => return,
        Some(puzzle) if !shown.cages().is_empty() && shown.cages() == puzzle.cages() => {
            let givens = puzzle.givens().filter(|&(cell, given)| answer.digit(cell) == Some(given));
            let entries = digits.filter(|&(cell, digit)| puzzle.given(cell) != Some(digit)).collect();
            let bare = Puzzle::new(puzzle.cages().iter().copied()).and_then(|bare| bare.with_givens(givens));
            bare.map(|bare| bare.with_diagonals(puzzle.diagonals()).with_repeats(puzzle.allow_repeats()))
                .and_then(|bare| Position::new(bare, entries, Default::default()))
        }
        _ if record.status.is_fact() && !shown.cages().is_empty() => return,
        _ => Puzzle::default().with_givens(digits).map(Position::from),
    };
    let Ok(judged) = position.and_then(|position| diagnose(position, options)) else { return };

    let is_doubtful = match judged.status {
        Status::Unique => false,
        Status::Multiple => !answer.unread.is_empty(),
        _ => !answer.is_legible,
    };
    if is_doubtful {
        (record.status, record.solution) = (Status::Uncertain, None);
        // A full grid that is misread repeats digits in most of its houses, and a list of them helps no one.
        record.problems.retain(|problem| problem.kind() != ProblemKind::RepeatedGiven);
        return record.attach_doubts();
    }
    record.problems.retain(|problem| problem.kind() == ProblemKind::NotDrawn);
    record.problems.extend(judged.problems);
    record.status = judged.status;
    record.puzzle = judged.puzzle;
    record.entries = judged.entries;
    record.solution = judged.solution;
    record.unclear = answer.unread;
}

fn wrong_cells(answer: &AnswerGrid, puzzle: &Record) -> Cells {
    let read = Cells::ALL - answer.unread;
    if let Some(solution) = &puzzle.solution {
        return read.iter().filter(|&cell| answer.digit(cell) != Some(solution.digit(cell))).collect();
    }
    // With no solution to go by, a digit is wrong if it repeats in both its row and its column.
    let is_wrong = |&cell: &Cell| {
        let twins = || Cell::all().filter(move |&other| other != cell && answer.digit(other) == answer.digit(cell));
        let repeats =
            twins().any(|twin| twin.row() == cell.row()) && twins().any(|twin| twin.column() == cell.column());
        answer.digit(cell).is_none() || repeats
    };
    let wrong: Cells = read.iter().filter(is_wrong).collect();
    match &puzzle.puzzle {
        Some(clues) if wrong.is_empty() && puzzle.status == Status::Multiple => unmet_clues(answer, clues),
        _ => wrong,
    }
}

fn unmet_clues(answer: &AnswerGrid, puzzle: &Puzzle) -> Cells {
    let sums = puzzle.sums().filter(|&(cells, sum)| answer.sum(cells).is_some_and(|shown| shown as i32 != sum));
    let givens = puzzle.givens().filter(|&(cell, given)| answer.digit(cell).is_some_and(|shown| shown != given));
    sums.map(|(cells, _)| cells).chain(givens.map(|(cell, _)| Cells::of(cell))).collect()
}

fn wrong_answer(answer: &AnswerGrid, puzzle: &Record, wrong: Cells) -> Problem {
    let message = match puzzle.solution.filter(|_| wrong.len() <= MOST_DIGITS_SPELLED) {
        Some(solution) => {
            let spelled = wrong.iter().map(|cell| {
                let shown = answer.digit(cell).map_or("nothing".to_owned(), |digit| digit.to_string());
                format!("{shown} at {cell}, which should be {}", solution.digit(cell))
            });
            format!("The answer shows {}.", spelled.collect::<Vec<_>>().join("; and "))
        }
        None => format!("The answer is wrong in {}.", wrong.named()),
    };
    Problem::new(ProblemKind::WrongAnswer, wrong, message)
}

/// A sound answer shows which sum or given of an invalid puzzle is the misprint, where the puzzle alone may allow several.
pub fn place_misprint(puzzle: &mut Record, answer: &Record) {
    const GUESSES: [ProblemKind; 4] = [
        ProblemKind::SuggestedSum,
        ProblemKind::SuggestedGiven,
        ProblemKind::SuggestedSwap,
        ProblemKind::SuggestedCages,
    ];
    let (Status::Invalid, Some(clues)) = (puzzle.status, &puzzle.puzzle) else { return };
    let digits = AnswerGrid::of(answer);
    let is_sound = digits.unread.is_empty() && digits.digits.len() == 81 && !answer.has(ProblemKind::WrongAnswer);
    if !is_sound || answer.has(ProblemKind::RepeatedGiven) || puzzle.has(ProblemKind::MissingWall) {
        return;
    }
    let sums = clues.cages().iter().filter_map(|cage| Some((cage, cage.sum()?, digits.sum(cage.set())?)));
    let sums = sums.filter(|(_, printed, shown)| printed != shown);
    let sums = sums.map(|(cage, _, shown)| (cage.name(), Mend::new(RepairKind::Sum, cage.set(), shown)));
    let givens = clues.givens().filter_map(|(cell, given)| {
        let shown = digits.digit(cell).filter(|&shown| shown != given)?;
        Some((format!("the given {given} at {cell}"), Mend::new(RepairKind::Given, Cells::of(cell), shown.into())))
    });
    let unmet: Vec<(String, Mend)> = sums.chain(givens).collect();
    if !(1..=MOST_MISPRINTED_CLUES).contains(&unmet.len()) {
        return;
    }
    let changes = unmet.iter().map(|(clue, mend)| format!("{clue} should be {}", mend.to));
    let message = format!("By the printed answer, {}.", list(changes, "and"));
    let mend: Vec<Mend> = unmet.into_iter().map(|(_, mend)| mend).collect();
    let are_sums = mend.iter().all(|mend| mend.kind == RepairKind::Sum);
    let kind = if are_sums { ProblemKind::SuggestedSum } else { ProblemKind::SuggestedGiven };
    let problem = Problem::new(kind, mend.iter().map(|mend| mend.cells).collect(), message).with_mend(mend);
    puzzle.problems.retain(|problem| !GUESSES.contains(&problem.kind()));
    puzzle.problems.push(problem);
}
