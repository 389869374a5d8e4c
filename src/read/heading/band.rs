//! Long grey strips of a picture, as the two models take them. scripts/headings/samples.py has the same measures.

use image::GrayImage;

use crate::base::geometry::{Point, point};
use crate::input::Picture;
use crate::read::tiles::Detail;

/// Added to a tile's contrast, in levels, so that blank paper stays blank.
const FLATTEST: f32 = 4.0;

/// A strip of the picture. The mapping takes its pixels to the picture's.
pub fn cut(picture: &Picture, [width, height]: [usize; 2], band_to_picture: impl Fn(Point) -> Point) -> GrayImage {
    let side = height.next_multiple_of(16);
    let square = |left: usize| {
        picture.cut(side, Detail::Sharp, |at| band_to_picture(point(left as f32, 0.0) + at * side as f32))
    };
    let squares: Vec<_> = (0..width).step_by(side).map(square).collect();
    GrayImage::from_fn(width as u32, height as u32, |x, y| {
        let [red, green, blue] = squares[x as usize / side][(x % side as u32, y)].0.map(u16::from);
        [((red + 2 * green + blue) / 4) as u8].into()
    })
}

/// So many columns from `left` on, row by row, centred and scaled by their contrast.
pub fn normalised(band: &GrayImage, left: usize, width: usize) -> Vec<f32> {
    let rows = band.chunks_exact(band.width() as usize);
    let levels: Vec<f32> = rows.flat_map(|row| &row[left..left + width]).map(|&level| level.into()).collect();
    let count = levels.len() as f32;
    let mean = levels.iter().sum::<f32>() / count;
    let deviation = (levels.iter().map(|level| (level - mean).powi(2)).sum::<f32>() / count).sqrt();
    levels.iter().map(|level| (level - mean) / (deviation + FLATTEST)).collect()
}
