mod numbers;
mod remedies;

use super::proofread;
use crate::base::Medium;
use crate::options::Options;
use crate::puzzle::testing::unique_puzzles as fixtures;
use crate::puzzle::{Cell, Cells, Entries, Position, Puzzle, Solution};
use crate::report::{Problem, ProblemKind, Record, Status, diagnose};

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn judged(position: impl Into<Position>) -> Record {
    diagnose(position, &Options::default()).unwrap()
}

fn puzzle(index: usize) -> Record {
    judged(fixtures().swap_remove(index).0)
}

fn digits(index: usize, wrong: &[&str]) -> Entries {
    let solution = fixtures()[index].1;
    let mut digits: Entries = Cell::all().map(|cell| (cell, solution.digit(cell))).collect();
    for name in wrong {
        digits.insert(cell(name), solution.digit(cell(name)) % 9 + 1);
    }
    digits
}

fn misprinted_answer(index: usize, wrong: &[&str]) -> Record {
    judged(Puzzle::default().with_givens(digits(index, wrong)).unwrap())
}

fn answer(index: usize) -> Record {
    misprinted_answer(index, &[])
}

fn book(puzzles: &[usize], answers: &[usize]) -> Vec<Record> {
    puzzles.iter().map(|&index| puzzle(index)).chain(answers.iter().map(|&index| answer(index))).collect()
}

fn proofed(mut records: Vec<Record>) -> Vec<Record> {
    for (record, page) in records.iter_mut().zip(1..).filter(|(record, _)| record.corners.is_none()) {
        record.origin.page = page;
    }
    proofread(&mut records, None, &Options::default());
    records
}

/// Each problem as the index of its record and its code.
fn faults(records: &[Record]) -> Vec<(usize, &str)> {
    let codes = records.iter().map(|record| record.problems.iter().map(|problem| &problem.code[..]));
    codes.enumerate().flat_map(|(at, codes)| codes.map(move |code| (at, code))).collect()
}

fn answered(records: &[Record]) -> Vec<usize> {
    records.iter().filter_map(|record| record.answer_to).collect()
}

fn unreadable() -> Record {
    let mut record = judged(Puzzle::default());
    (record.status, record.medium) = (Status::Uncertain, Some(Medium::Document));
    record.problems = vec![Problem::new(ProblemKind::Blurred, Cells::NONE, "Blurred.")];
    record
}

