//! The public API.

use std::time::Duration;

use cagescan::{Cage, Cell, ErrorKind, Format, Options, Picture, Puzzle, Record, Scanner, Status, Verdict};
use serde_json::json;

use crate::support::{fixture, puzzle_line, truth};

#[test]
fn a_photo_is_scanned_and_its_record_survives_json() {
    let photo = std::fs::read(fixture("photos/played.jpg")).unwrap();
    let records = cagescan::scan(&photo, &Options::default()).unwrap();
    assert_eq!(records[0].solution.unwrap().to_string(), truth("photos/played.jpg")["solution"]);
    let copy: Record = serde_json::from_str(&serde_json::to_string(&records[0]).unwrap()).unwrap();
    assert_eq!((copy.status, &copy.puzzle, &copy.entries), (Status::Unique, &records[0].puzzle, &records[0].entries));
    assert_eq!(image::load_from_memory(&cagescan::overlay(&photo, &records).unwrap()).unwrap().width(), 936);
    assert_eq!(cagescan::scan(b"", &Options::default()).unwrap_err().kind(), ErrorKind::Parse);
}

#[test]
fn a_puzzle_is_parsed_solved_explained_and_written() {
    let puzzle: Puzzle = puzzle_line(0).parse().unwrap();
    assert!(matches!(cagescan::solve(&puzzle, &Options::default()), Verdict::Unique(_)));
    assert!(cagescan::explain(&puzzle, &Options::default()).unwrap().solved_by_logic);
    assert!("iss".parse::<Format>().unwrap().write(&puzzle, None).unwrap().starts_with(b".Shape~9x9.Cage~"));
}

#[test]
fn a_search_that_outlasts_its_limit_gives_up() {
    // With repeats allowed, 26 cells are too many for a rule, so their impossible sum is found only grid by grid.
    let puzzle = Puzzle::new([Cage::new(Some(30), Cell::all().step_by(3).skip(1))]).unwrap();
    let mut options = Options::default();
    (options.allow_repeats, options.time_limit) = (true, Duration::from_nanos(1));
    assert_eq!(cagescan::solve(&puzzle, &options), Verdict::GaveUp);
}

#[test]
fn puzzle_files_of_version_1_open_whole() {
    let file = r#"{"version": 1, "cages": [{"sum": 3, "cells": ["r1c1", "r1c2"]}, {"sum": null, "cells": ["r1c3", "r2c3"]}],
                   "givens": {"r5c5": 7}, "diagonals": true, "title": "ignored"}"#;
    let cell = |row, column| Cell::new(row, column).unwrap();
    let cages = [Cage::new(Some(3), [cell(1, 1), cell(1, 2)]), Cage::new(None, [cell(1, 3), cell(2, 3)])];
    let expected = Puzzle::new(cages).unwrap().with_givens([(cell(5, 5), 7)]).unwrap().with_diagonals(true);
    assert_eq!(file.parse::<Puzzle>().unwrap(), expected);
}

#[test]
fn a_record_read_back_from_json_draws_the_same_overlay() {
    let photo = std::fs::read(fixture("photos/newspaper.jpg")).unwrap();
    let records = cagescan::scan(&photo, &Options::default()).unwrap();
    let mut copies: Vec<Record> = serde_json::from_value(json!(records)).unwrap();
    let (drawn, bare) = (cagescan::overlay(&photo, &records).unwrap(), cagescan::overlay(&photo, &[]).unwrap());
    assert!(drawn != bare && cagescan::overlay(&photo, &copies).unwrap() == drawn);
    // The first release's records have corners and no mesh.
    copies[0].mesh = None;
    assert!(cagescan::overlay(&photo, &copies).unwrap() != bare);
    copies[0].corners = None;
    assert_eq!(cagescan::overlay(&photo, &copies).unwrap_err().kind(), ErrorKind::Usage);
}

