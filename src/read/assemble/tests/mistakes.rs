//! When a player's digit is called wrong, and when a cell is said to hold no mistake.

use super::digits::*;
use super::*;

#[test]
fn a_wrong_entry_never_makes_a_reading_uncertain() {
    for (puzzle, solution) in unique_puzzles() {
        for role in [Role::Written, Role::Typed] {
            let cells: Vec<Cell> = Cell::all().filter(|&cell| puzzle.given(cell).is_none()).take(6).collect();
            let value = |cell: Cell| if cell == cells[0] { wrong(solution.digit(cell)) } else { solution.digit(cell) };
            let record =
                read_with(&puzzle, cells.iter().map(|&cell| (cell, DigitEvidence::certain(role, value(cell)))));
            assert_eq!((record.status, record.puzzle.as_ref()), (Status::Unique, Some(&puzzle)));
            assert_eq!((record.entries.len(), record.wrong_entries()), (6, Cells::of(cells[0])));
        }
    }
}

#[test]
fn an_entry_is_a_mistake_only_if_it_is_clearly_not_the_right_digit() {
    let (puzzle, solution, empty) = classic();
    let (cell, right) = (empty[0], solution.digit(empty[0]));
    let at_cost = |cost: f32| read_with(&puzzle, [(cell, scrawl(wrong(right), right, cost))]);
    assert_eq!(at_cost(20.0).wrong_entries(), Cells::of(cell));

    let doubtful = at_cost(8.0);
    assert_eq!((doubtful.unclear, doubtful.entries.len()), (Cells::of(cell), 0));
    assert_eq!(doubtful.problems[0].choices[0].values, [wrong(right), right].map(u32::from));

    // Nor is a blot called right because it could be.
    let mut blot = scrawl(right, wrong(right), 0.5);
    blot.values = blot.values.map(|odds| odds.max(-1.0) - 1.5);
    assert_eq!(read_with(&puzzle, [(cell, blot)]).unclear, Cells::of(cell));
}

#[test]
fn a_scrawl_is_read_beside_the_same_writers_other_digits() {
    let (puzzle, solution, empty) = classic();
    let (cell, right) = (empty[0], solution.digit(empty[0]));
    let shaped_as = |value: u8, digit: DigitEvidence| DigitEvidence { shape: shape_of(value), ..digit };
    let read_as = |digit: DigitEvidence| {
        let plain = |&other: &Cell| {
            let value = solution.digit(other);
            (other, shaped_as(value, DigitEvidence::certain(Role::Written, value)))
        };
        read_with(&puzzle, empty[1..].iter().map(plain).chain([(cell, digit)])).entries.get(&cell).copied()
    };
    // This writer's right digit looks like another to anyone else.
    assert_eq!(read_as(shaped_as(right, scrawl(wrong(right), right, 3.0))), Some(right));
    // And a mistake that looks right to anyone else is not passed over.
    assert_eq!(read_as(shaped_as(wrong(right), scrawl(right, wrong(right), 3.0))), None);
    assert_eq!(read_as(shaped_as(wrong(right), scrawl(wrong(right), right, 15.0))), Some(wrong(right)));
}

#[test]
fn two_mistakes_that_are_alike_do_not_vouch_for_each_other() {
    let (puzzle, solution, empty) = classic();
    let right = solution.digit(empty[0]);
    let pair: Cells = empty.iter().copied().filter(|&cell| solution.digit(cell) == right).take(2).collect();
    let mistake = DigitEvidence { shape: shape_of(1), ..scrawl(wrong(right), right, 25.0) };
    assert_eq!(read_with(&puzzle, pair.iter().map(|cell| (cell, mistake.clone()))).wrong_entries(), pair);
}

#[test]
fn notes_and_ghosts_are_never_mistakes() {
    let (puzzle, solution, empty) = classic();
    let (cell, value) = (empty[0], wrong(solution.digit(empty[0])));
    for role in [Role::Notes, Role::Ghost] {
        for (share, is_unclear) in [(0.02, false), (0.5, true), (0.95, true)] {
            let record = read_with(&puzzle, [(cell, mixed(value, &[(Role::Written, share), (role, 1.0 - share)]))]);
            assert_eq!((record.status, record.entries.len()), (Status::Unique, 0));
            assert_eq!(record.unclear.contains(cell), is_unclear);
        }
    }
}

#[test]
fn a_cell_that_may_hold_a_mistake_is_not_called_empty() {
    let (puzzle, solution, empty) = classic();
    let (cell, value) = (empty[0], wrong(solution.digit(empty[0])));
    let record = read_with(&puzzle, [(cell, mixed(value, &[(Role::Typed, 0.2), (Role::Notes, 0.8)]))]);
    assert_eq!((record.status, record.unclear), (Status::Unique, Cells::of(cell)));
}

