//! What the inks of typeset digits say of their owners.

use super::glyph::{GIVENS, Glyph, PLAIN_SIGN};
use crate::read::board::style::{Style, hue, typical};

/// Inks that are more alike than the first of these are one, and less alike than the second, two.
const SAME_INK: f32 = 0.5;
const OTHER_INK: f32 = 0.05;
/// Two digits chosen at random are less alike than this only where there are more inks than owners.
const MANY_INKS: f32 = 0.2;
/// An ink within so many levels of the print's hue is the print's, and each so many more count one against that.
const PRINT_HUE: (f32, f32) = (30.0, 5.0);
/// Below this logit a digit is no given even in the givens' ink: it is of another type, or neatly written.
const ANOTHER_TYPE: f32 = -2.5;
/// From this logit the role model is sure of a given, and its ink can at most put it in doubt.
const SURE: f32 = 4.6;
const NO_HUE: [f32; 2] = [0.0; 2];

pub struct Judgement {
    /// That each digit is a given. It is 0 where the inks leave that open.
    pub logits: Vec<f32>,
    pub shows_a_player: bool,
}

pub fn judge(glyphs: &[Glyph], sums: &[Style], has_notes: bool) -> Judgement {
    let (is_killer, is_motley) = (!sums.is_empty(), is_motley(glyphs));
    if is_killer && is_motley {
        return Judgement { logits: vec![0.0; glyphs.len()], shows_a_player: true };
    }
    let pooled: Vec<f32> = glyphs.iter().map(|glyph| pooled(glyph, glyphs)).collect();
    let print = hue_of_print(glyphs, &pooled, sums);
    // Pencil marks show a player, and most killers have no givens, so there a slight tint is enough.
    let slack = if has_notes && is_killer { PRINT_HUE.1 } else { PRINT_HUE.0 };
    let light = glyphs.iter().filter(|glyph| glyph.style.is_light_on_dark()).count();
    // A digit that is lit up in reverse has lost the ink that told whose it is.
    let is_lit = |glyph: &Glyph| glyph.style.is_light_on_dark() != (light * 2 > glyphs.len());
    let weighed = |(glyph, pooled): (&Glyph, f32)| {
        let off_hue = if is_motley { 0.0 } else { glyph.style.off_hue(print).min(glyph.style.off_hue(NO_HUE)) };
        let logit = pooled - ((off_hue - slack) / PRINT_HUE.1).clamp(0.0, PLAIN_SIGN);
        match glyph.own {
            _ if is_lit(glyph) => 0.0,
            SURE.. => logit.max(0.0),
            _ => logit,
        }
    };
    let mut logits: Vec<f32> = glyphs.iter().zip(pooled).map(weighed).collect();
    // The role model hardly sees the sums, so it may lean against givens that are as blue as those.
    let is_in_the_sums_ink = |glyph: &Glyph| sums.iter().any(|sum| sum.likeness(&glyph.style) > SAME_INK);
    let looks_typed = |(glyph, &logit)| logit < if is_in_the_sums_ink(glyph) { ANOTHER_TYPE } else { 0.0 };
    let mut shows_a_player = glyphs.iter().zip(&logits).any(looks_typed);
    if is_killer {
        let unlit = glyphs.iter().zip(&mut logits).filter(|(glyph, _)| !is_lit(glyph));
        shows_a_player |= doubt_a_killers_inks(unlit.map(|(glyph, logit)| (glyph.style, logit)).collect());
    }
    Judgement { logits, shows_a_player }
}

/// Whether each of the nine digits has a colour of its own, which then says nothing of its owner.
fn is_motley(glyphs: &[Glyph]) -> bool {
    let likeness = |of_equal_digits: bool| {
        let pairs = glyphs.iter().enumerate().flat_map(|(at, one)| glyphs[..at].iter().map(move |other| (one, other)));
        let chosen = pairs.filter(|(one, other)| (one.digit == other.digit) == of_equal_digits);
        let each: Vec<f32> = chosen.map(|(one, other)| one.style.likeness(&other.style)).collect();
        if each.is_empty() { 1.0 } else { each.iter().sum::<f32>() / each.len() as f32 }
    };
    // Three inks can be a given's, an entry's and a mistake's. Uneven light parts equal digits as much as others.
    let of_different = likeness(false);
    glyphs.len() > 3 && of_different < MANY_INKS && likeness(true) > 2.0 * of_different
}

/// The mean of the role model's logits for the digits in its ink.
fn pooled(glyph: &Glyph, glyphs: &[Glyph]) -> f32 {
    if glyph.own < ANOTHER_TYPE {
        return glyph.own;
    }
    let weights = glyphs.iter().map(|other| (glyph.style.likeness(&other.style), other.own));
    // However slight each likeness, those of a whole grid in another ink would outweigh a lone digit.
    let alike = weights.filter(|&(likeness, _)| likeness > OTHER_INK);
    let (total, weight) = alike.fold((0.0, 0.0), |sum, (weight, logit)| (sum.0 + weight * logit, sum.1 + weight));
    total / weight
}

/// That of the sums. A classic has none, and its likeliest givens show it.
fn hue_of_print(glyphs: &[Glyph], logits: &[f32], sums: &[Style]) -> [f32; 2] {
    if !sums.is_empty() {
        return typical(sums.iter().map(|style| hue(style.ink)));
    }
    let mut likeliest: Vec<(&Glyph, &f32)> = glyphs.iter().zip(logits).collect();
    likeliest.sort_by(|a, b| b.1.total_cmp(a.1));
    typical(likeliest.iter().take(GIVENS.start).map(|(glyph, _)| hue(glyph.style.ink)))
}

/// A killer may have any number of givens or none, so only its inks tell them apart. Returns whether there are several.
fn doubt_a_killers_inks(digits: Vec<(Style, &mut f32)>) -> bool {
    let Some(&(likeliest, _)) = digits.iter().max_by(|a, b| a.1.total_cmp(b.1)) else { return false };
    let is_print = |style: &Style| style.likeness(&likeliest) > OTHER_INK;
    let (printed, all) = (digits.iter().filter(|(style, _)| is_print(style)).count(), digits.len());
    let stands_apart = printed * 2 < all && likeliest.off_hue(NO_HUE) < PRINT_HUE.0;
    for (style, logit) in digits {
        if !is_print(&style) {
            *logit = logit.min(0.0);
        } else if stands_apart {
            *logit = logit.max(0.0);
        }
    }
    printed < all
}
