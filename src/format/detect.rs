//! Telling a text's format from its content, and splitting it into puzzles.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::{Position, arrow, fpuzzles, iss, json, jsudoku, lz, penpa, solo, sudokupad, sudokuwiki, sumocue, text};
use crate::base::error::{ErrorKind, Result, fail};
use crate::puzzle::Cell;
use crate::puzzle::Puzzle;

/// The text in these bytes, which are UTF-8 unless a byte-order mark says UTF-16; `None` for binary data.
pub fn decode_text(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    let is_binary = text.chars().take(1024).any(|c| c.is_control() && !c.is_whitespace() && c != '\u{1a}');
    (!is_binary).then_some(text)
}

/// Undoes what editors and word processors do to plain text.
fn tidied(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\r') && !text.contains('\u{1a}') {
        return text.into();
    }
    let plain = |c| match c {
        '\u{feff}' | '\u{200b}' | '\u{ad}' | '\u{1a}' => None,
        '\r' => Some('\n'),
        '\u{a0}' => Some(' '),
        '“' | '”' => Some('"'),
        _ => Some(c),
    };
    text.replace("\r\n", "\n").chars().filter_map(plain).collect::<String>().into()
}

/// Every puzzle in a text, or in its place the reason why it cannot be read. Never empty.
pub fn parse(text: &str) -> Vec<Result<Position>> {
    let text = tidied(text);
    // The closing fence of a Markdown code block. The opening one passes for a title.
    let text = text.trim_end().strip_suffix("\n```").filter(|rest| rest.starts_with("```")).unwrap_or(&text);
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let found = if lines().any(json::starts_here) {
        json::read_all(text)
    } else if lines().any(starts_a_string) {
        strings(lines()).iter().map(|string| read_string(string)).collect()
    } else if let Some(grids) = bare_grids(lines()) {
        grids.iter().map(|grid| read_bare_grid(grid).map(Position::from)).collect()
    } else {
        text::read_all(text)
    };
    if found.is_empty() {
        let cause =
            if lines().next().is_none() { "it is empty" } else { "it holds no puzzle in a format that cagescan knows" };
        return vec![Err(ErrorKind::Parse.because(cause))];
    }
    found
}

/// Whether a command-line argument is itself a puzzle, and not the name of a file.
pub fn is_puzzle_string(text: &str) -> bool {
    let text = text.trim();
    text.contains('\n') || json::starts_here(text) || starts_a_string(text) || bare_grids(text.lines()).is_some()
}

fn starts_a_string(line: &str) -> bool {
    let line = line.trim_start_matches(['<', '"']).chars().take(24).collect::<String>().to_ascii_lowercase();
    let is_sized = matches!(line.as_bytes(), [b'2'..=b'9', b'x', b'2'..=b'9', ..])
        && line.split_once([':', '#', '%']).is_some_and(|(flags, _)| flags.len() < 12 && !flags.contains(' '));
    let signatures =
        ["http://", "https://", "www.", "sudokupad.app", "sumocuev", "n4ig", "fpuzn4", "fpuzzlesn4", "scln4", "ctcn4"];
    is_sized || signatures.iter().any(|signature| line.starts_with(signature)) || iss::starts_here(&line)
}

/// Words between puzzles, as opposed to the continuation of a wrapped string.
fn is_caption(line: &str) -> bool {
    let is_word = |word: &str| {
        word.len() > 2 && word.len() < 16 && word.trim_end_matches([':', ',']).chars().all(char::is_alphabetic)
    };
    line.contains(' ') && !line.contains(['~', '^', '<']) && line.split(' ').any(is_word)
}

/// Joins wrapped lines into one string for each puzzle.
fn strings<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut strings: Vec<String> = Vec::new();
    for line in lines {
        let squeezed = line.trim_matches(['<', '>', '"']).split_whitespace().collect::<String>();
        // ISS lists one rule a line if it likes; only a new shape starts a new puzzle.
        let adds_a_rule = iss::starts_here(line) && !squeezed.starts_with(iss::SHAPE);
        match strings.last_mut() {
            Some(last) if adds_a_rule || !(starts_a_string(line) || is_caption(line)) => *last += &squeezed,
            _ if starts_a_string(line) || iss::is_bare_rule(line) => strings.push(squeezed),
            _ => {}
        }
    }
    strings
}

fn read_string(string: &str) -> Result<Position> {
    let mut string = string.to_owned();
    // A link that was pasted into another link is encoded twice.
    for _ in 0..2 {
        string = percent_decode_str(&string).decode_utf8_lossy().split_whitespace().collect();
    }
    let lower = string.to_ascii_lowercase();
    let value_of = |key: &str| {
        let start = ['?', '&', '#'].iter().find_map(|mark| lower.find(&format!("{mark}{key}=")))? + key.len() + 2;
        string[start..].split(['&', '#']).next()
    };
    let puzzle = if lower.starts_with("sumocue") {
        sumocue::read(&string)
    } else if lower.starts_with('.') {
        iss::read(&string)
    } else if lower.starts_with(|c: char| c.is_ascii_digit()) {
        if lower.contains(":k:") { jsudoku::read(&lower) } else { solo::read(&lower) }
    } else if lower.starts_with("n4i") {
        fpuzzles::read(&json::value(&lz::decompress(&string)?)?)
    } else if let Some(board) = value_of("bd") {
        sudokuwiki::read(board)
    } else if let Some(payload) = value_of("load") {
        fpuzzles::read(&json::value(&lz::decompress(payload)?)?)
    } else if let Some(rules) = value_of("q") {
        iss::read(rules)
    } else if let Some(payload) = value_of("p") {
        penpa::read(payload)
    } else if let Some((_, id)) = lower.split_once("solo.html#") {
        solo::read(id)
    } else {
        sudokupad::read(value_of("puzzleid").unwrap_or_else(|| link_path(&string)))
    };
    Ok(puzzle?.into())
}

fn link_path(link: &str) -> &str {
    let link = link.split_once("://").map_or(link, |(_, rest)| rest);
    let path = link.split_once('/').filter(|(host, _)| host.contains('.')).map_or(link, |(_, path)| path);
    path.trim_start_matches("sudoku/").split(['?', '#']).next().unwrap_or_default()
}

/// Runs of 81 characters with no signature: the arrow format, or a classic sudoku's digits.
fn bare_grids<'a>(lines: impl Iterator<Item = &'a str>) -> Option<Vec<String>> {
    let is_title = |line: &&str| is_caption(line) || (line.len() < 30 && line.chars().all(char::is_alphabetic));
    let all: String = lines.filter(|line| !is_title(line)).flat_map(str::split_whitespace).collect();
    let fits = all.is_ascii() && !all.contains('=') && (all.contains(['<', '^', '`']) || is_classic(&all));
    (fits && !all.is_empty() && all.len().is_multiple_of(81))
        .then(|| (0..all.len()).step_by(81).map(|start| all[start..start + 81].to_owned()).collect())
}

fn is_classic(grid: &str) -> bool {
    grid.bytes().all(|c| c.is_ascii_digit() || c == b'.')
}

fn read_bare_grid(grid: &str) -> Result<Puzzle> {
    if !is_classic(grid) {
        return arrow::read(grid.as_bytes());
    }
    let givens = Cell::all().zip(grid.bytes()).filter(|(_, c)| (b'1'..=b'9').contains(c));
    match Puzzle::default().with_givens(givens.map(|(cell, c)| (cell, c - b'0')))? {
        puzzle if puzzle.givens().count() == 0 => fail!(Parse, "the grid is empty"),
        puzzle => Ok(puzzle),
    }
}
