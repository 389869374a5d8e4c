//! Bytes to pages or puzzles. The kind of input is told from its content.

#[cfg(feature = "avif")]
mod avif;
mod bytes;
mod document;
pub(crate) mod encode;
#[cfg(feature = "heic")]
mod heic;
mod jpeg;
#[cfg(feature = "pdf")]
mod pdf;
mod picture;
mod raster;
mod signature;
pub(crate) mod svg;
mod tiff;

#[cfg(test)]
mod tests;

pub use document::Document;
pub use picture::Picture;
