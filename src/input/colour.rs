//! Pixels with alpha, or in YCbCr, to opaque RGB.

use image::RgbImage;

use crate::base::cpu::{accelerated, large_buffer};

/// Lays the picture on white, or on black if nearly all its ink is light.
pub fn flattened(width: u32, height: u32, rgba: &[u8]) -> RgbImage {
    let source = rgba.as_chunks::<4>().0;
    if source.iter().fold(u32::MAX, |common, &pixel| common & u32::from_le_bytes(pixel)) >> 24 == 255 {
        return without_alpha(width, height, rgba);
    }
    let (mut all_ink, mut dark_ink) = (0u64, 0u64);
    for &[red, green, blue, alpha] in source.iter().step_by(7) {
        all_ink += u64::from(alpha);
        dark_ink += u64::from(if red.min(green).min(blue) < 128 { alpha } else { 0 });
    }
    let is_mostly_clear = all_ink < source.len() as u64 / 7 * 128;
    let paper = if is_mostly_clear && dark_ink * 5 < all_ink { 0 } else { 255 };
    let blend = |&[red, green, blue, alpha]: &[u8; 4]| match u16::from(alpha) {
        255 => [red, green, blue],
        alpha => [red, green, blue].map(|ink| ((u16::from(ink) * alpha + paper * (255 - alpha)) / 255) as u8),
    };
    let pixels: Vec<[u8; 3]> = source.iter().map(blend).collect();
    RgbImage::from_raw(width, height, pixels.into_flattened()).unwrap_or_default()
}

/// Drops the alpha channel of a picture that is opaque.
pub fn without_alpha(width: u32, height: u32, rgba: &[u8]) -> RgbImage {
    let mut pixels = large_buffer(rgba.len() / 4 * 3);
    accelerated(
        #[inline(always)]
        || copy_colours(rgba.as_chunks().0, pixels.as_chunks_mut().0),
    );
    RgbImage::from_raw(width, height, pixels).unwrap_or_default()
}

/// Copies the first three bytes of each pixel.
#[inline(always)]
pub fn copy_colours(from: &[[u8; 4]], to: &mut [[u8; 3]]) {
    for (&[red, green, blue, _], pixel) in from.iter().zip(to) {
        *pixel = [red, green, blue];
    }
}

/// Full-range YCbCr, as JPEG defines it, to RGB.
#[inline(always)]
pub fn from_ycbcr(luma: u8, blue: u8, red: u8) -> [u8; 3] {
    // In 64ths, so that everything fits 16 bits and vectorises well.
    let (luma, blue, red) = (i16::from(luma) * 64 + 32, i16::from(blue) - 128, i16::from(red) - 128);
    let level = |sum: i16| (sum >> 6).clamp(0, 255) as u8;
    [level(luma + 90 * red), level(luma - 22 * blue - 46 * red), level(luma + 113 * blue)]
}
