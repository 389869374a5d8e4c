//! `validate --book`.

use cagescan::{Booklet, Cell, Paper, Position, Puzzle, Solution};
use serde_json::{Value, json};

use crate::support::{Run, Scratch, codes, puzzle_line, solution_digit};

fn truth(index: usize) -> Value {
    serde_json::from_str(&puzzle_line(index)).unwrap()
}

fn position(index: usize) -> Position {
    puzzle_line(index).parse::<Puzzle>().unwrap().into()
}

/// The solution, but wrong in these cells.
fn solution(index: usize, wrong: &[&str]) -> Solution {
    let truth = truth(index);
    let shown = |cell: String| {
        let digit = solution_digit(&truth, &cell);
        if wrong.contains(&&cell[..]) { digit % 9 + 1 } else { digit }.to_string()
    };
    serde_json::from_value(json!(Cell::all().map(|cell| shown(cell.to_string())).collect::<String>())).unwrap()
}

/// The same as an answer grid with no cages.
fn answer(index: usize, wrong: &[&str]) -> Value {
    let solution = solution(index, wrong);
    json!(Puzzle::default().with_givens(Cell::all().map(|cell| (cell, solution.digit(cell)))).unwrap())
}

fn lines(values: &[Value]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
}

/// Puzzle 4 repeats puzzle 1. The answer to 1 has a wrong digit, those to 2 and 3 are swapped, and 5 has none.
fn faulty_book() -> String {
    let answers = [answer(0, &["r2c7"]), answer(2, &[]), answer(1, &[]), answer(0, &[])];
    lines(&[0, 1, 2, 0, 3].map(truth)) + &lines(&answers)
}

/// Such as "7: wrong_answer", by puzzle number.
fn faults(run: &Run) -> Vec<String> {
    let mut faults = Vec::new();
    for record in run.records() {
        let number = record.get("number").unwrap_or(&record["answer_to"]);
        faults.extend(record.get("duplicate_of").map(|_| format!("{number}: duplicate")));
        faults.extend(codes(&record).iter().map(|code| format!("{number}: {code}")));
    }
    faults.sort();
    faults
}

const FAULTS: [&str; 5] =
    ["1: wrong_answer", "2: answer_out_of_order", "3: answer_out_of_order", "4: duplicate", "5: answer_missing"];

fn numbers(run: &Run, key: &str) -> Vec<u64> {
    run.records().iter().filter_map(|record| record[key].as_u64()).collect()
}

#[test]
fn our_own_booklets_pass() {
    let scratch = Scratch::new();
    let layouts = [(1, "6x9", 7), (2, "a5", 5), (4, "a4", 4), (6, "letter", 4), (4, "a5", 4), (6, "legal", 4)];
    for (per_page, paper, pages) in layouts {
        let booklet = Booklet::new(paper.parse().unwrap(), per_page).unwrap();
        let mut booklet = booklet.with_title_page("5 Killers for 2026").with_first_number(98);
        for (place, index) in [0, 6, 7, 8, 1].into_iter().enumerate() {
            booklet.start_section(if place < 4 { "Easy" } else { "Hard" });
            booklet.add(position(index), Some(solution(index, &[]))).unwrap();
        }
        scratch.write("b.pdf", booklet.to_pdf());
        let run = scratch.run(&["validate", "--book", "b.pdf", "--json"]);
        assert!(run.stderr.contains(&format!("5 puzzles and 5 answers on {pages} pages: no errata")), "{}", run.stderr);
        let expected: Vec<u64> = (98..=102).collect();
        assert_eq!((run.status, numbers(&run, "number"), numbers(&run, "answer_to")), (0, expected.clone(), expected));
    }
}

