//! The colours of a cell, which the digit model does not see because its tile is stretched to full contrast.

use std::ops::Range;

use image::RgbImage;

pub const TONES: usize = 8 * OF_A_BAND;
const OF_A_BAND: usize = 6;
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

/// Lightness and two differences of colour: in logarithms, which hold in any light, and in plain levels.
fn tone(band: &[Pixel]) -> [f32; OF_A_BAND] {
    let mean =
        [0, 1, 2].map(|channel| band.iter().map(|pixel| f32::from(pixel[channel])).sum::<f32>() / band.len() as f32);
    let scaled = [mean.map(|level| ((level + DARKEST) / 128.0).ln()), mean.map(|level| level / 64.0)];
    let tones =
        scaled.map(|[red, green, blue]| [(red + green + blue) / 3.0, 2.0 * (red - green), 2.0 * (blue - green)]);
    std::array::from_fn(|at| tones[at / 3][at % 3])
}

/// The paper; then against it the darkest and lightest of the digit's ink, of the outline and sum, and of the lines.
pub fn tones(tile: &RgbImage) -> [f32; TONES] {
    let [lines, outlines, middle] = [4..8, 8..13, 13..tile.width()].map(|depth| by_lightness(tile, depth));
    let lightest = |pixels: &[Pixel], count: usize| tone(&pixels[pixels.len() - count..]);
    let paper = tone(&middle[220..300]);
    let inks = [
        tone(&middle[..16]),
        tone(&middle[16..64]),
        lightest(&middle, 16),
        tone(&outlines[..24]),
        lightest(&outlines, 24),
        tone(&lines[..48]),
        lightest(&lines, 48),
    ];
    std::array::from_fn(|at| match (at / OF_A_BAND, at % OF_A_BAND) {
        (0, part) => paper[part],
        (band, part) => inks[band - 1][part] - paper[part],
    })
}
