//! Signs of a digit's owner besides its ink: shading behind the givens, and a weight of their own.

use super::glyph::{GIVENS, Glyph};
use crate::puzzle::Cells;
use crate::read::board::style::{Colour, Style, distance, typical};
use crate::read::odds::median;

/// The palest shading that marks givens, in levels.
const SHADED: f32 = 15.0;
/// The thinnest bold stroke is this many times as wide as the widest plain one.
const BOLD: f32 = 1.2;

fn cells_of<'a>(glyphs: impl IntoIterator<Item = &'a Glyph>) -> Cells {
    glyphs.into_iter().map(|glyph| glyph.cell).collect()
}

/// The digits on a shade and those on bare ground, if enough likely givens stand on a shade that no empty cell has.
pub fn by_shading(glyphs: &[Glyph], empty: &[Style]) -> Option<[Cells; 2]> {
    // A digit fills the middle of its cell, and pencil marks stand at the sides.
    let on = |ground: Colour, within: f32| glyphs.iter().filter(move |one| distance(one.style.beside, ground) < within);
    let bare = typical(empty.iter().map(|style| style.ground));
    glyphs.iter().map(|glyph| glyph.style.beside).find_map(|shade| {
        let gap = distance(shade, bare);
        let shaded = on(shade, gap / 4.0);
        let is_under_digits_only =
            !empty.is_empty() && empty.iter().all(|one| distance(one.ground, shade) >= gap / 3.0);
        let marks_givens = gap > SHADED
            && is_under_digits_only
            && shaded.clone().count() >= GIVENS.start
            && median(shaded.clone().map(|glyph| glyph.own)) > Some(0.0);
        marks_givens.then(|| [cells_of(shaded), cells_of(on(bare, gap / 2.0))])
    })
}

/// The player's digits, if they are of two weights and only those of one are enough for a classic's givens.
pub fn of_another_weight(glyphs: &[Glyph]) -> Cells {
    let mut glyphs = glyphs.to_vec();
    glyphs.sort_by(|a, b| a.style.weight.total_cmp(&b.style.weight));
    let few = glyphs.len() / 5 + 1;
    let is_bolder = |&at: &usize| glyphs[at].style.weight > glyphs[at - 1].style.weight * BOLD;
    let Some(first_bold) = (few..glyphs.len().saturating_sub(few)).find(is_bolder) else { return Cells::NONE };
    let (plain, bold) = glyphs.split_at(first_bold);
    // A digit's shape and its ground change how heavy it seems, so only twins show that there are two weights.
    let are_twins = |a: &Glyph, b: &Glyph| a.digit == b.digit && distance(a.style.ground, b.style.ground) < SHADED;
    let has_twins = plain.iter().any(|one| bold.iter().any(|other| are_twins(one, other)));
    let (fewer, more) = if plain.len() < bold.len() { (plain, bold) } else { (bold, plain) };
    if has_twins && fewer.len() < GIVENS.start && GIVENS.contains(&more.len()) { cells_of(fewer) } else { Cells::NONE }
}
