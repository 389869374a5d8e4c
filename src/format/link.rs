//! One link or string: which format it is in, and where its payload lies.

use percent_encoding::percent_decode_str;

use super::{candidates, classic, fpuzzles, iss, jsudoku, penpa, solo, sudokupad, sudokuwiki, sumocue};
use crate::base::error::{Result, fail};
use crate::puzzle::Position;

/// How compressed JSON begins.
const COMPRESSED: &str = "n4";
/// Words in an address that say that its 81 digits are not the whole puzzle.
const VARIANTS: [&str; 8] = ["killer", "jigsaw", "windoku", "hyper", "colour", "diagonal", "variant", "kenken"];

type Reader = fn(&str) -> Result<Position>;

/// Whether a word is a web address, with or without its scheme.
pub fn is_address(word: &str) -> bool {
    let lower = word.chars().take(80).collect::<String>().to_ascii_lowercase();
    let is_host = |host: &str| {
        let is_domain = |domain: &str| domain.len() > 1 && domain.chars().all(|c| c.is_ascii_alphabetic());
        host.rsplit_once('.').is_some_and(|(name, domain)| !name.is_empty() && is_domain(domain))
            && host.chars().all(|c| c.is_ascii_alphanumeric() || c == '.' || c == '-')
    };
    ["http://", "https://", "www.", "sudokupad.app", "sudokupad://"].iter().any(|start| lower.starts_with(start))
        || lower.split_once('/').is_some_and(|(host, _)| is_host(host)) && holds_a_puzzle(word)
}

/// Whether a word opens as one of the strings that are not addresses.
pub fn has_signature(word: &str) -> bool {
    let start = word.chars().take(24).collect::<String>().to_ascii_lowercase();
    let is_sized = matches!(start.as_bytes(), [b'2'..=b'9', b'x', b'2'..=b'9', ..])
        && start.split_once([':', '#', '%']).is_some_and(|(flags, rest)| flags.len() < 12 && !rest.is_empty());
    let signatures = ["sumocuev", "n4ig", "fpuzn4", "fpuzzlesn4", "scln4", "ctcn4"];
    is_sized || signatures.iter().any(|signature| start.starts_with(signature)) || iss::starts_here(&start)
}

pub fn is_classic(word: &str) -> bool {
    word.len() == 81 && classic::in_one_word(word).is_some()
}

/// Whether an address carries a puzzle, rather than naming a page.
pub fn holds_a_puzzle(address: &str) -> bool {
    payload(&decoded(address)).is_some()
}

/// A link that was pasted into another link is encoded twice.
fn decoded(string: &str) -> String {
    let once = percent_decode_str(string).decode_utf8_lossy();
    percent_decode_str(&once).decode_utf8_lossy().replace("&amp;", "&")
}

/// Reads a link or a string, in which spaces may be left.
pub fn read(string: &str) -> Result<Position> {
    let string = decoded(string);
    let squeezed: String = string.split_whitespace().collect();
    // Forms and chat programs turn the "+" of Base64 into a space.
    let read_with_plus = || payload(&string.replace(' ', "+")).and_then(|(read, payload)| read(payload).ok());
    match payload(&squeezed) {
        Some((read, payload)) => read(payload).or_else(|error| read_with_plus().ok_or(error)),
        None => fail!(
            Unsupported,
            "the link holds no puzzle in a known format; a short link only names one, and cagescan works offline"
        ),
    }
}