#[test]
fn two_digits_that_have_changed_places_bear_each_other_out() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let (one, other) = (Cell::at(0, 0), Cell::at(1, 0));
    let cost = before_weighing(3.6 - weights::FITTED.written_mistake.ln() as f32);
    let written = |cell: Cell, from: Cell| (cell, scrawl(solution.digit(from), solution.digit(cell), cost));
    assert_eq!(read_with(&puzzle, [written(one, other)]).unclear, Cells::of(one));
    let swapped = read_with(&puzzle, [written(one, other), written(other, one)]);
    assert_eq!(swapped.wrong_entries(), Cells::of(one) | Cells::of(other));
}

#[test]
fn digits_that_are_nearly_all_wrong_are_mistakes_only_if_surely_ink() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let read_at = |ghost: f32| {
        let roles = [(Role::Written, 1.0 - ghost), (Role::Ghost, ghost)];
        read_with(&puzzle, Cell::all().step_by(7).map(|cell| (cell, mixed(wrong(solution.digit(cell)), &roles))))
    };
    assert_eq!(read_at(1e-6).wrong_entries().len(), 12);
    assert_eq!((read_at(0.005).entries.len(), read_at(0.005).unclear.len()), (0, 12));
}

#[test]
fn a_full_grid_that_is_no_answer_to_the_cages_accuses_nobody() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let showing_through = |cell: Cell| (cell, DigitEvidence::certain(Role::Typed, wrong(solution.digit(cell))));
    let record = read_with(&puzzle, Cell::all().map(showing_through));
    assert_eq!((record.solution, record.wrong_entries(), record.unclear), (Some(solution), Cells::NONE, Cells::ALL));
}

#[test]
fn one_digit_that_seems_sure_is_no_mistake_among_others_that_may_show_through() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let faint = |cell: Cell| {
        let ghost = if cell.index() == 0 { 1e-6 } else { 0.1 };
        (cell, mixed(wrong(solution.digit(cell)), &[(Role::Written, 1.0 - ghost), (Role::Ghost, ghost)]))
    };
    let record = read_with(&puzzle, Cell::all().step_by(7).map(faint));
    assert_eq!((record.wrong_entries(), record.unclear.len()), (Cells::NONE, 12));
}

#[test]
fn a_wrong_digit_must_be_more_surely_ink_than_a_right_one() {
    let (puzzle, solution, empty) = classic();
    let read_last = |last: u8| {
        let right = empty[1..].iter().map(|&cell| (cell, DigitEvidence::certain(Role::Written, solution.digit(cell))));
        read_with(&puzzle, right.chain([(empty[0], mixed(last, &[(Role::Written, 0.994), (Role::Notes, 0.006)]))]))
    };
    let right = solution.digit(empty[0]);
    assert_eq!((read_last(right).unclear, read_last(wrong(right)).unclear), (Cells::NONE, Cells::of(empty[0])));
}

#[test]
fn wrong_digits_in_most_cells_accuse_nobody_though_some_cells_are_bare() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let showing_through = |cell: Cell| (cell, DigitEvidence::certain(Role::Typed, wrong(solution.digit(cell))));
    let mistakes =
        |count: usize| read_with(&puzzle, Cell::all().take(count).map(showing_through)).wrong_entries().len();
    assert_eq!([20, 60].map(mistakes), [20, 0]);
}

#[test]
fn where_most_cells_are_smudges_only_the_user_can_call_one_empty() {
    let (puzzle, solution, empty) = classic();
    let smudge = |&cell: &Cell| (cell, mixed(solution.digit(cell), &[(Role::Other, 0.5), (Role::Ghost, 0.5)]));
    let doubts_a_bare_cell = |smudged: &[Cell], entries: &[(Cell, u8)]| {
        let options = Options { entries: entries.to_vec(), ..Options::default() };
        read(&with_digits(&puzzle, smudged.iter().map(smudge)), &options).unclear.contains(empty[0])
    };
    assert!(!doubts_a_bare_cell(&empty[1..3], &[]));
    assert!(doubts_a_bare_cell(&empty[1..], &[]));
    assert!(!doubts_a_bare_cell(&empty[1..], &[(empty[0], 0)]));

    let mut evidence = with_digits(&puzzle, empty[1..].iter().map(smudge));
    evidence.variant = 9.0;
    let record = read(&evidence, &Options::default());
    assert!(record.status == Status::Uncertain && record.unclear.contains(empty[0]));
}

#[test]
fn a_faint_mark_is_likelier_a_digit_where_a_player_has_written_others() {
    let (puzzle, solution, empty) = classic();
    let written = weights::FITTED.unseen_mistake as f32 * 5.0;
    let mark =
        (empty[0], mixed(wrong(solution.digit(empty[0])), &[(Role::Written, written), (Role::Ghost, 1.0 - written)]));
    let is_unclear_beside = |count: usize| {
        let others =
            empty[1..=count].iter().map(|&cell| (cell, DigitEvidence::certain(Role::Written, solution.digit(cell))));
        read_with(&puzzle, others.chain([mark.clone()])).unclear.contains(empty[0])
    };
    assert_eq!([0, 3].map(is_unclear_beside), [false, true]);
}
