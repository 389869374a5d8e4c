//! Telling a killer or a classic sudoku from other puzzles on the same grid.

use super::costs::FEWEST_GIVENS;
use crate::puzzle::Cells;
use crate::read::evidence::{CellLogits, Evidence};
use crate::report::{Problem, ProblemKind};

/// A clue is not a sum from this logit. Below it, a pen stroke through a sum is the likelier cause.
const OTHER_CLUE: f32 = 2.0;
/// From this logit the grid is taken for another variant.
const VARIANT: f32 = -1.0;
/// A grid that does not solve is far likelier to be one, so from this logit its print is not blamed.
const MAY_BE_A_VARIANT: f32 = -3.0;
/// A cell is named if it is within this logit of the likeliest mark.
const NEARLY_AS_LIKELY: f32 = 1.5;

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

/// The cells beside signs, under marks and in other regions, if the logit of a variant is above this.
fn marked(evidence: &Evidence, least: f32) -> [Cells; 3] {
    if evidence.variant <= least {
        return [Cells::NONE; 3];
    }
    let kinds = [&evidence.signs, &evidence.marks, &evidence.other_regions];
    let highest = kinds.map(CellLogits::highest).into_iter().fold(f32::MIN, f32::max);
    kinds.map(|logits| logits.above((highest - NEARLY_AS_LIKELY).min(0.0)))
}

/// Marks too faint to stop a puzzle that solves. They do stop one that does not from being blamed.
pub fn faint_marks(evidence: &Evidence) -> Cells {
    marked(evidence, MAY_BE_A_VARIANT).into_iter().collect::<Cells>() | other_clues(evidence, 0.0)
}

/// Whether the grid shows a rule that we don't know.
pub fn is_foreign(evidence: &Evidence) -> bool {
    evidence.variant > VARIANT || !other_clues(evidence, OTHER_CLUE).is_empty()
}

/// Where it shows them.
pub fn foreign_marks(evidence: &Evidence) -> Vec<Problem> {
    let mut problems = Vec::new();
    let [mut signs, marks, other_regions] = marked(evidence, VARIANT);
    let sums = evidence.sum_cells();
    let sumless = evidence.walls.regions().into_iter().filter(|region| !region.meets(sums)).count();
    if !signs.is_empty() && evidence.is_killer() && sumless >= 2 {
        let message = "Signs on the walls and cages with no sum suggest a greater-than killer, \
                       whose rules cagescan does not know.";
        problems.push(Problem::new(ProblemKind::WallSigns, std::mem::take(&mut signs), message));
    }
    let kinds = [
        (other_clues(evidence, OTHER_CLUE), "Clues that are not plain sums stand at"),
        (signs | marks, "Marks of another variant stand at"),
        (other_regions, "Regions other than the nine boxes are drawn at"),
    ];
    for (cells, what) in kinds.into_iter().filter(|(cells, _)| !cells.is_empty()) {
        let message = format!("{what} {}. Check that this is a plain killer or classic sudoku.", cells.named());
        problems.push(Problem::new(ProblemKind::UnknownMark, cells, message));
    }
    problems
}
