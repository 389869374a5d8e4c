//! The keys of a puzzle file, as people write them.

use super::*;
use crate::puzzle::{Marks, Origin};

fn file(keys: &str) -> String {
    format!(r#"{{"cages": [{{"sum": 3, "cells": ["r1c1", "r1c2"]}}], {keys}}}"#)
}

#[test]
fn a_size_or_rule_that_we_lack_is_refused_by_name() {
    let rows: String = (0..81).map(|at| (at / 9).to_string()).collect();
    let cases = [
        (file(r#""size": 6"#), "\"size\": this is a 6x6"),
        (file(r#""grid_size": "12x12""#), "12x12"),
        (file(r#""antiknight": true"#), "antiknight"),
        (file(r#""Anti-King": "yes""#), "anti-king"),
        (file(r#""thermometers": [["r1c1", "r2c1"]]"#), "thermometers"),
        (file(&format!(r#""regions": "{rows}""#)), "regions"),
        (file(r#""regions": [["r1c1", "r2c1"]]"#), "regions"),
        (r#"{"cages": [{"sum": 6, "op": "*", "cells": ["r1c1", "r1c2"]}]}"#.into(), "\"op\""),
        (r#"{"cages": [{"value": 3, "cells": ["r1c1", "r1c2"]}]}"#.into(), "\"value\""),
    ];
    for (text, named) in cases {
        let error = text.parse::<Puzzle>().unwrap_err();
        assert!(error.kind() == ErrorKind::Unsupported && error.to_string().contains(named), "{text}: {error}");
    }
}

#[test]
fn keys_that_state_no_other_rule_are_ignored() {
    let boxes = serde_json::to_string(regions::boxes()).unwrap();
    let regions = format!(r#""regions": {boxes}"#);
    let others = r#""size": "large", "region": "UK", "difficulty": 4, "notes": {"r1c1": 2}"#;
    for keys in [r#""size": 9, "antiknight": false, "thermometers": []"#, others, &regions] {
        assert_eq!(position_in(&file(keys)), position_in(&file(r#""version": 1"#)), "{keys}");
    }
}

#[test]
fn values_are_read_as_spreadsheets_write_them() {
    let marks = r#""marks": {"r2c1": ["1", "2"], "r2c2": "21", "r2c3": 12, "r2c4": "1, 2", "r2c5": [1.0, 2]}"#;
    let position = position_in(&file(&format!(r#"{marks}, "allow_repeats": "TRUE", "diagonals": 1, "title": 12"#)));
    assert_eq!(position.marks, (0..5).map(|x| (Cell::at(x, 1), vec![1, 2])).collect::<Marks>());
    assert!(position.puzzle.allow_repeats() && position.puzzle.diagonals() && position.left_out.is_empty());
    assert_eq!(position.puzzle.title(), Some("12"));
}

#[test]
fn what_cannot_be_read_is_named() {
    let position =
        position_in(&file(r#""marks": {"r2c1": [1], "r2c2": [10]}, "allow_repeats": "often", "title": {"en": "A"}"#));
    assert_eq!(position.marks.len(), 1);
    let notes = position.left_out.concat();
    assert!(["\"r2c2\"", "\"allow_repeats\"", "\"title\""].iter().all(|name| notes.contains(name)), "{notes}");
    let (bytes, ..) = encoding_rs::WINDOWS_1252.encode(r#"{"cages": [], "title": "Café"}"#);
    assert!(position_in(&decode_text(&bytes).unwrap()).left_out[0].contains("title are left out"));
}

#[test]
fn a_puzzle_keeps_where_it_came_from() {
    let origin = Origin { source: "Book One.pdf".into(), page: 7, index: 2 };
    let puzzle = plain(0).with_origin(Some(origin.clone())).with_number(Some(31));
    let copy = position_in(&written(Format::Json, &puzzle).unwrap()).puzzle;
    assert_eq!((copy.origin(), copy.number()), (Some(&origin), Some(31)));
}
