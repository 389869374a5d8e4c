use std::time::Duration;

use super::*;
use crate::generate::{Recipe, generate};

/// The first of the fixtures, with all its digits entered but those of some cells.
fn nearly_done(open: &str) -> (Position, Solution) {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let open: Cells = cells(open).collect();
    let entries = (Cells::ALL - open).iter().map(|cell| (cell, solution.digit(cell))).collect();
    (Position::new(puzzle, entries, [].into()).unwrap(), solution)
}

#[test]
fn hints_lead_to_one_digit_at_a_time_with_or_without_pencil_marks() {
    let mut finished = 0;
    for seed in 0..8 {
        let (puzzle, solution) = seeded_puzzle(seed);
        let mut position = Position::from(puzzle);
        loop {
            let hint = full_hint(&position, &Workings::default());
            if hint.outcome != HintOutcome::Digit {
                finished += usize::from(hint.outcome == HintOutcome::Finished);
                break;
            }
            let (last, earlier) = hint.steps.split_last().unwrap();
            assert!(last.placed.len() == 1 && earlier.iter().all(|step| step.placed.is_empty()), "{hint:?}");
            assert!(last.placed.keys().all(|cell| hint.cells.contains(cell)));
            position = followed(&as_built_on(&position), &hint.steps, &solution);
            if seed % 2 == 0 {
                position.marks.clear();
            }
        }
    }
    assert!(finished >= 6, "{finished}");
}

#[test]
fn a_hint_never_repeats_what_is_pencilled_in() {
    let mut checked = 0;
    for seed in 0..20 {
        let (puzzle, solution) = seeded_puzzle(seed);
        let mut position = Position::from(puzzle);
        let first = loop {
            let hint = full_hint(&position, &Workings::default());
            if hint.steps.len() != 1 {
                break hint;
            }
            position.entries.extend(&hint.steps[0].placed);
        };
        let Some(step) = first.steps.first().filter(|step| !step.removed.is_empty()) else { continue };
        let pencilled = followed(&position, &first.steps[..1], &solution);
        let second = full_hint(&pencilled, &Workings::default());
        followed(&as_built_on(&pencilled), &second.steps, &solution);
        assert!(second.steps.iter().all(|later| later.removed != step.removed), "seed {seed}");
        checked += 1;
    }
    assert!(checked >= 8, "{checked}");
}

#[test]
fn a_long_hint_comes_in_stages_that_keep_its_answer() {
    let recipe = Recipe { difficulty: Some(Difficulty::Fiendish), ..Recipe::default() };
    let first_hints = (0..40).map(|index| {
        let puzzle = generate(&recipe, index, &unhurried()).unwrap().unwrap().puzzle;
        full_hint(&Position::from(puzzle), &Workings::default())
    });
    let checked = first_hints.inspect(|hint| assert_eq!(hint.stages.is_empty(), hint.steps.len() <= 5));
    let long: Vec<Hint> = checked.filter(|hint| hint.steps.len() > 5).take(2).collect();
    assert_eq!(long.len(), 2);
    for Hint { steps, stages, .. } in long {
        let (cell, digit) = steps.last().unwrap().placed.first_key_value().unwrap();
        assert!(stages.iter().flat_map(|stage| stage.steps.clone()).eq(0..steps.len()));
        assert!(stages.iter().all(|stage| stage.steps.len() <= 4 && !stage.cells.is_empty()), "{stages:?}");
        assert!(stages.iter().all(|stage| !stage.goal.contains(&format!("{cell} is {digit}"))), "{stages:?}");
        assert_eq!(stages.last().unwrap().goal, format!("Find the digit of {cell}."));
    }
}

#[test]
fn the_first_level_names_the_idea_and_keeps_the_answer() {
    let (position, _) = nearly_done("r5c5");
    let cage = position.puzzle.cage_of("r5c5".parse().unwrap()).unwrap().name();
    let hint = hint(&position, &Workings::default(), Level::Where, &unhurried());
    assert!([format!("Finish {cage}."), "What can r5c5 still be?".to_owned()].contains(&hint.text), "{}", hint.text);
    assert!(hint.technique.is_none() && hint.steps.is_empty());
}

#[test]
fn a_hint_says_why_it_has_no_digit() {
    let outcome = |position: &Position| full_hint(position, &Workings::default()).outcome;
    let (mut position, solution) = nearly_done("r5c5");
    let cell = "r5c5".parse().unwrap();
    position.entries.insert(cell, solution.digit(cell) % 9 + 1);
    assert_eq!(outcome(&position), HintOutcome::Mistake);
    position.entries.insert(cell, solution.digit(cell));
    assert_eq!(outcome(&position), HintOutcome::Finished);
    assert_eq!(outcome(&Position::default()), HintOutcome::NoSingleSolution);
}

#[test]
fn a_timeout_is_never_taken_for_the_end_of_logic() {
    let position = Position::from(unique_puzzles().swap_remove(0).0);
    let options = Options { time_limit: Duration::ZERO, ..Options::default() };
    assert_eq!(hint(&position, &Workings::default(), Level::Step, &options).outcome, HintOutcome::Timeout);
    assert_eq!(lesson(&position, &Workings::default(), &options), Err(Obstacle::Timeout));
    assert_eq!(explain(&position.puzzle, &options), None);
}
