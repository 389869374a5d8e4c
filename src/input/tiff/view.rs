//! One page of a TIFF, presented so that the tiff crate gives its samples as they are stored.
//!
//! That crate reaches a page only through all before it, refuses palettes, and ignores the fill order. So it reads a
//! view in which the page comes first, claims to be grey, and has its bits in the usual order.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use tiff::decoder::{Decoder, Limits};
use tiff::tags::Tag;
use tiff::{TiffError, TiffUnsupportedError};

use crate::base::error::{Error, Result};
use crate::base::limits::MAX_PIXELS;
use crate::input::raster::{damaged, rare_form};

pub const WHITE_IS_ZERO: u64 = 0;
pub const BLACK_IS_ZERO: u64 = 1;
const SHORT: u64 = 3;

pub fn in_our_words(error: TiffError) -> Error {
    match error {
        TiffError::UnsupportedError(TiffUnsupportedError::UnsupportedCompressionMethod(method)) => {
            rare_form("TIFF", &format!("compression number {}", method.to_u16()))
        }
        TiffError::UnsupportedError(_) => rare_form("TIFF", "a rare form of its format"),
        _ => damaged("TIFF"),
    }
}

/// How a file writes its numbers.
#[derive(Clone, Copy)]
struct TiffLayout<'a> {
    data: &'a [u8],
    is_little_endian: bool,
    /// The bytes of an offset, which is also where the first one stands.
    word: usize,
}

impl TiffLayout<'_> {
    fn of(data: &[u8]) -> TiffLayout<'_> {
        TiffLayout { data, is_little_endian: data[0] == b'I', word: if data[2].max(data[3]) == 43 { 8 } else { 4 } }
    }

    fn number(self, at: usize, length: usize) -> Option<u64> {
        let bytes = self.data.get(at..)?.get(..length)?.iter();
        let append = |high: u64, &low: &u8| high << 8 | u64::from(low);
        Some(if self.is_little_endian { bytes.rev().fold(0, append) } else { bytes.fold(0, append) })
    }

    fn bytes(self, number: u64, length: usize) -> Vec<u8> {
        if self.is_little_endian {
            number.to_le_bytes()[..length].to_vec()
        } else {
            number.to_be_bytes()[8 - length..].to_vec()
        }
    }

    /// Where a directory keeps a tag's one value, and its length.
    fn place_of(self, tag: Tag, directory: usize) -> Option<(usize, usize)> {
        let count_length = if self.word == 8 { 8 } else { 2 };
        let count = self.number(directory, count_length)?.min(u16::MAX.into()) as usize;
        let mut entries = (0..count).map(|entry| directory + count_length + entry * (4 + 2 * self.word));
        let entry = entries.find(|&entry| self.number(entry, 2) == Some(tag.to_u16().into()))?;
        Some((entry + 4 + self.word, if self.number(entry + 2, 2)? == SHORT { 2 } else { 4 }))
    }
}

pub struct TiffPage<'a> {
    pub data: &'a [u8],
    pub decoder: Decoder<TiffView<'a>>,
    /// What the file says that the samples mean.
    pub photometric: u64,
}

impl<'a> TiffPage<'a> {
    pub fn first(data: &'a [u8]) -> Result<TiffPage<'a>> {
        let layout = TiffLayout::of(data);
        TiffPage::at(data, layout.number(layout.word, layout.word).ok_or_else(|| damaged("TIFF"))?)
    }

    pub fn at(data: &'a [u8], offset: u64) -> Result<TiffPage<'a>> {
        let layout = TiffLayout::of(data);
        let place =
            usize::try_from(offset).ok().and_then(|offset| layout.place_of(Tag::PhotometricInterpretation, offset));
        let (at, length) = place.ok_or_else(|| damaged("TIFF"))?;
        let photometric = layout.number(at, length).ok_or_else(|| damaged("TIFF"))?;
        let changes = [(layout.word, layout.bytes(offset, layout.word)), (at, layout.bytes(BLACK_IS_ZERO, length))];
        let mut limits = Limits::default();
        // Room for four 16-bit channels.
        limits.decoding_buffer_size = usize::try_from(MAX_PIXELS * 8).unwrap_or(usize::MAX);
        limits.intermediate_buffer_size = limits.decoding_buffer_size;
        let view = TiffView { file: Cursor::new(data), changes, reverses_bits: false };
        Ok(TiffPage { data, decoder: Decoder::new(view).map_err(in_our_words)?.with_limits(limits), photometric })
    }

    pub fn numbers(&mut self, tag: Tag) -> Vec<u64> {
        self.decoder.find_tag_unsigned_vec(tag).ok().flatten().unwrap_or_default()
    }

    /// A tag's first value.
    pub fn number(&mut self, tag: Tag) -> Option<u32> {
        self.numbers(tag).first().and_then(|&number| number.try_into().ok())
    }

    /// Whether the first bit of each byte of the picture is its lowest.
    pub fn has_reversed_bits(&mut self) -> bool {
        self.number(Tag::FillOrder) == Some(2)
    }
}

pub struct TiffView<'a> {
    file: Cursor<&'a [u8]>,
    /// Bytes that are read in place of those at an offset.
    changes: [(usize, Vec<u8>); 2],
    pub reverses_bits: bool,
}

impl Read for TiffView<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = usize::try_from(self.file.position()).unwrap_or(usize::MAX);
        let count = self.file.read(buffer)?;
        let read = &mut buffer[..count];
        for (offset, &byte) in self.changes.iter().flat_map(|(offset, bytes)| (*offset..).zip(bytes)) {
            if let Some(changed) = offset.checked_sub(start).and_then(|at| read.get_mut(at)) {
                *changed = byte;
            }
        }
        if self.reverses_bits {
            read.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
        Ok(count)
    }
}

impl Seek for TiffView<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
