//! What setting tools put in their links beside the puzzle.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::*;
use crate::puzzle::Cells;

pub fn inflated(payload: &str) -> String {
    let mut text = String::new();
    flate2::read::DeflateDecoder::new(&STANDARD.decode(payload).unwrap()[..]).read_to_string(&mut text).unwrap();
    text
}

/// A puzzle's Penpa+ link, with its lines and its puzzle layer changed.
fn penpa(puzzle: &Puzzle, change: impl Fn(&mut Vec<String>, &mut Value)) -> String {
    let link = written(Format::Penpa, puzzle).unwrap();
    let (site, payload) = link.trim_end().split_once("&p=").unwrap();
    let mut lines: Vec<String> = inflated(payload).split('\n').map(String::from).collect();
    let mut layer = serde_json::from_str(&lines[3]).unwrap();
    change(&mut lines, &mut layer);
    lines[3] = layer.to_string();
    let mut deflater = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    deflater.write_all(lines.join("\n").as_bytes()).unwrap();
    format!("{site}&p={}", STANDARD.encode(deflater.finish().unwrap()))
}

pub fn fpuzzles(puzzle: &Puzzle, change: impl Fn(&mut Value)) -> String {
    let text = lz::decompress(&fpuzzles::payload(&puzzle.clone().into(), None)).unwrap();
    let mut file: Value = serde_json::from_str(&text).unwrap();
    change(&mut file);
    format!("https://www.f-puzzles.com/?load={}", lz_str::compress_to_base64(&file.to_string()))
}

pub fn drawing(change: impl Fn(&mut Value)) -> String {
    let positions = |cells: &Cells| cells.iter().map(|cell| json!([cell.y(), cell.x()])).collect::<Value>();
    let mut file = json!({
        "cells": vec![vec![json!({}); 9]; 9],
        "regions": regions::boxes().iter().map(positions).collect::<Value>(),
        "cages": [{"cells": [[0, 0], [0, 1]], "value": "3"}],
    });
    change(&mut file);
    format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(&file.to_string()))
}

#[test]
fn penpa_cages_are_those_that_are_drawn() {
    for seed in 0..30 {
        let puzzle = random_killer(&mut Rng::with_seed(seed), 9).0;
        let freehand = penpa(&puzzle, |_, layer| layer["killercages"] = json!([]));
        assert_eq!(position_in(&freehand).puzzle, puzzle);
    }
    let one = Puzzle::new([Cage::new(Some(3), Cell::all().take(2))]).unwrap();
    let erased = penpa(&one, |_, layer| layer["killercages"] = json!([[28, 29], [60, 61], [28, 41]]));
    assert_eq!(position_in(&erased).puzzle, one);
    let open = penpa(&one, |_, layer| _ = layer["cage"].as_object_mut().unwrap().remove("788,790"));
    assert!(error_of(&open).contains("close no cage"));
}

#[test]
fn penpa_rules_are_those_that_are_drawn() {
    let erase =
        |layer: &mut Value, style: u8| layer["lineE"].as_object_mut().unwrap().retain(|_, drawn| drawn != style);
    let cross = plain(0).with_diagonals(true);
    let unstated = cross.clone().with_rules(Some("Killer rules apply.".into()));
    assert_eq!(position_in(&penpa(&unstated, |_, layer| erase(layer, 12))).puzzle, plain(0));
    assert_eq!(position_in(&penpa(&cross, |_, layer| erase(layer, 12))).puzzle, cross, "its prose states them");
    let in_two_strokes =
        penpa(&plain(0), |_, layer| (layer["lineE"]["183,309"], layer["lineE"]["192,300"]) = (12.into(), 12.into()));
    assert_eq!(position_in(&in_two_strokes).puzzle, cross);
    let no_boxes = penpa(&plain(0), |lines, layer| {
        lines[0] = lines[0].replacen("sudoku", "square", 1);
        erase(layer, 2);
    });
    assert!(error_of(&no_boxes).contains("no boxes are drawn"));
}

#[test]
fn a_penpa_players_digits_are_read_in_every_mode() {
    let layer = json!({
        "number": {"28": ["5", 9, "1"], "29": ["13", 9, "6"], "30": [[0, 1, 0, 1, 0, 0, 0, 0, 0], 2, "7"], "31": ["A", 9, "1"]},
        "numberS": {"804": ["7", 9], "1481": ["8", 9]},
    });
    let position = position_in(&penpa(&plain(0), |lines, _| lines[4] = layer.to_string()));
    let marks = [(1, vec![1, 3]), (2, vec![2, 4]), (4, vec![7, 8])].map(|(x, marks)| (Cell::at(x, 0), marks));
    assert_eq!((position.entries, position.marks), ([(Cell::at(0, 0), 5)].into(), marks.into()));
}

