//! The letters of a page, as the interpreter sets them.

use hayro::hayro_interpret::font::Glyph;
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::kurbo::{self, Affine, Rect};

use crate::base::geometry::point;
use crate::input::Letter;

/// Glyphs are designed on a square of this side.
pub const GLYPH_UNITS: f64 = 1000.0;

#[derive(Default)]
pub struct Text {
    letters: Vec<Letter>,
    /// The largest picture, and how many letters were set before it.
    cover: (Rect, usize),
}

impl Text {
    pub fn add(&mut self, glyph: &Glyph, glyph_to_page: Affine) {
        // A font that is drawn has units of its own, and names for its glyphs that may mean anything.
        let Glyph::Outline(glyph) = glyph else { return };
        let Some(advance) = glyph.advance_width() else { return };
        let text = glyph.as_unicode().map(|meaning| match meaning {
            BfString::Char(letter) => letter.to_string(),
            BfString::String(letters) => letters,
        });
        let on_page = |x: f64, y: f64| {
            let at = glyph_to_page * kurbo::Point::new(x, y);
            point(at.x as f32, at.y as f32)
        };
        let (start, end) = (on_page(0.0, 0.0), on_page(advance.into(), 0.0));
        self.letters.push(Letter { text, start, end, size: (on_page(0.0, GLYPH_UNITS) - start).length() });
    }

    /// Notes a picture. Some scanners lay the scan over the text that they guessed from it.
    pub fn cover(&mut self, bounds: Rect) {
        if bounds.area() >= self.cover.0.area() {
            self.cover = (bounds, self.letters.len());
        }
    }

    pub fn into_letters(self) -> Vec<Letter> {
        let (cover, earlier) = self.cover;
        let is_under =
            |letter: &Letter| cover.contains(kurbo::Point::new(letter.start.x.into(), letter.start.y.into()));
        let shown = self.letters.into_iter().enumerate().filter(|(at, letter)| *at >= earlier || !is_under(letter));
        shown.map(|(_, letter)| letter).collect()
    }
}
