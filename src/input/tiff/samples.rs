//! A TIFF's samples, of any depth and meaning, to RGB.

use image::RgbImage;
use tiff::decoder::DecodingResult;
use tiff::tags::Tag;

use super::view::{BLACK_IS_ZERO, TiffPage, WHITE_IS_ZERO, in_our_words};
use crate::base::error::Result;
use crate::input::colour::{flattened, from_ycbcr};
use crate::input::raster::{damaged, rare_form};

const JPEG: u32 = 7;
const PREMULTIPLIED_ALPHA: u32 = 1;
const PLAIN_ALPHA: u32 = 2;

/// What the first samples of each pixel mean.
enum Colours {
    /// One sample, as an index: a palette, or a ramp of greys.
    Table(Vec<[u8; 3]>),
    Rgb,
    Cmyk,
    YCbCr,
}

impl Colours {
    fn of(page: &mut TiffPage, bits: usize) -> Result<Colours> {
        let greys = |white_first: bool| {
            let last = (1usize << bits.min(8)) - 1;
            Colours::Table(
                (0..=last)
                    .map(|index| [(if white_first { last - index } else { index } * 255 / last) as u8; 3])
                    .collect(),
            )
        };
        let is_whole = page.number(Tag::Compression) == Some(JPEG) || page.numbers(Tag::ChromaSubsampling) == [1, 1];
        match page.photometric {
            WHITE_IS_ZERO => Ok(greys(true)),
            BLACK_IS_ZERO => Ok(greys(false)),
            2 if bits >= 8 => Ok(Colours::Rgb),
            3 if bits <= 8 => palette(&page.numbers(Tag::ColorMap), 1 << bits),
            5 if bits >= 8 => Ok(Colours::Cmyk),
            6 if bits == 8 && is_whole => Ok(Colours::YCbCr),
            _ => Err(rare_form("TIFF", "a rare kind of colour, such as Lab")),
        }
    }

    fn samples(&self) -> usize {
        match self {
            Colours::Table(_) => 1,
            Colours::Rgb | Colours::YCbCr => 3,
            Colours::Cmyk => 4,
        }
    }

    fn rgb(&self, sample: impl Fn(usize) -> u8) -> [u8; 3] {
        match self {
            Colours::Table(table) => table[usize::from(sample(0))],
            Colours::Rgb => [sample(0), sample(1), sample(2)],
            Colours::Cmyk => [0, 1, 2].map(|ink| (u16::from(!sample(ink)) * u16::from(!sample(3)) / 255) as u8),
            Colours::YCbCr => from_ycbcr(sample(0), sample(1), sample(2)),
        }
    }
}

/// From all the reds, then the greens, then the blues.
fn palette(map: &[u64], colours: usize) -> Result<Colours> {
    if map.len() != 3 * colours {
        return Err(damaged("TIFF"));
    }
    // Some programs write 8-bit levels where 16 are due.
    let shift = if map.iter().any(|&level| level > 255) { 8 } else { 0 };
    Ok(Colours::Table(
        (0..colours).map(|index| [0, 1, 2].map(|part| (map[part * colours + index] >> shift) as u8)).collect(),
    ))
}

/// Samples of more than 8 bits, cut to 8.
fn as_bytes(samples: DecodingResult) -> Result<Vec<u8>> {
    match samples {
        DecodingResult::U8(bytes) => Ok(bytes),
        DecodingResult::U16(levels) => Ok(levels.iter().map(|level| (level >> 8) as u8).collect()),
        DecodingResult::U32(levels) => Ok(levels.iter().map(|level| (level >> 24) as u8).collect()),
        DecodingResult::F32(levels) => Ok(levels.iter().map(|level| (level * 255.0).round() as u8).collect()),
        _ => Err(rare_form("TIFF", "a rare kind of sample")),
    }
}

pub fn decode(page: &mut TiffPage) -> Result<RgbImage> {
    let (width, height) = page.decoder.dimensions().map_err(in_our_words)?;
    let stored_bits = page.number(Tag::BitsPerSample).unwrap_or(1) as usize;
    if !stored_bits.is_power_of_two() {
        return Err(rare_form("TIFF", &format!("{stored_bits}-bit samples")));
    }
    let colours = Colours::of(page, stored_bits)?;
    let (bits, count) = (stored_bits.min(8), page.number(Tag::SamplesPerPixel).unwrap_or(1) as usize);
    let alpha = page.number(Tag::ExtraSamples).unwrap_or(PLAIN_ALPHA);
    let has_alpha = count > colours.samples() && [PREMULTIPLIED_ALPHA, PLAIN_ALPHA].contains(&alpha);
    let planes = if page.number(Tag::PlanarConfiguration) == Some(2) { count } else { 1 };
    let reverses_bits = page.has_reversed_bits() && page.number(Tag::Compression) != Some(JPEG);
    page.decoder.inner().reverses_bits = reverses_bits;
    let mut samples = DecodingResult::U8(Vec::new());
    let read = page.decoder.read_image_to_buffer(&mut samples);
    page.decoder.inner().reverses_bits = false;
    read.map_err(in_our_words)?;
    let bytes = as_bytes(samples)?;

    let row_length = (width as usize * count / planes * bits).div_ceil(8);
    let plane_length = row_length * height as usize;
    if count < colours.samples() || bytes.len() < plane_length * planes {
        return Err(damaged("TIFF"));
    }
    let largest = u8::MAX >> (8 - bits);
    let sample = |x: usize, y: usize, which: usize| {
        let (plane, place) = if planes == 1 { (0, x * count + which) } else { (which, x) };
        let byte = bytes[plane * plane_length + y * row_length + place * bits / 8];
        byte >> (8 - bits - place * bits % 8) & largest
    };
    let mut pixels = Vec::with_capacity(width as usize * height as usize * (3 + usize::from(has_alpha)));
    for y in 0..height as usize {
        for x in 0..width as usize {
            let rgb = colours.rgb(|which| sample(x, y, which));
            if has_alpha {
                let opacity = sample(x, y, colours.samples()) * (255 / largest);
                let cover = if alpha == PREMULTIPLIED_ALPHA { opacity.max(1) } else { 255 };
                pixels.extend(rgb.map(|level| (u16::from(level) * 255 / u16::from(cover)).min(255) as u8));
                pixels.push(opacity);
            } else {
                pixels.extend_from_slice(&rgb);
            }
        }
    }
    Ok(if has_alpha {
        flattened(width, height, &pixels)
    } else {
        RgbImage::from_raw(width, height, pixels).unwrap_or_default()
    })
}
