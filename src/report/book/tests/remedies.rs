//! The changes that are suggested.

use super::*;
use crate::puzzle::testing::{naive_solutions, random_killer};
use crate::report::{Mend, RepairKind};
use crate::solve::{Verdict, solve};

fn mends(record: &Record) -> Vec<Mend> {
    record.problems.iter().flat_map(|problem| problem.mend.clone()).collect()
}

fn answer_showing(solution: &Solution) -> Record {
    judged(Puzzle::default().with_givens(Cell::all().map(|cell| (cell, solution.digit(cell)))).unwrap())
}

#[test]
fn the_fewest_givens_leave_the_printed_answer() {
    let (mut rng, mut sizes) = (fastrand::Rng::with_seed(21), Vec::new());
    while sizes.len() < 8 {
        let (puzzle, solution) = random_killer(&mut rng, 3);
        let record = judged(puzzle.clone());
        if record.status != Status::Multiple {
            continue;
        }
        let cells: Cells =
            mends(&proofed(vec![record, answer_showing(&solution)])[0]).iter().map(|m| m.cells).collect();
        let with = |cells: Cells| puzzle.clone().with_givens(cells.iter().map(|at| (at, solution.digit(at)))).unwrap();
        let is_enough = |cells: Cells| solve(&with(cells), &Options::default()) == Verdict::Unique(solution);
        assert!(is_enough(cells) && cells.iter().all(|cell| !is_enough(cells.without(cell))));
        assert!(cells.len() == 1 || Cell::all().all(|cell| !is_enough(Cells::of(cell))));
        sizes.push(cells.len());
    }
    assert!(sizes.contains(&1) && sizes.iter().any(|&size| size > 1), "{sizes:?}");
}

#[test]
fn a_puzzle_with_no_answer_is_left_with_one_solution() {
    let solution = fixtures()[8].1;
    let others = Cell::all().filter(|&cell| solution.digit(cell) > 2).map(|cell| (cell, solution.digit(cell)));
    let puzzle = Puzzle::default().with_givens(others).unwrap();
    let records = proofed(vec![judged(puzzle.clone())]);
    let givens = mends(&records[0]).into_iter().map(|mend| (mend.cells.first().unwrap(), mend.to as u8));
    assert_eq!((records[0].status, naive_solutions(&puzzle.with_givens(givens).unwrap()).len()), (Status::Multiple, 1));
}

#[test]
fn the_answer_places_a_misprinted_given() {
    let (clues, solution) = fixtures().swap_remove(0);
    let (at, right) = (cell("r5c5"), solution.digit(cell("r5c5")));
    let records = proofed(vec![judged(clues.with_givens([(at, right % 9 + 1)]).unwrap()), answer(0)]);
    assert_eq!(mends(&records[0]), [Mend::new(RepairKind::Given, Cells::of(at), right.into())]);
}
