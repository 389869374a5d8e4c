//! Telling a text's format from its content, and splitting it into puzzles.

use std::borrow::Cow;
use std::str::FromStr;

use super::item::Item;
use super::strings::{self, Addresses};
use super::{arrow, classic, json_text, solo_save, text, uncompressed};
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

/// The lines that are neither blank, nor comments, nor labelled as a title or other prose.
fn content(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#') && text::labelled(line).is_none())
}

/// Every puzzle in a text, or in its place the reason why it cannot be read. Never empty.
pub fn parse(text: &str) -> Vec<Result<Position>> {
    parse_items(text).into_iter().map(|item| item.position).collect()
}

/// The same, and what else our own records hold.
pub fn parse_items(text: &str) -> Vec<Item> {
    let text = tidied(text);
    // The closing fence of a Markdown code block. The opening one passes for a caption.
    let unfenced = text.trim_end().strip_suffix("\n```").filter(|rest| rest.starts_with("```"));
    let text = unfenced.unwrap_or(&text);
    let mut items = if content(text).any(json_text::starts_here) { json_text::read_all(text) } else { Vec::new() };
    if items.is_empty() {
        items.extend(read_plain(&uncompressed::compress_links(text)).into_iter().map(Item::from));
    }
    items.iter_mut().flat_map(|item| &mut item.position).for_each(note_lost_letters);
    items
}

fn read_plain(text: &str) -> Vec<Result<Position>> {
    if content(text).take(2).any(solo_save::starts_here) {
        return vec![solo_save::read(content(text))];
    }
    let has_strings = content(text).any(|line| strings::opens_with(line, Addresses::ThatHoldPuzzles));
    let mut found = if has_strings { Vec::new() } else { read_grids(text) };
    for addresses in [Addresses::ThatHoldPuzzles, Addresses::All] {
        if found.is_empty() {
            found = under_prose(text, strings::read_all(content(text), addresses));
        }
    }
    if found.is_empty() {
        let is_blank = content(text).next().is_none();
        let cause = if is_blank { "it is empty" } else { "it holds no puzzle in a format that cagescan knows" };
        return vec![Err(ErrorKind::Parse.because(cause))];
    }
    found
}

/// In a format that has no place for rules, a line of them beside the puzzles may speak of any.
fn under_prose(text: &str, mut found: Vec<Result<Position>>) -> Vec<Result<Position>> {
    let Some(stated) = text::rules_in(text) else { return found };
    for position in found.iter_mut().flatten() {
        let rules = position.puzzle.rules().map_or(stated.clone(), |own| format!("{own}\n{stated}"));
        position.puzzle = std::mem::take(&mut position.puzzle).with_rules(Some(rules));
    }
    found
}

/// A file in another encoding opens, since all but its prose is ASCII.
fn note_lost_letters(position: &mut Position) {
    let puzzle = &position.puzzle;
    for (name, prose) in [("title", puzzle.title()), ("author", puzzle.author()), ("rules", puzzle.rules())] {
        if prose.is_some_and(|prose| prose.contains(char::REPLACEMENT_CHARACTER)) {
            let note = format!(
                "Some letters of the {name} are left out, since they are not in UTF-8; save the file as UTF-8."
            );
            position.left_out.push(note);
        }
    }
}

/// The formats that have no signature. Their rows look alike, since cages may be named by digits.
fn read_grids(text: &str) -> Vec<Result<Position>> {
    let typed = text::read_all(text);
    let has_cages = typed.iter().flatten().any(|position| !position.puzzle.cages().is_empty());
    if has_cages || !typed.is_empty() && text::has_clues(text) {
        return typed;
    }
    if let Some(grids) = arrow::grids(content(text)) {
        return under_prose(text, grids.iter().map(|grid| arrow::read(grid).map(Position::from)).collect());
    }
    // A link may hold 81 digits that are no classic sudoku.
    if content(text).any(strings::is_in) {
        return Vec::new();
    }
    let classics = classic::read_all(text);
    if classics.is_empty() { typed } else { under_prose(text, classics) }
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
