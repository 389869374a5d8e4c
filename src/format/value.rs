//! JSON as people and other programs write it.

use std::borrow::Cow;

use serde_json::Value;

use super::rules::require_9x9;
use super::tokens::{excerpt, number};
use crate::base::error::{Error, ErrorKind, Result};
use crate::puzzle::Cell;

/// Parses JSON, [`normalised`].
pub fn parse(text: &str) -> Result<Value> {
    serde_json::from_str(&normalised(text)).map_err(|error| located(&error, 0))
}

/// The keys whose strings are people's words.
const KEYS_OF_PROSE: [&str; 8] = ["title", "author", "rules", "ruleset", "message", "reason", "source", "caption"];

/// JSON with straight quotes, and in lower case, since no key or cell name depends on case. Prose stays as it is.
pub fn normalised(text: &str) -> Cow<'_, str> {
    // Programs mostly write it so. A test that never stops early is vectorised.
    if text.bytes().fold(true, |is_plain, byte| is_plain & byte.is_ascii() & !byte.is_ascii_uppercase()) {
        return text.into();
    }
    let mut json = String::with_capacity(text.len());
    let mut rest = text;
    // What would come between the last string and one of prose.
    let mut ways_to_prose: &[&str] = &[];
    while let Some((at, quote)) = rest.char_indices().find(|&(_, c)| is_quote(c)) {
        let way = ways_to_prose.iter().find(|way| rest[..at].chars().filter(|c| !c.is_whitespace()).eq(way.chars()));
        push_in_lower_case(&mut json, &rest[..at]);
        rest = &rest[at + quote.len_utf8()..];
        let is_prose = way.is_some() || is_labelled_prose(rest);
        let (content, closing_length) = string_content(rest, !(is_prose && quote == '"'));
        ways_to_prose = match way {
            Some(&":") => &[],
            Some(_) => &[","],
            None if KEYS_OF_PROSE.iter().any(|key| key.eq_ignore_ascii_case(content)) => &[":", ":["],
            None => &[],
        };
        json.push('"');
        if is_prose {
            json += content;
        } else {
            push_in_lower_case(&mut json, content);
        }
        json.extend((closing_length > 0).then_some('"'));
        rest = &rest[content.len() + closing_length..];
    }
    (json + &rest.to_ascii_lowercase()).into()
}

fn push_in_lower_case(json: &mut String, text: &str) {
    let start = json.len();
    json.push_str(text);
    json[start..].make_ascii_lowercase();
}

/// Whether a string opens as SudokuPad's notes do.
fn is_labelled_prose(string: &str) -> bool {
    let opens_with = |label: &str| string.get(..label.len()).is_some_and(|start| start.eq_ignore_ascii_case(label));
    ["title:", "author:", "rules:"].into_iter().any(opens_with)
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”')
}

/// What a string holds, and the length of its closing quote: 0 if its line ends first.
fn string_content(text: &str, may_end_curly: bool) -> (&str, usize) {
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        let ends_a_value = || text[at + c.len_utf8()..].trim_start().starts_with([',', ':', ']', '}']);
        match c {
            '\\' => _ = chars.next(),
            '\n' => return (&text[..at], 0),
            '"' => return (&text[..at], 1),
            _ if may_end_curly && is_quote(c) && ends_a_value() => return (&text[..at], c.len_utf8()),
            _ => {}
        }
    }
    (text, 0)
}

/// Blanks each comma that comes just before a closing bracket. Positions stay as they are.
pub fn without_trailing_commas(text: &str) -> String {
    let mut json = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = rest.find([',', '"']) {
        let after = &rest[at + 1..];
        let mut length = at + 1;
        if rest[at..].starts_with('"') {
            let (content, closing_length) = string_content(after, false);
            length += content.len() + closing_length;
            json += &rest[..length];
        } else {
            let is_trailing = after.trim_start().chars().next().is_none_or(|next| next == ']' || next == '}');
            json += &rest[..at];
            json.push(if is_trailing { ' ' } else { ',' });
        }
        rest = &rest[length..];
    }
    json + rest
}

pub fn located(error: &serde_json::Error, lines_before: usize) -> Error {
    let message = error.to_string();
    let cause = match error.is_eof() {
        true => "the JSON is cut short, or a bracket or quote is not closed",
        false => message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause),
    };
    let cause = match cause {
        "expected ident" | "expected value" => "a number, a string in quotes, a list or null is expected here",
        _ => cause,
    };
    match error.line() {
        0 => ErrorKind::Parse.because(cause),
        line => {
            ErrorKind::Parse.because(cause).at(format_args!("line {}, column {}", lines_before + line, error.column()))
        }
    }
}

pub fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(list) => list.is_empty(),
        Value::Object(map) => map.is_empty(),
        Value::Bool(true) | Value::Number(_) => false,
    }
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The members of an object that are not blank.
pub fn members(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let all = object.as_object().into_iter().flatten();
    all.filter(|(_, value)| !is_blank(value)).map(|(key, value)| (&key[..], value))
}

/// A string's content, or any other value as JSON.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A digit from 1 to 9, as a number or a string.
pub fn digit(value: &Value) -> Option<u8> {
    number(&plain(value)).ok().filter(|digit| (1..=9).contains(digit))
}

/// The sum in a cage's label. Any other text is a rule that we don't know.
pub fn label_sum(label: &Value, unknown_rules: &mut Vec<String>) -> Option<u32> {
    let sum = number(&plain(label)).ok();
    if sum.is_none() && !is_blank(label) {
        unknown_rules.push(format!("the cage label {:?}", excerpt(&plain(label))));
    }
    sum
}

/// The 81 cell objects of a list of rows.
pub fn cell_objects(rows: &Value) -> Result<impl Iterator<Item = (Cell, &Value)> + Clone> {
    let widths = items(rows).iter().map(|row| items(row).len());
    require_9x9(widths.clone().find(|&width| width != 9).unwrap_or(9), widths.len())?;
    Ok(Cell::all().zip(items(rows).iter().flat_map(items)))
}

/// The `value` of each of these cell objects that has one.
pub fn cell_values<'a>(cells: impl Iterator<Item = (Cell, &'a Value)>) -> Result<Vec<(Cell, u8)>> {
    let filled = cells.filter(|(_, object)| !is_blank(&object["value"]));
    filled.map(|(cell, object)| Ok((cell, number(&plain(&object["value"]))?))).collect()
}
