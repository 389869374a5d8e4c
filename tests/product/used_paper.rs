//! Grids that have been written on, hidden, or belong to other variants: what is stated, and what is not.

use std::fs;

use image::imageops;
use serde_json::{Value, json};

use crate::support::{Scratch, codes, fixture, is_puzzle, run, solution_digit, truth, wrong_entries};

fn pictures(folder: &str) -> Vec<String> {
    let files = fs::read_dir(fixture(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    files.map(|name| format!("{folder}/{}", name.display())).filter(|name| !name.ends_with(".json")).collect()
}

fn record_of(picture: &str) -> Value {
    run(&["solve", "--json", &fixture(picture)]).record()
}

fn is_unclear(record: &Value, cell: &str) -> bool {
    record["unclear"].as_array().unwrap().contains(&json!(cell))
}

#[test]
fn every_grid_is_found_and_no_digit_is_misstated() {
    let names = pictures("used");
    assert_eq!(names.len(), 17);
    for name in names {
        let truth = truth(&name);
        let puzzles = truth["puzzles"].as_array().cloned().unwrap_or_else(|| vec![truth]);
        let records = run(&["solve", "--json", &fixture(&name)]).records();
        assert_eq!(records.len(), puzzles.len(), "{name}");
        for (truth, record) in puzzles.iter().zip(&records) {
            assert!(record["solution"] == truth["solution"] && is_puzzle(truth, &record["puzzle"]), "{name}: {record}");
            let mut written = truth["entries"].as_object().unwrap().clone();
            let count = written.len();
            written.retain(|cell, _| !is_unclear(record, cell));
            assert_eq!(record["entries"].as_object(), Some(&written), "{name}");
            assert!(written.len() * 4 >= count * 3, "{name}: {}", record["unclear"]);
        }
    }
}

#[test]
fn other_variants_are_never_stated() {
    let names = pictures("variants");
    assert_eq!(names.len(), 17);
    for name in names.iter().map(String::as_str).chain(["traps/question-mark.png"]) {
        for record in run(&["solve", "--json", &fixture(name)]).records() {
            let mark = record["problems"].as_array().unwrap().iter().find(|problem| problem["code"] == "unknown_mark");
            assert_eq!(record["status"], "uncertain", "{name}");
            assert!(mark.is_some_and(|mark| mark["cells"] != json!([])), "{name}: {record}");
        }
    }
}

#[test]
fn a_hidden_given_is_unclear() {
    for name in ["traps/toast.png", "traps/glare.png"] {
        let (record, truth) = (record_of(name), truth(name));
        assert!(record["status"] == "uncertain" || record["solution"] == truth["solution"], "{name}: {record}");
        let givens = truth["givens"].as_object().unwrap();
        let hidden: Vec<&String> =
            givens.keys().filter(|cell| record["puzzle"]["givens"].get(cell).is_none()).collect();
        assert!(!hidden.is_empty() && hidden.iter().all(|cell| is_unclear(&record, cell)), "{name}: {record}");
    }
}

#[test]
fn diagonals_are_neither_assumed_nor_taken_from_a_crossing_out() {
    let record = record_of("traps/too-few-givens.png");
    assert_eq!((&record["status"], &record["puzzle"]["diagonals"]), (&json!("multiple"), &json!(false)));
    let (record, truth) = (record_of("traps/crossed-out.png"), truth("traps/crossed-out.png"));
    assert!(record["status"] == "uncertain" || is_puzzle(&truth, &record["puzzle"]), "{record}");
}

#[test]
fn a_missing_wall_is_named_and_the_advice_mends_it() {
    let (picture, truth) = (fixture("traps/missing-wall.png"), truth("traps/missing-wall.png"));
    let record = record_of("traps/missing-wall.png");
    assert_eq!((&record["status"], codes(&record)), (&json!("invalid"), vec!["missing_wall"]));
    assert_eq!(record["problems"][0]["cells"], truth["wall"]);
    let text = run(&["solve", &picture]).stdout;
    let flags = text.split_once("Try ").unwrap().1.trim_end().trim_end_matches('.').split(' ');
    let arguments: Vec<&str> = ["solve", "--json", &picture].into_iter().chain(flags).collect();
    assert_eq!(run(&arguments).record()["solution"], truth["solution"]);
}

#[test]
fn check_shows_what_it_read_and_takes_corrections() {
    let (picture, truth) = (fixture("photos/played.jpg"), truth("photos/played.jpg"));
    let wrong = wrong_entries(&truth);
    let text = run(&["check", &picture]).stdout;
    assert_eq!(
        text.lines().filter(|line| line.starts_with('r')).map(|line| line.matches('!').count()).sum::<usize>(),
        2
    );
    let erase = format!("{}=0", wrong[0]);
    let mend = format!("{}={}", wrong[1], solution_digit(&truth, &wrong[1]));
    let answer = run(&["check", "--json", &picture, "--entry", &erase, "--entry", &mend]).record();
    assert_eq!((&answer["wrong"], answer["entries"].get(&wrong[0])), (&json!([]), None));
}

#[test]
fn a_correction_asks_which_puzzle_of_a_page_it_is_for() {
    let page = fixture("scans/upside-down.png");
    for correction in ["--set=r1c1=9", "--given=r1c1=9", "--wall=r1c1-r1c2=1", "--entry=r1c1=9"] {
        let refused = run(&["solve", &page, correction]);
        assert!(refused.status == 2 && refused.stderr.contains("--index"), "{correction}: {}", refused.stderr);
    }
    let record = run(&["solve", "--json", &page, "--entry=r1c1=9", "--index=2"]).record();
    assert_eq!((&record["index"], &record["entries"]), (&json!(2), &json!({"r1c1": 9})));
}

#[test]
fn the_overlay_stands_upright_however_the_picture_lay() {
    let scratch = Scratch::new();
    let upright = image::open(fixture("screenshots/tinted.png")).unwrap().to_rgb8();
    let overlay_of = |picture: &image::RgbImage| {
        picture.save(scratch.path("in.png")).unwrap();
        assert_eq!(scratch.run(&["solve", "in.png", "-o", "out.png"]).status, 0);
        image::open(scratch.path("out.png")).unwrap().to_rgb8()
    };
    let expected = overlay_of(&upright);
    for turned in
        [upright.clone(), imageops::rotate90(&upright), imageops::rotate180(&upright), imageops::rotate270(&upright)]
    {
        for picture in [imageops::flip_horizontal(&turned), turned] {
            let overlay = overlay_of(&picture);
            let differing = overlay.pixels().zip(expected.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 128).count();
            assert!(differing * 200 < expected.pixels().len(), "{differing} pixels differ");
        }
    }
}
