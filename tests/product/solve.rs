//! `solve`.

use std::fs;

use image::RgbImage;
use serde_json::{Value, json};

use crate::support::{Scratch, codes, fixture, pipe, puzzle_line, run, solution_digit, truth, wrong_entries};

/// The cells whose middles an overlay changed.
pub fn cells_drawn_in(picture: &str, overlay: &RgbImage) -> Vec<String> {
    let original = image::open(fixture(picture)).unwrap().to_rgb8();
    let record = run(&["solve", "--json", &fixture(picture)]).record();
    let corners: [(f32, f32); 4] = serde_json::from_value(record["corners"].clone()).unwrap();
    let square = [(0.0, 0.0), (9.0, 0.0), (9.0, 9.0), (0.0, 9.0)];
    let to_picture = imageproc::geometric_transformations::Projection::from_control_points(square, corners).unwrap();
    let is_changed = |&(row, column): &(u8, u8)| {
        let spots = (0..49u8).map(|spot| {
            (f32::from(column) - 0.65 + f32::from(spot % 7) * 0.05, f32::from(row) - 0.6 + f32::from(spot / 7) * 0.05)
        });
        spots
            .map(|spot| to_picture * spot)
            .any(|(x, y)| original[(x as u32, y as u32)] != overlay[(x as u32, y as u32)])
    };
    let cells = (1..=9).flat_map(|row| (1..=9).map(move |column| (row, column)));
    cells.filter(is_changed).map(|(row, column)| format!("r{row}c{column}")).collect()
}

#[test]
fn it_prints_the_grid_and_draws_the_solution() {
    let (scratch, photo) = (Scratch::new(), "photos/newspaper.jpg");
    let run = scratch.run(&["solve", &fixture(photo), "-o", "solved.png", "--debug", "stages"]);
    let rows = run.stdout.lines().filter(|line| line.starts_with('r'));
    let digits: String = rows.flat_map(|row| row.chars().skip(2)).filter(char::is_ascii_digit).collect();
    assert_eq!((run.status, &digits[..]), (0, truth(photo)["solution"].as_str().unwrap()));
    assert_eq!(cells_drawn_in(photo, &image::open(scratch.path("solved.png")).unwrap().to_rgb8()).len(), 81);
    let stages: Vec<String> = fs::read_dir(scratch.path("stages"))
        .unwrap()
        .map(|file| file.unwrap().file_name().display().to_string())
        .collect();
    assert!(
        ["view.png", "board.png", "sums.png", "evidence.txt"]
            .iter()
            .all(|stage| stages.iter().any(|name| name.ends_with(stage)))
    );
}

#[test]
fn the_overlay_fills_only_empty_cells_and_marks_wrong_entries() {
    let (scratch, photo) = (Scratch::new(), "photos/played.jpg");
    scratch.run(&["solve", &fixture(photo), "-o", "solved.png"]);
    let (drawn, truth) =
        (cells_drawn_in(photo, &image::open(scratch.path("solved.png")).unwrap().to_rgb8()), truth(photo));
    let over_entries: Vec<String> = drawn.iter().filter(|cell| truth["entries"].get(cell).is_some()).cloned().collect();
    assert_eq!(over_entries, wrong_entries(&truth));
    assert_eq!(drawn.len() - over_entries.len(), 81 - truth["entries"].as_object().unwrap().len());
}

#[test]
fn one_cell_is_revealed_and_no_other() {
    let (scratch, photo) = (Scratch::new(), "photos/newspaper.jpg");
    let digit = solution_digit(&truth(photo), "r5c5");
    assert_eq!(
        scratch.run(&["solve", &fixture(photo), "--cell", "r5c5", "-o", "one.png"]).stdout,
        format!("r5c5 = {digit}\n")
    );
    assert_eq!(cells_drawn_in(photo, &image::open(scratch.path("one.png")).unwrap().to_rgb8()), ["r5c5"]);
    let record = run(&["solve", &fixture(photo), "--cell", "r5c5", "--json"]).record();
    assert_eq!((&record["revealed"], &record["solution"]), (&json!({"r5c5": digit}), &Value::Null));
}

