//! The server's routes and guards, over loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Scratch, fixture, is_puzzle, puzzle_line, truth};

pub struct Server {
    child: Child,
    address: String,
    query: String,
    scratch: Scratch,
}

impl Server {
    pub fn start(flags: &[&str]) -> Server {
        let scratch = Scratch::new();
        let mut child = scratch.command(&[&["serve", "--port", "0"], flags].concat()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (address, query) = url.strip_prefix("http://").unwrap().split_once('/').unwrap();
        assert!(address.starts_with("127.0.0.1:"));
        Server { child, address: address.to_owned(), query: query.to_owned(), scratch }
    }

    fn open(&self, request: &str, headers: &str, length: usize) -> TcpStream {
        let host = if headers.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.address) };
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "{request} HTTP/1.1\r\n{host}{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n")
            .unwrap();
        stream
    }

    /// The server asks for a body only once the upload has its slot.
    fn holding_a_slot(&self, route: &str, length: usize) -> TcpStream {
        let mut stream = self.open(&format!("POST /api/{route}"), "Expect: 100-continue\r\n", length);
        stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
        stream
    }

    pub fn send(&self, request: &str, headers: &str, body: &[u8]) -> (u16, String) {
        let mut stream = self.open(request, headers, body.len());
        stream.write_all(body).unwrap();
        answer(stream)
    }

    pub fn post(&self, route: &str, body: impl AsRef<[u8]>) -> (u16, Value) {
        let (status, answer) = self.send(&format!("POST /api/{route}"), "", body.as_ref());
        (status, serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap())
    }
}

fn answer(mut stream: TcpStream) -> (u16, String) {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).unwrap();
    let text = String::from_utf8_lossy(&bytes).into_owned();
    (text[9..12].parse().unwrap(), text)
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn a_photo_is_scanned_and_nothing_is_stored() {
    let (server, photo) = (Server::start(&[]), std::fs::read(fixture("photos/newspaper.jpg")).unwrap());
    let (status, scan) = server.post("scan", &photo);
    assert!(status == 200 && is_puzzle(&truth("photos/newspaper.jpg"), &scan["grids"][0]["record"]["puzzle"]));
    let brief = server.post("scan?brief=true", &photo).1;
    assert!(scan["picture"]["url"].is_string() && brief["picture"] == json!({"width": 936, "height": 936}));
    let corners: [[f32; 2]; 4] = serde_json::from_value(scan["grids"][0]["record"]["corners"].clone()).unwrap();
    let rough: Vec<String> = corners.as_flattened().iter().map(|value| (value + 9.0).to_string()).collect();
    assert_eq!(
        server.post(&format!("scan?corners={}", rough.join(",")), &photo).1["grids"][0]["record"]["status"],
        "unique"
    );
    assert_eq!(server.post("scan?corners=0,0,0,0,0,0,0,0", &photo).0, 400);
    assert_eq!(std::fs::read_dir(server.scratch.path("")).unwrap().count(), 0);
}

