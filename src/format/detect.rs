//! Telling a text's format from its content, and splitting it into puzzles.

use std::borrow::Cow;
use std::str::FromStr;

use super::strings::{self, Addresses};
use super::{arrow, classic, json_text, text};
use crate::base::error::{Error, ErrorKind, Result, fail};
use crate::puzzle::{Position, Puzzle};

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
        _ => Some(c),
    };
    text.replace("\r\n", "\n").chars().filter_map(plain).collect::<String>().into()
}

/// The lines that are neither blank, nor comments, nor a title that says that it is one.
fn content(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#') && text::title_in(line).is_none())
}

/// Every puzzle in a text, or in its place the reason why it cannot be read. Never empty.
pub fn parse(text: &str) -> Vec<Result<Position>> {
    let text = tidied(text);
    // The closing fence of a Markdown code block. The opening one passes for a caption.
    let unfenced = text.trim_end().strip_suffix("\n```").filter(|rest| rest.starts_with("```"));
    let text = unfenced.unwrap_or(&text);
    let mut found = if content(text).any(json_text::starts_here) {
        json_text::read_all(text)
    } else if content(text).any(|line| strings::opens_with(line, Addresses::ThatHoldPuzzles)) {
        Vec::new()
    } else {
        read_grids(text)
    };
    for addresses in [Addresses::ThatHoldPuzzles, Addresses::All] {
        if found.is_empty() {
            found = strings::read_all(content(text), addresses);
        }
    }
    if found.is_empty() {
        let is_blank = content(text).next().is_none();
        let cause = if is_blank { "it is empty" } else { "it holds no puzzle in a format that cagescan knows" };
        return vec![Err(ErrorKind::Parse.because(cause))];
    }
    found
}

/// The formats that have no signature. Their rows look alike, since cages may be named by digits.
fn read_grids(text: &str) -> Vec<Result<Position>> {
    let typed = text::read_all(text);
    let has_cages = typed.iter().flatten().any(|position| !position.puzzle.cages().is_empty());
    if has_cages || !typed.is_empty() && text::has_clues(text) {
        return typed;
    }
    if let Some(grids) = arrow::grids(content(text)) {
        return grids.iter().map(|grid| arrow::read(grid).map(Position::from)).collect();
    }
    // A link may hold 81 digits that are no classic sudoku.
    if content(text).any(strings::is_in) {
        return Vec::new();
    }
    let classics = classic::read_all(text);
    if classics.is_empty() { typed } else { classics }
}

/// Whether a command-line argument is itself a puzzle, and not the name of a file.
pub fn is_puzzle_string(text: &str) -> bool {
    let text = text.trim();
    text.contains('\n')
        || json_text::starts_here(text)
        || strings::opens_with(text, Addresses::All)
        || text.contains("://")
        || strings::read_all(text.lines(), Addresses::ThatHoldPuzzles).iter().any(Result::is_ok)
        || read_grids(text).iter().any(Result::is_ok)
}

/// Reads one puzzle in any text format or link.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Puzzle> {
        match <[_; 1]>::try_from(parse(text)) {
            Ok([only]) => Ok(only?.puzzle),
            Err(all) => fail!(Parse, "expected one puzzle, found {}", all.len()),
        }
    }
}
