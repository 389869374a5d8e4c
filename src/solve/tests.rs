use std::time::Duration;

use fastrand::Rng;

use super::*;
use crate::puzzle::Cage;
use crate::puzzle::testing::{loosened, naive_solutions, random_killer, unique_puzzles};
use crate::puzzle::{Cell, Cells};

fn solver() -> Solver {
    Solver::new(Duration::MAX)
}

#[test]
fn the_fixtures_have_their_solutions_under_every_symmetry() {
    for (puzzle, solution) in unique_puzzles() {
        for symmetry in 0..8 {
            let Verdict::Unique(found) = solver().solve(&puzzle.transformed(symmetry)) else { panic!("{puzzle:?}") };
            assert!(Cell::all().all(|cell| found.digit(cell.transformed(symmetry)) == solution.digit(cell)));
        }
    }
}

#[test]
fn it_agrees_with_a_naive_solver() {
    let mut counts = [0; 3];
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let (killer, givens) = (random_killer(&mut rng, 2 + seed as usize % 7), rng.usize(12..24));
        let mut puzzle = loosened(&mut rng, &killer, givens);
        if seed % 3 == 0 {
            let cage = *rng.choice(puzzle.cages()).unwrap();
            puzzle = puzzle.with_sum(cage.head(), cage.sum().map(|sum| sum + 1));
        }
        let puzzle = puzzle.with_repeats(seed % 4 == 0);
        let expected = naive_solutions(&puzzle);
        counts[expected.len()] += 1;
        match (solver().solve(&puzzle), &expected[..]) {
            (Verdict::None, []) => {}
            (Verdict::Unique(found), [only]) => assert_eq!(found, *only, "seed {seed}"),
            (Verdict::Multiple(first, second), [_, _]) => {
                assert_ne!(first, second);
                let filled = puzzle.clone().with_givens(Cell::all().map(|cell| (cell, second.digit(cell)))).unwrap();
                assert_eq!(naive_solutions(&filled), [second], "seed {seed}");
            }
            (verdict, _) => panic!("seed {seed}: {verdict:?}, but {} solutions", expected.len()),
        }
    }
    assert!(counts.iter().all(|&count| count > 30), "every verdict is exercised: {counts:?}");
}

#[test]
fn long_searches_with_implied_sums_never_lose_the_solution() {
    for seed in 0..40 {
        let (puzzle, solution) = random_killer(&mut Rng::with_seed(seed), 6);
        match solver().within(20_000).solve(&puzzle) {
            Verdict::Unique(found) => assert_eq!(found, solution, "seed {seed}"),
            verdict => assert_ne!(verdict, Verdict::None, "seed {seed}"),
        }
    }
}

#[test]
fn cages_of_any_size_and_sum_are_judged() {
    let cage =
        |cells: usize, sum| Puzzle::new([Cage::over(Some(sum), Cell::all().take(cells).collect::<Cells>())]).unwrap();
    for (cells, sum) in [(1, 0), (1, 10), (2, 2), (9, 44), (10, 46), (24, 9999), (30, 150), (81, 405)] {
        assert_eq!(solver().solve(&cage(cells, sum)), Verdict::None, "{sum} in {cells}");
    }
    assert!(matches!(solver().solve(&cage(81, 405).with_repeats(true)), Verdict::Multiple(..)));
    assert!(matches!(solver().solve(&cage(10, 46).with_repeats(true)), Verdict::Multiple(..)));
}

#[test]
fn it_gives_up_at_its_limits() {
    assert_eq!(solver().within(3).solve(&Puzzle::default()), Verdict::GaveUp);
}

#[test]
fn every_solution_of_a_puzzle_with_repeats_makes_its_sums() {
    for seed in 0..100 {
        let (puzzle, _) = random_killer(&mut Rng::with_seed(seed), 7);
        let solutions = match solver().within(2000).solve(&puzzle.clone().with_repeats(true)) {
            Verdict::Unique(only) => vec![only],
            Verdict::Multiple(first, second) => vec![first, second],
            Verdict::GaveUp => continue,
            Verdict::None => panic!("seed {seed}"),
        };
        for (solution, cage) in solutions.iter().flat_map(|one| puzzle.cages().iter().map(move |cage| (one, cage))) {
            assert_eq!(Some(cage.cells().map(|cell| u32::from(solution.digit(cell))).sum()), cage.sum(), "seed {seed}");
        }
    }
}
