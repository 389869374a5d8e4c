//! The three fax compressions: run lengths alone, Group 3 and Group 4.

use hayro_ccitt::{DecodeSettings, EncodingMode};
use image::RgbImage;
use tiff::decoder::ChunkType;
use tiff::tags::Tag;

use super::view::{TiffPage, WHITE_IS_ZERO, in_our_words};
use crate::base::error::Result;
use crate::input::raster::damaged;

const RUN_LENGTHS: u32 = 2;
const GROUP_3: u32 = 3;
const GROUP_3_OPTIONS: Tag = Tag::Unknown(292);

/// Paints a strip or a tile, row by row.
struct Painter<'a> {
    image: &'a mut RgbImage,
    left: u32,
    /// The column past its last.
    right: u32,
    rows: std::ops::Range<u32>,
    ink: u8,
}

impl hayro_ccitt::Decoder for Painter<'_> {
    fn push_row(&mut self, changes: &[u32]) {
        let Some(y) = self.rows.next() else { return };
        let row = y as usize * self.image.width() as usize;
        let at = |x: u32| (row + self.left.saturating_add(x).min(self.right) as usize) * 3;
        for run in changes.chunks(2) {
            self.image.as_mut()[at(run[0])..at(run.get(1).copied().unwrap_or(u32::MAX))].fill(self.ink);
        }
    }
}

pub fn decode(page: &mut TiffPage, compression: u32) -> Result<RgbImage> {
    let (width, height) = page.decoder.dimensions().map_err(in_our_words)?;
    let (columns, rows) = page.decoder.chunk_dimensions();
    let places = match page.decoder.get_chunk_type() {
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
    };
    let [offsets, lengths] = places.map(|tag| page.numbers(tag));
    let encoding = match compression {
        GROUP_3 if page.number(GROUP_3_OPTIONS).unwrap_or(0) & 1 == 1 => EncodingMode::Group3_2D,
        RUN_LENGTHS | GROUP_3 => EncodingMode::Group3_1D,
        _ => EncodingMode::Group4,
    };
    let (paper, has_reversed_bits) =
        (if page.photometric == WHITE_IS_ZERO { 255 } else { 0 }, page.has_reversed_bits());
    let mut image =
        RgbImage::from_raw(width, height, vec![paper; width as usize * height as usize * 3]).unwrap_or_default();
    let corners = (0..height)
        .step_by(rows as usize)
        .flat_map(|top| (0..width).step_by(columns as usize).map(move |left| (left, top)));
    for ((left, top), (offset, length)) in corners.zip(offsets.into_iter().zip(lengths)) {
        let stored =
            page.data.get(offset as usize..offset.saturating_add(length) as usize).ok_or_else(|| damaged("TIFF"))?;
        let bytes: Vec<u8> =
            stored.iter().map(|&byte| if has_reversed_bits { byte.reverse_bits() } else { byte }).collect();
        let rows = rows.min(height - top);
        let settings = DecodeSettings {
            columns,
            rows,
            end_of_block: true,
            end_of_line: false,
            rows_are_byte_aligned: compression == RUN_LENGTHS,
            encoding,
            // A line that the telephone garbled is passed over, as a fax machine would.
            strict: false,
            cancel: None,
        };
        let right = left.saturating_add(columns).min(width);
        let mut painter = Painter { image: &mut image, left, right, rows: top..top + rows, ink: !paper };
        _ = hayro_ccitt::decode(&bytes, &mut painter, &settings);
        if !painter.rows.is_empty() {
            return Err(damaged("TIFF"));
        }
    }
    Ok(image)
}
