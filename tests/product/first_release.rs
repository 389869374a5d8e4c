//! What the README and manual of release 0.1.0 (commit 7451d06) show, and the files that it stored.
//!
//! A change here is a break, and needs its upgrade step in the changelog.

mod api;
mod commands;
mod files;
mod routes;

use serde_json::{Value, json};

/// Each key is there with a value of that type. Later releases may add keys.
#[track_caller]
fn assert_keys(object: &Value, keys: &str) {
    for entry in keys.split_whitespace() {
        let (key, expected) = entry.split_once(':').unwrap();
        let actual = match object.get(key) {
            None => "absent",
            Some(Value::Null) => "null",
            Some(Value::Bool(_)) => "bool",
            Some(Value::Number(_)) => "number",
            Some(Value::String(_)) => "string",
            Some(Value::Array(_)) => "list",
            Some(Value::Object(_)) => "object",
        };
        assert_eq!(actual, expected, "{key} in {object}");
    }
}

const ORIGIN: &str = "source:string page:number index:number";
const RECORD: &str = "source:string page:number index:number status:string entries:object repairs:list problems:list";
const STEP: &str = "technique:string text:string placed:object removed:object cells:list";
const FORMATS: [&str; 13] = [
    "json",
    "text",
    "jsudoku",
    "sumocue",
    "sudokuwiki",
    "iss",
    "iss-short",
    "solo",
    "fpuzzles",
    "sudokupad",
    "penpa",
    "svg",
    "png",
];

/// A cage for each row, which every format can hold.
fn row_cages() -> Value {
    let cells = |row: u8| (1..=9).map(|column| format!("r{row}c{column}")).collect::<Vec<_>>();
    json!({"cages": (1..=9).map(|row| json!({"sum": 45, "cells": cells(row)})).collect::<Vec<_>>()})
}
