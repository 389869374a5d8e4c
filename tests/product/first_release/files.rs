//! Files that the release wrote, in `fixtures/releases/0.1.0`, still open whole.

use cagescan::{Record, Status};
use serde_json::Value;

use super::{FORMATS, row_cages};
use crate::support::{fixture, is_puzzle, puzzle_line, run, truth};

fn written(name: &str) -> String {
    fixture(&format!("releases/0.1.0/{name}"))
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
