//! Each kind of doubt, from the evidence that raises it.

use super::*;

/// The cells that the problem with this code names, in a record with this status.
#[track_caller]
fn named(evidence: &Evidence, status: Status, code: &str) -> Cells {
    let record = read(evidence, &Options::default());
    assert_eq!(record.status, status, "{:?}", codes(&record));
    let problem = record.problems.iter().find(|problem| problem.kind().to_string() == code);
    problem.unwrap_or_else(|| panic!("{:?}", codes(&record))).cells.iter().copied().collect()
}

/// A misprint that is a little too faint to blame on the publisher, and its cell.
fn faint_misprint() -> (Evidence, Cell) {
    let (puzzle, head, true_sum) = killer();
    let mut evidence = clear(&puzzle);
    evidence.sums[head.index()] = sum(&[(true_sum + 2, 0.6), (true_sum + 3, 0.4)]);
    (evidence, head)
}

#[test]
fn a_sum_that_fits_in_neither_reading_is_hard_to_read() {
    let (evidence, head) = faint_misprint();
    assert_eq!(named(&evidence, Status::Uncertain, "hard_to_read"), Cells::of(head));
}

#[test]
fn a_doubtful_grid_of_few_pixels_is_too_small() {
    let (mut evidence, _) = faint_misprint();
    assert!(!codes(&read(&evidence, &Options::default())).contains(&"too_small"));
    evidence.cell_px = 20.0;
    assert_eq!(named(&evidence, Status::Uncertain, "too_small"), Cells::NONE);
}

#[test]
fn a_puzzle_that_fails_under_a_thumb_names_what_is_covered() {
    let (mut evidence, _) = faint_misprint();
    evidence.covered.0[40] = SURE;
    assert_eq!(named(&evidence, Status::Uncertain, "covered"), Cells::of(Cell::at(4, 4)));
}

#[test]
fn faint_diagonals_that_the_solution_does_not_need_are_unclear() {
    let (puzzle, solution) = unique_puzzles().swap_remove(6);
    let givens = Cell::all().step_by(2).map(|cell| (cell, solution.digit(cell)));
    let mut evidence = clear(&puzzle.with_givens(givens).unwrap());
    for logit in [0.2, -6.0] {
        evidence.diagonals = [logit; 2];
        assert_eq!(named(&evidence, Status::Uncertain, "unclear_diagonals"), Cells::NONE);
    }
    evidence.diagonals = [-SURE; 2];
    let on_clear_paper = read(&evidence, &Options::default());
    assert!(on_clear_paper.status == Status::Unique && !on_clear_paper.puzzle.unwrap().diagonals());
}

#[test]
fn a_digit_against_the_cages_is_a_misprint_if_it_is_clear_print_and_otherwise_a_given_or_an_entry() {
    let (puzzle, solution) = killer_with_spare_givens();
    for cells in [vec![Cell::at(0, 0)], vec![Cell::at(0, 0), Cell::at(7, 0)]] {
        let wrong = cells.iter().map(|&cell| (cell, solution.digit(cell) % 9 + 1));
        let misprint = puzzle.clone().with_givens(wrong).unwrap();
        let mut evidence = clear(&misprint);
        let record = read(&evidence, &Options::default());
        assert_eq!((record.status, record.puzzle, record.entries.len()), (Status::Invalid, Some(misprint), 0));
        evidence.digits[0].roles[Role::Typed as usize] = -5.0;
        assert!(named(&evidence, Status::Uncertain, "given_or_entry").contains(cells[0]));
    }
}

#[test]
fn only_a_blurred_picture_is_called_so() {
    let (mut evidence, _) = faint_misprint();
    assert!(!codes(&read(&evidence, &Options::default())).contains(&"blurred"));
    evidence.is_blurred = true;
    assert_eq!(named(&evidence, Status::Uncertain, "blurred"), Cells::NONE);
}

#[test]
fn clues_that_are_not_numbers_are_unknown_marks() {
    let (puzzle, ..) = killer();
    let (mut evidence, heads) = (clear(&puzzle), puzzle.cages()[..2].iter().map(Cage::head).collect::<Cells>());
    for head in heads.iter() {
        evidence.sums[head.index()].other_mark = SURE;
    }
    assert_eq!(named(&evidence, Status::Uncertain, "unknown_mark"), heads);
}

#[test]
fn a_partly_caged_grid_with_several_solutions_is_unconfirmed() {
    let (puzzle, ..) = killer();
    let evidence = clear(&Puzzle::new(puzzle.cages()[..12].iter().copied()).unwrap());
    assert_eq!(named(&evidence, Status::Uncertain, "unconfirmed"), Cells::NONE);
}

#[test]
fn a_grid_with_nothing_in_it_is_blank() {
    assert_eq!(named(&clear(&Puzzle::default()), Status::NoPuzzle, "blank_grid"), Cells::NONE);
}

