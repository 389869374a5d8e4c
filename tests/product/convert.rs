//! `convert`.

use serde_json::Value;

use crate::support::{Scratch, fixture, is_puzzle, pipe, puzzle_line, run, truth};

#[test]
fn a_screenshot_becomes_a_link_that_is_itself_an_input() {
    let link = run(&["convert", &fixture("screenshots/tinted.png"), "--to", "sudokupad"]).stdout;
    assert!(link.starts_with("https://sudokupad.app/fpuz"));
    let back = run(&["convert", link.trim()]).record();
    assert!(is_puzzle(&truth("screenshots/tinted.png"), &back) && back.get("solution").is_none());
}

#[test]
fn drawings_are_read_back() {
    let scratch = Scratch::new();
    for (index, name) in [(0, "a.png"), (6, "x.svg"), (7, "givens.svg"), (8, "classic.png")] {
        assert_eq!(scratch.pipe(puzzle_line(index), &["convert", "-", "-o", name]).status, 0);
        assert!(
            is_puzzle(&serde_json::from_str(&puzzle_line(index)).unwrap(), &scratch.run(&["convert", name]).record()),
            "{name}"
        );
    }
}

#[test]
fn several_puzzles_give_several_outputs() {
    let (scratch, page) = (Scratch::new(), fixture("scans/upside-down.png"));
    let puzzles = truth("scans/upside-down.png")["puzzles"].take();
    scratch.run(&["convert", &page, "-o", "out.json"]);
    for index in 0..4 {
        let written: Value = serde_json::from_str(&scratch.text(&format!("out-{}.json", index + 1))).unwrap();
        assert!(is_puzzle(&puzzles[index], &written));
    }
    assert!(is_puzzle(&puzzles[2], &run(&["convert", &page, "--index", "3"]).record()));
    assert_eq!(run(&["convert", &page, "--index", "5"]).status, 2);
}

#[test]
fn the_exit_status_says_whether_the_reading_is_sure() {
    assert_eq!(run(&["convert", &fixture("photos/misprint.jpg")]).status, 0);
    let doubtful = run(&["convert", &fixture("negatives/blurred.jpg")]);
    assert!(doubtful.status == 1 && doubtful.stderr.contains("uncertain"));
    assert_eq!(run(&["convert", &fixture("negatives/6x6.png")]).status, 1);
}

#[test]
fn nothing_is_dropped_silently() {
    let refused = pipe(puzzle_line(6), &["convert", "-", "--to", "sudokuwiki"]);
    assert_eq!((refused.status, &refused.stdout[..]), (2, ""));
    assert!(refused.stderr.contains("cannot hold diagonals") && refused.stderr.contains("sudokupad"));
}

#[test]
fn the_solution_is_exported_on_request() {
    let truth: Value = serde_json::from_str(&puzzle_line(0)).unwrap();
    assert_eq!(pipe(puzzle_line(0), &["convert", "-", "--solution"]).record()["solution"], truth["solution"]);
}
