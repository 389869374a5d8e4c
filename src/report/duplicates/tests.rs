use fastrand::Rng;

use super::Duplicates;
use crate::puzzle::testing::{loosened, random_killer};
use crate::puzzle::{Cage, Cell, Puzzle};
use crate::report::{Record, Status};

fn are_duplicates(first: &Puzzle, second: &Puzzle) -> bool {
    let mut duplicates = Duplicates::default();
    let [_, found] = [first, second]
        .map(|puzzle| duplicates.first_of(&Record::new(Status::Unique, Some(puzzle.clone()), Vec::new())));
    found.is_some()
}

fn classic(givens: impl IntoIterator<Item = (Cell, u8)>) -> Puzzle {
    Puzzle::default().with_givens(givens).unwrap()
}

fn random_classic(rng: &mut Rng, givens: usize) -> Puzzle {
    let (_, solution) = random_killer(rng, 4);
    classic(rng.choose_multiple(Cell::all(), givens).into_iter().map(|cell| (cell, solution.digit(cell))))
}

fn shuffled<const N: usize>(rng: &mut Rng) -> [usize; N] {
    let mut order = std::array::from_fn(|at| at);
    rng.shuffle(&mut order);
    order
}

fn shuffled_lines(rng: &mut Rng) -> Vec<usize> {
    shuffled::<3>(rng).into_iter().flat_map(|band| shuffled::<3>(rng).map(|line| band * 3 + line)).collect()
}

fn renamed(rng: &mut Rng, puzzle: &Puzzle) -> Puzzle {
    let names = shuffled::<9>(rng);
    classic(puzzle.givens().map(|(cell, digit)| (cell, names[usize::from(digit) - 1] as u8 + 1)))
}

fn disguised(rng: &mut Rng, puzzle: &Puzzle) -> Puzzle {
    let (columns, rows) = (shuffled_lines(rng), shuffled_lines(rng));
    let moved = classic(puzzle.givens().map(|(cell, digit)| (Cell::at(columns[cell.x()], rows[cell.y()]), digit)));
    renamed(rng, &moved).transformed(rng.usize(..8))
}

#[test]
fn a_classic_is_known_in_any_disguise() {
    let mut rng = Rng::with_seed(1);
    for givens in (0..81).step_by(2) {
        let puzzle = random_classic(&mut rng, givens);
        assert!(are_duplicates(&puzzle, &disguised(&mut rng, &puzzle)), "{puzzle:?}");
    }
}

#[test]
fn classics_that_differ_in_one_given_are_not_duplicates() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..40 {
        let puzzle = random_classic(&mut rng, 28);
        let (cell, digit) = rng.choice(puzzle.givens().collect::<Vec<_>>()).unwrap();
        let other = puzzle.clone().with_givens([(cell, digit % 9 + 1)]).unwrap();
        assert!(!are_duplicates(&puzzle, &disguised(&mut rng, &other)), "{puzzle:?}");
    }
}

#[test]
fn rows_cannot_leave_their_bands() {
    let puzzle = random_classic(&mut Rng::with_seed(3), 30);
    let row = [0, 1, 3, 2, 4, 5, 6, 7, 8];
    let other = classic(puzzle.givens().map(|(cell, digit)| (Cell::at(cell.x(), row[cell.y()]), digit)));
    assert!(!are_duplicates(&puzzle, &other));
}

#[test]
fn diagonals_allow_new_names_but_no_shuffle() {
    let mut rng = Rng::with_seed(4);
    let puzzle = random_classic(&mut rng, 25);
    let with_diagonals = puzzle.clone().with_diagonals(true);
    assert!(are_duplicates(&with_diagonals, &renamed(&mut rng, &puzzle).transformed(5).with_diagonals(true)));
    assert!(!are_duplicates(&with_diagonals, &disguised(&mut rng, &puzzle).with_diagonals(true)));
    assert!(!are_duplicates(&with_diagonals, &puzzle));
}

#[test]
fn answers_shuffled_from_one_grid_are_not_duplicates() {
    let mut rng = Rng::with_seed(5);
    let answer = random_classic(&mut rng, 81);
    assert!(are_duplicates(&answer, &answer.transformed(3)));
    assert!(!are_duplicates(&answer, &disguised(&mut rng, &answer)));
}

#[test]
fn a_killer_is_known_with_its_digits_taken_from_ten() {
    let mut rng = Rng::with_seed(6);
    for givens in 0..8 {
        let killer = random_killer(&mut rng, 5);
        let puzzle = loosened(&mut rng, &killer, givens);
        let flipped = |cell: Cell| 10 - killer.1.digit(cell);
        let cages = puzzle.cages().iter().map(|cage| {
            Cage::new(cage.sum().map(|_| cage.cells().map(|cell| u32::from(flipped(cell))).sum()), cage.cells())
        });
        let other = Puzzle::new(cages).unwrap().with_diagonals(puzzle.diagonals());
        let other = other.with_givens(puzzle.givens().map(|(cell, _)| (cell, flipped(cell)))).unwrap();
        assert!(are_duplicates(&puzzle, &other.transformed(givens)));
        assert!(!are_duplicates(&puzzle, &other.clone().with_sum(other.cages()[0].head(), Some(99))));
    }
}
