//! One encoded picture to opaque RGB.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

use super::colour::flattened;
use super::picture::Picture;
use crate::base::cpu::large_buffer;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{MAX_PIXELS, check_pixels};

/// The error for a file of this kind that is not what its format describes.
pub fn damaged(kind: &str) -> Error {
    ErrorKind::Decode
        .because(format_args!("the {kind} cannot be decoded: it is damaged or cut short; copy or save it again"))
}

/// The error for a file that uses a part of its format that we lack.
pub fn rare_form(kind: &str, form: &str) -> Error {
    ErrorKind::Unsupported.because(format_args!("the {kind} uses {form}, which cagescan cannot decode; save it as PNG"))
}

fn in_our_words(error: &ImageError, format: ImageFormat) -> Error {
    let kind = match format {
        ImageFormat::Jpeg => "JPEG",
        ImageFormat::Png => "PNG",
        ImageFormat::Gif => "GIF",
        ImageFormat::WebP => "WebP picture",
        ImageFormat::Bmp => "BMP",
        _ => "picture",
    };
    match error {
        ImageError::Unsupported(_) => rare_form(kind, "a rare form of its format"),
        ImageError::Limits(_) => ErrorKind::TooLarge.because(format_args!(
            "the {kind} is past the limit of {} megapixels; scale it down",
            MAX_PIXELS / 1_000_000
        )),
        _ => damaged(kind),
    }
}

/// A decoder that has read the header, and found the size within the limit.
pub fn open(data: &[u8], format: ImageFormat) -> Result<impl ImageDecoder> {
    let mut reader = ImageReader::with_format(Cursor::new(data), format);
    let mut limits = Limits::default();
    // Room for four 16-bit channels.
    limits.max_alloc = Some(MAX_PIXELS * 8);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(|error| in_our_words(&error, format))?;
    let (width, height) = decoder.dimensions();
    check_pixels(width.into(), height.into())?;
    Ok(decoder)
}

pub fn orientation(decoder: &mut impl ImageDecoder) -> Orientation {
    decoder.orientation().unwrap_or(Orientation::NoTransforms)
}

pub fn decode(data: &[u8], format: ImageFormat) -> Result<Picture> {
    let mut decoder = open(data, format)?;
    let orientation = orientation(&mut decoder);
    Ok(Picture::new(pixels(decoder, format)?, orientation))
}

pub fn pixels(decoder: impl ImageDecoder, format: ImageFormat) -> Result<RgbImage> {
    let in_our_words = |error| in_our_words(&error, format);
    if decoder.color_type() != ColorType::Rgb8 {
        return Ok(opaque(DynamicImage::from_decoder(decoder).map_err(in_our_words)?));
    }
    let (width, height) = decoder.dimensions();
    let mut pixels = large_buffer(decoder.total_bytes() as usize);
    decoder.read_image(&mut pixels).map_err(in_our_words)?;
    Ok(RgbImage::from_raw(width, height, pixels).unwrap_or_default())
}

pub fn opaque(image: DynamicImage) -> RgbImage {
    match image {
        DynamicImage::ImageLuma8(grey) => {
            let pixels: Vec<[u8; 3]> = grey.iter().map(|&level| [level; 3]).collect();
            RgbImage::from_raw(grey.width(), grey.height(), pixels.into_flattened()).unwrap_or_default()
        }
        _ if image.color().has_alpha() => flattened(image.width(), image.height(), &image.into_rgba8()),
        _ => image.into_rgb8(),
    }
}