#[test]
fn a_printed_books_faults_are_found_reported_and_read_back() {
    let (scratch, mut booklet) = (Scratch::new(), Booklet::new(Paper::A4, 6).unwrap());
    let answers = [solution(0, &["r2c7"]), solution(2, &[]), solution(1, &[]), solution(0, &[])];
    for (place, index) in [0, 1, 2, 0, 3].into_iter().enumerate() {
        booklet.add(position(index), answers.get(place).copied()).unwrap();
    }
    scratch.write("b.pdf", booklet.to_pdf());
    let title = "Tom & <Jerry>";
    let run =
        scratch.run(&["validate", "--book", "b.pdf", "--json", "--grade", "--report", "r.html", "--title", title]);
    assert_eq!((run.status, faults(&run)), (1, FAULTS.map(String::from).to_vec()));
    assert!(run.records().iter().all(|record| record.get("grade").is_some() == record.get("number").is_some()));

    let html = scratch.text("r.html");
    assert!(html.contains("<h1>Tom &amp; &lt;Jerry&gt;</h1>") && html.contains("1. Answer to puzzle 1, page 2"));
    assert_eq!((html.matches("<article").count(), html.matches("<img").count()), (4, 7));
    assert!(!html.contains(" --") && !html.contains("redrawn") && !html.contains("could not read"));

    scratch.write("records.jsonl", &run.stdout);
    let again = scratch.run(&["validate", "--book", "records.jsonl", "--json", "--grade"]);
    assert_eq!(again.records(), run.records());
}

#[test]
fn a_folder_of_pages_runs_in_the_order_of_their_numbers() {
    let scratch = Scratch::new();
    for (page, grid) in [(2, truth(0)), (9, truth(1)), (10, answer(0, &[])), (11, answer(1, &[]))] {
        scratch.write(&format!("pages/p{page}.json"), grid.to_string());
    }
    let command = ["validate", "--book", "pages", "--json", "--first-number", "41", "--report", "pages/r.csv"];
    for _ in 0..2 {
        let run = scratch.run(&command);
        assert_eq!((run.status, numbers(&run, "number"), numbers(&run, "answer_to")), (0, vec![41, 42], vec![41, 42]));
    }
    let csv = scratch.text("pages/r.csv");
    assert!(csv.lines().next().unwrap().ends_with(",number,answer_to") && csv.trim_end().ends_with(",42"));
}

#[test]
fn a_collection_that_looks_like_a_book_is_called_one() {
    let scratch = Scratch::new();
    assert!(scratch.pipe(faulty_book(), &["validate", "-"]).stderr.contains("add --book"));
    assert!(!scratch.pipe(lines(&[truth(0), answer(1, &[])]), &["validate", "-"]).stderr.contains("--book"));
}

#[test]
fn the_terminal_shows_the_errata_and_no_sound_puzzle() {
    let run = Scratch::new().pipe(faulty_book(), &["validate", "--book", "-"]);
    let places: Vec<&str> = run.stdout.lines().filter_map(|line| Some(line.split_once(", page")?.0)).collect();
    assert_eq!(places, ["Answer to puzzle 1", "Answers to puzzles 2 and 3", "Puzzle 4", "Puzzle 5"]);
    assert!(!run.stdout.contains("unique") && run.stderr.contains(": 4 errata"), "{}", run.stderr);
}

#[cfg(unix)]
#[test]
fn the_journal_is_private() {
    use std::fs::{Permissions, read_dir, set_permissions};
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::new();
    scratch.write("b.json", puzzle_line(0));
    // The second run finds them as an earlier release left them.
    for _ in 0..2 {
        scratch.run(&["validate", "--book", "b.json"]);
        let folder = scratch.path("cache/cagescan");
        for path in [read_dir(&folder).unwrap().next().unwrap().unwrap().path(), folder] {
            assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
            set_permissions(path, Permissions::from_mode(0o755)).unwrap();
        }
    }
}

#[test]
fn quiet_prints_the_faults_alone() {
    let run = Scratch::new().pipe(faulty_book(), &["validate", "--book", "-", "--json", "--quiet"]);
    assert_eq!((run.records().len(), &run.stderr[..]), (5, ""));
}

/// The record of a sum that was misread by one, and doubted; and the line that sets it right.
fn doubtful_record() -> (Value, String) {
    let mut puzzle = truth(0);
    let cage = &mut puzzle["cages"][3];
    let (sum, head) = (cage["sum"].as_u64().unwrap(), cage["cells"][0].clone());
    cage["sum"] = json!(sum + 1);
    let problem = json!({"code": "hard_to_read", "message": "Faint.", "cells": [head]});
    let record = json!({"source": "gone/b.pdf", "page": 7, "index": 2, "status": "uncertain", "puzzle": puzzle,
        "entries": {}, "repairs": [], "problems": [problem]});
    (record, format!("set {}={sum}", head.as_str().unwrap()))
}

