//! `convert`.

use serde_json::{Value, json};

use crate::support::{Scratch, codes, fixture, is_puzzle, pipe, puzzle_line, run, solution_digit, truth};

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

fn read_back(scratch: &Scratch, name: &str, index: usize) -> bool {
    is_puzzle(&serde_json::from_str(&puzzle_line(index)).unwrap(), &scratch.run(&["convert", name]).record())
}

#[test]
fn a_folder_keeps_its_names_and_no_two_inputs_share_one() {
    let scratch = Scratch::new();
    let inputs = ["in/a.json", "in/A.txt", "in/b-1.json", "in/deep/c.v2.json", "other/a.json"];
    for (index, name) in inputs.into_iter().enumerate() {
        scratch.write(name, puzzle_line(index));
    }
    scratch.write("in/b.jsonl", [puzzle_line(5), puzzle_line(6)].join("\n"));
    scratch.write("in/bad.png", b"\x89PNG broken");
    let outputs = ["a.json.txt", "A.txt.txt", "b-1.txt", "deep/c.v2.txt", "a.json_2.txt", "b-1_2.txt", "b-2.txt"];
    // The second run must not take the first one's outputs for inputs.
    for _ in 0..2 {
        let run = scratch.run(&["convert", "in", "other/a.json", "--out-dir", "in/out", "--to", "text"]);
        assert!(run.status == 2 && run.stderr.contains("bad.png: "), "{}", run.stderr);
        assert!(run.stderr.contains("wrote 7 puzzles to 7 files"), "{}", run.stderr);
    }
    for (index, name) in outputs.into_iter().enumerate() {
        assert!(read_back(&scratch, &format!("in/out/{name}"), index), "{name}");
    }
}

#[test]
fn an_output_that_would_replace_an_input_costs_no_other() {
    let scratch = Scratch::new();
    scratch.write("a.json", puzzle_line(0));
    scratch.write("b.txt", puzzle_line(1));
    let run = scratch.run(&["convert", "a.json", "b.txt", "--out-dir", "."]);
    assert!(run.status == 2 && run.stderr.contains("is an input"));
    assert!(scratch.text("a.json") == puzzle_line(0) && read_back(&scratch, "b.json", 1));
}

#[test]
fn an_extension_gets_its_format_or_a_refusal() {
    let scratch = Scratch::new();
    for (name, start) in [("a.txt", "{"), ("a.PDF", "%PDF"), ("a.penpa", "https"), ("a.out", "{")] {
        assert_eq!(scratch.pipe(puzzle_line(0), &["convert", "-", "-o", name]).status, 0);
        assert!(std::fs::read(scratch.path(name)).unwrap().starts_with(start.as_bytes()), "{name}");
    }
    for (name, format) in [("b.jpg", "png"), ("b.png", "json"), ("b.json", "text"), ("b.txt", "pdf"), ("b.html", "svg")]
    {
        assert_eq!(scratch.pipe(puzzle_line(0), &["convert", "-", "-o", name, "--to", format]).status, 2, "{name}");
        assert!(!scratch.path(name).exists());
    }
}

#[test]
fn a_pdf_is_vector_and_a_bad_puzzle_costs_only_its_place() {
    let scratch = Scratch::new();
    let split = r#"{"cages": [{"sum": 3, "cells": ["r1c1", "r5c5"]}]}"#.to_owned();
    scratch.write("set.jsonl", [puzzle_line(0), split, puzzle_line(6)].join("\n"));
    let run = scratch.run(&["convert", "set.jsonl", "-o", "b.pdf", "--per-page", "2", "--title", "Café Ωμέγα {index}"]);
    assert!(run.status == 2 && run.stderr.contains("set.jsonl, puzzle 2: "), "{}", run.stderr);
    let pdf = std::fs::read(scratch.path("b.pdf")).unwrap();
    assert!(!String::from_utf8_lossy(&pdf).contains("/Image"));
    let read = scratch.run(&["convert", "b.pdf"]).records();
    assert_eq!(read.len(), 2);
    assert!(is_puzzle(&serde_json::from_str(&puzzle_line(6)).unwrap(), &read[1]));
    assert_eq!(scratch.run(&["convert", "set.jsonl", "-o", "c.pdf", "--per-page", "3"]).status, 2);
}

#[test]
fn a_title_is_set_and_its_loss_is_said() {
    let scratch = Scratch::new();
    scratch.write("monday.json", puzzle_line(0));
    let titled = |format| scratch.run(&["convert", "monday.json", "--title", "<Daily> & {name}", "--to", format]);
    for format in ["json", "text", "sudokupad", "penpa"] {
        assert_eq!(pipe(titled(format).stdout, &["convert", "-"]).record()["title"], "<Daily> & monday", "{format}");
    }
    assert!(titled("jsudoku").stderr.contains("the title is left out"));
    scratch.write("a.svg", titled("svg").stdout);
    assert!(
        scratch.text("a.svg").contains("<title>&lt;Daily&gt; &amp; monday</title>") && read_back(&scratch, "a.svg", 0)
    );
}

