//! Which doubtful sums are repaired, inferred or confirmed.

use super::*;
use crate::puzzle::testing::random_killer;

#[test]
fn a_smudged_sum_is_repaired_unless_strict() {
    let (puzzle, head, true_sum) = killer();
    let mut evidence = clear(&puzzle);
    evidence.sums[head.index()] = sum(&[(true_sum + 2, 0.8), (true_sum, 0.2)]);
    let record = read(&evidence, &Options::default());
    assert_eq!((record.status, record.puzzle), (Status::Unique, Some(puzzle)));
    assert_eq!(
        record.repairs.iter().map(|repair| (repair.from, repair.to)).collect::<Vec<_>>(),
        [(Some(true_sum + 2), Some(true_sum))]
    );
    let strict = read(&evidence, &Options { strict: true, ..Options::default() });
    assert_eq!(strict.status, Status::Uncertain);
    assert!(strict.cells_at_fault().contains(head) && strict.solution.is_none());
}

#[test]
fn clear_ink_is_never_overruled() {
    let (puzzle, head, true_sum) = killer();
    let misprint = puzzle.with_sum(head, Some(true_sum + 2));
    let mut evidence = clear(&misprint);
    let record = read(&evidence, &Options::default());
    assert_eq!((record.status, record.puzzle.as_ref()), (Status::Invalid, Some(&misprint)));
    assert!(codes(&record).contains(&"wrong_total") && record.cells_at_fault().contains(head));
    // Nearly clear ink is neither repaired nor blamed.
    evidence.sums[head.index()] = sum(&[(true_sum + 2, 0.999), (true_sum, 0.001)]);
    assert_eq!(read(&evidence, &Options::default()).status, Status::Uncertain);
    let corrected = read(&evidence, &Options { sums: vec![(head, true_sum)], strict: true, ..Options::default() });
    assert_eq!((corrected.status, corrected.repairs.len()), (Status::Unique, 1));
}

#[test]
fn the_mend_of_a_misprint_confirms_the_other_sums() {
    let (puzzle, head, true_sum) = killer();
    let misprint = puzzle.with_sum(head, Some(true_sum + 2));
    let blamed = read(&clear(&misprint), &Options::default()).cells_at_fault();
    let others: Vec<&Cage> = misprint.cages().iter().filter(|cage| !blamed.meets(cage.set())).take(3).collect();
    let smudged = |puzzle: &Puzzle| {
        let mut evidence = clear(puzzle);
        for cage in &others {
            let value = cage.sum().unwrap();
            evidence.sums[cage.head().index()] = sum(&[(value, 0.9), (value + 40, 0.1)]);
        }
        read(&evidence, &Options::default())
    };
    assert_eq!((smudged(&misprint).status, smudged(&misprint).puzzle), (Status::Invalid, Some(misprint.clone())));
    // No one change mends two misprints, so nothing vouches for the smudged sums.
    let last = misprint.cages().last().unwrap();
    let twice = misprint.clone().with_sum(last.head(), Some(last.sum().unwrap() + 40));
    assert_eq!(smudged(&twice).status, Status::Uncertain);
}

#[test]
fn two_half_legible_sums_hide_less_than_one_covered_sum() {
    let (puzzle, ..) = killer();
    let mut evidence = clear(&puzzle);
    for cage in &puzzle.cages()[..2] {
        let value = cage.sum().unwrap();
        evidence.sums[cage.head().index()] = sum(&[(value, 0.45), (value + 1, 0.3), (value + 2, 0.25)]);
    }
    let record = read(&evidence, &Options::default());
    assert_eq!((record.status, record.puzzle, record.repairs.len()), (Status::Unique, Some(puzzle), 0));
    // Small sums that are so unsure are blurred, and may be misread alike.
    evidence.sum_height_px = Some(8.0);
    assert_eq!(read(&evidence, &Options::default()).status, Status::Uncertain);
}

#[test]
fn a_cage_on_clear_paper_with_no_sum_has_none() {
    let (puzzle, head, _) = killer();
    let printed = puzzle.with_sum(head, None);
    let record = read(&clear(&printed), &Options::default());
    assert_eq!((record.status, record.puzzle, record.repairs.len()), (Status::Unique, Some(printed), 0));
}

#[test]
fn one_hidden_sum_is_inferred_but_not_two() {
    let (puzzle, head, true_sum) = killer();
    let mut evidence = clear(&puzzle);
    evidence.sums[head.index()] = SumEvidence::unread(-8.0);
    evidence.covered.0[head.index()] = 3.0;
    let record = read(&evidence, &Options::default());
    assert_eq!((record.status, record.repairs[0].from, record.repairs[0].to), (Status::Unique, None, Some(true_sum)));
    evidence.sums[puzzle.cages().last().unwrap().head().index()] = SumEvidence::unread(3.0);
    let record = read(&evidence, &Options::default());
    assert_eq!(record.status, Status::Uncertain);
    assert!(codes(&record).contains(&"unreadable_sum"));
}

#[test]
fn no_sum_is_repaired_beside_an_inferred_one() {
    let (puzzle, head, true_sum) = killer();
    let mut evidence = clear(&puzzle);
    evidence.sums[head.index()] = sum(&[(true_sum + 2, 0.8), (true_sum, 0.2)]);
    evidence.sums[puzzle.cages().last().unwrap().head().index()] = SumEvidence::unread(8.0);
    assert_eq!(read(&evidence, &Options::default()).status, Status::Uncertain);
}

#[test]
fn a_blotted_sum_is_inferred_though_the_model_leans_to_other_values() {
    let (puzzle, head, true_sum) = killer();
    let mut evidence = clear(&puzzle);
    let odds: Vec<(u32, f32)> = (1..=33).map(|value| (value, if value == true_sum { 0.008 } else { 0.031 })).collect();
    evidence.sums[head.index()] = sum(&odds);
    let record = read(&evidence, &Options::default());
    assert_eq!((record.status, record.puzzle), (Status::Unique, Some(puzzle)));
}

