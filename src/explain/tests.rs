//! What the tests share: seeded puzzles, and a reader who checks each step without the techniques' code.

mod contradictions;
mod hints;
mod lessons;
mod notes;
mod reader;
mod rule45;
mod techniques;

use fastrand::Rng;

use super::*;
use crate::options::Options;
use crate::puzzle::testing::{loosened, random_killer, unique_puzzles};
use crate::puzzle::{Cage, Cell, Cells, Entries, House, Marks, Position, Puzzle, Solution};
use crate::solve::{Solver, Verdict};
use notes::as_built_on;
use reader::{assert_arithmetic, assert_sound, followed, holds_in};

/// No test is about speed, so a busy machine must not fail one.
fn unhurried() -> Options {
    Options { time_limit: std::time::Duration::from_secs(3600), ..Options::default() }
}

fn cells(names: &str) -> impl Iterator<Item = Cell> {
    names.split(' ').map(|name| name.parse().unwrap())
}

fn caged(cages: &[(u32, &str)]) -> Puzzle {
    Puzzle::new(cages.iter().map(|&(sum, names)| Cage::new(Some(sum), cells(names)))).unwrap()
}

fn full_hint(position: &Position, workings: &Workings) -> Hint {
    hint(position, workings, Level::Step, &unhurried())
}

/// A seeded killer of any kind, with givens added until its grid is its only solution.
fn seeded_puzzle(seed: u64) -> (Puzzle, Solution) {
    let mut rng = Rng::with_seed(seed);
    let killer = random_killer(&mut rng, 3 + seed as usize % 4);
    let puzzle = if seed % 3 == 2 { loosened(&mut rng, &killer, 4) } else { killer.0 };
    let (mut puzzle, solution) = (puzzle.with_repeats(seed % 5 == 4), killer.1);
    while let Verdict::Multiple(one, other) = Solver::of(&unhurried()).solve(&puzzle) {
        let cell = Cell::all().find(|&cell| one.digit(cell) != other.digit(cell)).unwrap();
        puzzle = puzzle.with_givens([(cell, solution.digit(cell))]).unwrap();
    }
    (puzzle, solution)
}
