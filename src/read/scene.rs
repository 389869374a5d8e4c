//! What the stages share: the page, and how hard to look at it.

use super::debug::Dump;
use crate::input::Picture;

/// What the stages need to know about one page.
pub(crate) struct Scene<'a> {
    pub picture: &'a Picture,
    pub debug: &'a Dump,
    pub threads: usize,
}

/// How hard to look. A second look averages over shifted tiles, which steadies the probabilities.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Care {
    Glance,
    SecondLook,
}

impl Care {
    /// Each is a step right, a step down and a zoom, in units that the caller scales.
    pub fn shifts(self) -> &'static [[f32; 3]] {
        const SHIFTS: [[f32; 3]; 5] =
            [[0.0; 3], [1.0, 1.0, 1.0], [-1.0, -1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0]];
        &SHIFTS[..if self == Care::Glance { 1 } else { 5 }]
    }

    /// Below this logit, a cell is taken as blank without running the glyph model.
    pub fn faintest_ink(self) -> f32 {
        if self == Care::Glance { -4.0 } else { -6.0 }
    }
}
