//! Bytes to pages or puzzles. The kind of input is told from its content.

#[cfg(feature = "avif")]
mod avif;
mod bytes;
mod colour;
#[cfg(any(feature = "avif", feature = "heic"))]
mod container;
mod document;
mod effort;
pub(crate) mod encode;
#[cfg(feature = "heic")]
mod heic;
mod jpeg;
mod letter;
#[cfg(feature = "pdf")]
mod pdf;
mod picture;
mod raster;
mod signature;
pub(crate) mod svg;
mod tiff;

#[cfg(test)]
pub(crate) mod tests;

pub(crate) use colour::copy_colours;
pub use document::Document;
pub(crate) use letter::Letter;
pub use picture::Picture;
