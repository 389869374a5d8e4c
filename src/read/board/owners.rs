//! Whose a typeset digit is. An app draws its givens one way and its player's digits another, so the role model's odds
//! are pooled among digits of one ink, and weighed by the signs that it sees only roughly.

mod glyph;
mod inks;
mod signs;
#[cfg(test)]
mod tests;

use super::style::Style;
use crate::puzzle::{Cell, Cells};
use crate::read::evidence::{DigitEvidence, Role};
use crate::read::odds::log_softmax;
use glyph::{GIVENS, Glyph, PLAIN_SIGN};

/// What bare ground counts for, where the givens are shaded. The role model often overlooks it.
const UNSHADED: f32 = 10.0;

/// `sums` holds the styles of a killer's sums, and `style` gives that of any cell's middle.
pub fn weigh(digits: &mut [DigitEvidence], sums: &[Style], style: impl Fn(Cell) -> Style) {
    let those = |roles: &[Role]| Cell::all().filter(|cell| digits[cell.index()].logit(roles) > 0.0).collect::<Cells>();
    let glyph = |cell: Cell| {
        let seen = &digits[cell.index()];
        let own = seen.odds(&[Role::Given]) - seen.odds(&[Role::Typed]);
        Glyph { cell, digit: seen.best().0, style: style(cell), own }
    };
    let glyphs: Vec<Glyph> = those(&[Role::Given, Role::Typed]).iter().map(glyph).collect();
    if glyphs.is_empty() {
        return;
    }
    let empty: Vec<Style> = those(&Role::NOTHING).iter().map(&style).collect();
    let has_notes = !those(&[Role::Notes]).is_empty();
    for (glyph, logit) in glyphs.iter().zip(as_givens(&glyphs, sums, &empty, has_notes)) {
        let digit = &mut digits[glyph.cell.index()];
        let ([given, typed], is_typeset) = (log_softmax(&[logit, 0.0]), digit.odds(&[Role::Given, Role::Typed]));
        digit.roles[Role::Given as usize] = is_typeset + given;
        digit.roles[Role::Typed as usize] = is_typeset + typed;
    }
}

/// The logit that each is a given.
fn as_givens(glyphs: &[Glyph], sums: &[Style], empty: &[Style], has_notes: bool) -> Vec<f32> {
    let is_killer = !sums.is_empty();
    let by_ink = inks::judge(glyphs, sums, has_notes);
    let other_weight = if is_killer { Cells::NONE } else { signs::of_another_weight(glyphs) };
    let [shaded, unshaded] = signs::by_shading(glyphs, empty).unwrap_or([Cells::NONE; 2]);
    let shows_a_player = by_ink.shows_a_player || !(other_weight | unshaded).is_empty();
    let is_all_print = !shows_a_player && if is_killer { !has_notes } else { glyphs.len() < GIVENS.end };
    let weighed = |(glyph, logit): (&Glyph, f32)| {
        if other_weight.contains(glyph.cell) {
            logit.min(-PLAIN_SIGN)
        } else if unshaded.contains(glyph.cell) {
            logit - UNSHADED
        } else if is_all_print || shaded.contains(glyph.cell) && logit > 0.0 {
            logit.max(0.0) + PLAIN_SIGN
        } else if !other_weight.is_empty() {
            glyph.own + PLAIN_SIGN
        } else {
            logit
        }
    };
    glyphs.iter().zip(by_ink.logits).map(weighed).collect()
}