#[test]
fn remarks_are_no_rules() {
    let remarks = [
        ("successMessage", json!("Hooray")),
        ("metadata", json!({"source": "a forum"})),
        ("cage", json!([{"cells": ["R1C1"], "value": "msgcorrect: Hooray"}])),
    ];
    for (key, remark) in remarks {
        assert_eq!(position_in(&fpuzzles(&plain(0), |file| file[key] = remark.clone())).puzzle, plain(0), "{key}");
    }
    let titled = drawing(|file| (file["videos"], file["metadata"]) = (json!(["x"]), json!({"title": "My Own"})));
    assert_eq!(position_in(&titled).puzzle.title(), Some("My Own"));
    let hidden_rule =
        fpuzzles(&plain(0), |file| file["cage"] = json!([{"cells": ["R1C1"], "value": "antiknight: true"}]));
    assert!(error_of(&hidden_rule).contains("antiknight"));
}

#[test]
fn shading_is_refused_unless_it_only_shows_the_grid() {
    let shaded = |cells: Cells| {
        fpuzzles(&plain(0), |file| {
            cells.iter().for_each(|cell| file["grid"][cell.y()][cell.x()]["c"] = "#A8A8A8".into())
        })
    };
    let window = Cell::all().filter(|cell| (1..4).contains(&cell.x()) && (1..4).contains(&cell.y()));
    assert!(error_of(&shaded(window.collect())).contains("shaded cells"));
    for decoration in [regions::boxes()[4], plain(0).cages()[3].set()] {
        assert_eq!(position_in(&shaded(decoration)).puzzle, plain(0));
    }
}

#[test]
fn a_drawing_needs_boxes_and_no_given_marks() {
    assert!(error_of(&drawing(|file| file["regions"] = Value::Null)).contains("no boxes are drawn"));
    assert!(
        error_of(&drawing(|file| file["cells"][0][0]["centremarks"] = json!([1, 2]))).contains("given pencil marks")
    );
}

/// A killer of one cage in SudokuPad's short notation, with a solution and these further keys.
fn short(further: &str) -> String {
    let positions = |cells: &Cells| cells.iter().map(|cell| [cell.y(), cell.x()]).collect::<Vec<_>>();
    let boxes: Vec<_> = regions::boxes().iter().map(positions).collect();
    let (rows, solution) = (["[,,,,,,,,]"; 9].join(","), unique_puzzles()[0].1);
    let metadata = format!(r"{{t:'Rock & Roll}} #2',rules:'Killer rules.\nEnjoy!',solution:'{solution}'}}");
    format!("{{metadata:{metadata},ce:[{rows}],re:{boxes:?},ca:[{{ce:[[0,0],[0,1]],v:3}}]{further}}}")
}

#[test]
fn sudokupads_links_are_read_in_every_form() {
    let encoded =
        |json: &str| percent_encoding::utf8_percent_encode(json, percent_encoding::NON_ALPHANUMERIC).to_string();
    let packed = |further: &str| lz_str::compress_to_base64(&short(further));
    let bare = format!("https://sudokupad.app/scl{}", encoded(&short("")));
    let wrapped: Vec<&str> = bare.as_bytes().chunks(70).map(|line| str::from_utf8(line).unwrap()).collect();
    let links = [
        format!("Try {bare}?setting-nogrid=1 today"),
        wrapped.join("\n"),
        format!("https://sudokupad.app/scl{}", short("")),
        format!("https://sudocle.com/?scl={}", encoded(&packed(""))),
        format!("sudokupad://puzzle/ctc{}", packed("")),
        format!("https://sudokupad.app/scl{}", packed(",vd:[{id:'a',t:'Solved',d:5}]")),
        format!("https://sudokupad.app/scl{}", packed(",u:[{class:'board-position',c2:'#FFFFFF00',w:9,h:9}]")),
    ];
    for link in links {
        let puzzle = position_in(&link).puzzle;
        assert_eq!(puzzle, Puzzle::new([Cage::new(Some(3), Cell::all().take(2))]).unwrap(), "{link}");
        assert_eq!((puzzle.title(), puzzle.rules()), (Some("Rock & Roll} #2"), Some("Killer rules.\nEnjoy!")));
    }
    let fpuz = encoded(&fpuzzles::payload(&plain(0).into(), None));
    assert_eq!(position_in(&format!("https://sudocle.com/?fpuz={fpuz}")).puzzle, plain(0));
    assert!(error_of(&format!("scl{}", packed(",u:[{c2:'#CFCFCF',w:1,h:1}]"))).contains("underlays"));
}

#[test]
fn a_links_solution_is_never_its_puzzle() {
    let (solution, (digits, classic)) = (unique_puzzles()[0].1, brought::classic(1));
    let whole = format!("https://sudokupad.app/scl{}", short("").replace(' ', ""));
    for link in [&whole[..whole.len() - 9], &format!("https://example.org/play?grid=AbC&solution={solution}")] {
        assert!(parse(link).iter().all(Result::is_err), "{link}");
    }
    assert_eq!(position_in(&format!("https://example.org/play?solution={solution}&grid={digits}")).puzzle, classic);
}
