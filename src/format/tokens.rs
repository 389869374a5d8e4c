//! Single words and numbers of a puzzle's text.

use std::str::FromStr;

use crate::base::error::{ErrorKind, Result};

pub fn number<T: FromStr>(text: &str) -> Result<T> {
    text.trim().parse().map_err(|_| ErrorKind::Parse.because(format_args!("{:?} is not a valid number", excerpt(text))))
}

/// Enough of a token to find it by.
pub fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}

/// The digits from 1 to 9 in a text, if it holds no others.
pub fn digits(text: &str) -> Option<Vec<u8>> {
    text.bytes().map(|c| (b'1'..=b'9').contains(&c).then(|| c - b'0')).collect()
}

pub fn run_together(digits: &[u8]) -> String {
    digits.iter().map(u8::to_string).collect()
}

/// A text for a format that gives it one line.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Words between puzzles, as opposed to the continuation of a wrapped string.
pub fn is_caption(line: &str) -> bool {
    let is_word = |word: &str| {
        word.len() > 2 && word.len() < 16 && word.trim_end_matches([':', ',']).chars().all(char::is_alphabetic)
    };
    line.contains(' ') && !line.contains(['~', '^', '<']) && line.split(' ').any(is_word)
}
