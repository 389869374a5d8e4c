//! What drawing a page would cost, counted before it is drawn.

use crate::base::error::{Result, fail};
use crate::base::limits::{MAX_PAGE_COATS, MAX_PAGE_OUTLINE, MAX_PAGE_PICTURE_PIXELS, MAX_PAGE_PIECES};

#[derive(Default)]
pub struct Effort {
    /// Lines, curves, dashes, clips and groups.
    pub pieces: f64,
    /// The length of all lines, in pixels. The renderer keeps a few bytes for each.
    pub outline: f64,
    /// How many times over the page is painted.
    pub coats: f64,
    pub picture_pixels: f64,
}

impl Effort {
    /// Refuses a `page` that is past a limit.
    pub fn check(&self, page: &str) -> Result<()> {
        let millions = |limit: f64| limit / 1e6;
        let limit = if self.pieces > MAX_PAGE_PIECES {
            format!("{} million lines, curves and dashes", millions(MAX_PAGE_PIECES))
        } else if self.outline > MAX_PAGE_OUTLINE {
            format!("{} million pixels of lines", millions(MAX_PAGE_OUTLINE))
        } else if self.coats > MAX_PAGE_COATS {
            format!("{MAX_PAGE_COATS} coats of paint")
        } else if self.picture_pixels > MAX_PAGE_PICTURE_PIXELS {
            format!("{} megapixels of pictures", millions(MAX_PAGE_PICTURE_PIXELS))
        } else {
            return Ok(());
        };
        fail!(TooLarge, "the {page} is past the limit of {limit}; save it as a picture")
    }
}
