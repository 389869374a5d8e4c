//! Whose digit it is: givens, entries and unclear cells.

use super::digits::*;
use super::*;
use crate::puzzle::Problem;

#[test]
fn a_digit_that_may_be_print_or_handwriting_is_unclear_even_if_right() {
    let (puzzle, solution, empty) = classic();
    for share in [0.2, 0.5, 0.8] {
        let neat =
            |&cell: &Cell| (cell, mixed(solution.digit(cell), &[(Role::Given, share), (Role::Written, 1.0 - share)]));
        let record = read_with(&puzzle, empty[..12].iter().map(neat));
        assert_eq!((record.status, record.puzzle.as_ref()), (Status::Unique, Some(&puzzle)));
        assert_eq!((record.unclear.to_vec(), record.entries.len()), (empty[..12].to_vec(), 0));
        assert_eq!(codes(&record), ["unclear_digits", "possible_givens"]);
    }
}

#[test]
fn a_copy_is_doubted_for_a_digit_that_may_be_print_and_not_for_unclear_handwriting() {
    let (puzzle, solution, empty) = classic();
    let (neat, scrawled) = (empty[0], empty[1]);
    let neat_digit = (neat, mixed(solution.digit(neat), &[(Role::Given, 0.5), (Role::Written, 0.5)]));
    let scrawl = (scrawled, mixed(solution.digit(scrawled) % 9 + 1, &[(Role::Written, 0.5), (Role::Notes, 0.5)]));

    let record = read_with(&puzzle, [scrawl.clone()]).for_writing();
    assert_eq!((record.status, record.unclear), (Status::Unique, Cells::of(scrawled)));
    assert!(record.puzzle.unwrap().is_sure());

    let record = read_with(&puzzle, [neat_digit, scrawl]);
    assert_eq!((record.solution, record.unclear.len()), (Some(solution), 2));
    let copy = record.for_writing();
    assert_eq!((copy.status, copy.solution), (Status::Uncertain, None));
    assert_eq!(Problem::cells_of(copy.puzzle.unwrap().doubts()), Cells::of(neat));
}

#[test]
fn a_doubtful_given_is_stated_if_the_puzzle_needs_it() {
    let (puzzle, ..) = classic();
    let (cell, value) = needed_given(&puzzle);
    let record = read_with(&puzzle, [(cell, mixed(value, &[(Role::Given, 0.8), (Role::Written, 0.2)]))]);
    assert_eq!((record.status, record.puzzle.as_ref()), (Status::Unique, Some(&puzzle)));
    // Handwriting does not become print because it would be convenient.
    let record = read_with(&puzzle, [(cell, mixed(value, &[(Role::Given, 0.05), (Role::Written, 0.95)]))]);
    assert_eq!(record.status, Status::Uncertain);
}

#[test]
fn a_blurred_given_is_not_a_digit_whose_other_copies_it_is_unlike() {
    let (puzzle, ..) = classic();
    let (cell, value) = puzzle.givens().next().unwrap();
    let other = puzzle.givens().map(|(_, other)| other).find(|&other| other != value).unwrap();
    let mut evidence = clear(&puzzle);
    for (cell, value) in puzzle.givens() {
        evidence.digits[cell.index()].shape = shape_of(value);
    }
    evidence.digits[cell.index()].values[usize::from(other - 1)] = 0.5;
    let record = read(&evidence, &Options::default());
    assert_eq!((record.status, record.puzzle, record.repairs.len()), (Status::Unique, Some(puzzle), 0));
}

#[test]
fn a_full_grid_of_one_type_is_an_answer_however_like_givens_some_of_it_is() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let digit = |cell: Cell| {
        let given = if cell.y() < 4 { 0.5 } else { 0.01 };
        (cell, mixed(solution.digit(cell), &[(Role::Given, given), (Role::Typed, 1.0 - given)]))
    };
    let record = read_with(&puzzle, Cell::all().map(digit));
    assert_eq!((record.puzzle, record.entries.len()), (Some(puzzle), 81));
}

#[test]
fn a_covered_cell_is_unclear_and_no_fault_is_stated_beside_it() {
    let (puzzle, head, true_sum) = killer();
    let cell = Cell::at(4, 4);
    for (printed, status) in [(true_sum, Status::Unique), (true_sum + 2, Status::Uncertain)] {
        let mut evidence = clear(&puzzle.clone().with_sum(head, Some(printed)));
        evidence.covered.0[cell.index()] = 0.0;
        let record = read(&evidence, &Options::default());
        assert_eq!((record.status, record.unclear), (status, Cells::of(cell)));
    }
}

