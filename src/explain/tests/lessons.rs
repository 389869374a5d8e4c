use super::*;

fn taught(position: &Position) -> Lesson {
    lesson(position, &Workings::default(), &unhurried()).unwrap()
}

#[test]
fn a_lesson_can_be_followed_as_far_as_the_ladder_goes() {
    for seed in 0..16 {
        let (puzzle, solution) = seeded_puzzle(seed);
        let (position, by_ladder) = (Position::from(puzzle.clone()), explain(&puzzle, &unhurried()).unwrap());
        let Lesson { explanation, .. } = taught(&position);
        assert_eq!(followed(&position, &explanation.steps, &solution).is_filled(), explanation.solved_by_logic);
        assert_eq!(followed(&position, &by_ladder.steps, &solution).is_filled(), by_ladder.solved_by_logic);
        assert!(explanation.solved_by_logic >= by_ladder.solved_by_logic, "seed {seed}");
        assert_eq!(explanation.grade, by_ladder.grade);
    }
}

#[test]
fn the_passages_leave_out_no_step_and_explain_each_term_once() {
    for seed in 0..8 {
        let lesson = taught(&Position::from(seeded_puzzle(seed).0));
        let steps = &lesson.explanation.steps;
        assert!(lesson.passages.iter().flat_map(|passage| passage.steps.clone()).eq(0..steps.len()));
        let mut explained = Vec::new();
        for passage in &lesson.passages {
            let (reasoned, singles) = steps[passage.steps.clone()].split_at(passage.steps.len() - passage.singles);
            assert!(reasoned.len() <= 3 && singles.len() <= 8, "{}", passage.text);
            assert!(reasoned.iter().all(|step| passage.text.contains(&step.text)));
            let mut placed = singles.iter().flat_map(|step| &step.placed);
            assert!(placed.all(|(cell, digit)| passage.text.contains(&format!("{cell}={digit}"))));
            for term in &passage.glossary {
                assert!(!explained.contains(&term.term));
                explained.push(term.term);
            }
            for (word, term) in
                [("nnie", "innies"), ("utie", "outies"), (" sees ", "sees"), ("split cage", "split cage")]
            {
                assert!(!passage.text.contains(word) || explained.contains(&term), "{}", passage.text);
            }
        }
    }
}

#[test]
fn a_diagram_needs_only_the_digits_of_a_cages_combinations() {
    let five = |puzzle: &Puzzle| puzzle.sums().find(|&(cells, sum)| sum == 5 && cells.len() == 2);
    let (puzzle, _) = unique_puzzles().into_iter().find(|(puzzle, _)| five(puzzle).is_some()).unwrap();
    let (cells, _) = five(&puzzle).unwrap();
    let shown = taught(&Position::from(puzzle)).cage_digits;
    assert!(cells.iter().all(|cell| shown[&cell] == [1, 2, 3, 4]));
}

#[test]
fn the_grade_is_the_same_however_the_puzzle_is_turned_and_falls_with_givens() {
    let grade_of = |puzzle: &Puzzle| grade(puzzle, &unhurried()).unwrap().grade;
    for (symmetry, (puzzle, solution)) in (1..8).zip(unique_puzzles()) {
        let as_printed = grade_of(&puzzle);
        assert_eq!(grade_of(&puzzle.transformed(symmetry)), as_printed);
        let given = Cell::all().filter(|cell| cell.index() % 3 != 0).map(|cell| (cell, solution.digit(cell)));
        let helped = grade_of(&puzzle.with_givens(given).unwrap());
        assert!((1.0..3.0).contains(&helped) && helped <= as_printed, "{helped} and {as_printed}");
    }
}

#[test]
fn a_lesson_starts_from_the_players_position() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let from_the_start = taught(&Position::from(puzzle.clone())).explanation;
    let position = followed(&Position::from(puzzle), &from_the_start.steps[..20], &solution);
    let Lesson { explanation: rest, start, .. } = taught(&position);
    assert!(!start.entries.is_empty() && !start.marks.is_empty());
    assert!(followed(&start, &rest.steps, &solution).is_filled());
    assert_eq!(rest.grade, from_the_start.grade);
}
