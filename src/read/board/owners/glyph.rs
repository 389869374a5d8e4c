//! A typeset digit whose owner is to be told.

use std::ops::Range;

use crate::puzzle::Cell;
use crate::puzzle::house::FEWEST_GIVENS;
use crate::read::board::style::Style;

/// What a plain sign of a digit's owner counts for.
pub const PLAIN_SIGN: f32 = 7.0;
/// The givens of a published classic. More digits of one look may hide a player's.
pub const GIVENS: Range<usize> = FEWEST_GIVENS..37;

#[derive(Clone, Copy)]
pub struct Glyph {
    pub cell: Cell,
    pub digit: u8,
    pub style: Style,
    /// The role model's logit that it is a given, and not typed.
    pub own: f32,
}