#[test]
fn a_misprint_is_stated_through_handwriting() {
    let (puzzle, head, true_sum) = killer();
    let entries = Cell::all().take(20).map(|cell| (cell, DigitEvidence::certain(Role::Written, 4)));
    let record = read_with(&puzzle.with_sum(head, Some(true_sum + 2)), entries);
    assert_eq!((record.status, record.entries.len()), (Status::Invalid, 20));
}

#[test]
fn a_killers_digits_that_are_not_in_the_prints_type_are_never_givens() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let given = slight_chance_of_print();
    for mistakes in 0..3 {
        let digit = |(order, cell): (usize, Cell)| {
            let value = if order < mistakes { wrong(solution.digit(cell)) } else { solution.digit(cell) };
            (cell, mixed(value, &[(Role::Given, given), (Role::Typed, 1.0 - given)]))
        };
        let record = read_with(&puzzle, Cell::all().step_by(7).enumerate().map(digit));
        assert_eq!((record.entries.len(), record.wrong_entries().len()), (12, mistakes));
        assert_eq!(record.puzzle.as_ref(), Some(&puzzle));
    }
}

#[test]
fn a_classic_that_was_copied_by_hand_is_read_only_if_it_solves() {
    let (puzzle, ..) = classic();
    let copied = |puzzle: &Puzzle| {
        read_with(puzzle, puzzle.givens().map(|(cell, value)| (cell, DigitEvidence::certain(Role::Written, value))))
    };
    assert_eq!((copied(&puzzle).status, copied(&puzzle).puzzle.as_ref()), (Status::Unique, Some(&puzzle)));
    assert_eq!(copied(&puzzle.clone().without_given(needed_given(&puzzle).0)).status, Status::Uncertain);
}

#[test]
fn pencil_marks_are_stated_only_if_all_of_a_cells_are_sure() {
    let (puzzle, _, empty) = classic();
    let noted = |nine: f32| {
        let marks = Some([SURE, -SURE, SURE, -SURE, -SURE, -SURE, -SURE, -SURE, nine]);
        DigitEvidence { marks, ..DigitEvidence::certain(Role::Notes, 1) }
    };
    let record = read_with(&puzzle, [(empty[0], noted(-SURE)), (empty[1], noted(1.0))]);
    assert_eq!((Vec::from_iter(record.marks), record.entries.len()), (vec![(empty[0], vec![1, 3])], 0));
}

#[test]
fn several_solutions_are_not_stated_if_a_typed_entry_may_be_the_given_that_settles_it() {
    let (puzzle, ..) = classic();
    let (cell, value) = needed_given(&puzzle);
    let status = |role: Role| read_with(&puzzle, [(cell, DigitEvidence::certain(role, value))]).status;
    assert_eq!([Role::Typed, Role::Written].map(status), [Status::Uncertain, Status::Multiple]);
}

#[test]
fn a_clashing_digit_that_may_be_print_is_not_handed_to_the_player() {
    let (puzzle, solution, empty) = classic();
    let neat = (empty[0], mixed(wrong(solution.digit(empty[0])), &[(Role::Given, 0.9), (Role::Written, 0.1)]));
    let entry = (empty[1], DigitEvidence::certain(Role::Written, solution.digit(empty[1])));
    for record in [read_with(&puzzle, [neat.clone()]), read_with(&puzzle, [neat, entry])] {
        assert_eq!((record.status, record.unclear), (Status::Uncertain, Cells::of(empty[0])));
        assert!(codes(&record).contains(&"given_or_entry"));
    }
}

#[test]
fn a_well_filled_killer_is_not_condemned_by_its_digits() {
    // One cage to a row needs the digits, so the cages alone cannot show which of them is wrong.
    let solution = unique_puzzles().swap_remove(0).1;
    let rows = (0..9).map(|row| Cage::over(Some(45), Cell::all().filter(|cell| cell.y() == row).collect()));
    let givens = Cell::all().skip(1).take(60).map(|cell| (cell, solution.digit(cell)));
    let puzzle = Puzzle::new(rows.collect::<Vec<_>>()).unwrap().with_givens(givens).unwrap();
    let clash = DigitEvidence::certain(Role::Given, solution.digit(Cell::at(1, 0)));
    assert_eq!(read_with(&puzzle, [(Cell::at(0, 0), clash)]).status, Status::Uncertain);
}

#[test]
fn a_clear_given_that_clashes_is_a_misprint_in_a_played_grid_too() {
    let (puzzle, solution, empty) = classic();
    let entries = empty[1..6].iter().map(|&cell| (cell, DigitEvidence::certain(Role::Written, solution.digit(cell))));
    let clash = (empty[0], DigitEvidence::certain(Role::Given, wrong(solution.digit(empty[0]))));
    assert_eq!(read_with(&puzzle, entries.chain([clash])).status, Status::Invalid);
}

