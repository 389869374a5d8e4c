//! Seeded puzzles for the unit tests, made without the solver.

use std::sync::LazyLock;

use fastrand::Rng;

use crate::puzzle::house::peers;
use crate::puzzle::{Cage, Puzzle, Solution};
use crate::puzzle::{Cell, Cells};

/// Puzzles whose solutions OR-Tools found and proved unique.
pub fn unique_puzzles() -> Vec<(Puzzle, Solution)> {
    static PUZZLES: LazyLock<Vec<(Puzzle, Solution)>> = LazyLock::new(|| {
        let read = |line: &str| {
            let truth: serde_json::Value = serde_json::from_str(line).unwrap();
            (line.parse().unwrap(), serde_json::from_value(truth["solution"].clone()).unwrap())
        };
        include_str!("../../fixtures/puzzles/unique.jsonl").lines().map(read).collect()
    });
    PUZZLES.clone()
}

/// One of those solutions with its digits renamed, and whether it meets the diagonals.
fn random_grid(rng: &mut Rng) -> (Solution, bool) {
    let (puzzle, solution) = rng.choice(unique_puzzles()).unwrap();
    let mut names: Vec<u8> = (1..=9).collect();
    rng.shuffle(&mut names);
    (Solution(solution.0.map(|digit| names[usize::from(digit - 1)])), puzzle.diagonals())
}

/// Joined cages of up to `largest` cells that cover a grid, and that grid, which is one of the solutions.
pub fn random_killer(rng: &mut Rng, largest: usize) -> (Puzzle, Solution) {
    let (solution, diagonals) = random_grid(rng);
    let (mut cages, mut left) = (Vec::new(), Cells::ALL);
    while let Some(seed) = rng.choice(left.to_vec()) {
        let mut cage = Cells::of(seed);
        for _ in 1..rng.usize(2..=largest) {
            let is_new = |next: &Cell| {
                left.contains(*next) && cage.iter().all(|cell| solution.digit(cell) != solution.digit(*next))
            };
            let choices: Vec<Cell> = cage.iter().flat_map(Cell::neighbours).filter(is_new).collect();
            cage |= rng.choice(choices).into_iter().collect();
        }
        left = left - cage;
        cages.push(Cage::over(Some(solution.sum(cage)), cage));
    }
    (Puzzle::new(cages).unwrap().with_diagonals(diagonals), solution)
}

/// The same with some cages dropped or left sumless, and `givens` digits given.
pub fn loosened(rng: &mut Rng, (puzzle, solution): &(Puzzle, Solution), givens: usize) -> Puzzle {
    let cages = puzzle.cages().iter().filter_map(|cage| match rng.u8(..12) {
        0 => None,
        1 if cage.set().len() > 1 => Some(Cage::over(None, cage.set())),
        _ => Some(*cage),
    });
    let loose = Puzzle::new(cages).unwrap().with_diagonals(puzzle.diagonals());
    loose
        .with_givens(rng.choose_multiple(Cell::all(), givens).into_iter().map(|cell| (cell, solution.digit(cell))))
        .unwrap()
}

/// Up to two solutions, by plain backtracking in reading order.
pub fn naive_solutions(puzzle: &Puzzle) -> Vec<Solution> {
    fn fill(puzzle: &Puzzle, peers: &[Cells; 81], grid: &mut [u8; 81], at: usize, found: &mut Vec<Solution>) {
        if at == 81 {
            return found.push(Solution(*grid));
        }
        let (cell, given) = (Cell::from_index(at), grid[at]);
        for digit in (1..=9).filter(|&digit| given == 0 || given == digit) {
            grid[at] = digit;
            let can_add_up =
                puzzle.cage_of(cell).and_then(|cage| Some((cage, cage.sum()?))).is_none_or(|(cage, sum)| {
                    let total: u32 = cage.cells().map(|cell| u32::from(grid[cell.index()])).sum();
                    let empty = cage.cells().filter(|cell| grid[cell.index()] == 0).count() as u32;
                    (total + empty..=total + 9 * empty).contains(&sum)
                });
            if found.len() < 2 && can_add_up && peers[at].iter().all(|peer| grid[peer.index()] != digit) {
                fill(puzzle, peers, grid, at + 1, found);
            }
        }
        grid[at] = given;
    }
    let (mut grid, mut found) = (std::array::from_fn(|at| puzzle.given(Cell::from_index(at)).unwrap_or(0)), Vec::new());
    fill(puzzle, &peers(puzzle), &mut grid, 0, &mut found);
    found
}
