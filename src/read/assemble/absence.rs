//! The records of pages and grids that hold no sudoku.

use crate::base::Medium;
use crate::puzzle::Cells;
use crate::puzzle::house::FEWEST_GIVENS;
use crate::read::advice;
use crate::read::evidence::Evidence;
use crate::report::{Problem, ProblemKind, Record, Status};

/// A 9x9 grid that is plainly another kind of puzzle, or none.
pub fn not_a_sudoku(evidence: &Evidence) -> Option<Record> {
    let sums = evidence.sum_cells();
    let with_operators = sums.iter().filter(|&cell| evidence.sum(cell).other_mark > 0.0).count();
    let problem = if with_operators >= 5 && with_operators * 5 >= sums.len() * 2 {
        let message =
            "The cages of this 9x9 grid carry operators, as in KenKen. Only killer and classic sudokus can be read.";
        Problem::new(ProblemKind::Kenken, Cells::NONE, message)
    } else if evidence.caged.above(0.0).len() < 9 && evidence.digit_cells().len() < FEWEST_GIVENS / 2 {
        let message = "This 9x9 grid shows no cages and hardly any digits; it may be blank, a crossword or a kakuro. \
                       If it is a sudoku, use a sharper picture.";
        Problem::new(ProblemKind::BlankGrid, Cells::NONE, message)
    } else {
        return None;
    };
    Some(Record::new(Status::NoPuzzle, None, vec![problem]))
}

pub(crate) fn other_grid([across, down]: [usize; 2]) -> Problem {
    let message =
        format!("There is a grid of about {across}x{down} cells, but only 9x9 killer and classic sudokus can be read.");
    Problem::new(ProblemKind::OtherGrid, Cells::NONE, message)
}

/// A page with no whole 9x9 grid. It may show part of one, or a grid of another size.
pub(crate) fn no_grid(medium: Medium, shows_a_part: bool, other_size: Option<[usize; 2]>) -> Record {
    match other_size {
        _ if shows_a_part => Record::new(Status::Uncertain, None, vec![advice::cut_off(medium)]),
        Some([9, 9]) | None => Record::new(Status::NoPuzzle, None, vec![advice::no_grid(medium)]),
        Some(size) => Record::new(Status::NoPuzzle, None, vec![other_grid(size)]),
    }
}
