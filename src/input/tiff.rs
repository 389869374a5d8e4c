//! TIFF, as scanners and fax machines write it.

mod fax;
mod samples;
mod view;

use std::collections::HashSet;

use image::imageops::{self, FilterType};
use image::metadata::Orientation;
use image::{ImageFormat, RgbImage};
use tiff::decoder::ifd::Value;
use tiff::tags::{IfdPointer, Tag};

use super::picture::Picture;
use super::raster::{self, damaged, rare_form};
use crate::base::error::{Result, fail};
use crate::base::limits::{MAX_PAGES, check_pixels};
use view::{TiffPage, in_our_words};

/// The bits of `NewSubfileType` that mark a thumbnail and a mask.
const NOT_A_PAGE: u32 = 0b101;
const OLD_JPEG: u32 = 6;
const JPEG_OFFSET: Tag = Tag::Unknown(513);
/// Pixels that are stretched less, as a fine fax's are, do no harm; and no device stretches them more.
const STRETCHES: std::ops::RangeInclusive<f64> = 1.15..=4.5;

/// Where each page's directory starts.
pub fn page_offsets(data: &[u8]) -> Result<Vec<u64>> {
    let mut decoder = TiffPage::first(data)?.decoder;
    let (mut pages, mut others, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    let mut next = decoder.ifd_pointer();
    while let Some(IfdPointer(offset)) = next.filter(|pointer| seen.insert(pointer.0)) {
        if pages.len() == MAX_PAGES {
            fail!(TooLarge, "the TIFF is past the limit of {MAX_PAGES} pages; split it");
        }
        // A damaged directory still counts as a page, which then reports its own error.
        let directory = decoder.read_directory(IfdPointer(offset)).ok();
        let kind =
            directory.as_ref().and_then(|tags| decoder.read_directory_tags(tags).get_tag_u32(Tag::NewSubfileType).ok());
        if kind.unwrap_or(0) & NOT_A_PAGE == 0 { &mut pages } else { &mut others }.push(offset);
        next = directory.and_then(|directory| directory.next());
    }
    others.truncate(1);
    Ok(if pages.is_empty() { others } else { pages })
}

pub fn decode(data: &[u8], offset: u64) -> Result<Picture> {
    let mut page = TiffPage::at(data, offset)?;
    let (width, height) = page.decoder.dimensions().map_err(in_our_words)?;
    check_pixels(width.into(), height.into())?;
    let is_one_bit =
        page.number(Tag::BitsPerSample).unwrap_or(1) == 1 && page.number(Tag::SamplesPerPixel).unwrap_or(1) == 1;
    let orientation = page.number(Tag::Orientation).and_then(|code| Orientation::from_exif(code.try_into().ok()?));
    let pixels = match page.number(Tag::Compression).unwrap_or(1) {
        compression @ 2..=4 => fax::decode(&mut page, compression)?,
        OLD_JPEG => old_jpeg(&mut page, (width, height))?,
        _ => samples::decode(&mut page)?,
    };
    let picture =
        Picture::new(with_square_pixels(pixels, &mut page)?, orientation.unwrap_or(Orientation::NoTransforms));
    Ok(if is_one_bit { picture.known_as_one_bit() } else { picture })
}

/// The withdrawn kind of JPEG in TIFF, which is readable where it wraps a whole JPEG.
fn old_jpeg(page: &mut TiffPage, size: (u32, u32)) -> Result<RgbImage> {
    let start = page.number(JPEG_OFFSET).or_else(|| page.number(Tag::StripOffsets)).ok_or_else(|| damaged("TIFF"))?;
    let jpeg = page.data.get(start as usize..).unwrap_or_default();
    let is_one_strip = page.numbers(Tag::StripOffsets).len() == 1;
    let pixels = raster::open(jpeg, ImageFormat::Jpeg).and_then(|decoder| raster::pixels(decoder, ImageFormat::Jpeg));
    pixels
        .ok()
        .filter(|pixels| is_one_strip && pixels.dimensions() == size)
        .ok_or_else(|| rare_form("TIFF", "old-style JPEG in strips"))
}

/// A standard fax has half as many rows to the inch as columns.
fn with_square_pixels(pixels: RgbImage, page: &mut TiffPage) -> Result<RgbImage> {
    let [across, down] = [Tag::XResolution, Tag::YResolution].map(|tag| match page.decoder.find_tag(tag) {
        Ok(Some(Value::Rational(dots, length))) => f64::from(dots) / f64::from(length),
        _ => f64::NAN,
    });
    let stretched =
        |side: u32, by: f64| if STRETCHES.contains(&by) { (f64::from(side) * by).round() as u32 } else { side };
    let (width, height) = (stretched(pixels.width(), down / across), stretched(pixels.height(), across / down));
    check_pixels(width.into(), height.into())?;
    Ok(if (width, height) == pixels.dimensions() {
        pixels
    } else {
        imageops::resize(&pixels, width, height, FilterType::Triangle)
    })
}