#[test]
fn the_picture_can_take_standard_output() {
    let scratch = Scratch::new();
    scratch.write("a.json", puzzle_line(0));
    let piped = scratch.command(&["solve", "a.json", "-o", "-"]).output().unwrap();
    let saved = scratch.run(&["solve", "a.json", "-o", "a.png"]);
    assert!(piped.status.success() && piped.stdout == fs::read(scratch.path("a.png")).unwrap());
    assert_eq!(piped.stderr, saved.stdout.as_bytes());
    for more in ["--json", "a.json"] {
        let refused = scratch.run(&["solve", "a.json", more, "-o", "-"]);
        assert_eq!((refused.status, &refused.stdout[..]), (2, ""), "{more}");
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let scratch = Scratch::new();
    scratch.copy("photos/newspaper.jpg", "photo.jpg");
    fs::hard_link(scratch.path("photo.jpg"), scratch.path("alias.jpg")).unwrap();
    for command in ["solve", "convert", "hint", "check"] {
        for output in ["./photo.jpg", "alias.jpg"] {
            let run = scratch.run(&[command, "photo.jpg", "-o", output]);
            assert!(run.status == 2 && run.stderr.contains("will not be overwritten"), "{command}");
        }
    }
    assert_eq!(fs::read(scratch.path("photo.jpg")).unwrap(), fs::read(fixture("photos/newspaper.jpg")).unwrap());
}

#[test]
fn json_lines_are_solved_in_order_on_any_number_of_threads() {
    let file = fixture("puzzles/unique.jsonl");
    let alone = run(&["solve", "--json", "--jobs", "1", &file]);
    assert_eq!((alone.status, &alone.stdout), (0, &run(&["solve", "--json", "--jobs", "5", &file]).stdout));
    for (index, record) in alone.records().iter().enumerate() {
        let truth: Value = serde_json::from_str(&puzzle_line(index)).unwrap();
        assert_eq!((&record["index"], &record["solution"]), (&json!(index + 1), &truth["solution"]));
    }
}

#[test]
fn a_misprint_is_named_and_can_be_corrected() {
    let (printed, meant) = (truth("photos/misprint.jpg"), serde_json::from_str::<Value>(&puzzle_line(1)).unwrap());
    let pairs = printed["cages"].as_array().unwrap().iter().zip(meant["cages"].as_array().unwrap());
    let faulty: Vec<&Value> = pairs.filter(|(printed, meant)| printed != meant).map(|(_, meant)| meant).collect();
    let invalid = run(&["solve", "--json", &fixture("photos/misprint.jpg")]);
    assert_eq!(invalid.status, 1);
    let problems = invalid.record()["problems"].take();
    let names = |cell: &Value| {
        problems.as_array().unwrap().iter().any(|problem| problem["cells"].as_array().unwrap().contains(cell))
    };
    assert!(faulty.iter().all(|cage| names(&cage["cells"][0])), "{problems}");
    let sums: Vec<String> =
        faulty.iter().map(|cage| format!("{}={}", cage["cells"][0].as_str().unwrap(), cage["sum"])).collect();
    assert_eq!(
        run(&["solve", "--json", "--set", &sums.join(","), &fixture("photos/misprint.jpg")]).record()["solution"],
        meant["solution"]
    );
}

#[test]
fn faults_of_typed_puzzles_are_named() {
    let fault = |puzzle: &str| codes(&pipe(puzzle, &["solve", "--json", "-"]).record()).join(" ");
    assert!(fault(".Cage~18~R1C1~R1C2").starts_with("impossible_sum"));
    assert_eq!(fault(".~R1C1_5~R1C9_5"), "repeated_given");
    assert_eq!(fault(".Cage~4~R1C1~R1C2.~R1C9_3"), "no_solution");
    assert_eq!(fault(".Cage~10~R1C1~R1C2~R1C3~R1C4.Cage~20~R1C5~R1C6~R1C7~R1C8"), "impossible_region");
    assert_eq!(fault(".Cage~3~R1C1~R1C2"), "multiple_solutions");
}

#[test]
fn repeats_in_a_cage_are_noticed_and_can_be_allowed() {
    let mut puzzle: Value = serde_json::from_str(&puzzle_line(8)).unwrap();
    let cells = (1..=9).flat_map(|row| (1..=9).map(move |column| format!("r{row}c{column}")));
    let fives: Vec<String> = cells.filter(|cell| solution_digit(&puzzle, cell) == 5).take(2).collect();
    puzzle["cages"] = json!([{"sum": 10, "cells": fives}]);
    assert!(codes(&pipe(puzzle.to_string(), &["solve", "--json", "-"]).record()).contains(&"needs_repeats"));
    assert_eq!(
        pipe(puzzle.to_string(), &["solve", "--json", "--allow-repeats", "-"]).record()["solution"],
        puzzle["solution"]
    );
}

#[test]
fn bad_usage_exits_with_2() {
    for arguments in [
        &["solve"][..],
        &["solve", "x", "--jobs", "0"],
        &["solve", "x", "--time-limit", "nan"],
        &["solve", "x", "--set", "r0c1=3"],
        &["solve", "x", "-o", "x.doc"],
    ] {
        assert_eq!(run(arguments).status, 2, "{arguments:?}");
    }
}
