use std::time::Duration;

use super::*;

fn full_hint(position: &Position, workings: &Workings) -> Hint {
    hint(position, workings, Level::Step, &Options::default())
}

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
            position = followed(&position, &hint.steps, &solution);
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
        followed(&pencilled, &second.steps, &solution);
        assert!(second.steps.iter().all(|later| later.removed != step.removed), "seed {seed}");
        checked += 1;
    }
    assert!(checked >= 8, "{checked}");
}

#[test]
fn false_marks_and_workings_are_passed_over() {
    for seed in 0..12 {
        let (mut rng, (puzzle, solution)) = (Rng::with_seed(seed), seeded_puzzle(seed));
        let mut position = Position::from(puzzle);
        let honest = full_hint(&position, &Workings::default());
        let mut workings = Workings::default();
        for cage in position.puzzle.cages() {
            let digits: Vec<u8> = cage.cells().map(|cell| solution.digit(cell)).collect();
            position.marks.insert(cage.head(), vec![digits[0] % 9 + 1]);
            workings.splits.push(CellSum::new([(cage.head(), 1)], i32::from(digits[0]) + rng.i32(1..5)));
            workings.struck.push((cage.head(), digits));
        }
        workings.splits.push(CellSum::new(Cell::all().map(|cell| (cell, i32::MIN)), i32::MAX));
        assert_eq!(full_hint(&position, &workings).steps, honest.steps, "seed {seed}");
    }
}

#[test]
fn a_kept_split_cage_is_used_and_not_derived_again() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let [a, b] = ["r1c1", "r9c9"].map(|name| name.parse::<Cell>().unwrap());
    let position = Position::new(puzzle, [(a, solution.digit(a))].into(), [].into()).unwrap();
    let split = CellSum::new([(a, 1), (b, 1)], i32::from(solution.digit(a) + solution.digit(b)));
    let workings = Workings { splits: vec![split], ..Workings::default() };
    let lesson = lesson(&position, &workings, &Options::default()).unwrap();
    let step = lesson.explanation.steps.iter().find(|step| step.placed.contains_key(&b)).unwrap();
    assert_eq!(step.text, format!("Your split cage r9c9 = {}.", solution.digit(b)));
}

#[test]
fn the_first_level_names_the_idea_and_keeps_the_answer() {
    let (position, _) = nearly_done("r5c5");
    let cage = position.puzzle.cage_of("r5c5".parse().unwrap()).unwrap().name();
    let hint = hint(&position, &Workings::default(), Level::Where, &Options::default());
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