#[test]
fn smudged_sums_are_repaired_together_only_while_a_misprint_is_far_less_likely() {
    let (puzzle, ..) = killer();
    let status = |odds: f32, is_blurred: bool| {
        let mut evidence = Evidence { is_blurred, ..clear(&puzzle) };
        for cage in &puzzle.cages()[..2] {
            let value = cage.sum().unwrap();
            evidence.sums[cage.head().index()] = sum(&[(value + 1, odds / (odds + 1.0)), (value, 1.0 / (odds + 1.0))]);
        }
        read(&evidence, &Options::default()).status
    };
    assert_eq!(status(2.0, false), Status::Unique);
    assert_eq!([status(2.0, true), status(100.0, false)], [Status::Uncertain; 2]);
}

#[test]
fn the_total_confirms_the_sums_of_a_killer_with_several_solutions() {
    let killers = (0..).map(|seed| random_killer(&mut fastrand::Rng::with_seed(seed), 5).0.with_diagonals(false));
    let is_open = |puzzle: &Puzzle| matches!(Solver::of(&Options::default()).solve(puzzle), Verdict::Multiple(..));
    for puzzle in killers.filter(is_open).take(3) {
        let cage = &puzzle.cages()[0];
        let value = cage.sum().unwrap();
        let mut evidence = clear(&puzzle);
        evidence.sums[cage.head().index()] = sum(&[(value, 0.9), (value + 1, 0.1)]);
        let record = read(&evidence, &Options::default());
        assert_eq!((record.status, record.puzzle.as_ref()), (Status::Multiple, Some(&puzzle)));
        // The total says nothing of a digit, which may be the given that would settle it.
        evidence.covered.0[40] = SURE;
        assert_eq!(read(&evidence, &Options::default()).status, Status::Uncertain);
    }
}

/// Evidence in which the first three cages are filled in rightly, and their sums look like one more at these odds.
fn written_over(puzzle: &Puzzle, solution: &Solution, odds: f32) -> Evidence {
    let mut evidence = clear(puzzle);
    for cage in &puzzle.cages()[..3] {
        let value = cage.sum().unwrap();
        evidence.sums[cage.head().index()] = sum(&[(value + 1, odds / (odds + 1.0)), (value, 1.0 / (odds + 1.0))]);
        for cell in cage.set().iter() {
            evidence.digits[cell.index()] = DigitEvidence::certain(Role::Written, solution.digit(cell));
        }
    }
    evidence
}

#[test]
fn the_digits_in_a_cage_settle_a_smudged_sum_but_not_a_clear_one() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let smudged = written_over(&puzzle, &solution, 2.0);
    let record = read(&smudged, &Options::default());
    assert_eq!((record.status, record.puzzle.as_ref(), record.repairs.len()), (Status::Unique, Some(&puzzle), 3));
    assert_eq!(read(&smudged, &Options { strict: true, ..Options::default() }).status, Status::Uncertain);
    assert_eq!(read(&written_over(&puzzle, &solution, 2000.0), &Options::default()).status, Status::Uncertain);
}

#[test]
fn a_mistake_that_adds_to_the_misreading_of_a_sum_is_still_a_mistake() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let cage = puzzle.cages().iter().find(|cage| solution.digit(cage.head()) < 9).unwrap();
    let (head, value) = (cage.head(), cage.sum().unwrap());
    let mut evidence = clear(&puzzle);
    evidence.sums[head.index()] = sum(&[(value + 1, 0.7), (value, 0.3)]);
    for cell in cage.set().iter() {
        let digit = solution.digit(cell) + u8::from(cell == head);
        evidence.digits[cell.index()] = DigitEvidence::certain(Role::Written, digit);
    }
    let record = read(&evidence, &Options::default());
    assert_eq!((record.puzzle.as_ref(), record.wrong_entries()), (Some(&puzzle), Cells::of(head)));
}

#[test]
fn a_player_who_writes_notes_where_sums_stand_is_expected_to_do_so_again() {
    let (puzzle, ..) = killer();
    let mut evidence = clear(&puzzle);
    for cell in (Cells::ALL - evidence.sum_cells()).iter().step_by(4).take(10) {
        evidence.sums[cell.index()] = sum(&[(45, 0.5), (46, 0.5)]);
        evidence.digits[cell.index()] = DigitEvidence::certain(Role::Notes, 1);
    }
    let record = read(&evidence, &Options::default());
    assert_eq!((record.status, record.puzzle), (Status::Unique, Some(puzzle)));
}

#[test]
fn a_wrong_sum_is_not_blamed_on_the_print_where_notes_share_its_cell() {
    let (puzzle, head, true_sum) = killer();
    let noted = |cell: Cell, sums: &[(Cell, u32)]| {
        let mut evidence = clear(&puzzle.clone().with_sum(head, Some(true_sum + 10)));
        evidence.digits[cell.index()] = DigitEvidence::certain(Role::Notes, 1);
        read(&evidence, &Options { sums: sums.to_vec(), ..Options::default() })
    };
    let record = noted(head, &[]);
    assert_eq!((record.status, codes(&record)), (Status::Uncertain, vec!["hard_to_read"]));
    assert_eq!(record.cells_at_fault(), Cells::of(head));
    let elsewhere = puzzle.cages().iter().map(Cage::head).find(|&other| other != head).unwrap();
    assert_eq!(noted(elsewhere, &[]).status, Status::Invalid);
    assert_eq!(noted(head, &[(head, true_sum + 10)]).status, Status::Invalid);
}