/// The part of a string that holds its puzzle, and what reads that.
fn payload(string: &str) -> Option<(Reader, &str)> {
    let lower = string.to_ascii_lowercase();
    let from = |start: usize| string[start..].split(['&', '#', '?']).next().unwrap_or_default();
    let value_of = |key: &str| {
        let mark = ['?', '&', '#'].iter().find_map(|mark| lower.find(&format!("{mark}{key}=")))?;
        Some(from(mark + key.len() + 2))
    };
    // SudokuPad's names for its formats, which other players use too, in a path or a query.
    let after = |names: &[&str]| {
        let starts = [0].into_iter().chain(lower.match_indices(['/', '=']).map(|(at, _)| at + 1));
        let ends = starts.flat_map(|start| names.iter().map(move |name| (start, name)));
        let mut ends =
            ends.filter(|&(start, name)| lower[start..].starts_with(name)).map(|(start, name)| start + name.len());
        ends.find(|&end| lower[end..].starts_with(COMPRESSED)).map(from)
    };
    let found: (Reader, &str) = if lower.starts_with("sumocue") {
        (|string| sumocue::read(string).map(Position::from), string)
    } else if lower.starts_with('.') && !is_classic(string) {
        (read_iss, string)
    } else if lower.starts_with(|c: char| c.is_ascii_digit()) && has_signature(string) {
        (read_sized, string)
    } else if lower.contains("sudokumaker.app") {
        (refuse_sudokumaker, string)
    } else if lower.starts_with(COMPRESSED) {
        (fpuzzles::read_payload, string)
    } else if let Some(payload) = value_of("load").or_else(|| value_of("fpuzzles")).or_else(|| value_of("fpuz")) {
        (fpuzzles::read_payload, payload)
    } else if let Some(payload) = value_of("scl").or_else(|| value_of("ctc")) {
        (sudokupad::read_payload, payload)
    } else if let Some(board) = value_of("bd").filter(|board| board.contains(',') || lower.contains("killer")) {
        (|board| sudokuwiki::read(board).map(Position::from), board)
    } else if let Some(rules) = value_of("q").filter(|rules| rules.starts_with('.')) {
        (read_iss, rules)
    } else if let Some(payload) = value_of("p").filter(|_| lower.contains("penpa") || value_of("m").is_some()) {
        (penpa::read, payload)
    } else if let Some(payload) = after(&["fpuzzles", "fpuz"]) {
        (fpuzzles::read_payload, payload)
    } else if let Some(payload) = after(&["scl", "ctc"]) {
        (sudokupad::read_payload, payload)
    } else if let Some((before, _)) = lower.split_once("solo.html#") {
        (read_sized, &string[before.len() + "solo.html#".len()..])
    } else if lower.contains("/scf") || lower.contains("=scf") {
        (refuse_scf, string)
    } else if value_of("bd").is_some_and(candidates::is_packed) {
        (read_classic, string)
    } else {
        classic::in_one_word(string)?;
        (read_classic, string)
    };
    Some(found)
}

fn read_iss(string: &str) -> Result<Position> {
    iss::read(string).map(Position::from)
}

/// JSudoku's strings and Solo's both open with the size.
fn read_sized(string: &str) -> Result<Position> {
    let lower = string.to_ascii_lowercase();
    if lower.contains(":k:") { jsudoku::read(&lower) } else { solo::read(&lower) }.map(Position::from)
}

fn read_classic(address: &str) -> Result<Position> {
    let lower = address.to_ascii_lowercase();
    if let Some(variant) = VARIANTS.iter().find(|word| lower.contains(*word)) {
        fail!(Unsupported, "the link is to a {variant} puzzle, of which only the digits can be read");
    }
    let packed = lower.split(['=', '&', '#']).find(|value| candidates::is_packed(value));
    let position = match (packed, classic::in_one_word(address).unwrap_or_default()) {
        (Some(board), _) => candidates::read_packed(board)?,
        // Links carry solutions too, beside a puzzle in a form that we may not know.
        (None, grid) if address.contains('{') || !is_classic(address) && !grid.contains(&0) => {
            fail!(Unsupported, "the link holds no puzzle in a known format, though it may hold a solution")
        }
        (None, grid) => classic::read(&grid)?,
    };
    Ok(Position { puzzle: position.puzzle.with_diagonals(lower.contains("/sudokux.")), ..position })
}

fn refuse_sudokumaker(_: &str) -> Result<Position> {
    fail!(Unsupported, "SudokuMaker links are not supported; export the puzzle from there as a SudokuPad link")
}

fn refuse_scf(_: &str) -> Result<Position> {
    fail!(Unsupported, "SudokuPad's \"scf\" links are not supported; export the puzzle as f-puzzles JSON")
}
