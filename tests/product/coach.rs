//! `explain`, `hint`, `check` and `combos`.

use serde_json::{Value, json};

use crate::solve::cells_drawn_in;
use crate::support::{Scratch, fixture, pipe, puzzle_line, run, solution_digit, truth, wrong_entries};

#[test]
fn explain_works_on_a_photo() {
    let (explained, truth) =
        (run(&["explain", "--json", &fixture("photos/newspaper.jpg")]).record(), truth("photos/newspaper.jpg"));
    assert_eq!((&explained["status"], &explained["solved_by_logic"]), (&json!("unique"), &json!(true)));
    let placed: Vec<_> =
        explained["steps"].as_array().unwrap().iter().flat_map(|step| step["placed"].as_object().unwrap()).collect();
    assert!(placed.len() == 81 && placed.iter().all(|(cell, digit)| **digit == solution_digit(&truth, cell)));
    assert!(explained["grade"].as_f64().unwrap() < 10.0);
}

#[test]
fn explain_states_no_steps_for_a_puzzle_without_one_solution() {
    let run = pipe(".Cage~3~R1C1~R1C2", &["explain", "--json", "-"]);
    assert_eq!((run.status, &run.record()["solved_by_logic"], &run.record()["steps"]), (1, &json!(false), &json!([])));
}

#[test]
fn a_hint_gives_away_only_what_is_asked() {
    let hint = |level| pipe(puzzle_line(0), &["hint", "-", "--json", "--level", level]).record();
    let (place, technique, step) = (hint("where"), hint("technique"), hint("step"));
    assert!(
        !place["cells"].as_array().unwrap().is_empty()
            && place.get("technique").is_none()
            && place.get("steps").is_none()
    );
    assert!(technique["technique"].is_string() && technique.get("steps").is_none());
    assert_eq!(
        step["steps"].as_array().unwrap().iter().map(|step| step["placed"].as_object().unwrap().len()).sum::<usize>(),
        1
    );
    assert!([place, technique, step].iter().all(|hint| hint.get("solution").is_none()));
    assert_eq!(pipe(puzzle_line(0), &["hint", "-", "--level", "3"]).status, 2);
}

#[test]
fn a_hint_points_at_wrong_entries_first_and_highlights_them() {
    let (scratch, photo) = (Scratch::new(), "photos/played.jpg");
    let hint = scratch.run(&["hint", &fixture(photo), "--json", "--level", "step", "-o", "hint.png"]).record();
    assert_eq!(hint["cells"], json!(wrong_entries(&truth(photo))));
    assert_eq!(
        cells_drawn_in(photo, &image::open(scratch.path("hint.png")).unwrap().to_rgb8()),
        wrong_entries(&truth(photo))
    );
}

#[test]
fn check_marks_the_wrong_entries_and_nothing_else() {
    let (scratch, photo) = (Scratch::new(), "photos/played.jpg");
    let (checked, wrong) =
        (scratch.run(&["check", &fixture(photo), "--json", "-o", "check.png"]).record(), wrong_entries(&truth(photo)));
    assert_eq!(
        checked.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["checked", "entries", "index", "page", "problems", "source", "status", "unclear", "wrong"]
    );
    assert_eq!(checked["wrong"], json!(wrong));
    assert_eq!(cells_drawn_in(photo, &image::open(scratch.path("check.png")).unwrap().to_rgb8()), wrong);
    let mended = format!("{}={}", wrong[0], solution_digit(&truth(photo), &wrong[0]));
    assert!(
        run(&["check", &fixture(photo), "--entry", &mended]).stdout.starts_with(&format!("Wrong: {} (1 of", wrong[1]))
    );
}

#[test]
fn check_takes_many_files_and_checks_marks_on_request() {
    let mut played: Value = serde_json::from_str(&puzzle_line(0)).unwrap();
    let [right, other] = ["r1c1", "r2c2"].map(|cell| solution_digit(&played, cell));
    played["marks"] = json!({"r1c1": [right, right % 9 + 1], "r2c2": [other % 9 + 1]});
    let scratch = Scratch::new();
    scratch.write("marked.json", played.to_string());
    scratch.write("clean.json", puzzle_line(1));
    let check = |flags: &[&str]| scratch.run(&[&["check", "marked.json", "clean.json"], flags].concat());
    let records = check(&["--marks", "--json"]).records();
    assert_eq!((&records[0]["wrong_marks"], &records[1]["wrong_marks"]), (&json!(["r2c2"]), &json!([])));
    let text = check(&["--marks"]).stdout;
    assert!(text.contains("lack the right digit: r2c2 (") && text.contains("\nclean.json: "), "{text}");
    assert!(!check(&[]).stdout.contains("r2c2") && check(&["--json"]).records()[0].get("wrong_marks").is_none());
}

#[test]
fn combos_lists_sets_and_what_they_share() {
    let all = run(&["combos", "13", "4"]);
    assert_eq!(
        (all.status, &all.stdout[..], &all.stderr[..]),
        (0, "1237\n1246\n1345\n", "cagescan: every set holds 1\n")
    );
    assert_eq!(run(&["combos", "13", "4", "--with", "2", "--without", "7"]).stdout, "1246\n");
    assert_eq!([run(&["combos", "18", "2"]).status, run(&["combos", "18", "10"]).status], [1, 2]);
}