#[test]
fn a_scanner_takes_pixels_and_corners() {
    let pixels = image::open(fixture("photos/newspaper.jpg")).unwrap().to_rgba8();
    let picture = Picture::from_rgba(pixels.width(), pixels.height(), &pixels).unwrap();
    let found = Scanner::default().scan_picture(&picture).unwrap().remove(0);
    assert_eq!(found.solution.unwrap().to_string(), truth("photos/newspaper.jpg")["solution"]);
    let mut rough = found.corners.unwrap().map(|[x, y]| [x + 6.0, y - 6.0]);
    assert_eq!(Scanner::default().scan_within(&picture, rough).unwrap().solution, found.solution);
    rough.reverse();
    assert_eq!(Scanner::default().scan_within(&picture, rough).unwrap_err().kind(), ErrorKind::Usage);
    assert_eq!(Picture::from_rgb(2, 2, vec![0; 11]).err().map(|error| error.kind()), Some(ErrorKind::Usage));
}

#[test]
fn a_puzzle_keeps_its_rules_and_title_or_is_refused() {
    let twins = Cage::new(Some(2), [Cell::new(1, 1).unwrap(), Cell::new(5, 5).unwrap()]);
    let puzzle = Puzzle::new([twins]).unwrap().with_repeats(true).with_title(Some("no. 12".to_owned()));
    let copy: Puzzle = String::from_utf8(Format::Json.write(&puzzle, None).unwrap()).unwrap().parse().unwrap();
    assert_eq!((copy.allow_repeats(), copy.title()), (true, Some("no. 12")));
    assert!(matches!(cagescan::solve(&copy, &Options::default()), Verdict::Multiple(..)));
    for format in Format::all().filter(|format| format.extension() == "txt") {
        match format.write(&puzzle, None) {
            Ok(text) => {
                assert!(String::from_utf8(text).unwrap().parse::<Puzzle>().unwrap().allow_repeats(), "{format}")
            }
            Err(error) => assert_eq!(error.kind(), ErrorKind::Unsupported),
        }
    }
}

#[test]
fn a_file_that_uses_the_newer_keys_for_something_else_opens() {
    let file = r#"{"cages": [], "givens": {"r1c1": 1}, "title": {"en": "A"}, "allow_repeats": "never", "marks": 10}"#;
    let puzzle: Puzzle = file.parse().unwrap();
    assert_eq!((puzzle.givens().count(), puzzle.title(), puzzle.allow_repeats()), (1, None, false));
}

#[test]
fn walls_sums_and_digits_of_a_typed_puzzle_are_corrected() {
    let cell = |column| Cell::new(1, column).unwrap();
    let puzzle = Puzzle::new([Cage::new(Some(6), [cell(1), cell(2), cell(3)]), Cage::new(Some(9), [cell(4)])]).unwrap();
    let mut options = Options::default();
    options.walls = vec![(cell(2), cell(3), true), (cell(3), cell(4), false)];
    options.sums = vec![(cell(2), 3), (cell(4), 12)];
    options.givens = vec![(cell(1), 1)];
    options.entries = vec![(cell(9), 8)];
    let record = cagescan::diagnose(puzzle.clone(), &options).unwrap();
    let cages = [Cage::new(Some(3), [cell(1), cell(2)]), Cage::new(Some(12), [cell(3), cell(4)])];
    assert_eq!(record.puzzle, Puzzle::new(cages).unwrap().with_givens([(cell(1), 1)]).ok());
    let kinds: Vec<String> = record.repairs.iter().map(|repair| repair.kind().to_string()).collect();
    assert_eq!(kinds, ["wall", "wall", "sum", "sum", "given", "entry"]);
    assert!(record.repairs.iter().all(|repair| repair.by_user) && record.entries[&cell(9)] == 8);
    options.walls = vec![(cell(1), cell(3), true)];
    assert_eq!(cagescan::diagnose(puzzle, &options).unwrap_err().kind(), ErrorKind::Usage);
}