#[test]
fn progress_is_exported_on_request() {
    let mut played: Value = serde_json::from_str(&puzzle_line(0)).unwrap();
    played["entries"] = json!({"r5c5": 7});
    played["marks"] = json!({"r1c2": [1, 4]});
    let kept = pipe(played.to_string(), &["convert", "-", "--progress"]).record();
    assert_eq!((&kept["entries"], &kept["marks"]), (&played["entries"], &played["marks"]));
    let bare = pipe(played.to_string(), &["convert", "-"]);
    assert!(bare.record().get("entries").is_none() && bare.stderr.contains("--progress"));
    let drawn = |flags: &[&str]| pipe(played.to_string(), &[&["convert", "-", "--to", "svg"], flags].concat()).stdout;
    assert_eq!(drawn(&["--progress"]).lines().count(), drawn(&[]).lines().count() + 3);
}

#[test]
fn unclear_cells_are_named_with_or_without_the_progress() {
    let picture = fixture("traps/glare.png");
    let record = run(&["solve", "--json", &picture]).record();
    let cell = record["unclear"][0].as_str().unwrap();
    for flags in [&[][..], &["--progress"]] {
        let stderr = run(&[&["convert", &picture], flags].concat()).stderr;
        assert!(stderr.contains(cell) && stderr.contains("are unclear, and are left out"), "{stderr}");
    }
}

#[test]
fn a_puzzle_that_may_lack_a_given_is_written_only_with_that_doubt() {
    let picture = fixture("traps/glare.png");
    let record = run(&["solve", "--json", &picture]).record();
    assert_eq!(record["status"], "unique");
    let printed = truth("traps/glare.png")["givens"].as_object().unwrap().clone();
    let lost: Vec<&String> = printed.keys().filter(|cell| record["puzzle"]["givens"].get(cell).is_none()).collect();
    assert!(!lost.is_empty());

    for format in ["json", "text"] {
        let file = run(&["convert", &picture, "--to", format]);
        assert_eq!(file.status, 1);
        assert_eq!(pipe(record.to_string(), &["convert", "-", "--to", format]).status, 1);
        let reopened = pipe(&file.stdout, &["solve", "--json", "-"]).record();
        assert_eq!((&reopened["status"], codes(&reopened)), (&json!("uncertain"), vec!["possible_givens"]));
        let doubted = reopened["unclear"].as_array().unwrap();
        assert!(lost.iter().all(|cell| doubted.contains(&json!(cell))), "{reopened}");

        let cells = doubted.iter().map(|cell| cell.as_str().unwrap());
        let flags: Vec<String> =
            cells.map(|cell| format!("--given={cell}={}", printed.get(cell).unwrap_or(&json!(0)))).collect();
        let arguments: Vec<&str> =
            ["solve", "--json", "-"].into_iter().chain(flags.iter().map(String::as_str)).collect();
        let settled = pipe(&file.stdout, &arguments).record();
        assert_eq!((&settled["status"], &settled["puzzle"]["givens"]), (&json!("unique"), &json!(printed)));
    }
    let link = run(&["convert", &picture, "--to", "sudokupad"]);
    assert!(link.status == 1 && link.stdout.is_empty() && link.stderr.contains(lost[0]), "{}", link.stderr);
    assert_eq!(run(&["convert", &picture, "--to", "sudokupad", "--confirm"]).status, 0);
}

#[test]
fn givens_are_dropped_only_where_one_solution_remains() {
    let truth: Value = serde_json::from_str(&puzzle_line(0)).unwrap();
    let mut helped = truth.clone();
    helped["givens"] = json!({"r1c1": solution_digit(&truth, "r1c1")});
    assert!(is_puzzle(&truth, &pipe(helped.to_string(), &["convert", "-", "--drop-givens"]).record()));
    let classic = pipe(puzzle_line(8), &["convert", "-", "--drop-givens"]);
    assert!(classic.status == 2 && classic.stdout.is_empty() && classic.stderr.contains("several solutions"));
}

#[test]
fn a_link_carries_its_solution_or_says_what_is_lost() {
    let link = |puzzle: &str, flags: &[&str]| pipe(puzzle, &[&["convert", "-", "--to", "penpa"], flags].concat());
    let checking = link(&puzzle_line(0), &[]);
    assert!(checking.stdout.contains("&a=") && checking.stderr.is_empty());
    assert!(!link(&puzzle_line(0), &["--no-solution"]).stdout.contains("&a="));
    let loose = link(".Cage~3~R1C1~R1C2", &[]);
    assert!(loose.status == 0 && !loose.stdout.contains("&a=") && loose.stderr.contains("holds no solution"));
}

#[test]
fn an_sdm_file_holds_classics_one_a_line() {
    let scratch = Scratch::new();
    assert_eq!(scratch.pipe([puzzle_line(8), puzzle_line(8)].join("\n"), &["convert", "-", "-o", "a.sdm"]).status, 0);
    assert_eq!(scratch.text("a.sdm").lines().map(str::len).collect::<Vec<_>>(), [81, 81]);
    let read = scratch.run(&["convert", "a.sdm", "--index", "2"]).record();
    assert!(is_puzzle(&serde_json::from_str(&puzzle_line(8)).unwrap(), &read));
    assert_eq!(scratch.pipe(puzzle_line(0), &["convert", "-", "-o", "killer.sdm"]).status, 2);
    assert!(!scratch.path("killer.sdm").exists());
}
