//! The text that a document sets in type.

use crate::base::geometry::Point;

/// One glyph, in the pixels of its page.
#[derive(Clone, Debug)]
pub(crate) struct Letter {
    /// What it stands for: several characters for a ligature, and `None` where the font does not say.
    pub text: Option<String>,
    /// On the baseline.
    pub start: Point,
    pub end: Point,
    /// The font's size.
    pub size: f32,
}
