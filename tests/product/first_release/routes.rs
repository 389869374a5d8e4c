//! Every route, with its parameters and keys.

use serde_json::{Value, json};

use super::{FORMATS, RECORD, STEP, assert_keys, row_cages};
use crate::serve::Server;
use crate::support::{fixture, puzzle_line};

#[test]
fn pictures_are_scanned_and_drawn_on() {
    let (server, photo) = (Server::start(&[]), std::fs::read(fixture("photos/newspaper.jpg")).unwrap());
    let (_, scan) = server.post("scan?page=1", &photo);
    assert_keys(&scan, "page:number pages:number picture:object grids:list");
    assert_keys(&scan["picture"], "url:string width:number height:number");
    let grid = &scan["grids"][0];
    assert_keys(grid, "record:object mesh:list straightened:string");
    assert_keys(&grid["record"], RECORD);
    serde_json::from_value::<[[[f32; 2]; 10]; 10]>(grid["mesh"].clone()).unwrap();

    let corners = grid["record"]["corners"].to_string().replace(['[', ']'], "");
    let (_, within) = server.post(&format!("scan?page=1&corners={corners}"), &photo);
    assert_eq!(within["grids"][0]["record"]["solution"], grid["record"]["solution"]);

    let position = json!({"puzzle": grid["record"]["puzzle"], "mesh": grid["mesh"]}).to_string() + "\n";
    let (status, answer) = server.send("POST /api/overlay?page=1", "", &[position.as_bytes(), &photo].concat());
    assert!(status == 200 && answer.contains("content-type: image/jpeg"));

    let (_, typed) = server.post("scan?page=2", [puzzle_line(0), puzzle_line(1)].join("\n"));
    assert_eq!((&typed["page"], &typed["pages"], &typed["picture"]), (&json!(2), &json!(2), &Value::Null));
    assert_keys(&typed["grids"][0], "record:object mesh:null straightened:null");
}

#[test]
fn positions_are_solved_hinted_and_exported() {
    let (server, puzzle) = (Server::start(&[]), serde_json::from_str::<Value>(&puzzle_line(0)).unwrap());
    let position = json!({"puzzle": puzzle, "entries": {}, "allow_repeats": false}).to_string();
    assert_keys(&server.post("solve", &position).1, &format!("{RECORD} puzzle:object solution:string"));
    assert_keys(&server.post("hint", &position).1, "status:string text:string cells:list technique:absent");
    assert_keys(&server.post("hint?level=technique", &position).1, "technique:string steps:absent");
    assert_keys(&server.post("hint?level=step", &position).1["steps"][0], STEP);
    assert_eq!(server.post("combos", r#"{"sum": 13, "cells": 4, "with": [2]}"#).1["sets"], json!(["1237", "1246"]));
    let rows = json!({"puzzle": row_cages()}).to_string();
    for format in FORMATS {
        assert_eq!(server.send(&format!("POST /api/export?format={format}"), "", rows.as_bytes()).0, 200);
    }
    assert_eq!(server.post("export", &position).1["cages"], puzzle["cages"]);

    let twins = json!({"cages": [{"sum": 2, "cells": ["r1c1", "r5c5"]}]});
    let status = |allowed| {
        server.post("solve", json!({"puzzle": twins, "allow_repeats": allowed}).to_string()).1["status"].take()
    };
    assert_eq!([false, true].map(status), ["invalid", "multiple"]);
    assert_keys(&server.post("hint", json!({"puzzle": twins}).to_string()).1, "status:string text:string cells:list");
}

#[test]
fn the_page_is_served_and_failures_are_json() {
    let server = Server::start(&["--time-limit", "20"]);
    assert!(server.send("GET /", "", b"").1.contains("content-type: text/html"));
    for (route, expected) in [("solve", 400), ("nothing", 404)] {
        let (status, refusal) = server.post(route, "");
        assert_eq!(status, expected);
        assert_keys(&refusal, "error:string");
    }
}
