//! The public API.

use std::time::Duration;

use cagescan::{Cage, Cell, ErrorKind, Format, Options, Puzzle, Record, Status, Verdict};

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
