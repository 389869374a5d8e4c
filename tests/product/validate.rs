//! `validate`.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::support::{Scratch, codes, puzzle_line, solution_digit};

const HOSTILE_NAME: &str = "=1+1 <b>&.png";

fn collection() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("photos/newspaper.jpg", "scans/a.jpg");
    scratch.copy("photos/misprint.jpg", "scans/b.jpg");
    scratch.write("scans/c.jpg", b"\xff\xd8\xff\xe0 broken");
    scratch.copy("scans/upside-down.png", "scans/deeper/page.png");
    scratch.copy("negatives/blurred.jpg", "scans/e.jpg");
    scratch.copy("negatives/6x6.png", HOSTILE_NAME);
    scratch
}

#[test]
fn everything_is_accounted_for_in_order_with_duplicates() {
    let run = collection().run(&["validate", "scans", "--json", "--grade"]);
    let records = run.records();
    let statuses: Vec<&str> = records.iter().map(|record| record["status"].as_str().unwrap()).collect();
    assert_eq!(statuses, ["unique", "invalid", "error", "unique", "unique", "unique", "unique", "uncertain"]);
    let duplicates: Vec<_> =
        records.iter().filter_map(|record| Some((&record["index"], record.get("duplicate_of")?))).collect();
    assert_eq!(duplicates, [(&json!(3), &json!({"source": "scans/a.jpg", "page": 1, "index": 1}))]);
    assert!(
        records[0]["grade"].is_number() && records[0]["solved_by_logic"] == true && records[1].get("grade").is_none()
    );
    assert_eq!(run.status, 2);
    assert!(
        run.stderr.contains("5 unique; their misprints: 1 invalid; our doubts and errors: 1 uncertain, 1 error"),
        "{}",
        run.stderr
    );
}

#[test]
fn reports_keep_file_names_as_text() {
    let scratch = collection();
    scratch.run(&["validate", "scans", HOSTILE_NAME, "--report", "report.html"]);
    let html = scratch.text("report.html");
    assert!(html.contains("=1+1 &lt;b&gt;&amp;.png") && !html.contains(HOSTILE_NAME));
    assert!(
        html.find("<nav>") < html.find("id=\"invalid\"")
            && html.contains("src=\"data:image/jpeg")
            && !html.contains("http://")
    );
    scratch.run(&["validate", HOSTILE_NAME, "--report", "report.csv"]);
    assert!(scratch.text("report.csv").lines().nth(1).unwrap().starts_with("\"'=1+1"));
    assert!(!scratch.path("report.csv.journal").exists());
}

#[test]
fn a_report_in_the_folder_replaces_only_an_earlier_report() {
    let scratch = Scratch::new();
    scratch.write("set/one.json", puzzle_line(0));
    for _ in 0..2 {
        assert_eq!(scratch.run(&["validate", "set", "--json", "--report", "set/report.csv"]).records().len(), 1);
    }
    scratch.write("set/typed.csv", "A,A,B");
    assert_eq!(scratch.run(&["validate", "set", "--report", "set/typed.csv"]).status, 2);
    assert_eq!(scratch.text("set/typed.csv"), "A,A,B");
}

#[test]
fn a_printed_answer_is_checked() {
    let scratch = Scratch::new();
    scratch.pipe(puzzle_line(0), &["convert", "-", "--solution", "-o", "answer.png"]);
    let right = scratch.run(&["validate", "answer.png", "--json"]).record();
    assert_eq!((right["entries"].as_object().unwrap().len(), codes(&right)), (81, vec![]));
    let mut answer: Value = serde_json::from_str(&puzzle_line(0)).unwrap();
    answer["entries"] = right["entries"].clone();
    answer["entries"]["r4c4"] = json!(solution_digit(&answer, "r4c4") % 9 + 1);
    let run = scratch.pipe(answer.to_string(), &["validate", "-", "--json"]);
    assert_eq!((codes(&run.record()), &run.record()["problems"][0]["cells"]), (vec!["wrong_answer"], &json!(["r4c4"])));
    assert!(run.stderr.contains("1 wrong answer"));
}

#[test]
fn an_inferred_clue_or_a_lone_missing_sum_fails_even_when_quiet() {
    let (scratch, whole) = (Scratch::new(), serde_json::from_str::<Value>(&puzzle_line(0)).unwrap());
    let (mut sumless, cage) = (whole.clone(), &whole["cages"][5]);
    let head = cage["cells"][0].as_str().unwrap();
    sumless["cages"][5]["sum"] = Value::Null;
    scratch.write("typed.json", sumless.to_string());
    assert_eq!(scratch.run(&["validate", "typed.json"]).status, 0);
    scratch.run(&["convert", "typed.json", "-o", "sumless.png"]);

    let reason = format!("The sum at {head} is hidden.");
    let repair = json!({"kind": "sum", "cells": cage["cells"], "from": null, "to": cage["sum"], "reason": reason});
    let record = json!({"source": "b.pdf", "page": 1, "index": 1, "status": "unique", "puzzle": whole,
        "entries": {}, "repairs": [repair], "problems": []});
    scratch.write("inferred.jsonl", record.to_string());

    for file in ["sumless.png", "inferred.jsonl"] {
        for flags in [&["--quiet"][..], &["--quiet", "--json"], &["--quiet", "--book"]] {
            let run = scratch.run(&[&["validate", file], flags].concat());
            assert!(
                run.status == 1 && run.stdout.contains(&format!(" at {head} ")),
                "{file} {flags:?}: {}",
                run.stdout
            );
        }
    }
}

#[test]
fn an_interrupted_run_is_resumed() {
    let scratch = Scratch::new();
    scratch.write("first.jsonl", [puzzle_line(0), puzzle_line(1)].join("\n"));
    let arguments = ["validate", "first.jsonl", "-", "--json", "--jobs", "1", "--report", "report.csv"];
    // It waits for standard input after the first file, and is killed there.
    let mut child = scratch.command(&arguments).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.as_mut().unwrap()).lines().take(2).count(), 2);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!scratch.path("report.csv").exists());
    // The marker shows that the record comes from the journal; the tail is a torn line.
    let journal = scratch.text("report.csv.journal").replacen("\"status\":\"unique\"", "\"status\":\"timeout\"", 1);
    scratch.write("report.csv.journal", journal + "{\"key\":");
    let other_options = scratch.run(&[&arguments[..], &["--resume", "--strict"]].concat());
    assert!(other_options.status == 2 && other_options.stderr.contains("other options"));

    let records = scratch.pipe(puzzle_line(1), &[&arguments[..], &["--resume"]].concat()).records();
    assert_eq!(
        records.iter().map(|record| record["status"].as_str().unwrap()).collect::<Vec<_>>(),
        ["timeout", "unique", "unique"]
    );
    assert_eq!(records[2]["duplicate_of"]["index"], 2);
    assert_eq!(scratch.text("report.csv").lines().count(), 4);
}
