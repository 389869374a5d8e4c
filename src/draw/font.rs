//! The typeface's letters and their widths.

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::base::font::INTER;

/// The height of digits and capitals at a size of 1.
pub const CAP_HEIGHT: f32 = 0.727;
/// The size at which outlines and widths are taken, which is also PDF's.
pub const UNITS: f32 = 1000.0;

pub fn face() -> FontRef<'static> {
    FontRef::new(INTER).expect("the embedded font is sound")
}

pub fn glyph(character: char) -> Option<GlyphId> {
    face().charmap().map(character)
}

/// In `UNITS`.
pub fn advance(glyph: GlyphId) -> f32 {
    face().glyph_metrics(Size::new(UNITS), LocationRef::default()).advance_width(glyph).unwrap_or(0.0)
}

/// Whether it has every letter. A heading turns any white space into plain spaces.
pub fn covers(text: &str) -> bool {
    text.chars().all(|character| character.is_whitespace() || glyph(character).is_some())
}

/// The width of a line whose capitals have this height.
pub fn width(text: &str, height: f32) -> f32 {
    let units: f32 = text.chars().filter_map(glyph).map(advance).sum();
    units * height / (UNITS * CAP_HEIGHT)
}
