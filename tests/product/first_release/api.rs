//! A program that uses each name of the library that the release's README and manual show.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use cagescan::{
    Annotations, Booklet, Document, Duplicates, Error, ErrorKind, Format, Level, Options, Paper, Picture, Position,
    ProblemKind, Puzzle, Record, Scanner, Status, Verdict, Workings,
};

use crate::support::{fixture, puzzle_line, truth};

fn killer() -> Puzzle {
    puzzle_line(0).parse().unwrap()
}

#[test]
fn pictures_are_read_and_drawn_on() {
    let (path, truth) = (fixture("photos/newspaper.jpg"), truth("photos/newspaper.jpg"));
    let photo = std::fs::read(&path).unwrap();
    let records: Vec<Record> = cagescan::scan(&photo, &Options::default()).unwrap();
    assert_eq!(records[0].status.to_string(), "unique");
    assert_eq!(records[0].solution.unwrap().to_string(), truth["solution"]);
    let stored: Vec<Record> = serde_json::from_str(&serde_json::to_string(&records).unwrap()).unwrap();
    assert!(cagescan::overlay(&photo, &stored).unwrap().starts_with(b"\x89PNG"));

    let (document, scanner) = (Document::from_path(&path).unwrap(), Scanner::default());
    let page = scanner.pages(&document).next().unwrap();
    let (record, picture): (&Record, &Picture) = (&page.records[0], page.picture.as_ref().unwrap());
    let solved = cagescan::annotate(Some(picture), [(record, Annotations::of(record))]).unwrap();
    assert!(solved.encode("png").unwrap().starts_with(b"\x89PNG"));
    assert_eq!(scanner.scan_picture(picture).unwrap()[0].solution, record.solution);
    assert_eq!(scanner.scan_within(picture, record.corners.unwrap()).unwrap().solution, record.solution);
    let _ = (Scanner::follow, Scanner::combine);
}

#[test]
fn a_misprint_is_diagnosed_and_mended() {
    let (misprint, mut options) = (killer().with_sum("r1c1".parse().unwrap(), Some(46)), Options::default());
    assert_eq!(cagescan::solve(&misprint, &options), Verdict::None);
    let record = cagescan::diagnose(misprint.clone(), &options).unwrap();
    let suggestion = record.problems.iter().find(|problem| problem.kind() == ProblemKind::SuggestedSum).unwrap();
    for mend in &suggestion.mend {
        options.sums.push((mend.cells.first().unwrap(), mend.to));
    }
    assert_eq!(cagescan::diagnose(misprint, &options).unwrap().status, Status::Unique);
}

#[test]
fn a_collection_is_checked() {
    let mut records = cagescan::scan(format!("{0}\n{0}", puzzle_line(0)).as_bytes(), &Options::default()).unwrap();
    let mut duplicates = Duplicates::default();
    assert_eq!(duplicates.first_of(&records[0]), None);
    assert_eq!(duplicates.first_of(&records[1]), Some(records[0].origin.clone()));
    cagescan::proofread(&mut records, 1, &Options::default());
    assert_eq!(records[1].number, Some(2));
}

#[test]
fn a_player_is_coached() {
    let (puzzle, workings, options) = (killer(), Workings::default(), Options::default());
    let mut position = Position::from(puzzle.clone());
    let explanation = cagescan::explain(&puzzle, &options).unwrap();
    assert!(explanation.solved_by_logic);
    assert_eq!(cagescan::grade(&puzzle, &options).unwrap().grade, explanation.grade);
    assert!(!cagescan::hint(&position, &workings, Level::Where, &options).text.is_empty());
    assert!(!cagescan::lesson(&position, &workings, &options).unwrap().passages.is_empty());
    assert!(!cagescan::rule45(&position, &workings, &["r1".parse().unwrap()]).unwrap().is_empty());
    assert_eq!(cagescan::combinations(7, 3, &[], &[]), [[1, 2, 4]]);

    let Verdict::Unique(solution) = cagescan::solve(&puzzle, &options) else { panic!() };
    let cell = "r1c1".parse().unwrap();
    position.entries.insert(cell, solution.digit(cell) % 9 + 1);
    assert_eq!(position.wrong_entries(&solution).first(), Some(cell));
}

#[test]
fn a_puzzle_is_written_and_typeset() {
    assert!(Format::Sudokupad.write(&killer(), None).unwrap().starts_with(b"https://sudokupad.app/"));
    assert!(Format::Json.write_position(&killer().into(), None).unwrap().starts_with(br#"{"version":1,"#));
    let mut booklet = Booklet::new(Paper::default(), 4).unwrap();
    booklet.add(killer().into(), None).unwrap();
    assert!(booklet.to_pdf().starts_with(b"%PDF"));
}

#[test]
fn errors_have_kinds_and_options_have_limits() {
    let mut options = Options::default();
    options.time_limit = Duration::from_secs(20);
    options.cancel = Some(Arc::new(AtomicBool::new(false)));
    options.threads = 1;
    let error: Error = cagescan::scan(&[1, 2, 3, 0], &options).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Decode);
    assert_ne!(error.kind(), ErrorKind::Internal);
    assert_eq!(error.to_string().lines().count(), 1);
}
