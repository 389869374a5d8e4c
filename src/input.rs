//! Bytes to pages or puzzles. The kind of input is told from its content.

#[cfg(feature = "pdf")]
mod pdf;
mod raster;
pub(crate) mod svg;
mod tiff;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use image::ImageFormat;
use memmap2::Mmap;

use crate::error::{Result, fail};
use crate::format::{self, Position};
use crate::limits::{MAX_FILE_BYTES, MAX_TEXT_BYTES};
use crate::vision::Picture;

/// Larger files are mapped, so that a long book does not have to stay in memory.
const LARGEST_FILE_READ_WHOLE: u64 = 32 << 20;

pub(crate) enum Bytes {
    Owned(Vec<u8>),
    Mapped(Mmap),
}

impl Bytes {
    pub fn of_file(path: &Path) -> Result<Bytes> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            fail!(Io, "it is a folder; `cagescan validate` takes folders");
        }
        check_size(metadata.len())?;
        if metadata.len() > LARGEST_FILE_READ_WHOLE {
            // SAFETY: the map is only read. Another program shortening the file meanwhile would
            // end this process, which is the accepted price of flat memory on very large books.
            return Ok(Bytes::Mapped(unsafe { Mmap::map(&file) }?));
        }
        Bytes::of_stream(file, metadata.len() as usize)
    }

    pub fn of_stream(stream: impl Read, expected_len: usize) -> Result<Bytes> {
        let mut bytes = Vec::with_capacity(expected_len + 1);
        stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        check_size(bytes.len() as u64)?;
        Ok(Bytes::Owned(bytes))
    }

    /// Lets the system forget the parts of a mapped file that were read so far.
    fn release(&self) {
        #[cfg(unix)]
        if let Bytes::Mapped(map) = self {
            // SAFETY: the map is shared and read-only, so dropped pages are read again unchanged.
            _ = unsafe { map.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
        }
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        match self {
            Bytes::Owned(bytes) => bytes,
            Bytes::Mapped(map) => map,
        }
    }
}

fn check_size(len: u64) -> Result<()> {
    if len > MAX_FILE_BYTES {
        fail!(TooLarge, "the file is past the limit of {} GiB; split it", MAX_FILE_BYTES >> 30);
    }
    Ok(())
}

pub(crate) enum Document {
    Puzzles(Vec<Result<Position>>),
    Pages(Pages),
}

/// A picture, or a document of pictures that are decoded one at a time.
pub(crate) struct Pages {
    bytes: Arc<Bytes>,
    kind: Kind,
}

enum Kind {
    Raster(ImageFormat),
    Tiff(Vec<u64>),
    Svg,
    #[cfg(feature = "heic")]
    Heic,
    #[cfg(feature = "pdf")]
    Pdf(pdf::Book),
}

fn contains(haystack: &[u8], needle: &[u8]) -> bool {
    haystack.windows(needle.len()).any(|window| window == needle)
}

impl Document {
    pub fn open(bytes: Bytes) -> Result<Document> {
        let bytes = Arc::new(bytes);
        let data = (*bytes).as_ref();
        let head = &data[..data.len().min(1024)];
        let kind = match head {
            [] => fail!(Parse, "the file is empty"),
            [0xff, 0xd8, 0xff, ..] => Kind::Raster(ImageFormat::Jpeg),
            [0x89, b'P', b'N', b'G', ..] => Kind::Raster(ImageFormat::Png),
            [b'G', b'I', b'F', b'8', ..] => Kind::Raster(ImageFormat::Gif),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Kind::Raster(ImageFormat::WebP),
            [b'B', b'M', ..] if head.contains(&0) => Kind::Raster(ImageFormat::Bmp),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Kind::Tiff(tiff::page_offsets(data)?),
            [_, _, _, _, b'f', b't', b'y', b'p', b'a', b'v', b'i', ..] => {
                fail!(Unsupported, "AVIF pictures are not supported; save it as JPEG or PNG")
            }
            #[cfg(feature = "heic")]
            [_, _, _, _, b'f', b't', b'y', b'p', b'h', b'e', ..]
            | [_, _, _, _, b'f', b't', b'y', b'p', b'm', _, b'f', ..] => Kind::Heic,
            #[cfg(feature = "pdf")]
            _ if contains(head, b"%PDF-") => Kind::Pdf(pdf::Book::open(&bytes)?),
            _ if contains(head, b"<svg") && !contains(head, b"<html") => Kind::Svg,
            _ => return read_text(data).map(Document::Puzzles),
        };
        bytes.release();
        Ok(Document::Pages(Pages { bytes, kind }))
    }

    /// The number of pages, or of puzzles in a text.
    pub fn len(&self) -> usize {
        match self {
            Document::Puzzles(puzzles) => puzzles.len(),
            Document::Pages(pages) => pages.len(),
        }
    }
}

fn read_text(data: &[u8]) -> Result<Vec<Result<Position>>> {
    if format::decode_text(&data[..data.len().min(4096)]).is_none() {
        let pdf = if cfg!(feature = "pdf") { ", PDF" } else { "" };
        let heic = if cfg!(feature = "heic") { ", HEIC" } else { "" };
        fail!(Decode, "it is not a puzzle file, nor a PNG, JPEG, WebP, GIF, BMP, TIFF{heic}{pdf} or SVG");
    }
    if data.len() > MAX_TEXT_BYTES {
        fail!(TooLarge, "the text is past the limit of {} MiB; split it", MAX_TEXT_BYTES >> 20);
    }
    Ok(format::parse(&format::decode_text(data).unwrap_or_default()))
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
            Kind::Raster(format) => raster::decode(data, *format),
            Kind::Tiff(offsets) => tiff::decode(data, offsets[index]),
            Kind::Svg => svg::rasterise(data).map(Picture::from),
            #[cfg(feature = "heic")]
            Kind::Heic => raster::decode_heic(data),
            #[cfg(feature = "pdf")]
            Kind::Pdf(book) => book.render(&self.bytes, index).map(Picture::from),
        };
        self.bytes.release();
        picture
    }
}
