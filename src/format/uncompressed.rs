//! SudokuPad links whose JSON is not compressed. Its brackets, quotes and spaces would end a link in a sentence.

use std::borrow::Cow;

use percent_encoding::percent_decode;

use crate::base::limits::MAX_INFLATED_BYTES;

const FORMAT_NAMES: [&str; 4] = ["scl", "ctc", "fpuz", "fpuzzles"];

/// The text with each such link in its usual, compressed form.
pub fn compress_links(text: &str) -> Cow<'_, str> {
    let (mut done, mut rest) = (String::new(), text);
    while let Some(start) = start_of_payload(rest) {
        let Some((json, length)) = to_closing_brace(&rest.as_bytes()[start..]) else { break };
        done += &rest[..start];
        done += &lz_str::compress_to_base64(&json);
        rest = &rest[start + length..];
    }
    if done.is_empty() { text.into() } else { (done + rest).into() }
}

fn start_of_payload(text: &str) -> Option<usize> {
    let follows_a_name = |before: &str| {
        let mut sites = FORMAT_NAMES.iter().filter_map(|name| before.trim_end_matches('=').strip_suffix(name));
        sites.any(|site| site.is_empty() || site.ends_with(['/', '=', '?', '&', '#', '\n']))
    };
    let mut starts = text.match_indices(['{', '%']).map(|(at, _)| at);
    starts.find(|&at| {
        decoded(&text.as_bytes()[at..]).next().is_some_and(|(byte, _)| byte == b'{') && follows_a_name(&text[..at])
    })
}

/// Each byte of a text that is percent-encoded and may be wrapped, with the length of the text up to its end.
fn decoded(text: &[u8]) -> impl Iterator<Item = (u8, usize)> {
    let mut unwrapped = text.iter().copied().zip(1..).filter(|&(byte, _)| byte != b'\n');
    std::iter::from_fn(move || {
        let (byte, end) = unwrapped.next()?;
        let mut ahead = unwrapped.clone();
        match (byte, ahead.next(), ahead.next()) {
            (b'%', Some((high, _)), Some((low, end))) if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                unwrapped = ahead;
                Some((percent_decode(&[byte, high, low]).next()?, end))
            }
            _ => Some((byte, end)),
        }
    })
}

/// The object that a text opens with, and the length that it takes there.
fn to_closing_brace(text: &[u8]) -> Option<(String, usize)> {
    let (mut json, mut depth) = (Vec::new(), 0);
    let (mut quote, mut is_escaped) = (None, false);
    for (byte, end) in decoded(text).take(MAX_INFLATED_BYTES) {
        json.push(byte);
        match (quote, byte) {
            _ if is_escaped => is_escaped = false,
            (Some(_), b'\\') => is_escaped = true,
            (Some(opening), _) if byte == opening => quote = None,
            (None, b'\'' | b'"') => quote = Some(byte),
            (None, b'{') => depth += 1,
            (None, b'}') if depth == 1 => return Some((String::from_utf8_lossy(&json).into_owned(), end)),
            (None, b'}') => depth -= 1,
            _ => {}
        }
    }
    None
}