#[test]
fn records_keep_their_pages_and_their_doubts() {
    let text = format!("# Monday\r{},\r\n{{\"source\": \"torn\n{}\n", doubtful_record().0, puzzle_line(1));
    let records = Scratch::new().pipe(text, &["validate", "-", "--json"]).records();
    let summary = |record: &Value| json!([record["source"], record["page"], record["index"], record["status"]]);
    let expected =
        [json!(["gone/b.pdf", 7, 2, "uncertain"]), json!(["-", 1, 2, "error"]), json!(["-", 1, 3, "unique"])];
    assert_eq!(records.iter().map(summary).collect::<Vec<_>>(), expected);
}

#[test]
fn a_doubt_is_settled_by_filling_in_the_form() {
    let (scratch, (record, correction)) = (Scratch::new(), doubtful_record());
    scratch.write("b.jsonl", record.to_string());
    let first = scratch.run(&["validate", "--book", "b.jsonl", "--report", "r.html"]);
    assert!(first.status == 1 && first.stderr.contains("no errata, 1 doubt"), "{}", first.stderr);
    assert!(scratch.text("r.html").contains("What we could not read"));

    let form = scratch.text("r.corrections.txt");
    let settle = |filled: String| {
        scratch.write("r.corrections.txt", filled);
        scratch.run(&["validate", "--book", "b.jsonl", "--json", "--corrections", "r.corrections.txt"])
    };
    let blank = format!("\n{}=", correction.split('=').next().unwrap());
    let filled = form.replace(&blank, &format!("\n{correction}"));
    assert_eq!(settle(form.clone()).record()["status"], "uncertain");
    assert_eq!(settle(form.replace("\nconfirm no", "\nconfirm yes")).record()["status"], "invalid");
    assert_eq!(settle(format!("\u{feff}{}", filled.replace('\n', "\r\n"))).record()["solution"], truth(0)["solution"]);

    // A run without the file must not write over what was filled in.
    scratch.run(&["validate", "--book", "b.jsonl", "--report", "r.html"]);
    assert!(scratch.text("r.corrections.txt").contains(&correction));

    let mut new_edition = record;
    new_edition["puzzle"] = truth(1);
    scratch.write("b.jsonl", new_edition.to_string());
    let stale = settle(form.replace("\nconfirm no", "\nconfirm yes"));
    assert!(stale.status == 2 && stale.stderr.contains("now reads differently"));
    assert_eq!(stale.record()["status"], "uncertain");
}

#[test]
fn corrections_need_only_the_changed_pages_to_be_read() {
    let scratch = Scratch::new();
    scratch.copy("screenshots/tinted.png", "b/1.png");
    scratch.copy("negatives/blurred.jpg", "b/2.jpg");
    scratch.write("b/3.json", puzzle_line(2));
    assert_eq!(numbers(&scratch.run(&["validate", "--book", "b", "--json"]), "number"), [1, 2, 3]);
    assert!(scratch.text("b.corrections.txt").contains("2.jpg, page 1, grid 1]"));

    scratch.write("typed.json", puzzle_line(1));
    scratch.write("c.txt", "[1.png]\nignore\n\n[2.jpg, Page 1]  # by eye\nPuzzle: typed.json\nnumber 10\n");
    scratch.write("b/3.json", puzzle_line(3) + "\n");
    let run = scratch.run(&["validate", "--book", "b", "--json", "--corrections", "c.txt"]);
    assert!(run.stderr.contains("2 unchanged pages"), "{}", run.stderr);
    assert_eq!((run.status, numbers(&run, "number")), (0, vec![10, 11]));
    assert_eq!([1, 2].map(|at| run.records()[at]["solution"].clone()), [1, 3].map(|at| truth(at)["solution"].clone()));
}

#[test]
fn a_bad_correction_is_named_by_its_line() {
    let scratch = Scratch::new();
    scratch.write("b.json", puzzle_line(0));
    let cases = [
        ("set r1c1=3", "line 1: a correction needs a heading"),
        ("[page 1]\n\nsett r1c1=3", "line 3: a line starts with set"),
        ("[page 1]\ngiven r1c1=12", "line 2: expected a number from 0 to 9"),
        ("[page 1]\nwall r1c1-r3c3=1", "line 1: r1c1 and r3c3 share no side"),
        ("\n[page 4, grid 1]\nconfirm", "line 2: the book has no such"),
    ];
    for (text, cause) in cases {
        scratch.write("c.txt", text);
        let run = scratch.run(&["validate", "--book", "b.json", "--corrections", "c.txt"]);
        assert!(run.status == 2 && run.stderr.contains(&format!("c.txt, {cause}")), "{}", run.stderr);
    }
}
