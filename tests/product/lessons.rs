//! `explain --summary`, the lesson page, `rule45`, and what `hint` and `combos` add to them.

use serde_json::{Value, json};

use crate::support::{Scratch, pipe, puzzle_line, run, solution_digit};

fn puzzle() -> Value {
    serde_json::from_str(&puzzle_line(0)).unwrap()
}

fn with(key: &str, value: Value) -> String {
    let mut puzzle = puzzle();
    puzzle[key] = value;
    puzzle.to_string()
}

fn placements(answer: &Value) -> usize {
    answer["steps"].as_array().unwrap().iter().map(|step| step["placed"].as_object().unwrap().len()).sum()
}

#[test]
fn a_summary_adds_passages_to_the_same_steps() {
    let plain = pipe(puzzle_line(0), &["explain", "-", "--json"]).record();
    let summary = pipe(puzzle_line(0), &["explain", "-", "--json", "--summary"]).record();
    assert!(plain.get("passages").is_none() && plain["steps"] == summary["steps"]);
    let text = pipe(puzzle_line(0), &["explain", "-", "--summary"]).stdout;
    assert_eq!(text.lines().nth(1), summary["overview"].as_str());
    for passage in summary["passages"].as_array().unwrap() {
        assert!(text.contains(passage["text"].as_str().unwrap()) && passage["cells"][0].is_string());
    }
}

#[test]
fn a_lesson_can_start_from_the_players_right_digits() {
    let [right, other] = ["r1c1", "r9c9"].map(|cell| solution_digit(&puzzle(), cell));
    let played = with("entries", json!({"r1c1": right, "r9c9": other % 9 + 1}));
    assert_eq!(placements(&pipe(&played, &["explain", "-", "--json"]).record()), 81);
    let from_here = pipe(&played, &["explain", "-", "--json", "--summary", "--from-here"]);
    assert_eq!(placements(&from_here.record()), 80);
    assert!(from_here.stderr.contains("r9c9 is wrong"), "{}", from_here.stderr);
}

#[test]
fn the_lesson_page_stands_alone_and_keeps_a_title_as_text() {
    let scratch = Scratch::new();
    let titled = with("title", json!("<script>Tom & Jerry"));
    std::fs::write(scratch.path("puzzle.html"), &titled).unwrap();
    let summary = scratch.run(&["explain", "puzzle.html", "--summary", "--json", "-o", "lesson.html"]).record();
    let page = std::fs::read_to_string(scratch.path("lesson.html")).unwrap();
    assert_eq!(page.matches("role=\"img\"").count(), summary["passages"].as_array().unwrap().len() + 1);
    assert!(page.contains("&lt;script&gt;") && page.contains("class=\"removed\""));
    assert_eq!(page.matches("<details>").count(), page.matches("role=\"img\"").count());
    assert!(["<script", "src=", "http:", "https:", "url("].iter().all(|outside| !page.contains(outside)));
    for output in ["puzzle.html", "lesson.png", "no-folder/lesson.html"] {
        assert_eq!(scratch.run(&["explain", "puzzle.html", "-o", output]).status, 2, "{output}");
    }
    assert_eq!(std::fs::read_to_string(scratch.path("puzzle.html")).unwrap(), titled);
}

#[test]
fn no_time_limit_turns_into_a_grade_or_the_end_of_logic() {
    for limit in ["0.00001", "0.0005", "0.002", "0.005"] {
        let explained = pipe(puzzle_line(0), &["explain", "-", "--json", "--time-limit", limit]);
        let record = explained.record();
        let outcome =
            (explained.status, record["status"].as_str().unwrap(), record["grade"].as_f64().map(|grade| grade < 10.0));
        assert!([(0, "unique", Some(true)), (1, "timeout", None)].contains(&outcome), "{record}");
        let hint = pipe(puzzle_line(0), &["hint", "-", "--json", "--time-limit", limit]).record();
        let outcome = [&hint["status"], &hint["outcome"]];
        assert!(outcome == ["unique", "digit"] || outcome == ["timeout", "timeout"], "{hint}");
    }
}

#[test]
fn a_hint_does_not_take_a_lucky_pencil_mark_for_a_fact() {
    let steps = |puzzle: String| pipe(puzzle, &["hint", "-", "--json", "--level", "step"]).record()["steps"].take();
    let marked = with("marks", json!({"r5c5": [solution_digit(&puzzle(), "r5c5")]}));
    assert_eq!(steps(marked), steps(puzzle_line(0)));
}

#[test]
fn rule45_answers_for_any_houses() {
    for houses in [&["r1"][..], &["N3", "b6"], &["c1-4"], &["r5", "c5"], &["r1", "c1", "b1"]] {
        let answer = pipe(puzzle_line(0), &[&["rule45", "-", "--json"], houses].concat()).record();
        let equations = answer["equations"].as_array().unwrap();
        assert!(!equations.is_empty(), "{houses:?}");
        for equation in equations {
            let value =
                |(cell, factor): (&String, &Value)| factor.as_i64().unwrap() * solution_digit(&puzzle(), cell) as i64;
            assert_eq!(equation["terms"].as_object().unwrap().iter().map(value).sum::<i64>(), equation["total"]);
        }
    }
    assert!(pipe(puzzle_line(0), &["rule45", "-", "r1-9"]).stdout.contains("no cell over"));
    for (house, cause) in [("r10", "not a house"), ("d1", "is a diagonal")] {
        let refused = pipe(puzzle_line(0), &["rule45", "-", house]);
        assert!(refused.status == 2 && refused.stderr.contains(cause), "{}", refused.stderr);
    }
}

#[test]
fn combos_allows_repeats_and_lists_every_sum() {
    assert_eq!(run(&["combos", "16", "2", "--repeats"]).stdout, "79\n88\n");
    assert_eq!(run(&["combos", "all", "2", "--without", "56789"]).stdout, "3: 12\n4: 13\n5: 14 23\n6: 24\n7: 34\n");
    assert_eq!(run(&["combos", "all", "2", "--with", "123"]).status, 1);
}

#[test]
fn the_routes_build_on_what_the_player_keeps() {
    let server = crate::serve::Server::start(&[]);
    let asked =
        |route: &str, key: &str, value: Value| server.post(route, json!({"puzzle": puzzle(), key: value}).to_string());
    let (status, answer) = asked("rule45", "houses", json!(["b1"]));
    assert!(status == 200 && answer["equations"][0]["may_repeat"].is_boolean());
    let lesson = pipe(puzzle_line(0), &["explain", "-", "--json"]).record();
    let steps = lesson["steps"].as_array().unwrap();
    let first_sum = steps.iter().position(|step| step["sums"].is_array()).unwrap();
    let entries: serde_json::Map<_, _> =
        steps[..first_sum].iter().flat_map(|step| step["placed"].as_object().unwrap().clone()).collect();
    let game = json!({"puzzle": puzzle(), "entries": entries, "splits": steps[first_sum]["sums"]});
    let (_, hint) = server.post("hint?level=step", game.to_string());
    assert!(hint["steps"].to_string().contains("our split cage"), "{hint}");
    assert_eq!(asked("rule45", "houses", json!([])).0, 400);
    assert_eq!(asked("hint", "struck", json!({"r1c1": ["10"]})).0, 400);
    assert_eq!(server.post("combos", r#"{"sum": 16, "cells": 2, "repeats": true}"#).1["sets"], json!(["79", "88"]));
}
