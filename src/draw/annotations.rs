//! What to draw on a grid, decided from what its paper shows.

use serde::Serialize;

use crate::puzzle::{Cell, Cells};
use crate::report::{Record, RepairKind, Status};

/// What to draw on one grid. Each kind of mark has its own shape as well as its own colour.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Annotations {
    /// Written in blue.
    pub digits: Vec<(Cell, u8)>,
    /// Cells that are taken, so that their digit stands small in a corner. So does one that is wrong or in doubt.
    pub small: Cells,
    /// Struck through.
    pub wrong: Cells,
    /// Outlined in red.
    pub at_fault: Cells,
    /// Outlined in amber dashes, with a question mark.
    pub in_doubt: Cells,
    /// Outlined in green dots.
    pub repaired: Cells,
    /// Washed and outlined in blue.
    pub highlighted: Cells,
}

impl Annotations {
    /// The solution wherever the paper does not plainly show it, and everything that the record points at.
    ///
    /// The record's entries must be those on the paper, and not those of a game that has gone on since.
    pub fn of(record: &Record) -> Annotations {
        let mut marks = Annotations::checked(record);
        let named = record.cells_at_fault() - marks.wrong - record.unclear;
        if record.status == Status::Uncertain {
            marks.in_doubt |= named;
        } else {
            marks.at_fault = named;
        }
        marks.repaired = record.repaired_cells();

        let Some(solution) = record.solution else { return marks };
        marks.small = marks.wrong | record.unclear | corrected_digits(record);
        let givens = record.puzzle.iter().flat_map(|puzzle| puzzle.givens()).map(|(cell, _)| cell);
        let filled: Cells = givens.chain(record.entries.keys().copied()).collect();
        let lacking = (Cells::ALL - filled) | marks.small;
        marks.digits = lacking.iter().map(|cell| (cell, solution.digit(cell))).collect();
        marks
    }

    /// The player's wrong digits, and the cells that went unchecked. It gives away no answer.
    pub fn checked(record: &Record) -> Annotations {
        // A digit that we may have misread is not the player's mistake.
        let wrong = record.wrong_entries() - record.unclear;
        Annotations { wrong, in_doubt: record.unclear, ..Annotations::default() }
    }
}

/// The cells whose digit in the record is not the one that was read from the paper.
fn corrected_digits(record: &Record) -> Cells {
    let has_paper = record.mesh.is_some() || record.corners.is_some();
    let is_digit = |kind| matches!(kind, RepairKind::Given | RepairKind::Entry);
    let repairs = record.repairs.iter().filter(|repair| has_paper && is_digit(repair.kind()));
    repairs.flat_map(|repair| repair.cells.iter().copied()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::Options;
    use crate::puzzle::Position;
    use crate::puzzle::testing::unique_puzzles;
    use crate::report::diagnose;

    #[test]
    fn the_paper_and_the_marks_together_are_the_solution() {
        let mut rng = fastrand::Rng::with_seed(20);
        for (puzzle, solution) in unique_puzzles() {
            let open = Cell::all().filter(|&cell| puzzle.given(cell).is_none());
            let mut cells = rng.choose_multiple(open, 30);
            rng.shuffle(&mut cells);
            let part = |range: std::ops::Range<usize>| cells[range].iter().copied().collect::<Cells>();
            let (wrong, unclear, mended, right) = (part(0..3), part(3..6), part(6..8), part(8..30));

            let slip = |cell| (cell, solution.digit(cell) % 9 + 1);
            let truth = |cell| (cell, solution.digit(cell));
            let entries = (wrong | mended).iter().map(slip).chain(right.iter().map(truth)).collect();
            let options = Options { entries: mended.iter().map(truth).collect(), ..Options::default() };
            let position = Position::new(puzzle.clone(), entries, Default::default()).unwrap();
            let mut record = diagnose(position, &options).unwrap();
            (record.unclear, record.corners) = (unclear, Some([[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0]]));

            let solved = Annotations::of(&record);
            let lacking = Cell::all().filter(|&cell| puzzle.given(cell).is_none() && !right.contains(cell));
            assert_eq!(solved.digits, lacking.map(truth).collect::<Vec<_>>());
            assert_eq!((solved.wrong, solved.small), (wrong, wrong | unclear | mended));

            let checked = Annotations::checked(&record);
            assert_eq!((checked.wrong, checked.in_doubt, checked.digits), (wrong, unclear, Vec::new()));
        }
    }
}