#[test]
fn a_well_filled_classic_that_clashes_may_have_been_played() {
    let (puzzle, solution, _) = classic();
    let entries = Cell::all().take(30).map(|cell| (cell, solution.digit(cell)));
    let mistake = (Cell::at(0, 0), solution.digit(Cell::at(1, 0)));
    assert_eq!(read_with(&puzzle.with_givens(entries.chain([mistake])).unwrap(), []).status, Status::Uncertain);
}

#[test]
fn a_clash_beside_pencil_marks_and_no_entry_may_be_the_players() {
    let (puzzle, solution, empty) = classic();
    let status_in = |medium: Medium, other: Role| {
        let mut evidence = Evidence { medium, ..clear(&puzzle) };
        evidence.digits[empty[0].index()] = DigitEvidence::certain(Role::Given, wrong(solution.digit(empty[0])));
        evidence.digits[empty[1].index()] = DigitEvidence::certain(Role::Notes, 1);
        evidence.digits[empty[2].index()] = DigitEvidence::certain(other, solution.digit(empty[2]));
        read(&evidence, &Options::default()).status
    };
    // A screenshot that was saved as a JPEG counts as a photo, and one in a PDF as a document.
    for medium in [Medium::Screenshot, Medium::Photo, Medium::Document] {
        assert_eq!(status_in(medium, Role::Blank), Status::Uncertain);
        assert_eq!(status_in(medium, Role::Typed), Status::Invalid);
    }
}

#[test]
fn no_cell_is_both_stated_and_unclear_and_no_stated_given_is_handwriting() {
    let (puzzle, solution, empty) = classic();
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut random = |&cell: &Cell| {
            let value = if rng.f32() < 0.9 { solution.digit(cell) } else { rng.u8(1..=9) };
            let share = rng.f32() * 0.6;
            (cell, mixed(value, &[(Role::Written, 1.0 - share), (rng.choice(Role::ALL).unwrap(), share)]))
        };
        let record = read_with(&puzzle, empty.iter().map(&mut random).collect::<Vec<_>>());
        // A wrong digit that may well be print leaves open whether the puzzle is sound.
        let is_doubted = record.status == Status::Uncertain && codes(&record).contains(&"given_or_entry");
        assert!(record.status == Status::Unique || is_doubted, "seed {seed}");
        assert_eq!(record.puzzle.as_ref(), Some(&puzzle), "seed {seed}");
        assert!(record.entries.keys().all(|&cell| !record.unclear.contains(cell)), "seed {seed}");
    }
}

#[test]
fn the_user_can_set_and_erase_digits() {
    let (puzzle, solution, empty) = classic();
    let (given, value) = puzzle.givens().next().unwrap();
    let mut evidence = clear(&puzzle);
    evidence.digits[given.index()] = DigitEvidence::certain(Role::Given, wrong(value));
    evidence.digits[empty[0].index()] = DigitEvidence::certain(Role::Written, wrong(solution.digit(empty[0])));
    let entries = vec![(empty[0], 0), (empty[1], 7)];
    let record = read(&evidence, &Options { givens: vec![(given, value)], entries, ..Options::default() });
    assert_eq!((record.status, record.puzzle), (Status::Unique, Some(puzzle)));
    assert_eq!(Vec::from_iter(record.entries), [(empty[1], 7)]);
    assert_eq!(record.repairs.iter().filter(|repair| repair.by_user).count(), 3);
}

#[test]
fn a_symmetric_pattern_of_givens_tells_neat_handwriting_from_print() {
    let (_, solution, _) = classic();
    let opposite = |cell: Cell| Cell::from_index(80 - cell.index());
    let (puzzle, ..) = classic();
    let cells: Cells = puzzle.givens().flat_map(|(cell, _)| [cell, opposite(cell)]).collect();
    let puzzle = puzzle.with_givens(cells.iter().map(|cell| (cell, solution.digit(cell)))).unwrap();
    let (printed, written) = (cells.first().unwrap(), (Cells::ALL - cells).first().unwrap());
    let neat = |cell: Cell, given: f32| {
        (cell, mixed(solution.digit(cell), &[(Role::Given, given), (Role::Written, 1.0 - given)]))
    };
    assert_eq!(read_with(&puzzle, [neat(printed, 0.5), neat(written, 0.5)]).unclear, Cells::of(written));
    let record = read_with(&puzzle, [neat(printed, 0.5), neat(written, slight_chance_of_print())]);
    assert_eq!((record.puzzle, Vec::from_iter(record.entries.into_keys())), (Some(puzzle), vec![written]));
}

