//! One encoded picture to opaque RGB.

use std::io::{BufRead, Cursor, Seek};

use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

use super::picture::{Picture, flattened};
use crate::base::cpu::large_buffer;
use crate::base::error::{Error, ErrorKind, Result, fail};
use crate::base::limits::{MAX_PIXELS, check_pixels};

pub fn decode(data: &[u8], format: ImageFormat) -> Result<Picture> {
    // The decoder would fill the missing part with grey and say nothing.
    if format == ImageFormat::Jpeg && !jpeg_is_whole(data) {
        fail!(Decode, "the JPEG is cut short; copy or download it again");
    }
    decode_stream(Cursor::new(data), format)
}

pub fn decode_stream(stream: impl BufRead + Seek, format: ImageFormat) -> Result<Picture> {
    let damaged = |error: ImageError| -> Error {
        let cause = error.to_string();
        ErrorKind::Decode
            .because(format_args!("the picture cannot be decoded: {}", cause.lines().next().unwrap_or_default()))
    };
    let mut reader = ImageReader::with_format(stream, format);
    let mut limits = Limits::default();
    // Room for four 16-bit channels.
    limits.max_alloc = Some(MAX_PIXELS * 8);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_pixels(width.into(), height.into())?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    if decoder.color_type() == ColorType::Rgb8 {
        let mut pixels = large_buffer(decoder.total_bytes() as usize);
        decoder.read_image(&mut pixels).map_err(damaged)?;
        return Ok(Picture::new(RgbImage::from_raw(width, height, pixels).unwrap_or_default(), orientation));
    }
    Ok(Picture::new(opaque(DynamicImage::from_decoder(decoder).map_err(damaged)?), orientation))
}

#[cfg(feature = "heic")]
pub fn decode_heic(data: &[u8]) -> Result<Picture> {
    let options = heifer::Options { max_threads: 0, max_pixels: MAX_PIXELS };
    let damaged = |cause: &dyn std::fmt::Display| {
        ErrorKind::Decode.because(format_args!("the HEIC picture cannot be decoded: {cause}"))
    };
    let image = heifer::decode_rgba8(data, &options).map_err(|error| damaged(&error))?;
    check_pixels(image.width.into(), image.height.into())?;
    let pixels =
        image::RgbaImage::from_raw(image.width, image.height, image.data).ok_or_else(|| damaged(&"it lacks pixels"))?;
    Ok(flattened(image.width, image.height, &pixels).into())
}

/// Whether an end marker follows the first scan. Segments are skipped, since a thumbnail has its own.
fn jpeg_is_whole(data: &[u8]) -> bool {
    let mut rest = &data[2..];
    loop {
        rest = match *rest {
            [0xff, 0xda, ..] => return rest.windows(2).rev().any(|pair| pair == [0xff, 0xd9]),
            [0xff, 0xc0..=0xfe, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            [_, ..] => &rest[1..],
            [] => return false,
        };
    }
}

fn opaque(image: DynamicImage) -> RgbImage {
    match image {
        DynamicImage::ImageLuma8(grey) => {
            let pixels: Vec<[u8; 3]> = grey.iter().map(|&level| [level; 3]).collect();
            RgbImage::from_raw(grey.width(), grey.height(), pixels.into_flattened()).unwrap_or_default()
        }
        _ if image.color().has_alpha() => flattened(image.width(), image.height(), &image.into_rgba8()),
        _ => image.into_rgb8(),
    }
}

/// Drops the alpha channel of a rendering on opaque paper.
pub fn without_alpha(width: u32, height: u32, rgba: &[u8]) -> RgbImage {
    let pixels: Vec<[u8; 3]> = rgba.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    RgbImage::from_raw(width, height, pixels.into_flattened()).unwrap_or_default()
}
