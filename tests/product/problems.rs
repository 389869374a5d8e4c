//! The problems of typed puzzles and of whole inputs, and the advice that the command line adds to them.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use cagescan::{Cage, Cell, Options, Picture, Problem, ProblemKind, Puzzle, Record, Scanner, Status};

use crate::support::{codes, pipe, puzzle_line};

fn killer() -> Puzzle {
    puzzle_line(0).parse().unwrap()
}

fn diagnosed(puzzle: Puzzle) -> Record {
    cagescan::diagnose(puzzle, &Options::default()).unwrap()
}

#[track_caller]
fn problem<'a>(record: &'a Record, code: &str) -> &'a Problem {
    let found = record.problems.iter().find(|problem| problem.kind().to_string() == code);
    let found = found.unwrap_or_else(|| panic!("no {code} in {:?}", record.problems));
    assert_eq!(found.kind().to_string(), code);
    assert!(!found.message.contains("--"), "the library names no flag: {}", found.message);
    found
}

fn mended(mut puzzle: Puzzle, problem: &Problem) -> Puzzle {
    for mend in &problem.mend {
        puzzle = puzzle.with_sum(mend.cells.first().unwrap(), Some(mend.to));
    }
    puzzle
}

#[test]
fn a_cage_of_ten_cells_is_too_large() {
    let cells: Vec<Cell> = Cell::all().take(10).collect();
    let record = diagnosed(Puzzle::new([Cage::new(Some(50), cells.clone())]).unwrap());
    assert_eq!((record.status, &problem(&record, "cage_too_large").cells), (Status::Invalid, &cells));
}

#[test]
fn a_wrong_sum_gets_a_suggestion_that_mends_it() {
    let cage = killer().cages()[0];
    let misprint = killer().with_sum(cage.head(), Some(46));
    let record = diagnosed(misprint.clone());
    assert_eq!(mended(misprint.clone(), problem(&record, "suggested_sum")), killer());
    let printed = pipe(serde_json::to_string(&misprint).unwrap(), &["solve", "-"]).stdout;
    assert!(printed.contains(&format!("--set {}={}", cage.head(), cage.sum().unwrap())), "{printed}");
}

#[test]
fn swapped_sums_get_a_suggestion_that_mends_them() {
    let by_sum = |cage: &&Cage| cage.sum();
    let puzzle = killer();
    let least = puzzle.cages().iter().min_by_key(by_sum).unwrap();
    let most = puzzle.cages().iter().max_by_key(by_sum).unwrap();
    let misprint = killer().with_sum(least.head(), most.sum()).with_sum(most.head(), least.sum());
    let record = diagnosed(misprint.clone());
    assert_eq!(mended(misprint, problem(&record, "suggested_swap")), puzzle);
}

#[test]
fn a_search_out_of_time_or_cancelled_is_a_timeout() {
    // With repeats allowed, 26 cells are too many for a rule, so their impossible sum is found only grid by grid.
    let endless = Puzzle::new([Cage::new(Some(30), Cell::all().step_by(3).skip(1))]).unwrap().with_repeats(true);
    let (mut hurried, mut cancelled) = (Options::default(), Options::default());
    hurried.time_limit = Duration::from_nanos(1);
    cancelled.time_limit = Duration::MAX;
    cancelled.cancel = Some(Arc::new(AtomicBool::new(true)));
    for options in [hurried, cancelled] {
        let record = cagescan::diagnose(endless.clone(), &options).unwrap();
        assert_eq!((record.status, problem(&record, "time_limit").cells.len()), (Status::Timeout, 0));
    }
    let printed = pipe(serde_json::to_string(&endless).unwrap(), &["solve", "-", "--time-limit", "0.001"]);
    assert!(printed.status == 1 && printed.stdout.contains("--time-limit"), "{}", printed.stdout);
}

#[test]
fn blank_pixels_have_no_grid() {
    let picture = Picture::from_rgb(300, 200, vec![255; 300 * 200 * 3]).unwrap();
    let records = Scanner::default().scan_picture(&picture).unwrap();
    assert_eq!((records[0].status, problem(&records[0], "no_grid").cells.len()), (Status::NoPuzzle, 0));
}

#[test]
fn unknown_rules_are_unsupported_and_a_missing_puzzle_is_a_bad_request() {
    let thermometer = pipe(".Cage~3~R1C1~R1C2.Thermo~R5C5~R5C6", &["solve", "--json", "-"]);
    assert_eq!((thermometer.status, codes(&thermometer.record())), (2, vec!["unsupported"]));
    let second = pipe(puzzle_line(0), &["solve", "--json", "--index", "2", "-"]);
    assert_eq!((second.status, codes(&second.record())), (2, vec!["bad_request"]));
}

#[test]
fn a_code_from_a_later_release_is_kept() {
    let later: Problem = serde_json::from_str(r#"{"code": "new_kind", "message": "", "cells": []}"#).unwrap();
    assert_eq!(later.kind(), ProblemKind::Other);
    assert_eq!(serde_json::to_value(later).unwrap()["code"], "new_kind");
}
