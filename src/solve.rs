//! The solver: derive sums, propagate, search, and stop at the second solution.

mod implied;
mod propagate;
mod rules;
mod search;

use std::time::{Duration, Instant};

use crate::puzzle::{Puzzle, Solution};

/// What the search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Exactly one solution.
    Unique(Solution),
    /// Two of several solutions.
    Multiple(Solution, Solution),
    /// No solution.
    None,
    /// The time ran out.
    GaveUp,
}

impl Verdict {
    pub(crate) fn is_solvable(&self) -> bool {
        matches!(self, Verdict::Unique(_) | Verdict::Multiple(..))
    }
}

/// The rules and limits of a search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solver {
    pub allow_repeats: bool,
    pub deadline: Option<Instant>,
    /// Unlike the deadline, this gives the same outcome on every machine.
    pub max_guesses: u64,
}

impl Solver {
    pub fn new(time_limit: Duration, allow_repeats: bool) -> Solver {
        Solver { allow_repeats, deadline: Instant::now().checked_add(time_limit), max_guesses: u64::MAX }
    }

    pub fn within(self, max_guesses: u64) -> Solver {
        Solver { max_guesses, ..self }
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn solve(&self, puzzle: &Puzzle) -> Verdict {
        search::run(puzzle, self)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::cell::{Cell, Cells};
    use crate::puzzle::Cage;
    use crate::testing::{loosened, naive_solutions, random_killer, unique_puzzles};

    fn solver(allow_repeats: bool) -> Solver {
        Solver::new(Duration::MAX, allow_repeats)
    }

    #[test]
    fn the_fixtures_have_their_solutions_under_every_symmetry() {
        for (puzzle, solution) in unique_puzzles() {
            for symmetry in 0..8 {
                let Verdict::Unique(found) = solver(false).solve(&puzzle.transformed(symmetry)) else {
                    panic!("{puzzle:?}")
                };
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
            let allow_repeats = seed % 4 == 0;
            let expected = naive_solutions(&puzzle, allow_repeats);
            counts[expected.len()] += 1;
            match (solver(allow_repeats).solve(&puzzle), &expected[..]) {
                (Verdict::None, []) => {}
                (Verdict::Unique(found), [only]) => assert_eq!(found, *only, "seed {seed}"),
                (Verdict::Multiple(first, second), [_, _]) => {
                    assert_ne!(first, second);
                    let filled =
                        puzzle.clone().with_givens(Cell::all().map(|cell| (cell, second.digit(cell)))).unwrap();
                    assert_eq!(naive_solutions(&filled, allow_repeats), [second], "seed {seed}");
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
            match solver(false).within(20_000).solve(&puzzle) {
                Verdict::Unique(found) => assert_eq!(found, solution, "seed {seed}"),
                verdict => assert_ne!(verdict, Verdict::None, "seed {seed}"),
            }
        }
    }

    #[test]
    fn cages_of_any_size_and_sum_are_judged() {
        let cage = |cells: usize, sum| {
            Puzzle::new([Cage::over(Some(sum), Cell::all().take(cells).collect::<Cells>())]).unwrap()
        };
        for (cells, sum) in [(1, 0), (1, 10), (2, 2), (9, 44), (10, 46), (24, 9999), (30, 150), (81, 405)] {
            assert_eq!(solver(false).solve(&cage(cells, sum)), Verdict::None, "{sum} in {cells}");
        }
        assert!(solver(true).solve(&cage(81, 405)).is_solvable());
        assert!(solver(true).solve(&cage(10, 46)).is_solvable());
    }

    #[test]
    fn it_gives_up_at_its_limits() {
        assert_eq!(solver(false).within(3).solve(&Puzzle::default()), Verdict::GaveUp);
    }
}
