//! Bytes to pages or puzzles. The kind of input is told from its content.

mod bytes;
mod document;
pub(crate) mod encode;
#[cfg(feature = "pdf")]
mod pdf;
mod picture;
mod raster;
pub(crate) mod svg;
mod tiff;

pub use document::Document;
pub use picture::Picture;