#[test]
fn the_puzzle_routes_answer() {
    let (server, puzzle) = (Server::start(&[]), serde_json::from_str::<Value>(&puzzle_line(0)).unwrap());
    let game = json!({"puzzle": puzzle}).to_string();
    assert_eq!(server.post("solve", &game).1["solution"], puzzle["solution"]);
    assert!(server.post("hint?level=step", &game).1["steps"].is_array());
    assert_eq!(server.post("combos", r#"{"sum": 13, "cells": 4, "with": [2]}"#).1, json!({"sets": ["1237", "1246"]}));
    assert!(server.send("POST /api/export?format=iss", "", game.as_bytes()).1.contains(".Cage~"));
    let bad_entry = json!({"puzzle": puzzle, "entries": {"r1c1": 0}}).to_string();
    for (route, body) in [
        ("solve", "{"),
        ("scan", "junk"),
        ("export?format=doc", &game),
        ("hint", &bad_entry),
        ("combos", r#"{"sum":3,"cells":2,"with":[0]}"#),
    ] {
        let (status, refusal) = server.post(route, body);
        assert!(status == 400 && refusal["error"].is_string(), "{route}");
    }
}

#[test]
fn an_export_has_the_solution_and_progress_on_request_or_where_a_link_needs_it() {
    let (server, mut puzzle) = (Server::start(&[]), serde_json::from_str::<Value>(&puzzle_line(0)).unwrap());
    puzzle["title"] = json!("Monday");
    let game = json!({"puzzle": puzzle, "entries": {"r1c1": 2}}).to_string();
    let plain = server.post("export", &game).1;
    assert!(plain["title"] == "Monday" && plain["solution"].is_null() && plain["entries"].is_null());
    let full = server.post("export?solution=true&progress=true", &game).1;
    assert_eq!([&full["solution"], &full["entries"]], [&puzzle["solution"], &json!({"r1c1": 2})]);

    let omissions = |query: &str| server.post(&format!("export?notes=true&{query}"), &game).1["omissions"].to_string();
    assert!(omissions("format=iss").contains("title"));
    assert!(omissions("format=penpa&solution=false").contains("solution"));
    assert_eq!(omissions("format=penpa"), "[]");
    assert_eq!(server.post("export?solution=true", r#"{"puzzle": {"cages": []}}"#).0, 400);
}

#[test]
fn a_puzzle_with_doubts_gets_no_statement_until_it_is_confirmed() {
    let (server, mut puzzle) = (Server::start(&[]), serde_json::from_str::<Value>(&puzzle_line(0)).unwrap());
    puzzle["doubts"] = json!([{"code": "hard_to_read", "message": "Look again.", "cells": ["r1c1"]}]);
    let [unsure, confirmed] = [false, true].map(|confirm| json!({"puzzle": puzzle, "confirm": confirm}).to_string());
    for route in ["solve", "hint?level=step"] {
        let answer = server.post(route, &unsure).1;
        assert!(answer["status"] == "uncertain" && answer["solution"].is_null() && answer["steps"].is_null());
    }
    assert_eq!(server.post("export", &unsure).1["doubts"], puzzle["doubts"]);
    for route in ["check", "grade", "lesson", "export?solution=true", "export?format=penpa&notes=true"] {
        assert_eq!([&unsure, &confirmed].map(|body| server.post(route, body).0), [400, 200], "{route}");
    }
}

#[test]
fn a_check_names_wrong_digits_and_marks_but_no_unclear_cell() {
    let (server, puzzle) = (Server::start(&[]), serde_json::from_str::<Value>(&puzzle_line(0)).unwrap());
    let right: Vec<u8> = puzzle["solution"].as_str().unwrap().bytes().map(|digit| digit - b'0').collect();
    let entries = json!({"r1c1": right[0], "r1c2": right[0], "r1c3": right[0]});
    let marks = json!({"r1c4": [right[0], right[3]], "r1c5": [right[0]]});
    let position = json!({"puzzle": puzzle, "entries": entries, "marks": marks, "unclear": ["r1c3"]});
    let expected = json!({"checked": 2, "wrong": ["r1c2"], "wrong_marks": ["r1c5"]});
    assert_eq!(server.post("check", position.to_string()).1, expected);
}

#[test]
fn walls_join_and_cut_cages() {
    let server = Server::start(&[]);
    let walled =
        |cages: &Value, walls| server.post("walls", json!({"puzzle": {"cages": cages}, "walls": walls}).to_string());
    let apart = json!([{"sum": 3, "cells": ["r1c1", "r1c2"]}, {"sum": 7, "cells": ["r2c1", "r2c2"]}]);
    let joined = json!([{"sum": 10, "cells": ["r1c1", "r1c2", "r2c1", "r2c2"]}]);
    assert_eq!(walled(&apart, json!([["r1c1", "r2c1", false]])).1, json!({"cages": joined, "loose": []}));
    assert_eq!(
        walled(&joined, json!([["r2c1", "r1c1", true]])).1,
        json!({"cages": joined, "loose": [["r1c1", "r2c1"]]})
    );
    assert_eq!(walled(&apart, json!([["r1c1", "r2c2", false]])).0, 400);
}

#[test]
fn a_new_puzzle_follows_from_its_seed() {
    let server = Server::start(&[]);
    let [first, again] = [0, 1].map(|_| server.post("generate", r#"{"difficulty": "easy", "seed": 7}"#).1);
    assert!(first["difficulty"] == "easy" && first == again);
    assert_eq!(server.post("solve", first.to_string()).1["solution"], first["solution"]);
    assert_eq!(server.post("generate", r#"{"difficulty": "tricky"}"#).0, 400);
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start(&[]);
    let port = server.address.rsplit(':').next().unwrap();
    let status = |header: String| server.send("GET /", &(header + "\r\n"), b"").0;
    assert_eq!(status(format!("Host: localhost:{port}")), 200);
    assert_eq!(status(format!("Origin: http://{}", server.address)), 200);
    assert_eq!(status(format!("Host: other.example:{port}")), 403);
    assert_eq!(status("Origin: http://other.example".into()), 403);
    assert_eq!(status("Origin: null".into()), 403);
}

#[test]
fn an_open_server_needs_its_token() {
    let server = Server::start(&["--host", "127.0.0.1"]);
    assert_eq!(
        [server.send("GET /", "", b"").0, server.send("GET /?token=0", "", b"").0, server.post("solve", "").0],
        [403; 3]
    );
    let (status, page) = server.send(&format!("GET /{}", server.query), "", b"");
    let cookie = page.lines().find_map(|line| line.strip_prefix("set-cookie: ")?.split(';').next()).unwrap();
    assert_eq!([status, server.send("GET /main.js", &format!("Cookie: {cookie}\r\n"), b"").0], [200; 2]);
}

#[test]
fn uploads_are_limited_in_size_and_number() {
    let server = Server::start(&[]);
    assert_eq!(answer(server.open("POST /api/scan", "", 65 << 20)).0, 413);
    let _held = [0, 1].map(|_| server.holding_a_slot("scan", 10));
    assert_eq!(server.post("scan", "").0, 429);
}

#[test]
fn silent_clients_are_dropped_and_free_their_slots() {
    let server = Server::start(&[]);
    let connect = |sent: &str| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream
    };
    let silent = [connect(""), connect("GET / HTTP/1.1\r\nHo")];
    let kept_alive = connect(&format!("GET / HTTP/1.1\r\nHost: {}\r\n\r\n", server.address));
    let stalled = [0, 1].map(|_| server.holding_a_slot("scan", 10));
    assert_eq!(server.post("scan", "").0, 429);

    assert_eq!(stalled.map(|stream| answer(stream).0), [408; 2]);
    assert_eq!(server.post("scan", puzzle_line(0)).0, 200);
    assert_eq!(answer(kept_alive).0, 200);
    for mut stream in silent {
        assert_eq!(stream.read(&mut [0]).unwrap(), 0);
    }
}

#[test]
fn a_search_ends_when_its_client_leaves() {
    // A cage this large is checked only on a filled grid, and hardly any grid gives so low a sum.
    let triangle = (1..=9).flat_map(|row| (1..=10 - row).map(move |column| format!("r{row}c{column}")));
    let endless = json!({"allow_repeats": true, "cages": [{"sum": 166, "cells": triangle.collect::<Vec<_>>()}]});
    let (server, endless) = (Server::start(&["--time-limit", "3600"]), endless.to_string());
    let clients = [0, 1].map(|_| {
        let mut stream = server.holding_a_slot("scan", endless.len());
        stream.write_all(endless.as_bytes()).unwrap();
        stream
    });
    let status_after_a_pause = || {
        std::thread::sleep(Duration::from_millis(300));
        server.post("scan", "").0
    };
    assert_eq!(status_after_a_pause(), 429);
    drop(clients);
    assert!((0..100).any(|_| status_after_a_pause() != 429));
}

#[test]
fn the_page_is_served_with_its_folders() {
    let server = Server::start(&[]);
    let (status, script) = server.send("GET /engine/worker.js", "", b"");
    assert!(status == 200 && script.contains("content-type: text/javascript"));
    assert_eq!(server.send("GET /engine/missing.js", "", b"").0, 404);
}

#[test]
fn pixels_and_views_of_the_wrong_length_are_refused() {
    let server = Server::start(&[]);
    assert_eq!(server.post("scan?width=2&height=2", [255; 16]).1["grids"][0]["record"]["status"], "no_puzzle");
    for (route, body, cause) in [
        ("scan?width=2&height=3", "four", "has 24 bytes, not 4"),
        ("scan?width=two&height=3", "four", "width is malformed"),
        ("frame", "{}\nfour", "needs its width and height"),
        ("combine", "four", "a view has"),
        ("combine", "", "no view"),
    ] {
        let (status, refusal) = server.post(route, body);
        assert!(status == 400 && refusal["error"].as_str().unwrap().contains(cause), "{route}: {refusal}");
    }
}
