//! Telling a killer or a classic sudoku from other puzzles on the same grid.

use super::costs::FEWEST_GIVENS;
use crate::puzzle::{Cell, Cells};
use crate::read::evidence::{CellLogits, Evidence};
use crate::read::odds::sigmoid;
use crate::report::{Problem, ProblemKind};

/// A clue is not a sum from this logit. Below it, a pen stroke through a sum is the likelier cause.
const OTHER_CLUE: f32 = 2.0;
/// Marks come in numbers, so it takes this many cells, each counted by its probability. One is dirt.
const FEWEST_MARKS: f32 = 1.6;
/// Selection shading and a player's colouring look faintly like regions, so only likely cells count, and more of them.
const FEWEST_IN_REGIONS: f32 = 5.0;
/// Below this logit, a cell does not count.
const TRACE: f32 = -3.5;
/// The page round a grid is full of print and folds, so along the frame it takes two marks of this logit.
const CLEAR_MARK: f32 = 2.0;
/// Below this, a mark is no reason to doubt that the print is to blame.
const FAINT_MARK: f32 = 1.0;

/// A 9x9 grid that is plainly another kind of puzzle, or none.
pub fn not_a_sudoku(evidence: &Evidence) -> Option<Problem> {
    let sums = evidence.sum_cells();
    let with_operators = other_clues(evidence, 0.0).len();
    if with_operators >= 5 && with_operators * 5 >= sums.len() * 2 {
        let message =
            "The cages of this 9x9 grid carry operators, as in KenKen. Only killer and classic sudokus can be read.";
        Some(Problem::new(ProblemKind::Kenken, Cells::NONE, message))
    } else if evidence.caged.above(0.0).len() < 9 && evidence.digit_cells().len() < FEWEST_GIVENS / 2 {
        let message = "This 9x9 grid shows no cages and hardly any digits; it may be blank, a crossword or a kakuro. \
                       If it is a sudoku, use a sharper picture.";
        Some(Problem::new(ProblemKind::BlankGrid, Cells::NONE, message))
    } else {
        None
    }
}

/// The cells whose clue is more likely than this to be something other than a sum.
pub fn other_clues(evidence: &Evidence, logit: f32) -> Cells {
    evidence.sum_cells().iter().filter(|&cell| evidence.sum(cell).other_mark > logit).collect()
}

fn expected_count(logits: &CellLogits, cells: Cells) -> f32 {
    (cells & logits.above(TRACE)).iter().map(|cell| sigmoid(logits.at(cell))).sum()
}

/// The cells that are nearly as likely as the likeliest, or likelier than not.
fn likeliest(logits: &CellLogits) -> Cells {
    let top = logits.0.into_iter().fold(f32::MIN, f32::max);
    logits.above((top - 1.5).min(0.0))
}

/// The marked cells, if there are enough of them.
fn marked(logits: &CellLogits) -> Cells {
    let inner: Cells = Cell::all().filter(|cell| cell.neighbours().count() == 4).collect();
    let is_marked = expected_count(logits, inner) >= FEWEST_MARKS || logits.above(CLEAR_MARK).len() >= 2;
    if is_marked { likeliest(logits) } else { Cells::NONE }
}

fn in_other_regions(logits: &CellLogits) -> Cells {
    let cells = logits.above(0.0);
    if expected_count(logits, cells) >= FEWEST_IN_REGIONS { cells } else { Cells::NONE }
}

/// Marks too few or too faint to stop a puzzle that solves. They do stop one that does not from being blamed.
pub fn faint_marks(evidence: &Evidence) -> Cells {
    let marks = [evidence.signs, evidence.marks, evidence.other_regions].map(|logits| logits.above(FAINT_MARK));
    marks.into_iter().collect::<Cells>() | other_clues(evidence, 0.0)
}

/// Marks of rules that we don't know.
pub fn foreign_marks(evidence: &Evidence) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut signs = marked(&evidence.signs);
    let sumless = evidence.regions().into_iter().filter(|region| !region.meets(evidence.sum_cells())).count();
    if !signs.is_empty() && evidence.is_killer() && sumless >= 2 {
        let message = "Signs on the walls and cages with no sum suggest a greater-than killer, \
                       whose rules cagescan does not know.";
        problems.push(Problem::new(ProblemKind::WallSigns, std::mem::take(&mut signs), message));
    }
    let kinds = [
        (other_clues(evidence, OTHER_CLUE), "Clues that are not plain sums stand at"),
        (signs | marked(&evidence.marks), "Marks of another variant stand at"),
        (in_other_regions(&evidence.other_regions), "Regions other than the nine boxes are drawn at"),
    ];
    for (cells, what) in kinds.into_iter().filter(|(cells, _)| !cells.is_empty()) {
        let message = format!("{what} {}. Check that this is a plain killer or classic sudoku.", cells.named());
        problems.push(Problem::new(ProblemKind::UnknownMark, cells, message));
    }
    problems
}