#[test]
fn answers_may_follow_sections_of_any_length() {
    let all: Vec<usize> = (0..9).collect();
    for length in [1, 4, 9] {
        let records = proofed(all.chunks(length).flat_map(|section| book(section, section)).collect());
        assert_eq!(faults(&records), []);
        assert_eq!(answered(&records), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
        assert!(records.iter().all(|record| record.number.is_some() != record.answer_to.is_some()));
    }
}

#[test]
fn a_book_without_answers_lacks_none() {
    assert_eq!(faults(&proofed(book(&[0, 1, 2], &[]))), []);
}

#[test]
fn one_fault_of_order_spoils_no_other_answer() {
    let puzzles = [0, 1, 2, 3, 4];
    let (order, missing, unmatched) = ("answer_out_of_order", "answer_missing", "answer_unmatched");
    type Faults<'a> = &'a [(usize, &'a str)];
    let cases: [(&[usize], Faults); 7] = [
        (&[0, 2, 3, 4], &[(1, missing)]),
        (&[1, 0, 2, 3, 4], &[(5, order), (6, order)]),
        (&[0, 4, 2, 3, 1], &[(6, order), (9, order)]),
        (&[1, 2, 3, 0, 4], &[(8, order)]),
        (&[0, 5, 2, 3, 4], &[(1, missing), (6, unmatched)]),
        (&[0, 2, 2, 3, 4], &[(1, missing), (6, unmatched)]),
        (&[0, 4, 1, 2, 3, 4], &[(6, unmatched)]),
    ];
    for (answers, expected) in cases {
        assert_eq!(faults(&proofed(book(&puzzles, answers))), expected, "{answers:?}");
    }
}

#[test]
fn any_shuffle_is_matched_by_digits() {
    let mut rng = fastrand::Rng::with_seed(13);
    for _ in 0..10 {
        let mut answers: Vec<usize> = (0..9).collect();
        rng.shuffle(&mut answers);
        answers.truncate(rng.usize(1..=9));
        let records = proofed(book(&[0, 1, 2, 3, 4, 5, 6, 7, 8], &answers));
        assert_eq!(answered(&records), answers.iter().map(|index| index + 1).collect::<Vec<_>>());
        assert_eq!(records.iter().filter(|record| record.has(ProblemKind::AnswerMissing)).count(), 9 - answers.len());
        assert_eq!(records.iter().any(|record| record.has(ProblemKind::AnswerOutOfOrder)), !answers.is_sorted());
    }
}

#[test]
fn duplicates_take_their_answers_by_order() {
    let records = proofed(book(&[0, 1, 0, 2], &[1, 0, 2]));
    assert_eq!((answered(&records), faults(&records)), (vec![2, 3, 4], vec![(0, "answer_missing")]));
    let duplicates: Vec<_> = records.iter().filter_map(|record| Some(record.duplicate_of.as_ref()?.page)).collect();
    assert_eq!(duplicates, [1]);
}

#[test]
fn wrong_digits_are_found_with_cages_or_without() {
    let wrong = ["r1c3", "r8c8"];
    let clues = fixtures().swap_remove(0).0;
    let as_entries = judged(Position::new(clues.clone(), digits(0, &wrong), Default::default()).unwrap());
    let as_givens = judged(clues.with_givens(digits(0, &wrong)).unwrap());
    for shown in [misprinted_answer(0, &wrong), as_entries, as_givens] {
        let records = proofed(vec![puzzle(0), shown]);
        assert_eq!(faults(&records), [(1, "wrong_answer")]);
        assert_eq!(records[1].problems[0].cells, wrong.map(cell));
    }
}

#[test]
fn the_answer_places_a_misprinted_sum() {
    let clues = fixtures().swap_remove(0).0;
    let cage = clues.cages()[4];
    let misprint = judged(clues.with_sum(cage.head(), cage.sum().map(|sum| sum + 1)));
    let records = proofed(vec![misprint.clone(), answer(0)]);
    assert_eq!((records[1].answer_to, records[1].problems.len()), (Some(1), 0));
    let mends: Vec<_> =
        records[0].problems.iter().flat_map(|problem| &problem.mend).map(|mend| (mend.cells, mend.to)).collect();
    assert_eq!(mends, [(cage.set(), cage.sum().unwrap())]);

    let both = proofed(vec![misprint, misprinted_answer(0, &["r5c5"])]);
    assert_eq!((both[1].answer_to, &both[1].problems[0].cells[..]), (Some(1), &[cell("r5c5")][..]));
}

#[test]
fn a_digit_in_doubt_is_never_wrong() {
    let mut hard = misprinted_answer(0, &["r2c2"]);
    hard.status = Status::Uncertain;
    let mut blurred = hard.clone();
    hard.problems = vec![Problem::new(ProblemKind::HardToRead, Cells::of(cell("r2c2")), "Hard.")];
    blurred.problems = vec![Problem::new(ProblemKind::Blurred, Cells::NONE, "Blurred.")];
    let mut unclear = judged(answer(0).puzzle.unwrap().without_given(cell("r2c2")));
    unclear.unclear = Cells::of(cell("r2c2"));
    for shown in [hard, blurred, unclear] {
        let records = proofed(vec![puzzle(0), shown]);
        assert_eq!(faults(&records), [(1, "unclear_digits")]);
        assert_eq!((records[1].answer_to, records[1].unclear), (Some(1), Cells::of(cell("r2c2"))));
    }
}

#[test]
fn what_we_cannot_read_is_not_called_missing() {
    let mut records = book(&[0, 1, 2], &[0, 1, 2]);
    records[1] = unreadable();
    assert_eq!(faults(&proofed(records)), [(1, "blurred"), (1, "answer_unchecked"), (4, "answer_unchecked")]);

    let mut records = book(&[0, 1, 2], &[0, 1, 2]);
    records[4] = Record::of_error(&crate::ErrorKind::Decode.because("damaged"));
    assert_eq!(faults(&proofed(records)), [(1, "answer_unchecked"), (4, "decode_error")]);
}

/// Lays the grids on one page, two to a row.
fn lay_out(records: &mut [Record], page: usize) {
    for (at, record) in records.iter_mut().enumerate() {
        let (x, y) = ((at % 2) as f32 * 120.0, (at / 2) as f32 * 130.0);
        record.corners = Some([[x, y], [x + 100.0, y], [x + 100.0, y + 100.0], [x, y + 100.0]]);
        (record.origin.page, record.origin.index) = (page, at + 1);
    }
}

#[test]
fn an_unreadable_grid_among_answers_takes_no_number() {
    let mut records = [book(&[0, 1, 2], &[0, 1, 2]), book(&[3], &[3])].concat();
    records[4] = unreadable();
    lay_out(&mut records[3..6], 4);
    let records = proofed(records);
    assert_eq!((records[4].number, records[6].number, answered(&records)), (None, Some(4), vec![1, 3, 4]));
}

#[test]
fn answers_may_run_down_the_columns() {
    let mut records = book(&[0, 1, 2, 3, 4, 5], &[0, 3, 1, 4, 2, 5]);
    lay_out(&mut records[6..], 7);
    assert_eq!(faults(&proofed(records)), []);

    let mut swapped = book(&[0, 1, 2, 3], &[0, 2, 1, 3]);
    lay_out(&mut swapped[4..], 5);
    assert_eq!(faults(&proofed(swapped)), [(5, "answer_out_of_order"), (6, "answer_out_of_order")]);
}

#[test]
fn solved_puzzles_are_not_answers() {
    let solved = judged(Position::new(fixtures().swap_remove(1).0, digits(1, &[]), Default::default()).unwrap());
    let records = proofed(vec![puzzle(0), solved]);
    assert_eq!((records[1].number, faults(&records)), (Some(2), vec![]));
}

#[test]
fn a_second_proof_reading_changes_nothing() {
    let mut records = book(&[0, 1, 2, 0], &[1, 0, 5]);
    records.push(misprinted_answer(0, &["r9c9"]));
    let once = proofed(records);
    let twice = proofed(once.clone());
    assert_eq!(serde_json::to_value(once).unwrap(), serde_json::to_value(twice).unwrap());
}
