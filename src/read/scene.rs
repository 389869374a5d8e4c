//! What the stages share.

use super::debug::Dump;
use crate::base::geometry::Point;
use crate::input::Picture;

/// What the stages need to know about one page.
pub(crate) struct Scene<'a> {
    pub picture: &'a Picture,
    pub debug: &'a Dump,
    pub threads: usize,
}

impl Scene<'_> {
    /// How far, in pixels, a point lies within the picture. It is negative outside.
    pub fn depth(&self, at: Point) -> f32 {
        let size = self.picture.size();
        at.x.min(at.y).min(size.x - at.x).min(size.y - at.y)
    }
}