#[test]
fn a_digit_that_breaks_the_symmetry_of_a_played_classic_is_no_sure_given() {
    let (puzzle, solution, _) = classic();
    let cells: Cells = puzzle.givens().flat_map(|(cell, _)| [cell, Cell::from_index(80 - cell.index())]).collect();
    let puzzle = puzzle.with_givens(cells.iter().map(|cell| (cell, solution.digit(cell)))).unwrap();
    let open = (Cells::ALL - cells).to_vec();
    let digit = |at: usize, role: Role| (open[at], DigitEvidence::certain(role, solution.digit(open[at])));
    assert!(read_with(&puzzle, [digit(0, Role::Given)]).unclear.is_empty());
    assert_eq!(read_with(&puzzle, [digit(0, Role::Given), digit(1, Role::Written)]).unclear, Cells::of(open[0]));
}

#[test]
fn a_killer_with_handwriting_and_no_clear_print_has_no_givens() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let given = slight_chance_of_print();
    let neat = |cell: Cell| (cell, mixed(solution.digit(cell), &[(Role::Given, given), (Role::Written, 1.0 - given)]));
    let sure = |cell: Cell, role: Role| (cell, DigitEvidence::certain(role, solution.digit(cell)));
    let digits =
        || Cell::all().take(6).map(|cell| sure(cell, Role::Written)).chain(Cell::all().skip(6).take(4).map(neat));
    assert_eq!(read_with(&puzzle, digits()).entries.len(), 10);
    assert_eq!(read_with(&puzzle, digits().chain([sure(Cell::at(8, 8), Role::Given)])).unclear.len(), 4);
}

#[test]
fn a_smudge_that_could_be_any_digit_is_no_given() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let cell = Cell::at(4, 4);
    let mut smudge = DigitEvidence::certain(Role::Given, solution.digit(cell));
    smudge.values = smudge.values.map(|odds| odds.max(-0.3) - 1.9);
    let record = read_with(&puzzle, [(cell, smudge)]);
    assert_eq!((record.status, record.puzzle, record.unclear), (Status::Unique, Some(puzzle), Cells::of(cell)));
}

#[test]
fn scribbles_that_look_faintly_like_cages_leave_a_classic_a_classic() {
    let (puzzle, _, empty) = classic();
    let mut evidence = clear(&puzzle);
    for cell in &empty[..12] {
        evidence.caged.0[cell.index()] = 1.0;
        evidence.sums[cell.index()] = SumEvidence { present: 1.5, ..sum(&[(11, 0.5), (17, 0.5)]) };
    }
    let record = read(&evidence, &Options::default());
    assert_eq!((record.status, record.puzzle), (Status::Unique, Some(puzzle)));
}

#[test]
fn several_solutions_are_not_stated_if_every_given_passes_for_a_players() {
    let rows = (0..9).map(|y| Cage::new(Some(45), (0..9).map(|x| Cell::at(x, y))));
    let loose = Puzzle::new(rows).unwrap();
    assert_eq!(read_with(&loose, []).status, Status::Multiple);
    assert_eq!(read_with(&loose, [(Cell::at(4, 4), DigitEvidence::certain(Role::Typed, 5))]).status, Status::Uncertain);
}

#[test]
fn a_spare_given_is_stated_only_as_surely_as_any_other_clue() {
    let (puzzle, solution) = killer_with_spare_givens();
    let cell = Cell::at(0, 0);
    for (given, is_stated) in [(0.97, false), (0.999, true)] {
        let digit = mixed(solution.digit(cell), &[(Role::Given, given), (Role::Typed, 1.0 - given)]);
        let record = read_with(&puzzle, [(cell, digit)]);
        assert_eq!((record.solution, record.unclear.contains(cell)), (Some(solution), !is_stated));
    }
}

#[test]
fn a_killer_that_is_nearly_done_keeps_its_doubt_of_whose_the_digits_are() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let digit = |cell: Cell| (cell, mixed(solution.digit(cell), &[(Role::Given, 0.5), (Role::Typed, 0.5)]));
    let record = read_with(&puzzle, Cell::all().take(75).map(digit));
    assert_eq!((record.solution, record.entries.len(), record.unclear.len()), (Some(solution), 0, 75));
}

#[test]
fn a_digit_that_may_be_a_given_is_no_entry_and_leaves_no_empty_cell() {
    let (puzzle, solution) = killer_with_spare_givens();
    let (cell, limit) = (Cell::at(0, 0), weights::FITTED.unseen_given as f32);
    for role in [Role::Typed, Role::Written, Role::Ghost] {
        for (given, is_unclear) in [(limit * 1.5, true), (limit / 8.0, false)] {
            let digit = mixed(solution.digit(cell), &[(Role::Given, given), (role, 1.0 - given)]);
            let record = read_with(&puzzle, [(cell, digit)]);
            assert_eq!(record.unclear.contains(cell), is_unclear, "{role:?} {given}");
        }
    }
}
