//! Saying where and why a reading cannot be trusted.

use super::readings::Reading;
use super::{FEWEST_GIVENS, Outcome};
use crate::puzzle::Puzzle;
use crate::puzzle::{Cell, Cells};
use crate::read::evidence::Evidence;
use crate::report::{Problem, ProblemKind};

/// Sums shorter than this, in pixels, and cells narrower, are often misread.
const SMALL_SUM_PX: f32 = 7.0;
const SMALL_CELL_PX: f32 = 28.0;
/// A mean log probability below this, in print of a fair size, means blur.
const BLURRED: f32 = -0.06;

/// A 9x9 grid that is plainly another kind of puzzle, or none.
pub fn not_a_sudoku(evidence: &Evidence) -> Option<Problem> {
    let sums = evidence.sum_cells();
    let with_operators = sums.iter().filter(|cell| evidence.sums[cell.index()].other_mark > 0.0).count();
    let caged = evidence.caged.iter().filter(|&&logit| logit > 0.0).count();
    if with_operators >= 5 && with_operators * 5 >= sums.len() * 2 {
        let message =
            "The cages of this 9x9 grid carry operators, as in KenKen. Only killer and classic sudokus can be read.";
        Some(Problem::new(ProblemKind::Kenken, Cells::NONE, message))
    } else if caged < 9 && evidence.digit_cells().len() < FEWEST_GIVENS / 2 {
        let message = "This 9x9 grid shows no cages and hardly any digits; it may be blank, a crossword or a kakuro. If it is a sudoku, take a sharper picture.";
        Some(Problem::new(ProblemKind::BlankGrid, Cells::NONE, message))
    } else {
        None
    }
}

/// Marks of a rule that we don't know.
pub fn foreign_marks(evidence: &Evidence, reading: &Reading) -> Option<Problem> {
    let marked: Cells =
        evidence.sum_cells().iter().filter(|cell| evidence.sums[cell.index()].other_mark > 3.0).collect();
    if evidence.signs.len() >= 4 && reading.inferred.len() >= 2 {
        let message = "Signs on the walls and cages with no sum suggest a greater-than killer, whose rules cagescan does not know.";
        Some(Problem::new(ProblemKind::WallSigns, evidence.signs, message))
    } else if marked.len() >= 2 {
        Some(Problem::new(
            ProblemKind::UnknownMark,
            marked,
            format_args!("The clues at {} are not plain sums; check that this is a killer sudoku.", marked.named()),
        ))
    } else {
        None
    }
}

/// The cells whose clues differ.
fn difference(a: &Puzzle, b: &Puzzle) -> Cells {
    let differs = |&cell: &Cell| match (a.cage_of(cell), b.cage_of(cell)) {
        _ if a.given(cell) != b.given(cell) => true,
        (Some(ours), Some(theirs)) if ours.set() == theirs.set() => ours != theirs && ours.head() == cell,
        (ours, theirs) => ours != theirs,
    };
    Cell::all().filter(differs).collect()
}

pub fn describe(evidence: &Evidence, outcome: &Outcome, reading: &Reading, clashing: Cells) -> Vec<Problem> {
    let mut problems = Vec::from_iter(foreign_marks(evidence, reading));
    let others = outcome.working.iter().take(1).map(|best| &best.reading).chain(outcome.rivals());
    let contested: Cells = others.map(|other| difference(&reading.puzzle, &other.puzzle)).collect();
    let correct = "Compare with the picture, and correct what differs.";
    let kinds = [
        (
            ProblemKind::Covered,
            evidence.covered,
            "Something covers",
            "Take the picture again without glare or fingers.",
        ),
        (ProblemKind::UnreadableSum, reading.inferred, "No sum can be read at", correct),
        (
            ProblemKind::UnclearCages,
            reading.layout_faults,
            "The walls and sums do not make cages at",
            "Take a closer picture, or correct the walls.",
        ),
        (ProblemKind::TwoReadings, contested - reading.inferred, "Another reading would solve; it differs at", correct),
        (
            ProblemKind::GivenOrEntry,
            clashing,
            "The cages have a solution, but a misprint or a wrong entry contradicts it at",
            "Check those digits.",
        ),
        (
            ProblemKind::HardToRead,
            reading.doubtful - reading.inferred - reading.layout_faults - contested,
            "The clues are hard to read at",
            correct,
        ),
    ];
    for (kind, cells, what, advice) in kinds.into_iter().filter(|kind| !kind.1.is_empty()) {
        problems.push(Problem::new(kind, cells, format_args!("{what} {}. {advice}", cells.named())));
    }
    if outcome.rivals().any(|rival| rival.puzzle.diagonals() != reading.puzzle.diagonals()) {
        problems.push(Problem::new(
            ProblemKind::UnclearDiagonals,
            Cells::NONE,
            "The diagonals may or may not be marked; check whether this is a Killer X.",
        ));
    }
    if problems.is_empty() {
        let cells = evidence.signs | outcome.roles.doubtful;
        let message = "As read, the puzzle does not have exactly one solution, and the picture does not show that the print is to blame. Compare the reading with it, and look for other rules.";
        problems.push(Problem::new(ProblemKind::Unconfirmed, cells, message));
    }
    problems
}

/// What would make the next picture better.
pub fn tip(evidence: &Evidence) -> Option<Problem> {
    if evidence.cell_px < SMALL_CELL_PX || evidence.sum_height_px.is_some_and(|height| height < SMALL_SUM_PX) {
        let message = format!(
            "The grid is small, at {:.0} pixels a cell. Move closer, zoom in, or scan at 300 dpi.",
            evidence.cell_px
        );
        Some(Problem::new(ProblemKind::TooSmall, Cells::NONE, message))
    } else if evidence.legibility() < BLURRED {
        Some(Problem::new(
            ProblemKind::Blurred,
            Cells::NONE,
            "The picture is blurred or faint. Hold the camera still, in good light, and tap to focus.",
        ))
    } else {
        None
    }
}
