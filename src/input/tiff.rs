//! Multi-page TIFF. The image crate decodes only a file's first page, so each page is presented as the first.

use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};

use image::ImageFormat;
use tiff::decoder::Decoder;

use super::picture::Picture;
use super::raster;
use crate::base::error::{ErrorKind, Result, fail};
use crate::base::limits::MAX_PAGES;

/// Where each page's directory starts.
pub fn page_offsets(data: &[u8]) -> Result<Vec<u64>> {
    let damaged = |error| ErrorKind::Decode.because(format_args!("the TIFF cannot be decoded: {error}"));
    let mut decoder = Decoder::new(Cursor::new(data)).map_err(damaged)?;
    let (mut offsets, mut next) = (Vec::new(), decoder.ifd_pointer());
    let mut seen = std::collections::HashSet::new();
    while let Some(pointer) = next.filter(|pointer| seen.insert(pointer.0)) {
        if offsets.len() == MAX_PAGES {
            fail!(TooLarge, "the TIFF is past the limit of {MAX_PAGES} pages; split it");
        }
        // A damaged directory still counts as a page, which then reports its own error.
        offsets.push(pointer.0);
        next = decoder.read_directory(pointer).ok().and_then(|directory| directory.next());
    }
    Ok(offsets)
}

pub fn decode(data: &[u8], offset: u64) -> Result<Picture> {
    let (is_little_endian, is_big_tiff) = (data[0] == b'I', data[2].max(data[3]) == 43);
    let width = if is_big_tiff { 8 } else { 4 };
    let mut pointer = offset.to_le_bytes()[..width].to_vec();
    if !is_little_endian {
        pointer.reverse();
    }
    let header = [&data[..width], &pointer].concat();
    raster::decode_stream(BufReader::new(NewHeader { header, file: Cursor::new(data) }), ImageFormat::Tiff)
}

/// A file whose first bytes read as `header`.
struct NewHeader<'a> {
    header: Vec<u8>,
    file: Cursor<&'a [u8]>,
}

impl Read for NewHeader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = usize::try_from(self.file.position()).unwrap_or(usize::MAX);
        let count = self.file.read(buffer)?;
        for (byte, &replacement) in buffer[..count].iter_mut().zip(self.header.iter().skip(start)) {
            *byte = replacement;
        }
        Ok(count)
    }
}

impl Seek for NewHeader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
