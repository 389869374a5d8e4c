use super::corrections::digest;
use super::{Book, Corrections, FindingKind};
use crate::base::Medium;
use crate::draw::{Annotations, Cutting, crop};
use crate::options::Options;
use crate::puzzle::testing::unique_puzzles;
use crate::puzzle::{Cell, Puzzle};
use crate::report::{Problem, ProblemKind, Record, Repair, RepairKind, Status, diagnose};

/// As if it were read from a page.
fn seen(puzzle: Puzzle) -> Record {
    Record { medium: Some(Medium::Document), ..diagnose(puzzle, &Options::default()).unwrap() }
}

fn clues(index: usize) -> Puzzle {
    unique_puzzles().swap_remove(index).0
}

fn answer(index: usize) -> Record {
    let solution = unique_puzzles()[index].1;
    seen(Puzzle::default().with_givens(Cell::all().map(|cell| (cell, solution.digit(cell)))).unwrap())
}

/// One grid a page, under these numbers.
fn corrected(mut records: Vec<Record>, numbers: &[usize], corrections: &str) -> Book {
    for (at, record) in records.iter_mut().enumerate() {
        (record.origin.page, record.printed_number) = (at + 1, numbers.get(at).copied());
    }
    let corrections = Corrections::parse("c.txt", corrections, |text| text.parse::<Puzzle>().map(Into::into)).unwrap();
    Book::proofread(records, None, &corrections, &Options::default())
}

fn rows(book: &Book) -> Vec<String> {
    book.rows().iter().map(|row| format!("{}, page {}: {}", row.subject, row.page, row.summary)).collect()
}

#[test]
fn a_swap_is_one_erratum() {
    let answers = corrected(vec![seen(clues(0)), seen(clues(1)), answer(1), answer(0)], &[], "");
    assert_eq!(rows(&answers), ["Answers to puzzles 1 and 2, page 3 and 4: They are swapped"]);
    let puzzles = corrected((0..4).map(clues).map(seen).collect(), &[1, 3, 2, 4], "");
    assert_eq!(rows(&puzzles), ["Puzzles 2 and 3, page 2 and 3: They are swapped"]);
}

#[test]
fn two_puzzles_of_one_number_keep_their_own_answers() {
    let cage = clues(0).cages()[4];
    let misprint = seen(clues(0).with_sum(cage.head(), cage.sum().map(|sum| sum + 1)));
    let records = vec![seen(clues(2)), misprint, seen(clues(1)), answer(0), answer(1)];
    let book = corrected(records, &[99, 7, 7, 7, 7], "[page 1]\nignore");
    assert_eq!(book.illustrated(), [1, 2, 3]);
    assert_eq!(book.summary(), "2 puzzles and 2 answers on 5 pages: 2 errata");
}

#[test]
fn an_inferred_clue_or_a_lone_missing_sum_rules_out_no_errata() {
    let cage = clues(0).cages()[3];
    let mut inferred = seen(clues(0));
    inferred.repairs.push(Repair::new(RepairKind::Sum, cage.set(), None, cage.sum(), "Blotted.".to_owned()));
    let sumless = seen(clues(0).with_sum(cage.head(), None));
    for (record, outcome) in [(inferred, ": 1 inferred clue"), (sumless, ": 1 erratum")] {
        let book = corrected(vec![record.clone()], &[], "");
        assert!(book.summary().ends_with(outcome) && !book.is_clean(), "{}", book.summary());
        let mended = corrected(vec![record], &[], &format!("[page 1]\nset {}={}", cage.head(), cage.sum().unwrap()));
        assert!(mended.is_clean(), "{:?}", rows(&mended));
    }
}

#[test]
fn a_misprinted_given_is_named() {
    let solution = unique_puzzles()[0].1;
    let cell = Cell::at(4, 4);
    let misprint = seen(clues(0).with_givens([(cell, solution.digit(cell) % 9 + 1)]).unwrap());
    assert_eq!(rows(&corrected(vec![misprint, answer(0)], &[], "")), ["Puzzle 1, page 1: A given is misprinted"]);
}

#[test]
fn the_report_is_made_from_stored_pictures_and_lists_each_doubt() {
    let mut doubtful = seen(clues(1));
    doubtful.withdraw(Problem::new(ProblemKind::HardToRead, clues(1).cages()[0].set(), "Faint <here>."));
    let book = corrected(vec![seen(clues(0)), doubtful.clone(), seen(clues(0)), doubtful], &[], "");
    assert_eq!(book.records()[1].status, Status::Uncertain);
    assert_eq!(book.rows().iter().filter(|row| row.kind == FindingKind::Doubt).count(), 2);

    let stored = |&at: &usize| {
        let picture = crop(None, &book.records()[at], &Annotations::default(), 96).unwrap();
        (at != 2).then(|| Cutting::of_straightened(picture))
    };
    let mut html = Vec::new();
    book.write_html(&mut html, "T", "1 May 2026", |places| places.iter().map(stored).collect()).unwrap();
    let html = String::from_utf8(html).unwrap();
    let counts = ["<img", "redrawn", "<td>Faint &lt;here&gt;.", "1 May 2026"].map(|text| html.matches(text).count());
    assert_eq!(counts, [4, 1, 2, 1]);
}

/// Version 0.1.0 wrote this digest in its forms.
#[test]
fn a_reading_keeps_its_digest() {
    let mut record = seen(clues(7));
    record.withdraw(Problem::new(ProblemKind::HardToRead, clues(7).cages()[0].set(), "Faint."));
    assert_eq!(digest(&record), "ba7c77dc");
}
