use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::*;
use crate::base::error::ErrorKind;
use crate::explain::{Difficulty, Technique, Workings, explain, grade, lesson};
use crate::options::Options;
use crate::puzzle::house::peers;
use crate::puzzle::{Cage, Cell, Cells, Position};
use crate::solve::{Verdict, solve};

fn unhurried() -> Options {
    Options { time_limit: Duration::from_secs(600), ..Options::default() }
}

fn made(recipe: &Recipe, index: u64) -> Generated {
    generate(recipe, index, &unhurried()).unwrap().unwrap()
}

#[test]
fn each_difficulty_and_symmetry_gives_a_sound_killer() {
    for (seed, (&difficulty, &symmetry)) in (0..).zip(Difficulty::ALL.iter().zip(Symmetry::ALL)) {
        let recipe = Recipe { difficulty: Some(difficulty), symmetry, diagonals: seed == 1, seed, technique: None };
        let Generated { puzzle, solution, grade: claimed, .. } = made(&recipe, 0);
        assert_eq!(solve(&puzzle, &unhurried()), Verdict::Unique(solution));
        let differs_from_peers =
            |(cell, peers): (Cell, Cells)| peers.iter().all(|peer| solution.digit(peer) != solution.digit(cell));
        assert!(Cell::all().zip(peers(&puzzle)).all(differs_from_peers));
        assert_eq!((puzzle.total(), puzzle.givens().count(), puzzle.diagonals()), (Some(405), 0, recipe.diagonals));

        let cages: Vec<Cells> = puzzle.cages().iter().map(Cage::set).collect();
        assert!(cages.iter().all(|&cage| cage.is_connected() && cages.contains(&symmetry.image(cage))));
        assert!(cages.iter().filter(|cage| cage.len() == 1).count() <= 2);

        let graded = grade(&puzzle, &unhurried()).unwrap();
        assert!(graded.solved_by_logic);
        assert_eq!((graded.grade, graded.difficulty), (claimed, difficulty.to_string()));
    }
}

#[test]
fn each_symmetry_moves_a_cell_where_its_name_says() {
    let images = Symmetry::ALL.iter().map(|symmetry| symmetry.image(Cells::of(Cell::at(1, 0))).join(""));
    assert!(images.eq(["r9c8", "r1c8", "r2c1", "r1c2"]));
}

#[test]
fn a_puzzle_depends_on_its_seed_and_index_alone() {
    let easy = |seed| Recipe { difficulty: Some(Difficulty::Easy), seed, ..Recipe::default() };
    let puzzles = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(seed, index)| made(&easy(seed), index).puzzle);
    assert_eq!(puzzles.iter().collect::<HashSet<_>>().len(), puzzles.len());
    assert_eq!(std::thread::spawn(move || made(&easy(1), 0)).join().unwrap().puzzle, puzzles[2]);
}

#[test]
fn the_technique_is_in_the_simplest_way_and_in_the_lesson() {
    for technique in [Technique::Outies, Technique::ConflictingCombination] {
        let puzzle = made(&Recipe { technique: Some(technique), ..Recipe::default() }, 0).puzzle;
        let simplest = explain(&puzzle, &unhurried()).unwrap();
        let taught = lesson(&Position::from(puzzle), &Workings::default(), &unhurried()).unwrap().explanation;
        assert!([simplest, taught].iter().all(|way| way.steps.iter().any(|step| step.kind() == technique)));
    }
}

#[test]
fn a_recipe_that_cannot_be_met_ends_at_the_time_limit_or_when_cancelled() {
    let recipe =
        Recipe { difficulty: Some(Difficulty::Easy), technique: Some(Technique::Contradiction), ..Recipe::default() };
    assert_eq!(recipe.to_string(), "an easy killer that needs the technique contradiction");
    assert_eq!(generate(&recipe, 0, &Options { time_limit: Duration::from_millis(50), ..unhurried() }), Ok(None));
    assert_eq!(generate(&recipe, 0, &Options { cancel: Some(Arc::new(true.into())), ..unhurried() }), Ok(None));
}

#[test]
fn what_is_never_made_is_refused_at_once() {
    let extreme = Recipe { difficulty: Some(Difficulty::Extreme), ..Recipe::default() };
    assert_eq!(generate(&extreme, 0, &unhurried()).unwrap_err().kind(), ErrorKind::Usage);
    let with_repeats = Options { allow_repeats: true, ..unhurried() };
    assert_eq!(generate(&Recipe::default(), 0, &with_repeats).unwrap_err().kind(), ErrorKind::Usage);
}

#[test]
fn a_recipe_is_read_from_json_and_a_wrong_word_names_the_right_ones() {
    let recipe: Recipe = serde_json::from_str(r#"{"difficulty": "Hard", "technique": "naked-subset"}"#).unwrap();
    assert_eq!((recipe.difficulty, recipe.technique), (Some(Difficulty::Hard), Some(Technique::NakedSubset)));
    let refusal = "round".parse::<Symmetry>().unwrap_err().to_string();
    assert_eq!(refusal, "\"round\" is not a symmetry; choose rotational, mirror, diagonal or none");
}
