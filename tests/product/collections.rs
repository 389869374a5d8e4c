//! `convert` on a whole collection: duplicates, order, names, origins and answers.

use serde_json::{Value, json};

use crate::support::{Run, Scratch, is_puzzle, puzzle_line};

/// A record of one of the puzzle fixtures, as if it had been read from a page of a book.
fn record(line: usize, page: usize, more: Value) -> Value {
    let puzzle: Value = serde_json::from_str(&puzzle_line(line)).unwrap();
    let mut record = json!({"source": "old/book.pdf", "page": page, "index": 1, "status": "unique", "puzzle": puzzle,
        "entries": {}, "repairs": [], "problems": []});
    record.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    record
}

fn folder_with(records: &[Value]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("in.jsonl", records.iter().map(|record| format!("{record}\n")).collect::<String>());
    scratch
}

fn captioned() -> Scratch {
    folder_with(&[
        record(0, 3, json!({"caption": "No. 10: 1/2 <done>", "printed_number": 10})),
        record(1, 4, json!({})),
        record(2, 5, json!({"caption": "no. 9", "printed_number": 9})),
    ])
}

fn convert(scratch: &Scratch, flags: &[&str]) -> Run {
    scratch.run(&[&["convert", "in.jsonl"], flags].concat())
}

fn each(run: &Run, pointer: &str) -> Value {
    run.records().iter().map(|puzzle| puzzle.pointer(pointer).cloned().unwrap_or_default()).collect()
}

#[test]
fn a_puzzle_keeps_its_origin_number_and_caption_through_conversions() {
    let scratch = captioned();
    let once = convert(&scratch, &[]);
    assert_eq!(each(&once, "/title"), json!(["No. 10: 1/2 <done>", null, "no. 9"]));
    assert_eq!((once.status, &once.stderr[..]), (0, "cagescan: wrote 3 puzzles\n"));
    let twice = scratch.pipe(&once.stdout, &["convert", "-", "--sort", "number", "--title", "{name} {page}: {number}"]);
    assert_eq!(each(&twice, "/title"), json!(["book 5: 9", "book 3: 10", "book 4:"]));
    assert_eq!(twice.records()[0]["origin"], json!({"source": "old/book.pdf", "page": 5, "index": 1, "number": 9}));
    assert!(twice.stderr.contains("{number} is not known"), "{}", twice.stderr);

    scratch.write("lone.json", puzzle_line(0));
    assert!(scratch.run(&["convert", "lone.json"]).record().get("origin").is_none());
}

#[test]
fn puzzles_are_sorted_and_then_numbered() {
    let scratch = captioned();
    assert_eq!(each(&convert(&scratch, &["--sort", "title"]), "/origin/page"), json!([5, 3, 4]));
    let graded = convert(&scratch, &["--sort", "grade", "--first-number", "21", "--title", "{number} {grade}"]);
    let titles: Vec<String> = serde_json::from_value(each(&graded, "/title")).unwrap();
    let validated = scratch.pipe(&graded.stdout, &["validate", "-", "--grade", "--json"]);
    let grades: Vec<f32> = serde_json::from_value(each(&validated, "/grade")).unwrap();
    assert!(grades.is_sorted());
    assert_eq!(titles, [0, 1, 2].map(|at| format!("{} {:.1}", 21 + at, grades[at])));
}

#[test]
fn fields_name_the_files_and_stay_in_their_folder() {
    let scratch = captioned();
    let run = convert(&scratch, &["--out-dir", "out", "-o", "{number}/{caption}", "--to", "text"]);
    assert!(run.status == 0 && run.stderr.contains("wrote 3 puzzles to 3 files"), "{}", run.stderr);
    for name in ["10/No. 10 1 2 done.txt", "unnumbered/untitled.txt", "9/no. 9.txt"] {
        assert!(scratch.path("out").join(name).is_file(), "{name}");
    }
    convert(&scratch, &["-o", "{name}.json"]);
    convert(&scratch, &["-o", "{name}.jsonl"]);
    assert!(["book-1.json", "book-2.json", "book-3.json"].iter().all(|name| scratch.path(name).is_file()));
    assert_eq!(scratch.text("book.jsonl").lines().count(), 3);
}

#[test]
fn duplicates_are_left_out_on_request() {
    let mut renamed = record(8, 4, json!({}));
    for digit in renamed["puzzle"]["givens"].as_object_mut().unwrap().values_mut() {
        *digit = json!(digit.as_u64().unwrap() % 9 + 1);
    }
    let scratch = folder_with(&[record(0, 1, json!({})), record(8, 2, json!({})), record(0, 3, json!({})), renamed]);
    assert_eq!(convert(&scratch, &[]).records().len(), 4);
    let run = convert(&scratch, &["--dedupe"]);
    assert_eq!((run.status, each(&run, "/origin/page")), (0, json!([1, 2])));
    assert!(run.stderr.contains("repeats old/book.pdf, page 2") && run.stderr.ends_with("left out 2 duplicates\n"));
}

#[test]
fn a_books_answers_are_left_out_of_its_records_and_of_its_pages() {
    let scratch = folder_with(&[record(0, 1, json!({})), record(1, 2, json!({}))]);
    let flags = "-o book.pdf --answers --per-page 2 --paper letter --gutter 8 --title-page Killers --first-number 41";
    assert_eq!(convert(&scratch, &flags.split(' ').collect::<Vec<_>>()).status, 0);
    let proofread = scratch.run(&["validate", "--book", "book.pdf", "--json"]);
    scratch.write("in.jsonl", proofread.stdout);
    for input in ["in.jsonl", "book.pdf"] {
        let run = scratch.run(&["convert", input]);
        assert_eq!((run.status, each(&run, "/origin/number")), (0, json!([41, 42])), "{input}");
        assert!(is_puzzle(&serde_json::from_str(&puzzle_line(1)).unwrap(), &run.records()[1]));
        assert_eq!(run.stderr, "cagescan: wrote 2 puzzles; left out 2 answers and 1 page with no grid\n");
    }
}

#[test]
fn a_remark_is_made_once_for_all() {
    let run = convert(&captioned(), &["--to", "iss", "--title", "Daily"]);
    assert!(
        run.stderr.lines().count() == 2 && run.stderr.contains("and 2 more: the title is left out"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_layout_that_is_too_small_to_print_is_said() {
    let scratch = captioned();
    let says_so = |flags: &[&str]| {
        convert(&scratch, &[&["-o", "a.pdf", "-q"], flags].concat()).stderr.contains("print-on-demand")
    };
    assert!(says_so(&["--paper", "a5", "--per-page", "6"]) && !says_so(&["--paper", "6x9"]));
    assert_eq!(convert(&scratch, &["--gutter", "5"]).status, 2);
}
