//! Every fixture picture against its truth.

use std::fs;

use serde_json::{Value, json};

use crate::support::{codes, fixture, is_puzzle, run, truth};

#[test]
fn every_picture_is_read_exactly() {
    let mut checked = 0;
    for folder in ["photos", "screenshots", "scans"] {
        let names = fs::read_dir(fixture(folder))
            .unwrap()
            .map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display()));
        for name in names.filter(|name| !name.ends_with(".json")) {
            let truth = truth(&name);
            let puzzles: Vec<Value> = truth["puzzles"].as_array().cloned().unwrap_or_else(|| vec![truth.clone()]);
            let records = run(&["solve", "--json", &fixture(&name)]).records();
            assert_eq!(records.len(), puzzles.len(), "{name}");
            for (truth, record) in puzzles.iter().zip(&records) {
                assert_eq!(
                    record["status"],
                    if truth["verdict"] == "none" { "invalid" } else { "unique" },
                    "{name}: {record}"
                );
                assert!(is_puzzle(truth, &record["puzzle"]), "{name}: {record}");
                assert_eq!(
                    (&record["solution"], &record["entries"]),
                    (&truth["solution"], &truth["entries"]),
                    "{name}"
                );
                checked += 1;
            }
        }
    }
    assert_eq!(checked, 12);
}

#[test]
fn what_is_not_ours_is_refused_with_what_was_seen() {
    let cases = [
        ("6x6.png", "no_puzzle", "other_grid"),
        ("kenken.png", "no_puzzle", "kenken"),
        ("greater-than.png", "uncertain", "wall_signs"),
        ("blurred.jpg", "uncertain", "blurred"),
        ("cut-off.jpg", "uncertain", "cut_off"),
    ];
    for (name, status, code) in cases {
        let run = run(&["solve", "--json", &fixture(&format!("negatives/{name}"))]);
        let record = run.record();
        assert_eq!((run.status, &record["status"], &record["solution"]), (1, &json!(status), &Value::Null), "{name}");
        assert!(codes(&record).contains(&code), "{name}: {record}");
    }
}

#[test]
fn a_covered_sum_is_inferred_and_listed_unless_strict() {
    let thumb = fixture("photos/thumb.jpg");
    assert_eq!(run(&["solve", "--json", &thumb]).record()["repairs"][0]["kind"], "sum");
    assert_eq!(run(&["solve", "--json", "--strict", &thumb]).record()["status"], "uncertain");
}
