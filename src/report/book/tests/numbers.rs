//! Books that go by their printed numbers.

use super::*;

/// The grids under these numbers; 0 is none.
fn printed(mut records: Vec<Record>, numbers: &[usize]) -> Vec<Record> {
    for (record, &number) in records.iter_mut().zip(numbers) {
        record.printed_number = Some(number).filter(|&number| number > 0);
    }
    records
}

fn numbers(records: &[Record]) -> Vec<usize> {
    records.iter().map(|record| record.number.unwrap_or(0)).collect()
}

fn puzzles_under(numbers: &[usize]) -> Vec<Record> {
    printed((0..numbers.len()).map(puzzle).collect(), numbers)
}

#[test]
fn each_break_in_the_run_is_one_fault() {
    let cases: [(&[usize], &[&str]); 8] = [
        (&[101, 102, 103], &[]),
        (&[1, 2, 3, 1, 2], &[]),
        (&[4, 6, 7], &["Number 6 follows 4: 5 is skipped."]),
        (&[4, 9], &["Number 9 follows 4: 5 to 8 are skipped."]),
        (&[6, 7, 7, 8], &["The puzzle before it is numbered 7 too."]),
        (&[12, 31, 14, 15], &["It is numbered 31, and should be 13."]),
        (&[12, 13, 5, 6], &["Number 5 follows 13."]),
        (&[1, 3, 2, 4], &["Puzzle 3 stands where puzzle 2 belongs.", "Puzzle 2 stands where puzzle 3 belongs."]),
    ];
    for (run, expected) in cases {
        let records = proofed(puzzles_under(run));
        let messages: Vec<&str> = records.iter().flat_map(|record| &record.problems).map(|p| &p.message[..]).collect();
        assert_eq!((&numbers(&records)[..], &messages[..]), (run, expected));
    }
}

#[test]
fn a_grid_with_no_number_is_an_example_unless_the_run_has_room_for_it() {
    let cases: [(&[usize], &[usize]); 7] = [
        (&[0, 101, 102], &[0, 101, 102]),
        (&[1, 0, 2, 0], &[1, 0, 2, 0]),
        (&[7, 0, 9], &[7, 8, 9]),
        (&[0, 2, 3], &[1, 2, 3]),
        (&[0, 0, 0, 12, 0, 14, 0], &[9, 10, 11, 12, 13, 14, 15]),
        (&[0, 22, 0, 66, 0], &[1, 2, 3, 4, 5]),
        (&[0, 0], &[1, 2]),
    ];
    for (run, expected) in cases {
        let records = proofed(puzzles_under(run));
        assert_eq!((&numbers(&records)[..], faults(&records)), (expected, vec![]), "{run:?}");
    }

    let mut headed = puzzles_under(&[1, 7, 0, 9]);
    (headed[0].caption, headed[2].caption) = (Some("Example 1".to_owned()), Some("How to begin".to_owned()));
    let records = proofed(headed);
    assert_eq!((numbers(&records), faults(&records)), (vec![0, 7, 0, 9], vec![(3, "wrong_number")]));
}

#[test]
fn an_example_needs_no_answer_and_may_have_one() {
    let body = || printed(book(&[1, 2], &[1, 2]), &[41, 42, 41, 42]);
    for front in [book(&[0], &[]), book(&[0], &[0]), book(&[], &[0]), book(&[1], &[])] {
        let records = proofed([front, body()].concat());
        assert_eq!((answered(&records), faults(&records)), (vec![41, 42], vec![]));
        assert!(records.iter().all(|record| record.duplicate_of.is_none()));
    }
    let slip = proofed([vec![puzzle(0), misprinted_answer(0, &["r4c4"])], body()].concat());
    assert_eq!(faults(&slip), [(1, "wrong_answer")]);
}

#[test]
fn a_number_that_was_not_read_is_taken_from_the_answer() {
    let records = proofed(printed(book(&[0, 1, 2], &[0, 1, 2]), &[41, 42, 0, 41, 42, 43]));
    assert_eq!((answered(&records), faults(&records)), (vec![41, 42, 43], vec![]));
}

#[test]
fn an_answer_is_under_its_puzzles_number() {
    type Faults<'a> = &'a [(usize, &'a str)];
    let (number, order) = ("wrong_number", "answer_out_of_order");
    let cases: [([usize; 3], [usize; 6], Faults); 5] = [
        ([0, 1, 2], [1, 2, 3, 1, 20, 3], &[(4, number)]),
        ([0, 1, 2], [1, 20, 3, 1, 2, 3], &[(1, number)]),
        ([0, 1, 2], [1, 1, 2, 1, 1, 2], &[(1, number)]),
        ([0, 2, 1], [1, 2, 3, 1, 2, 3], &[(4, order), (5, order)]),
        ([0, 2, 1], [1, 3, 2, 1, 2, 3], &[(1, number), (2, number)]),
    ];
    for (answers, numbers, expected) in cases {
        assert_eq!(faults(&proofed(printed(book(&[0, 1, 2], &answers), &numbers))), expected, "{numbers:?}");
    }
}

#[test]
fn numbers_may_run_down_the_columns() {
    let mut records = puzzles_under(&[1, 4, 2, 5, 3, 6]);
    lay_out(&mut records, 1);
    assert_eq!(faults(&proofed(records)), []);
}

#[test]
fn a_page_that_was_lost_explains_a_gap() {
    let mut records = puzzles_under(&[1, 0, 4]);
    records[1] = Record::of_error(&crate::ErrorKind::Decode.because("damaged"));
    assert_eq!(faults(&proofed(records)), [(1, "decode_error")]);
}

#[test]
fn a_first_number_counts_places_and_still_checks_the_print() {
    let mut records = puzzles_under(&[0, 101, 103]);
    proofread(&mut records, 1, &Options::default());
    assert_eq!((numbers(&records), faults(&records)), (vec![0, 1, 2], vec![(2, "wrong_number")]));
}
