//! The words beside a grid, from the text of a PDF.

use super::lines::{Side, Word, rows};
use super::surround::Surround;
use crate::base::geometry::{Point, point};
use crate::input::{Letter, Picture};
use crate::read::tiles::Detail;

/// A capital's height, as a share of the font's size.
const CAPITAL: f32 = 0.7;
/// A gap of this share of a capital's height is a space, beyond what the letters of the row usually have between them.
const SPACE: f32 = 0.2;
/// A word that shows has pixels that differ by this much.
const LEAST_CONTRAST: u8 = 24;
/// How far to each side of the grid a line is followed, in cells.
const FARTHEST: f32 = 9.0;

/// `None` where the pixels must be read: there is no text, or it may not say what the page shows.
pub fn words(picture: &Picture, surround: &Surround, side: Side) -> Option<Vec<Word>> {
    let letters = picture.letters.iter().filter_map(|letter| placed(letter, surround, side));
    let mut words = Vec::new();
    for row in rows(letters.collect()) {
        words.extend(words_of(row)?);
    }
    words.retain(|word| shows(picture, surround, word));
    let is_over_grid = |word: &Word| word.right > 0.0 && word.left < 9.0;
    let is_known = words.iter().filter(|word| is_over_grid(word)).all(|word| word.is_sure);
    (is_known && words.iter().any(is_over_grid)).then_some(words)
}

/// A letter as a word of its own, if it stands upright on this side.
fn placed(letter: &Letter, surround: &Surround, side: Side) -> Option<Word> {
    let [start, end] = [letter.start, letter.end].map(|at| surround.picture_to_grid(at));
    let height = (end.x - start.x) * CAPITAL * letter.size / (letter.end - letter.start).length();
    let middle = start.y - height / 2.0;
    let is_upright = (end.y - start.y).abs() < 0.2 * (end.x - start.x);
    let is_near = side.holds(middle) && (-FARTHEST..9.0 + FARTHEST).contains(&start.x);
    (is_upright && is_near && !surround.is_in_neighbour(point(start.x, middle))).then(|| {
        let text = letter.text.as_deref().filter(|text| text.chars().all(has_meaning));
        let is_sure = text.is_some();
        Word { text: text.map_or("?".into(), without_ligature), left: start.x, right: end.x, middle, height, is_sure }
    })
}

fn has_meaning(letter: char) -> bool {
    let is_private = ('\u{e000}'..='\u{f8ff}').contains(&letter);
    letter.is_whitespace() || !(letter.is_control() || is_private || letter == char::REPLACEMENT_CHARACTER)
}

fn without_ligature(text: &str) -> String {
    let ligatures =
        [("\u{fb00}", "ff"), ("\u{fb01}", "fi"), ("\u{fb02}", "fl"), ("\u{fb03}", "ffi"), ("\u{fb04}", "ffl")];
    ligatures.iter().find(|(ligature, _)| *ligature == text).map_or(text, |(_, letters)| letters).to_owned()
}

/// `None` if one letter lies on another, as where a number was painted out and set again.
fn words_of(mut row: Vec<Word>) -> Option<Vec<Word>> {
    let lies_on = |a: &Word, b: &Word| a.right - b.left > 0.5 * (a.right - a.left).min(b.right - b.left);
    row.retain(|letter| !letter.text.trim().is_empty());
    // Bold type and shadows are often one letter set twice.
    row.dedup_by(|later, earlier| later.text == earlier.text && lies_on(earlier, later));
    if row.windows(2).any(|pair| lies_on(&pair[0], &pair[1])) {
        return None;
    }
    let gap = |a: &Word, b: &Word| (b.left - a.right) / a.height.max(b.height);
    let mut gaps: Vec<f32> = row.windows(2).map(|pair| gap(&pair[0], &pair[1])).collect();
    gaps.sort_by(f32::total_cmp);
    let tracking = gaps.get(gaps.len() / 3).copied().filter(|_| gaps.len() > 3).unwrap_or(0.0).clamp(0.0, 0.5);
    let joined = |letters: &[Word]| Word {
        text: letters.iter().map(|letter| &letter.text[..]).collect(),
        right: letters[letters.len() - 1].right,
        is_sure: letters.iter().all(|letter| letter.is_sure),
        ..letters[0].clone()
    };
    Some(row.chunk_by(|a, b| gap(a, b) < tracking + SPACE).map(joined).collect())
}

/// Text may be white, clipped away or painted over.
fn shows(picture: &Picture, surround: &Surround, word: &Word) -> bool {
    let in_word =
        |at: Point| point(word.left + at.x * (word.right - word.left), word.middle + (at.y - 0.5) * word.height);
    let tile = picture.cut(32, Detail::Sharp, |at| surround.grid_to_picture(in_word(at)));
    let first = tile[(0, 0)].0;
    tile.pixels().any(|pixel| (0..3).any(|channel| pixel[channel].abs_diff(first[channel]) >= LEAST_CONTRAST))
}
