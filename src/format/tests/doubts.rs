//! Nothing unsure comes back as a statement.

use super::*;
use crate::options::Options;
use crate::puzzle::{Cells, Choice, ChoiceKind, Problem, ProblemKind};
use crate::report::{Record, Status, Typed};

/// A puzzle that is sound, broken or loose, in a record that doubts it for up to three reasons.
fn unsure(rng: &mut Rng) -> Record {
    use ProblemKind::{
        Blurred, Covered, CutOff, GivenOrEntry, HardToRead, NotDrawn, TwoReadings, UnclearDigits, UnknownMark,
        WrongTotal,
    };
    let sound = rng.choice(unique_puzzles()).unwrap();
    let puzzle = match rng.u8(..3) {
        0 => sound.0,
        1 => sound.0.with_sum(Cell::at(0, 0), Some(44)),
        _ => loosened(rng, &sound, 2),
    };
    let kinds = [
        Blurred,
        Covered,
        CutOff,
        GivenOrEntry,
        HardToRead,
        NotDrawn,
        TwoReadings,
        UnclearDigits,
        UnknownMark,
        WrongTotal,
    ];
    let messages = ["It could be 17 or 11: look at R1C1.", "A \"mark\" # [1] = {2}", "See https://sudokupad.app/abc"];
    let doubts = (0..rng.u8(..4)).map(|_| {
        let cells: Cells = (0..rng.u8(..4)).map(|_| Cell::from_index(rng.usize(..81))).collect();
        let choices =
            cells.iter().map(|cell| Choice { kind: ChoiceKind::Sum, cells: Cells::of(cell), values: vec![17, 11] });
        Problem::new(rng.choice(kinds).unwrap(), cells, rng.choice(messages).unwrap()).with_choices(choices.collect())
    });
    let mut record = Record::new(Status::Uncertain, Some(puzzle), doubts.collect());
    record.conclude(&Options::default());
    record
}

fn opened(text: &str, options: &Options) -> Record {
    let [only] = &Typed::read_all(text)[..] else { panic!("{text}") };
    assert_eq!(only.unsolved(1, &Options::default()).unwrap().status, Status::Uncertain);
    only.record(1, options).unwrap()
}

#[test]
fn an_unsure_record_stays_so_through_every_format() {
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let mut record = unsure(&mut rng);
        let doubts = record.position().unwrap().puzzle.doubts().to_vec();
        for _ in 0..3 {
            let puzzle = record.puzzle.as_ref().unwrap();
            let mut texts =
                vec![serde_json::to_string(&record).unwrap(), serde_json::to_string_pretty(&record).unwrap()];
            texts.push(serde_json::to_value(&record).unwrap()["puzzle"].to_string());
            for format in Format::all() {
                match format.write(puzzle, None) {
                    Ok(bytes) => texts.push(String::from_utf8(bytes).unwrap()),
                    Err(error) => assert!(error.kind() == ErrorKind::Unsure && !format.holds_doubts(), "{format}"),
                }
            }
            let copies: Vec<Record> = texts.iter().map(|text| opened(text, &Options::default())).collect();
            for copy in &copies {
                assert_eq!((copy.status, copy.solution, &copy.problems), (Status::Uncertain, None, &doubts), "{seed}");
                assert_eq!(copy.puzzle, record.puzzle);
            }
            record = rng.choice(copies).unwrap();
        }
    }
}

#[test]
fn only_a_word_on_the_doubt_settles_it() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let (cage, elsewhere) = (puzzle.cages()[3], puzzle.cages()[8]);
    let sum_of = |cage: Cage| Options { sums: vec![(cage.head(), cage.sum().unwrap())], ..Options::default() };
    let entry = Options { entries: vec![(cage.head(), solution.digit(cage.head()))], ..Options::default() };
    let confirm = Options { confirm: true, ..Options::default() };
    for format in [Format::Json, Format::Text] {
        let file =
            |kind, cells| written(format, &puzzle.clone().with_doubts(vec![Problem::new(kind, cells, "Hm.")])).unwrap();
        let statuses = |text: &str| {
            [&entry, &sum_of(elsewhere), &sum_of(cage), &confirm].map(|options| opened(text, options).status)
        };
        let (unsure, sure) = (Status::Uncertain, Status::Unique);
        assert_eq!(statuses(&file(ProblemKind::HardToRead, Cells::of(cage.head()))), [unsure, unsure, sure, sure]);
        assert_eq!(statuses(&file(ProblemKind::UnknownMark, Cells::of(cage.head()))), [unsure, unsure, unsure, sure]);
        assert_eq!(statuses(&file(ProblemKind::TooSmall, Cells::NONE)), [unsure, unsure, unsure, sure]);
    }
}

#[test]
fn only_a_file_with_doubts_has_the_later_version() {
    let unsure = plain(0).with_doubts(vec![Problem::unconfirmed()]);
    assert!(written(Format::Json, &unsure).unwrap().starts_with(r#"{"version":2,"#));
    assert!(written(Format::Json, &unsure.confirmed()).unwrap().starts_with(r#"{"version":1,"#));
}

#[test]
fn a_doubt_in_any_form_is_a_doubt() {
    let grid = written(Format::Text, &plain(0)).unwrap();
    let texts = [
        r#"{"cages": [], "doubts": ["the corner"]}"#.to_owned(),
        r#"{"cages": [], "doubts": true}"#.to_owned(),
        r#"{"cages": [], "doubts": [{"code": "hard_to_read"}]}"#.to_owned(),
        r#"{"status": "uncertain", "puzzle": {"cages": []}}"#.to_owned(),
        r#"{"status": "of_a_later_release", "puzzle": {"cages": []}, "problems": []}"#.to_owned(),
        format!("{grid}Doubt: is that a 7?"),
        format!("DOUBT: covered r1c1\n{grid}").to_uppercase(),
    ];
    for text in texts {
        assert_eq!(opened(&text, &Options::default()).status, Status::Uncertain, "{text}");
    }
}

#[test]
fn a_note_names_its_cages_and_is_no_doubt() {
    let notes = [(Cells::of(Cell::at(0, 0)), "17 is\ninferred.")];
    let text = String::from_utf8(Format::Text.write_annotated(&plain(0).into(), None, &notes).unwrap()).unwrap();
    assert!(text.ends_with("# note r1c1 (cage A): 17 is inferred.\n"), "{text}");
    assert!(position_in(&text).puzzle.is_sure());
}

#[test]
fn a_stored_record_keeps_its_place_in_its_book() {
    let mut record = Record::new(Status::Unique, Some(unique_puzzles().swap_remove(0).0), Vec::new());
    (record.origin.source, record.origin.page) = ("My Book.pdf".to_owned(), 7);
    (record.caption, record.printed_number, record.answer_to) = (Some("No. 3: Hard".to_owned()), Some(3), Some(3));
    let cover = Record::new(Status::NoPuzzle, None, Vec::new());
    let lines = [&cover, &cover, &record].map(|record| serde_json::to_string(record).unwrap() + "\n").concat();
    let [first, _, last] = &Typed::read_all(&lines)[..] else { panic!() };
    assert_eq!(first.record(1, &Options::default()).unwrap().status, Status::NoPuzzle);
    for copy in [last.record(3, &Options::default()).unwrap(), last.unsolved(3, &Options::default()).unwrap()] {
        assert_eq!((&copy.origin, &copy.caption), (&record.origin, &record.caption));
        assert_eq!((copy.printed_number, copy.answer_to), (Some(3), Some(3)));
    }
}
