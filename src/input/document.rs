//! An opened input: its pages, or its puzzles.

use std::io::Read;
use std::sync::Arc;

use image::ImageFormat;

use super::bytes::Bytes;
#[cfg(feature = "pdf")]
use super::pdf;
use super::picture::Picture;
use super::signature::{self, Signature};
use super::{jpeg, raster, svg, tiff};
use crate::base::Medium;
use crate::base::contain::{contained, decoding};
use crate::base::error::{Result, fail};
use crate::base::limits::MAX_TEXT_BYTES;
use crate::format;
use crate::puzzle::Position;
use crate::report::Typed;

/// A picture, a document whose pages are decoded one at a time, or a text of puzzles.
pub struct Document(Content);

enum Content {
    Puzzles(Vec<Typed>),
    Pages(Pages),
}

impl Document {
    /// Opens an input of any kind.
    ///
    /// # Errors
    /// If it is empty, of no known kind, damaged as a whole, or past a limit.
    pub fn open(bytes: impl Into<Vec<u8>>) -> Result<Document> {
        Document::of(Bytes::Owned(bytes.into()))
    }

    /// Opens a file. A large one is mapped, so a long book does not stay in memory.
    ///
    /// # Errors
    /// As [`Document::open`], or if the file cannot be read.
    #[cfg(not(target_family = "wasm"))]
    pub fn from_path(path: impl AsRef<std::path::Path>) -> Result<Document> {
        Document::of(Bytes::of_file(path.as_ref())?)
    }

    /// Opens what a stream holds.
    ///
    /// # Errors
    /// As [`Document::open`], or if the stream fails.
    pub fn from_reader(stream: impl Read) -> Result<Document> {
        Document::of(Bytes::of_stream(stream, 0)?)
    }

    fn of(bytes: Bytes) -> Result<Document> {
        contained(|| Content::open(bytes)).map(Document)
    }

    /// The number of pages, or of puzzles in a text.
    #[expect(clippy::len_without_is_empty, reason = "an empty input does not open")]
    pub fn len(&self) -> usize {
        match &self.0 {
            Content::Puzzles(puzzles) => puzzles.len(),
            Content::Pages(pages) => pages.len(),
        }
    }

    /// Whether it holds typed puzzles, and no pictures.
    pub fn is_text(&self) -> bool {
        matches!(self.0, Content::Puzzles(_))
    }

    /// Decodes a page, counted from 1.
    ///
    /// # Errors
    /// If there is no such page, or it is damaged or past a limit.
    pub fn picture(&self, page: usize) -> Result<Picture> {
        let Content::Pages(pages) = &self.0 else { fail!(Usage, "a puzzle file has no picture") };
        decoding(|| pages.decode(page.wrapping_sub(1)))
    }

    /// A puzzle of a text, counted from 1.
    ///
    /// # Errors
    /// If there is no such puzzle, or it is malformed.
    pub fn position(&self, index: usize) -> Result<&Position> {
        self.typed(index)?.position()
    }

    /// A puzzle or a stored record of a text, counted from 1.
    pub(crate) fn typed(&self, index: usize) -> Result<&Typed> {
        let Content::Puzzles(puzzles) = &self.0 else { fail!(Usage, "a picture has no typed puzzle") };
        match puzzles.get(index.wrapping_sub(1)) {
            Some(typed) => Ok(typed),
            None => fail!(Usage, "there is no puzzle {index}; the last is {}", puzzles.len()),
        }
    }
}

/// A picture, or a document of pictures that are decoded one at a time.
struct Pages {
    bytes: Arc<Bytes>,
    kind: Kind,
}

enum Kind {
    Jpeg,
    Raster(ImageFormat),
    #[cfg(feature = "avif")]
    Avif,
    Tiff(Vec<u64>),
    Svg,
    #[cfg(feature = "heic")]
    Heic,
    #[cfg(feature = "pdf")]
    Pdf(pdf::Book),
}

impl Content {
    fn open(bytes: Bytes) -> Result<Content> {
        let bytes = Arc::new(bytes);
        let data = (*bytes).as_ref();
        let kind = match signature::of(data)? {
            Signature::Jpeg => Kind::Jpeg,
            Signature::Raster(format) => Kind::Raster(format),
            Signature::Tiff => Kind::Tiff(decoding(|| tiff::page_offsets(data))?),
            Signature::Svg => Kind::Svg,
            #[cfg(feature = "avif")]
            Signature::Avif => Kind::Avif,
            #[cfg(feature = "heic")]
            Signature::Heic => Kind::Heic,
            #[cfg(feature = "pdf")]
            Signature::Pdf => Kind::Pdf(decoding(|| pdf::Book::open(&bytes))?),
            Signature::Unknown => return read_text(data).map(Content::Puzzles),
        };
        bytes.release();
        Ok(Content::Pages(Pages { bytes, kind }))
    }
}

fn read_text(data: &[u8]) -> Result<Vec<Typed>> {
    if format::decode_text(&data[..data.len().min(4096)]).is_none() {
        fail!(
            Decode,
            "it is not a puzzle file, nor a picture or document of a kind that cagescan knows, such as PNG or JPEG"
        );
    }
    if data.len() > MAX_TEXT_BYTES {
        fail!(TooLarge, "the text is past the limit of {} MiB; split it", MAX_TEXT_BYTES >> 20);
    }
    Ok(Typed::read_all(&format::decode_text(data).unwrap_or_default()))
}

impl Pages {
    pub fn len(&self) -> usize {
        match &self.kind {
            Kind::Tiff(offsets) => offsets.len(),
            #[cfg(feature = "pdf")]
            Kind::Pdf(book) => book.len(),
            _ => 1,
        }
    }

    /// Decodes the page at `index`, counted from 0.
    pub fn decode(&self, index: usize) -> Result<Picture> {
        if index >= self.len() {
            fail!(Usage, "there is no page {}; the last is {}", index.wrapping_add(1), self.len());
        }
        let data = (*self.bytes).as_ref();
        let picture = match &self.kind {
            Kind::Jpeg => jpeg::decode(&self.bytes),
            Kind::Raster(format) => raster::decode(data, *format),
            Kind::Tiff(offsets) => tiff::decode(data, offsets[index]),
            Kind::Svg => svg::decode(data),
            #[cfg(feature = "avif")]
            Kind::Avif => super::avif::decode(data),
            #[cfg(feature = "heic")]
            Kind::Heic => super::heic::decode(data),
            #[cfg(feature = "pdf")]
            Kind::Pdf(book) => book.render(&self.bytes, index),
        };
        self.bytes.release();
        Ok(picture?.with_medium(self.medium()))
    }

    fn medium(&self) -> Medium {
        match self.kind {
            Kind::Jpeg => Medium::Photo,
            #[cfg(feature = "avif")]
            Kind::Avif => Medium::Photo,
            #[cfg(feature = "heic")]
            Kind::Heic => Medium::Photo,
            Kind::Raster(_) => Medium::Screenshot,
            _ => Medium::Document,
        }
    }
}
