//! How every command treats its terminal, its pipes and the files that it writes.

use std::fs;

use crate::support::{Scratch, puzzle_line, run};

const IMPOSSIBLE: &str = r#"{"cages": [{"sum": 18, "cells": ["r1c1", "r1c2"]}]}"#;

fn two_puzzles() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("set.jsonl", format!("{}\n{IMPOSSIBLE}", puzzle_line(0)));
    scratch.write("one.json", puzzle_line(0));
    scratch
}

#[test]
fn quiet_prints_the_faults_alone() {
    for command in ["validate", "solve"] {
        let run = two_puzzles().run(&[command, "set.jsonl", "--quiet"]);
        assert!(run.stdout.starts_with("set.jsonl, puzzle 2: invalid") && !run.stdout.contains("unique"), "{command}");
        assert_eq!((run.status, &run.stderr[..]), (1, ""));
    }
}

#[test]
fn every_result_names_its_file_and_grid() {
    for command in ["validate", "solve", "solve --cell r1c1", "hint", "check", "explain"] {
        let arguments: Vec<&str> = command.split(' ').chain(["set.jsonl"]).collect();
        let printed = two_puzzles().run(&arguments).stdout;
        assert!(
            printed.starts_with("set.jsonl, puzzle 1: ") && printed.contains("\nset.jsonl, puzzle 2: "),
            "{printed}"
        );
    }
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let scratch = two_puzzles();
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = scratch.command(&["validate", "set.jsonl"]);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(variables.iter().copied());
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_is_no_error_and_costs_no_file() {
    let scratch = two_puzzles();
    let commands =
        ["solve", "validate", "convert", "validate --book -q", "validate -q --report r.csv", "solve -o s.png"];
    for command in commands {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let arguments: Vec<&str> = command.split(' ').chain(["one.json"]).collect();
        let output = scratch.command(&arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{command}");
    }
    assert!(scratch.path("r.csv").exists() && scratch.path("s.png").exists());
}

#[test]
fn completions_and_the_man_page_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&["completions", shell]).stdout.contains("drop-givens"), "{shell}");
    }
    let page = run(&["man"]).stdout;
    assert!(page.contains(".TH cagescan 1") && page.contains("CAGESCAN VALIDATE") && page.contains(r"first\-number"));
}

#[test]
fn the_schemas_know_every_key_that_is_printed() {
    for (kind, line) in [("record", "validate set.jsonl --json --grade"), ("puzzle", "convert set.jsonl --title A")] {
        let schema: serde_json::Value = serde_json::from_str(&run(&["schema", kind]).stdout).unwrap();
        let printed = two_puzzles().run(&line.split(' ').collect::<Vec<_>>()).records().remove(0);
        for key in printed.as_object().unwrap().keys() {
            assert!(schema["properties"].get(key).is_some(), "{kind}: {key}");
        }
    }
}

#[test]
fn a_folders_litter_is_passed_over() {
    let scratch = Scratch::new();
    scratch.write("set/a.json", puzzle_line(0));
    for litter in [".DS_Store", "._a.json", "Thumbs.db", "desktop.ini", "__MACOSX/a.json"] {
        scratch.write(&format!("set/{litter}"), [0, 5, 22, 7]);
    }
    assert_eq!(scratch.run(&["validate", "set", "--json"]).record()["status"], "unique");
}

#[test]
fn a_read_only_file_is_refused() {
    let scratch = two_puzzles();
    scratch.write("kept.json", "mine");
    let mut permissions = scratch.path("kept.json").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(scratch.path("kept.json"), permissions).unwrap();
    let run = scratch.run(&["convert", "one.json", "-o", "kept.json"]);
    assert!(run.status == 2 && run.stderr.contains("read-only"));
    assert_eq!(scratch.text("kept.json"), "mine");
}

#[cfg(unix)]
#[test]
fn output_goes_through_links_and_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scratch = two_puzzles();
    scratch.write("real/old.json", "");
    fs::set_permissions(scratch.path("real/old.json"), fs::Permissions::from_mode(0o640)).unwrap();
    for name in ["old.json", "new.json"] {
        symlink(format!("real/{name}"), scratch.path(name)).unwrap();
        assert_eq!(scratch.run(&["convert", "one.json", "-o", name]).status, 0);
        assert!(scratch.path(name).is_symlink() && scratch.text(&format!("real/{name}")).contains("cages"));
    }
    assert_eq!(scratch.path("old.json").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_device_or_a_pipe_takes_every_puzzle() {
    let scratch = two_puzzles();
    assert_eq!(scratch.run(&["convert", "set.jsonl", "-o", "/dev/stdout"]).records().len(), 2);

    scratch.write("log", "earlier\n");
    let log = fs::File::options().append(true).open(scratch.path("log")).unwrap();
    scratch.command(&["convert", "set.jsonl", "-o", "/dev/stdout"]).stdout(log).output().unwrap();
    assert_eq!(scratch.text("log").lines().count(), 3);
}
