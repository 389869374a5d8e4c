//! Files that the release wrote, and those of an earlier build of it, still open whole.

use cagescan::{Document, Options, Record, Status};
use serde_json::{Value, json};

use super::{FORMATS, row_cages};
use crate::support::{codes, fixture, is_puzzle, puzzle_line, run, solution_digit, truth};

fn written(name: &str) -> String {
    fixture(&format!("releases/0.1.0-aad53b1/{name}"))
}

fn released(name: &str) -> String {
    fixture(&format!("releases/0.1.0-7451d06/{name}"))
}

fn solved(name: &str) -> Value {
    run(&["solve", "--json", &released(name)]).record()
}

#[track_caller]
fn assert_holds(name: &str, truth: &Value) {
    assert!(is_puzzle(truth, &run(&["convert", &written(name)]).record()), "{name}");
}

#[test]
fn a_file_in_each_format_opens() {
    let line = |index| serde_json::from_str::<Value>(&puzzle_line(index)).unwrap();
    // Solo has no one-cell cages.
    for format in FORMATS.into_iter().filter(|&format| format != "solo") {
        assert_holds(&format!("killer.{format}"), &line(0));
    }
    assert_holds("rows.solo", &row_cages());
    for format in ["json", "text", "iss", "fpuzzles", "sudokupad", "penpa"] {
        assert_holds(&format!("diagonals.{format}"), &line(6));
        assert_holds(&format!("givens.{format}"), &line(7));
    }
}

#[test]
fn a_record_opens_as_an_input_and_in_the_library() {
    let (name, truth) = (written("played.jsonl"), truth("photos/played.jpg"));
    let again = run(&["solve", "--json", &name]).record();
    assert_eq!((&again["solution"], &again["entries"]), (&truth["solution"], &truth["entries"]));
    let record: Record = serde_json::from_slice(&std::fs::read(name).unwrap()).unwrap();
    assert!(record.status == Status::Unique && record.corners.is_some() && record.problems.len() == 1);
}

#[test]
fn a_title_and_a_players_progress_open() {
    let truth: Value = serde_json::from_str(&puzzle_line(0)).unwrap();
    let entries = json!({"r1c1": solution_digit(&truth, "r1c1"), "r2c2": solution_digit(&truth, "r2c2")});
    for format in ["json", "text", "fpuzzles", "sudokupad", "penpa"] {
        let record = solved(&format!("played.{format}"));
        assert!(is_puzzle(&truth, &record["puzzle"]) && codes(&record).is_empty(), "{format}");
        assert_eq!((&record["entries"], &record["marks"]), (&entries, &json!({"r5c5": [1, 2, 9]})), "{format}");
        assert_eq!(record["puzzle"]["title"], "Café No. 12, “hard”", "{format}");
    }
    for name in ["repeats.json", "repeats.text"] {
        assert_eq!(solved(name)["puzzle"]["allow_repeats"], true, "{name}");
    }
    assert!(is_puzzle(&truth, &solved("killer.pdf")["puzzle"]));
}

#[test]
fn an_unsure_reading_opens_with_its_doubts() {
    let stored: Value = serde_json::from_slice(&std::fs::read(released("unsure.jsonl")).unwrap()).unwrap();
    for name in ["unsure.jsonl", "unsure.text"] {
        let record = solved(name);
        assert!(record["status"] == "uncertain" && is_puzzle(&stored["puzzle"], &record["puzzle"]), "{name}");
        assert_eq!(record["problems"][0]["cells"], stored["problems"][0]["cells"], "{name}");
    }
    // Its comment is on an inference, in a reading that was sure.
    let inferred = Document::from_path(released("inferred.text")).unwrap().position(1).unwrap().clone();
    assert_eq!(cagescan::diagnose(inferred, &Options::default()).unwrap().status, Status::Unique);
}
