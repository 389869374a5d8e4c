//! Saying where and why a reading cannot be trusted.

use super::costs::CLEAR_INK;
use super::readings::Reading;
use super::search::Outcome;
use super::{digits, variants};
use crate::puzzle::{Cell, Cells, Puzzle};
use crate::read::advice;
use crate::read::evidence::{Evidence, Role, edges};
use crate::report::{Choice, ChoiceKind, Problem, ProblemKind};

/// Sums shorter than this, in pixels, and cells narrower, are often misread.
const SMALL_SUM_PX: f32 = 7.0;
const SMALL_CELL_PX: f32 = 28.0;
/// A mean log probability below this, in print of a fair size, means blur.
const BLURRED: f32 = -0.06;
/// A value is offered to the user if it costs less than this.
const WORTH_OFFERING: f32 = 9.0;
const MOST_OFFERED: usize = 4;

/// The cells whose clues differ.
fn difference(a: &Puzzle, b: &Puzzle) -> Cells {
    let differs = |&cell: &Cell| match (a.cage_of(cell), b.cage_of(cell)) {
        _ if a.given(cell) != b.given(cell) => true,
        (Some(ours), Some(theirs)) if ours.set() == theirs.set() => ours != theirs && ours.head() == cell,
        (ours, theirs) => ours != theirs,
    };
    Cell::all().filter(differs).collect()
}

/// The likeliest values, from their log probabilities.
fn offered(odds: impl Iterator<Item = (u32, f32)>) -> Vec<u32> {
    let mut odds: Vec<(u32, f32)> = odds.collect();
    odds.sort_by(|a, b| b.1.total_cmp(&a.1));
    let likely = odds.iter().take_while(|(_, other)| odds[0].1 - other < WORTH_OFFERING);
    likely.take(MOST_OFFERED).map(|&(value, _)| value).collect()
}

fn digit_choice(evidence: &Evidence, cell: Cell) -> Choice {
    let digit = evidence.digit(cell);
    let (present, absent) = (digit.odds(&Role::DIGITS), digit.odds(&Role::NOTHING));
    let odds = (1..).zip(digit.values.map(|odds| odds + present)).chain([(0, absent)]);
    Choice { kind: ChoiceKind::Digit, cells: Cells::of(cell), values: offered(odds) }
}

/// What each clue in these cells could be, where there is more than one answer.
fn choices(evidence: &Evidence, puzzle: &Puzzle, cells: Cells) -> Vec<Choice> {
    let mut choices = Vec::new();
    let named_cages: Cells =
        puzzle.cages().iter().filter(|cage| cells.contains(cage.head())).map(|cage| cage.set()).collect();
    for cell in (named_cages & evidence.sum_cells()).iter() {
        let values = offered((1..=45).zip(evidence.sum(cell).values[1..].iter().copied()));
        choices.push(Choice { kind: ChoiceKind::Sum, cells: Cells::of(cell), values });
    }
    choices.extend(cells.iter().filter(|&cell| puzzle.given(cell).is_some()).map(|cell| digit_choice(evidence, cell)));
    for (a, b) in edges().filter(|&(a, b)| cells.contains(a) && cells.contains(b)) {
        let logit = evidence.walls.between(a, b);
        if logit.abs() < CLEAR_INK {
            let values = offered([(0, 0.0), (1, logit)].into_iter());
            choices.push(Choice { kind: ChoiceKind::Wall, cells: Cells::of(a) | Cells::of(b), values });
        }
    }
    choices.retain(|choice| choice.values.len() > 1);
    choices
}

pub fn unclear_digits(evidence: &Evidence, cells: Cells) -> Option<Problem> {
    (!cells.is_empty()).then(|| {
        let message = format!("We cannot tell what digit, if any, is in {}; look there yourself.", cells.named());
        let choices = cells.iter().map(|cell| digit_choice(evidence, cell)).collect();
        Problem::new(ProblemKind::UnclearDigits, cells, message).with_choices(choices)
    })
}

/// `clashing` holds the givens that contradict the solution of the cages.
pub fn describe(evidence: &Evidence, outcome: &Outcome, reading: &Reading, clashing: Cells) -> Vec<Problem> {
    let mut problems = variants::foreign_marks(evidence);
    let foreign = variants::other_clues(evidence, 0.0);
    let others = outcome.working.iter().take(1).map(|best| &best.reading).chain(outcome.rivals());
    let contested: Cells = others.map(|other| difference(&reading.puzzle, &other.puzzle)).collect();
    let hard = reading.doubtful - reading.inferred - reading.layout_faults - contested - foreign;
    let correct = "Compare with the picture, and correct what differs.";
    let kinds = [
        (ProblemKind::Covered, evidence.covered.above(0.0), "Something covers", advice::uncover(evidence.medium)),
        (ProblemKind::UnreadableSum, reading.inferred, "No sum can be read at", correct),
        (ProblemKind::UnclearCages, reading.layout_faults, "The walls and sums do not make cages at", correct),
        (ProblemKind::TwoReadings, contested - reading.inferred, "Another reading would solve; it differs at", correct),
        (
            ProblemKind::GivenOrEntry,
            clashing,
            "The cages have a solution, but a misprint or a wrong entry contradicts it at",
            "Check those digits.",
        ),
        (ProblemKind::HardToRead, hard, "The clues are hard to read at", correct),
    ];
    for (kind, cells, what, advice) in kinds.into_iter().filter(|kind| !kind.1.is_empty()) {
        let problem = Problem::new(kind, cells, format_args!("{what} {}. {advice}", cells.named()));
        problems.push(problem.with_choices(choices(evidence, &reading.puzzle, cells)));
    }
    let differs_in_diagonals = |other: &Reading| other.puzzle.diagonals() != reading.puzzle.diagonals();
    let best = outcome.working.first().map(|best| &best.reading);
    if outcome.rivals().chain(best).any(differs_in_diagonals) {
        let message = "The diagonals may or may not be marked; check whether this is a Killer X.";
        problems.push(Problem::new(ProblemKind::UnclearDiagonals, Cells::NONE, message));
    }
    if problems.is_empty() {
        let cells = variants::faint_marks(evidence) | digits::possible_givens(evidence) | digits::hidden(evidence);
        let message = "As read, the puzzle does not have exactly one solution, and the picture does not show that the \
                       print is to blame. Compare the reading with it, and look for other rules.";
        problems.push(Problem::new(ProblemKind::Unconfirmed, cells, message));
    }
    problems
}

/// What would make the next picture better.
pub fn tip(evidence: &Evidence) -> Option<Problem> {
    if evidence.cell_px < SMALL_CELL_PX || evidence.sum_height_px.is_some_and(|height| height < SMALL_SUM_PX) {
        let (cell_px, advice) = (evidence.cell_px, advice::enlarge(evidence.medium));
        let message = format!("The grid is small, at {cell_px:.0} pixels a cell. {advice}");
        Some(Problem::new(ProblemKind::TooSmall, Cells::NONE, message))
    } else if evidence.legibility() < BLURRED && !variants::is_foreign(evidence) {
        let message = format!("The picture is blurred or faint. {}", advice::sharpen(evidence.medium));
        Some(Problem::new(ProblemKind::Blurred, Cells::NONE, message))
    } else {
        None
    }
}
