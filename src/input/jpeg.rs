//! JPEG. A large photo is decoded at half its size first, which is all that most grids need.

mod half;
mod header;
mod huffman;

use std::sync::Arc;

use image::{ImageDecoder, ImageFormat};

use super::bytes::Bytes;
use super::picture::Picture;
use super::raster::{self, rare_form};
use crate::base::error::{Result, fail};
use header::{END_OF_IMAGE, START_OF_SCAN, has_every_scan, segments};

/// From this size on, a grid that fills half the picture's height is read without its finest level.
const LARGE_PIXELS: u64 = 7_500_000;

pub fn decode(bytes: &Arc<Bytes>) -> Result<Picture> {
    let data = (**bytes).as_ref();
    check_coding(data)?;
    let Some(scans) = segments(data).find(|segment| segment.marker == START_OF_SCAN).map(|segment| segment.rest) else {
        return cut_short();
    };
    let mut decoder = raster::open(data, ImageFormat::Jpeg)?;
    // The decoder would fill the missing part with grey and say nothing.
    if !scans.windows(2).rev().any(|pair| pair == [0xff, END_OF_IMAGE]) && !has_every_block(data) {
        return cut_short();
    }
    let ((width, height), orientation) = (decoder.dimensions(), raster::orientation(&mut decoder));
    if u64::from(width) * u64::from(height) >= LARGE_PIXELS
        && let Some(half) = half::decode(data)
    {
        let bytes = Arc::clone(bytes);
        let whole = move || raster::pixels(raster::open((*bytes).as_ref(), ImageFormat::Jpeg)?, ImageFormat::Jpeg);
        return Ok(Picture::from_half([width, height], half, whole, orientation));
    }
    Ok(Picture::new(raster::pixels(decoder, ImageFormat::Jpeg)?, orientation))
}

fn cut_short() -> Result<Picture> {
    fail!(Decode, "the JPEG is cut short; copy or download it again")
}

/// Refuses, by name, the kinds of JPEG that hardly any program opens.
fn check_coding(data: &[u8]) -> Result<()> {
    for segment in segments(data).take_while(|segment| segment.marker != START_OF_SCAN) {
        let form = match (segment.marker, segment.content) {
            (0xc9..=0xcb | 0xcd..=0xcf, _) => "arithmetic coding",
            (0xc3 | 0xc5..=0xc7 | 0xf7, _) => "lossless or hierarchical coding",
            (0xc0..=0xc2, [12, ..]) => "12-bit samples",
            (0xc0..=0xc2, [_, _, _, _, _, _, planes @ ..]) if has_thirds(planes) => "colour sampled in thirds",
            _ => continue,
        };
        return Err(rare_form("JPEG", form));
    }
    Ok(())
}

/// Each plane has three bytes, and the second holds its blocks across and down.
fn has_thirds(planes: &[u8]) -> bool {
    planes.iter().skip(1).step_by(3).any(|blocks| blocks >> 4 == 3)
}

/// Some cameras and mailers leave out only the end marker. What follows the file then makes no difference.
fn has_every_block(data: &[u8]) -> bool {
    let followed_by = |filler: u8| {
        let longer = [data, &[filler; 16], &[0xff, END_OF_IMAGE]].concat();
        raster::pixels(raster::open(&longer, ImageFormat::Jpeg).ok()?, ImageFormat::Jpeg).ok()
    };
    has_every_scan(data) && followed_by(0x00).is_some_and(|pixels| followed_by(0x6d) == Some(pixels))
}

#[cfg(test)]
mod tests {
    use image::codecs::jpeg::JpegEncoder;
    use image::{GrayImage, Luma};

    use super::*;
    use crate::input::tests::{decoded, form, mean_difference};

    #[test]
    fn the_half_is_the_whole_halved() {
        for name in ["colour-420", "colour-422-restarts", "colour-440", "colour-444", "grey-baseline"] {
            let bytes = form(&format!("{name}.jpg"));
            let difference = mean_difference(&half::decode(&bytes).expect(name), decoded(&bytes).unwrap().level(1));
            assert!(difference < if name.starts_with("grey") { 1.0 } else { 2.5 }, "{name}: {difference}");
        }
    }

    #[test]
    fn other_and_damaged_jpegs_are_left_to_the_full_decoder() {
        assert!(half::decode(&form("colour-progressive.jpg")).is_none());
        let (mut rng, mut declined) = (fastrand::Rng::with_seed(1), 0);
        for name in ["colour-444.jpg", "colour-422-restarts.jpg"] {
            let whole = form(name);
            assert!(half::decode(&whole[..whole.len() - 9]).is_none());
            for _ in 0..400 {
                let mut bytes = whole.clone();
                bytes[rng.usize(..whole.len())] = rng.u8(..);
                declined += usize::from(half::decode(&bytes).is_none());
            }
        }
        assert!(declined > 100, "{declined}");
    }

    #[test]
    fn a_large_photo_still_gives_its_finest_detail() {
        let stripes = GrayImage::from_fn(3001, 2501, |x, _| Luma([if x % 2 == 0 { 40 } else { 220 }]));
        let mut bytes = Vec::new();
        stripes.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 95)).unwrap();
        let picture = decoded(&bytes).unwrap();
        assert_eq!((picture.width(), picture.height(), picture.level(1).dimensions()), (3001, 2501, (1500, 1250)));
        assert_eq!([1.0, 2.0].map(|step| picture.finest_level(step)), [0, 1]);
        assert!(picture.level(0)[(8, 8)][0] < 50 && picture.level(0)[(9, 8)][0] > 210);
    }
}
