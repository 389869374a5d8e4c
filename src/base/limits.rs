//! What we refuse to open. Each limit is well above what users bring; `docs/inputs.md` lists them.

use crate::base::error::{Result, fail};

pub(crate) const MAX_FILE_BYTES: u64 = 2 << 30;
pub(crate) const MAX_TEXT_BYTES: usize = 256 << 20;
pub(crate) const MAX_SVG_BYTES: usize = 16 << 20;
/// A 600 dpi A3 scan has 70 million, and the largest phone photos 200 million.
pub(crate) const MAX_PIXELS: u64 = 210_000_000;
pub(crate) const MAX_PAGES: usize = 100_000;
/// What a puzzle link may expand to.
pub(crate) const MAX_INFLATED_BYTES: usize = 4 << 20;
pub(crate) const MAX_SVG_DEPTH: usize = 128;
/// hayro draws nothing that lies deeper.
#[cfg(feature = "pdf")]
pub(crate) const MAX_FORM_DEPTH: usize = 50;
#[cfg(feature = "pdf")]
pub(crate) const MAX_PAGE_CONTENT_BYTES: u64 = 128 << 20;
/// Lines, curves and dashes on a PDF page or in an SVG. A broadsheet's 40,000 letters count as 400,000.
pub(crate) const MAX_PAGE_PIECES: f64 = 4e6;
/// Their length in pixels, as drawn. The same letters come to 4 million.
pub(crate) const MAX_PAGE_OUTLINE: f64 = 50e6;
/// How many times over a page may be painted.
pub(crate) const MAX_PAGE_COATS: f64 = 1000.0;
pub(crate) const MAX_PAGE_PICTURE_PIXELS: f64 = 1e9;
/// The stack for a thread that opens strangers' files. Parsers recurse, and an overflow cannot be caught as a panic can.
pub const STACK_BYTES: usize = 32 << 20;

pub(crate) fn check_pixels(width: u64, height: u64) -> Result<()> {
    match width.saturating_mul(height) {
        0 => fail!(Decode, "the picture has no pixels"),
        1..=MAX_PIXELS => Ok(()),
        _ => fail!(
            TooLarge,
            "the picture is {width}x{height}, past the limit of {} megapixels; scale it down",
            MAX_PIXELS / 1_000_000
        ),
    }
}