#[test]
fn marks_and_regions_of_other_variants_are_named_even_if_it_solves() {
    let cells: Cells = Cell::all().skip(9).take(18).collect();
    let logits =
        CellLogits(std::array::from_fn(|index| if cells.contains(Cell::from_index(index)) { SURE } else { -SURE }));
    let plain = Evidence { variant: SURE, ..clear(&killer().0) };
    for evidence in [
        Evidence { signs: logits, ..plain.clone() },
        Evidence { marks: logits, ..plain.clone() },
        Evidence { other_regions: logits, ..plain.clone() },
    ] {
        assert_eq!(named(&evidence, Status::Uncertain, "unknown_mark"), cells);
    }
}

#[test]
fn a_grid_that_may_be_a_variant_is_solved_but_not_blamed() {
    let (puzzle, head, true_sum) = killer();
    let limit = ((1.0 - weights::STATED) / weights::FITTED.solves_anyway).ln() as f32;
    let faintly_marked = |puzzle: &Puzzle| {
        let mut evidence = Evidence { variant: limit - 0.2, ..clear(puzzle) };
        evidence.marks.0[40] = -3.0;
        evidence
    };
    assert_eq!(read(&faintly_marked(&puzzle), &Options::default()).status, Status::Unique);
    let less_faintly = Evidence { variant: limit + 0.2, ..faintly_marked(&puzzle) };
    assert_eq!(named(&less_faintly, Status::Uncertain, "unknown_mark"), Cells::of(Cell::at(4, 4)));
    let misprint = faintly_marked(&puzzle.with_sum(head, Some(true_sum + 2)));
    assert_eq!(named(&misprint, Status::Uncertain, "unconfirmed"), Cells::of(Cell::at(4, 4)));
}

#[test]
fn a_killer_with_a_wall_out_of_sight_is_covered_even_if_it_solves() {
    let (mut evidence, cells) = (clear(&killer().0), Cells::of(Cell::at(4, 4)) | Cells::of(Cell::at(4, 5)));
    for cell in cells.iter() {
        evidence.covered.0[cell.index()] = SURE;
    }
    assert_eq!(named(&evidence, Status::Uncertain, "covered"), cells);
    let [a, b] = cells.to_vec()[..] else { panic!() };
    let walls = vec![(a, b, evidence.walls.between(a, b) > 0.0)];
    assert_eq!(read(&evidence, &Options { walls, ..Options::default() }).status, Status::Unique);
}

#[test]
fn a_question_mark_is_not_inferred_from_the_total() {
    let (puzzle, head, _) = killer();
    let mut evidence = clear(&puzzle);
    evidence.sums[head.index()] = SumEvidence { other_mark: 1.0, ..SumEvidence::unread(SURE) };
    assert_eq!(named(&evidence, Status::Uncertain, "unknown_mark"), Cells::of(head));
}

#[test]
fn only_a_photo_gets_advice_about_the_camera() {
    let (mut evidence, _) = faint_misprint();
    evidence.cell_px = 20.0;
    evidence.covered.0[40] = SURE;
    for medium in [Medium::Photo, Medium::Screenshot, Medium::Document] {
        evidence.medium = medium;
        let advice = read(&evidence, &Options::default()).cause();
        assert_eq!([advice.contains("Move closer"), advice.contains("fingers")], [medium == Medium::Photo; 2]);
    }
}

#[test]
fn faint_sums_that_are_passed_over_are_named_once_they_add_up() {
    let (puzzle, ..) = killer();
    let mut evidence = clear(&puzzle);
    let strays: Cells = (Cells::ALL - evidence.sum_cells()).iter().step_by(9).take(5).collect();
    for cell in strays.iter() {
        evidence.sums[cell.index()] = SumEvidence { present: 2.5, ..sum(&[(44, 1.0)]) };
    }
    assert_eq!(named(&evidence, Status::Uncertain, "unclear_cages"), strays);
}

#[test]
fn a_reading_with_one_solution_is_never_said_to_lack_one() {
    let (puzzle, head, true_sum) = killer();
    let mut evidence = clear(&puzzle);
    // Each of these three is too faint to be named, and together they pass the limit.
    let odds = (1.0 - weights::STATED) / 2.0 / weights::FITTED.solves_anyway;
    evidence.variant = odds.ln() as f32;
    evidence.sums[head.index()] = sum(&[(true_sum, 0.991), (true_sum + 1, 0.009)]);
    evidence.sums[head.index()].other_mark = (odds / weights::IN_DOUBT).ln() as f32;
    let record = read(&evidence, &Options::default());
    assert_eq!((record.status, codes(&record)), (Status::Uncertain, vec!["hard_to_read"]));
}
