//! Drawing puzzles until one meets the recipe.

use serde::Serialize;

use super::dice::Dice;
use super::grid::random_grid;
use super::layout::{Grain, random_cages};
use super::recipe::Recipe;
use crate::base::error::{Result, fail};
use crate::explain::{Difficulty, OutOfTime, Reach, Technique, graded, lesson_uses, simplest_steps};
use crate::options::Options;
use crate::puzzle::{Puzzle, Solution};
use crate::solve::{Solver, Verdict};

/// A puzzle that takes the solver more guesses than this is seldom one that a person can finish.
const MOST_GUESSES: u64 = 150;

/// A new puzzle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Generated {
    /// Its cages cover the grid. It has no givens and no title.
    pub puzzle: Puzzle,
    /// Its only solution.
    pub solution: Solution,
    /// As [`grade`](crate::grade) gives it.
    pub grade: f32,
    /// The grade as a word.
    pub difficulty: Difficulty,
}

/// Fewer and larger cages make a harder puzzle. These ranges only make a difficulty likely; the grade decides.
fn random_grain(dice: &mut Dice, difficulty: Option<Difficulty>) -> Grain {
    let (cages, largest) = match difficulty {
        Some(Difficulty::Easy) => (33..=37, 3..=4),
        Some(Difficulty::Moderate) => (29..=34, 4..=6),
        Some(Difficulty::Hard) => (27..=31, 4..=7),
        Some(_) => (25..=29, 5..=7),
        None => (26..=34, 4..=7),
    };
    Grain { cages: dice.within(cages), largest: dice.within(largest) }
}

fn needs(puzzle: &Puzzle, technique: Technique, reach: Reach, solver: &Solver) -> Result<bool, OutOfTime> {
    let (steps, _) = simplest_steps(puzzle, reach, solver)?;
    Ok(steps.iter().any(|step| step.kind() == technique) && lesson_uses(puzzle, technique, solver)?)
}

fn attempt(recipe: &Recipe, dice: &mut Dice, solver: &Solver) -> Result<Option<Generated>, OutOfTime> {
    let (solution, grain) = (random_grid(dice, recipe.diagonals), random_grain(dice, recipe.difficulty));
    let cages = random_cages(dice, &solution, recipe.symmetry, grain);
    let Some(Ok(puzzle)) = cages.map(Puzzle::new) else { return Ok(None) };
    let puzzle = puzzle.with_diagonals(recipe.diagonals);
    if solver.within(MOST_GUESSES).solve(&puzzle) != Verdict::Unique(solution) {
        return Ok(None);
    }
    // Many solvers count a contradiction as a guess, so a puzzle needs one only on request.
    let reach =
        if recipe.technique == Some(Technique::Contradiction) { Reach::Contradictions } else { Reach::Patterns };
    let grade = graded(&puzzle, reach, solver)?.grade;
    let difficulty = Difficulty::of(grade);
    if difficulty == Difficulty::Extreme || recipe.difficulty.is_some_and(|wanted| wanted != difficulty) {
        return Ok(None);
    }
    if let Some(technique) = recipe.technique
        && !needs(&puzzle, technique, reach, solver)?
    {
        return Ok(None);
    }
    Ok(Some(Generated { puzzle, solution, grade, difficulty }))
}

/// Makes the puzzle that has this `index` among those of a recipe, or `None` if the time limit passes first.
///
/// The puzzle has one solution, which logic finds, and at most two cages of one cell. It depends only on the recipe and
/// the index, so that any number of threads can share the indices. Of the options, it uses the time limit, `cancel`
/// and `diagonals`.
///
/// ```
/// use cagescan::{Difficulty, Options, Recipe};
///
/// let mut recipe = Recipe::default();
/// recipe.difficulty = Some(Difficulty::Easy);
/// let made = cagescan::generate(&recipe, 0, &Options::default())?.expect("it takes far less than the time limit");
/// assert!(made.grade < 3.0);
/// # Ok::<(), cagescan::Error>(())
/// ```
///
/// # Errors
/// If the difficulty is extreme, or the options let digits repeat in a cage.
pub fn generate(recipe: &Recipe, index: u64, options: &Options) -> Result<Option<Generated>> {
    if recipe.difficulty == Some(Difficulty::Extreme) {
        fail!(Usage, "an extreme puzzle is one that logic does not finish, and none is made; choose fiendish");
    }
    if options.allow_repeats {
        fail!(Usage, "no puzzle is made in which a digit may repeat in a cage");
    }
    let recipe = Recipe { diagonals: recipe.diagonals || options.diagonals, ..*recipe };
    let (mut dice, solver) = (Dice::new(recipe.seed, index), Solver::of(options));
    while !solver.is_late() {
        if let Ok(Some(made)) = attempt(&recipe, &mut dice, &solver) {
            return Ok(Some(made));
        }
    }
    Ok(None)
}
