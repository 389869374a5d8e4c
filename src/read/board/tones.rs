//! The colours of a cell, which the digit model does not see because its tile is stretched to full contrast.

use std::ops::Range;

use image::RgbImage;

pub const TONES: usize = 14;
/// Added to each level before its logarithm is taken, to keep ratios steady on black paper.
const DARKEST: f32 = 8.0;

type Pixel = [u8; 3];

/// The pixels that lie so far from the tile's edge, darkest first.
fn by_lightness(tile: &RgbImage, depth: Range<u32>) -> Vec<Pixel> {
    let last = tile.width() - 1;
    let inside = tile.enumerate_pixels().filter(|&(x, y, _)| depth.contains(&x.min(y).min(last - x).min(last - y)));
    let mut pixels: Vec<Pixel> = inside.map(|(_, _, pixel)| pixel.0).collect();
    pixels.sort_by_key(|pixel| pixel.iter().map(|&level| u16::from(level)).sum::<u16>());
    pixels
}

/// Lightness and two differences of colour, in logarithms so that they hold in any light.
fn tone(band: &[Pixel]) -> [f32; 3] {
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let mean = band.iter().map(|pixel| f32::from(pixel[channel])).sum::<f32>() / band.len() as f32;
        ((mean + DARKEST) / 128.0).ln()
    });
    [(red + green + blue) / 3.0, 2.0 * (red - green), 2.0 * (blue - green)]
}

/// The paper; then against it the darkest ink, the next darkest and the lightest, and the grid lines both ways.
pub fn tones(tile: &RgbImage) -> Vec<f32> {
    let (middle, edge) = (by_lightness(tile, 5..tile.width()), by_lightness(tile, 0..2));
    let paper = tone(&middle[220..300]);
    let mut tones = paper.to_vec();
    for band in [&middle[..16], &middle[16..64], &middle[middle.len() - 16..]] {
        tones.extend(tone(band).iter().zip(paper).map(|(ink, paper)| ink - paper));
    }
    for band in [&edge[..32], &edge[edge.len() - 32..]] {
        tones.push(tone(band)[0] - paper[0]);
    }
    tones
}
