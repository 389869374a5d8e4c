//! `generate`.

use serde_json::json;

use crate::support::{Scratch, pipe, run};

#[test]
fn one_seed_gives_the_same_puzzles_on_any_number_of_threads() {
    let generate = |jobs| run(&["generate", "--count", "3", "--grade", "easy", "--seed", "7", "--jobs", jobs]);
    let alone = generate("1");
    assert_eq!((alone.status, &alone.stdout), (0, &generate("3").stdout));
    let records = pipe(&alone.stdout, &["validate", "-", "--grade", "--json"]).records();
    assert_eq!(records.len(), 3);
    for (record, number) in records.iter().zip(1..) {
        assert_eq!((&record["status"], &record["difficulty"]), (&json!("unique"), &json!("easy")));
        assert_eq!(record["puzzle"]["title"], format!("Killer {number} (easy)"));
        assert!(record.get("duplicate_of").is_none());
    }
}

#[test]
fn the_seed_that_was_drawn_is_printed() {
    let first = run(&["generate", "--grade", "easy", "--diagonals"]);
    let seed = first.stderr.split(' ').skip_while(|&word| word != "--seed").nth(1).unwrap();
    assert_eq!(run(&["generate", "--grade", "easy", "--diagonals", "--seed", seed]).stdout, first.stdout);
    assert_eq!(first.record()["diagonals"], true);
}

#[test]
fn it_writes_what_convert_does() {
    let scratch = Scratch::new();
    let generate = |flags: &str| {
        scratch.run(&format!("generate -n 2 --grade easy --seed 1 {flags}").split(' ').collect::<Vec<_>>())
    };
    assert_eq!(generate("--out-dir links --to penpa").status, 0);
    assert!(scratch.text("links/killer-2.txt").contains("&a="));
    assert_eq!(generate("-o book.pdf --per-page 2 --answers --sort grade --first-number 5").status, 0);
    let book = scratch.run(&["validate", "--book", "book.pdf", "--json"]);
    let numbers: Vec<_> = book.records().iter().filter_map(|record| record["answer_to"].as_u64()).collect();
    assert_eq!((book.status, numbers), (0, vec![5, 6]), "{}", book.stderr);
}

#[test]
fn a_request_that_cannot_be_met_ends_at_the_time_limit() {
    let run = run(&["generate", "--count", "100000", "--grade", "easy", "--technique", "chain", "--time-limit", "0.2"]);
    assert_eq!((run.status, &run.stdout[..]), (1, ""));
    assert!(run.stderr.contains("time limit") && run.stderr.contains("0 of 100000"), "{}", run.stderr);
}
