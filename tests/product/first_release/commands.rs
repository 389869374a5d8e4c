//! Every command and flag, with its JSON keys and exit statuses.

use serde_json::json;

use super::{FORMATS, ORIGIN, RECORD, STEP, assert_keys, row_cages};
use crate::support::{Run, Scratch, codes, puzzle_line};

const RULES: &str = "--allow-repeats --strict --time-limit 20.5 --jobs 1";
const READING: &str = "--page 1 --index 1 --debug stages";

fn folder() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("killer.json", puzzle_line(0));
    scratch.write("classic.json", puzzle_line(8));
    scratch.write("rows.json", row_cages().to_string());
    scratch.write("loose.txt", ".Cage~3~R1C1~R1C2");
    scratch.write("broken.txt", ".Cage~18~R1C1~R1C2");
    scratch.copy("photos/newspaper.jpg", "photo.jpg");
    scratch
}

fn run(scratch: &Scratch, line: &str) -> Run {
    scratch.run(&line.split(' ').collect::<Vec<_>>())
}

#[test]
fn every_flag_is_taken() {
    let lines = [
        format!("solve classic.json {RULES} {READING} --json --cell r1c1 --output a.png"),
        format!("convert classic.json {RULES} {READING} --to JSON --solution --output a.json"),
        format!("validate classic.json {RULES} --json --grade --report a.html --resume"),
        format!("explain classic.json {RULES} {READING} --json"),
        format!("hint classic.json {RULES} {READING} --json --level technique --entry r1c1=1,r1c2=2 --output b.png"),
        format!("check classic.json {RULES} {READING} --json --entry r1c1=1 --entry r1c2=2 --output c.png"),
        "solve killer.json classic.json -j 2 -o d.jpg".to_owned(),
        "convert killer.json -o e.svg".to_owned(),
        "convert loose.txt --diagonals --set r1c1=4 -o -".to_owned(),
        "validate killer.json --report b.csv".to_owned(),
        "hint killer.json -l step -o f.webp".to_owned(),
        "check killer.json -o g.tif".to_owned(),
        "solve killer.json --quiet --given r1c1=0 --entry r1c1=0 --wall r1c1-r2c1=0".to_owned(),
        "convert killer.json classic.json --out-dir many --to text --title {name} --progress".to_owned(),
        "convert killer.json --drop-givens --answers --per-page 4 --paper letter -o a.pdf".to_owned(),
        "validate --book killer.json".to_owned(),
        "explain classic.json --summary --from-here -o lesson.html".to_owned(),
        "rule45 killer.json c89 r1-3 n3".to_owned(),
        "combos all 3 --repeats".to_owned(),
        "completions bash".to_owned(),
        "man".to_owned(),
        "combos 13 4 --with 1,2 --without 7".to_owned(),
        "--version".to_owned(),
    ];
    let scratch = folder();
    for line in lines {
        let done = run(&scratch, &line);
        assert_eq!(done.status, 0, "{line}: {}", done.stderr);
    }
    for name in "a.png a.json a.html b.png c.png d-1.jpg d-2.jpg e.svg b.csv f.webp g.tif a.pdf lesson.html".split(' ')
    {
        assert!(scratch.path(name).is_file(), "{name}");
    }
    let columns = "source,page,index,status,codes,problems,cells,repairs,duplicate_of,grade,difficulty,solved_by_logic";
    assert!(scratch.text("b.csv").starts_with(&format!("\u{feff}{columns}")));
    for format in FORMATS {
        assert_eq!(run(&scratch, &format!("convert rows.json --to {format} -o out")).status, 0, "{format}");
    }
    let help = run(&scratch, "serve --help").stdout;
    assert!(["--port", "--host", "--time-limit"].iter().all(|flag| help.contains(flag)));
}

#[test]
fn exit_statuses() {
    let scratch = folder();
    for command in ["solve", "validate", "explain", "hint", "check", "convert"] {
        let status = |input: &str| run(&scratch, &format!("{command} {input}")).status;
        let not_unique = if command == "convert" { 0 } else { 1 };
        let statuses = ["killer.json", "loose.txt", "broken.txt", "missing.png", "--no-such-flag"].map(status);
        assert_eq!(statuses, [0, not_unique, not_unique, 2, 2], "{command}");
    }
    assert_eq!(["13 4", "18 2", "18 10"].map(|cage| run(&scratch, &format!("combos {cage}")).status), [0, 1, 2]);
    assert_eq!(run(&scratch, "combos 13 4").stdout, "1237\n1246\n1345\n");
}

#[test]
fn the_keys_of_records() {
    let scratch = folder();
    let read = run(&scratch, "solve photo.jpg --json").record();
    assert_keys(&read, &format!("{RECORD} puzzle:object solution:string corners:list"));
    assert_keys(&read["puzzle"], "version:number cages:list givens:object diagonals:bool");
    assert_keys(&read["puzzle"]["cages"][0], "sum:number cells:list");

    let mended = run(&scratch, "solve broken.txt --json --set r1c1=3 --diagonals").record();
    assert_keys(&mended, &format!("{RECORD} solution:absent corners:absent"));
    assert_keys(&mended["repairs"][0], "kind:string cells:list from:number to:number reason:string");
    assert_keys(&mended["problems"][0], "code:string message:string cells:list");
    assert_eq!((codes(&mended), &mended["puzzle"]["diagonals"]), (vec!["multiple_solutions"], &json!(true)));

    let failed = run(&scratch, "solve missing.png --json").record();
    assert_keys(&failed, &format!("{RECORD} puzzle:absent"));
    assert_keys(&run(&scratch, "solve killer.json --json --cell r1c1").record(), "revealed:object solution:absent");

    let twice = run(&scratch, "validate killer.json photo.jpg --json --grade").records();
    assert_keys(
        &twice[0],
        &format!("{RECORD} grade:number difficulty:string solved_by_logic:bool duplicate_of:absent"),
    );
    assert_keys(&twice[1]["duplicate_of"], ORIGIN);
}

#[test]
fn the_keys_of_the_coach() {
    let scratch = folder();
    let answer = |line: &str, keys: &str| {
        let answer = run(&scratch, &format!("{line} --json")).record();
        assert_keys(&answer, &format!("{ORIGIN} status:string {keys}"));
        answer
    };
    let explained = answer("explain killer.json", "solved_by_logic:bool grade:number difficulty:string steps:list");
    assert_keys(&explained["steps"][0], STEP);
    answer("explain loose.txt", "solved_by_logic:bool grade:null steps:list problems:list");
    answer("hint killer.json", "text:string cells:list technique:absent steps:absent");
    answer("hint loose.txt", "text:string cells:list");
    let hint = answer("hint killer.json --level step", "text:string cells:list technique:string steps:list");
    assert_keys(&hint["steps"][0], STEP);
    answer("check killer.json", "checked:number wrong:list");
    answer("check loose.txt", "problems:list");
}
