//! Finding links and strings in a text: listed, wrapped, captioned, or in the middle of a sentence.

use super::tokens::is_caption;
use super::{iss, link};
use crate::base::error::Result;
use crate::puzzle::Position;

/// What a link may stand between, in prose, Markdown, HTML or a forum's markup.
const BRACKETS: [char; 12] = ['<', '>', '"', '“', '”', '(', ')', '[', ']', '`', '*', '\''];
/// Within a sentence, anything shorter is a word, such as "9x9:hard".
const SHORTEST_IN_A_SENTENCE: usize = 16;

/// The words of one string, and of any prose that follows it unannounced. Each has the spaces before it, if any.
type Pieces = Vec<String>;

/// Which addresses to take for puzzles in the middle of a line.
#[derive(Clone, Copy, PartialEq)]
pub enum Addresses {
    ThatHoldPuzzles,
    All,
}

/// Whether a line opens with a string, or with an address of the kind wanted.
pub fn opens_with(line: &str, addresses: Addresses) -> bool {
    words(line).next().is_some_and(|word| starts_a_string(word, addresses))
}

/// Whether a line holds a string, or an address with a puzzle, anywhere.
pub fn is_in(line: &str) -> bool {
    words(line).any(|word| stands_out(word, Addresses::ThatHoldPuzzles))
}

fn stands_out(word: &str, addresses: Addresses) -> bool {
    word.len() >= SHORTEST_IN_A_SENTENCE && starts_a_string(word, addresses)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    spaced_words(line).map(|(_, word)| word)
}

/// Each with the width of the gap before it, since every space there may have been a "+".
fn spaced_words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let parts = line.split(|c: char| c.is_whitespace() || BRACKETS.contains(&c));
    let mut gap = 0;
    parts.map(|part| part.trim_start_matches("url=")).filter_map(move |part| {
        gap += 1;
        (!part.is_empty()).then(|| (std::mem::take(&mut gap), part))
    })
}

fn starts_a_string(word: &str, addresses: Addresses) -> bool {
    link::has_signature(word) || link::is_address(word) && (addresses == Addresses::All || link::holds_a_puzzle(word))
}

pub fn read_all<'a>(lines: impl Iterator<Item = &'a str>, addresses: Addresses) -> Vec<Result<Position>> {
    let mut strings: Vec<Pieces> = Vec::new();
    for line in lines {
        let mut is_continued = !is_caption(line);
        let strings_before = strings.len();
        for (place, (gap, word)) in spaced_words(line).enumerate() {
            let starts = match place {
                0 if strings.is_empty() && iss::is_bare_rule(word) => true,
                0 => starts_a_string(word, Addresses::All) || link::is_classic(word),
                _ => stands_out(word, addresses),
            };
            // ISS lists one rule a line if it likes; only a new shape starts a new puzzle.
            let adds_a_rule = iss::starts_here(word) && !word.starts_with(iss::SHAPE);
            // Markup gives a link twice, as its address and as its text.
            let is_repeated = strings[strings_before..].last().is_some_and(|last| last[0] == word);
            match strings.last_mut() {
                Some(last) if adds_a_rule && (place == 0 || is_continued) => last.push(word.to_owned()),
                _ if starts && is_repeated => {}
                _ if starts => strings.push(vec![word.to_owned()]),
                Some(last) if is_continued => last.push(" ".repeat(if place == 0 { 0 } else { gap }) + word),
                _ => {}
            }
            is_continued |= starts;
        }
    }
    strings.iter().map(|pieces| read(pieces)).collect()
}

/// Reads all the pieces, or else those before a tail of prose.
fn read(pieces: &[String]) -> Result<Position> {
    link::read(&pieces.concat()).or_else(|error| {
        let string = pieces[..start_of_prose(pieces)].concat();
        link::read(string.trim_end_matches(['.', ',', ';', '!', '?'])).map_err(|_| error)
    })
}

fn start_of_prose(pieces: &[String]) -> usize {
    let could_be_prose = |piece: &&String| {
        piece.trim_start().len() < 25 && !piece.contains(['~', '=', '+', '_']) && !iss::is_bare_rule(piece.trim_start())
    };
    let tail = pieces[1..].iter().rev().take_while(could_be_prose).count();
    let is_word = |piece: &str| !piece.contains(|c: char| c.is_ascii_digit());
    // After a full stop in an ISS string, a word may be the name of a rule.
    let is_rule =
        |at: usize| pieces[at - 1].ends_with('.') && !pieces[at].starts_with(' ') && iss::starts_here(&pieces[0]);
    (pieces.len() - tail..pieces.len()).find(|&at| is_word(&pieces[at]) && !is_rule(at)).unwrap_or(pieces.len())
}
