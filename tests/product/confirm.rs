//! What the commands do with an unsure reading, and with `--confirm`.

use serde_json::{Value, json};

use crate::support::{Scratch, codes, fixture, is_puzzle, puzzle_line};

/// A folder with `sure.json`, and `unsure.json`, which would solve but for its doubt.
fn folder() -> Scratch {
    let scratch = Scratch::new();
    let mut unsure: Value = serde_json::from_str(&puzzle_line(1)).unwrap();
    unsure["version"] = json!(2);
    unsure["doubts"] = json!([{"code": "hard_to_read", "message": "The sum at r1c1 is faint.", "cells": ["r1c1"]}]);
    scratch.write("unsure.json", unsure.to_string());
    scratch.write("sure.json", puzzle_line(0));
    scratch
}

#[test]
fn an_unsure_file_is_uncertain_in_every_command_until_it_is_confirmed() {
    let scratch = folder();
    for command in ["solve", "validate", "explain", "hint", "check", "rule45"] {
        let houses: &[&str] = if command == "rule45" { &["r1"] } else { &[] };
        let run = |flags: &[&str]| scratch.run(&[&[command, "unsure.json", "--json"], houses, flags].concat());
        let (unsure, confirmed) = (run(&[]), run(&["--confirm"]));
        assert_eq!((unsure.status, &unsure.record()["status"]), (1, &json!("uncertain")), "{command}");
        assert_eq!(codes(&unsure.record()), ["hard_to_read"], "{command}");
        assert_eq!((confirmed.status, &confirmed.record()["status"]), (0, &json!("unique")), "{command}");
    }
}

#[test]
fn each_format_keeps_the_doubt_or_is_not_written() {
    let scratch = folder();
    // Those two cannot hold this puzzle's cages.
    for format in cagescan::Format::all().map(cagescan::Format::name).filter(|name| !["solo", "sdm"].contains(name)) {
        let convert =
            |flags: &[&str]| scratch.run(&[&["convert", "unsure.json", "--to", format, "-o", format], flags].concat());
        let run = convert(&[]);
        assert!(run.status == 1 && run.stderr.contains("r1c1 is faint"), "{format}: {}", run.stderr);
        if ["json", "text"].contains(&format) {
            assert_eq!(scratch.run(&["solve", format, "--json"]).record()["status"], "uncertain");
        } else {
            assert!(run.stderr.contains("--confirm") && !scratch.path(format).exists(), "{format}");
        }
        assert_eq!(convert(&["--confirm"]).status, 0, "{format}");
    }
    assert_eq!(scratch.run(&["solve", "json", "text", "sudokupad"]).status, 0);
}

#[test]
fn the_doubts_of_a_picture_go_into_its_file() {
    let scratch = Scratch::new();
    for format in ["json", "text"] {
        let written = scratch.run(&["convert", &fixture("negatives/blurred.jpg"), "--to", format]);
        assert_eq!(written.status, 1);
        assert_eq!(scratch.pipe(written.stdout, &["solve", "-", "--json"]).record()["status"], "uncertain");
    }
}

#[test]
fn a_booklet_prints_no_unsure_puzzle_and_no_empty_grid() {
    let scratch = folder();
    let run = scratch.run(&["convert", "unsure.json", "sure.json", "-o", "a.pdf", "--answers"]);
    assert!(run.status == 1 && run.stderr.contains("wrote 1 puzzle to a.pdf; left out 1 refused"), "{}", run.stderr);
    let printed = scratch.run(&["convert", "a.pdf"]).record();
    assert!(is_puzzle(&serde_json::from_str(&puzzle_line(0)).unwrap(), &printed));

    let empty = scratch.pipe(r#"{"cages": []}"#, &["convert", "-", "-o", "b.pdf"]);
    assert!(empty.status != 0 && empty.stderr.contains("no sum and no given") && !scratch.path("b.pdf").exists());
}

#[test]
fn what_a_file_or_a_format_leaves_out_is_said() {
    let mut puzzle: Value = serde_json::from_str(&puzzle_line(0)).unwrap();
    (puzzle["marks"], puzzle["author"]) = (json!(["1", "2"]), json!("A setter"));
    let scratch = Scratch::new();
    scratch.write("a.json", puzzle.to_string());
    for line in ["solve", "solve --cell r1c1", "convert", "hint", "check", "explain", "validate"] {
        let run = scratch.run(&line.split(' ').chain(["a.json"]).collect::<Vec<_>>());
        assert!((run.stdout + &run.stderr).contains("\"marks\""), "{line}");
    }
    assert!(scratch.run(&["convert", "a.json", "--to", "iss"]).stderr.contains("the author is left out"));
}

#[test]
fn a_result_says_when_repeats_are_allowed() {
    let scratch = folder();
    for command in ["solve", "hint", "check", "explain", "validate"] {
        let says_so =
            |flags: &[&str]| scratch.run(&[&[command, "sure.json"], flags].concat()).stdout.contains("repeats allowed");
        assert!(says_so(&["--allow-repeats"]) && !says_so(&[]), "{command}");
    }
}
