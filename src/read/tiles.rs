//! Cutting tiles out of a picture without aliasing.

use image::RgbImage;

use crate::base::geometry::{Mesh, Point, point};
use crate::input::Picture;

/// Up to this many pixels between samples, plain bilinear sampling loses no thin line.
const LONGEST_PLAIN_STEP: f32 = 1.25;
const SHORTEST_SOFT_STEP: f32 = 0.8;

/// How a tile is reduced.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Four samples a pixel, from a level finer than the tile.
    Sharp,
    /// One sample, from a level about as fine. It is a little blurred, and takes a quarter of the time.
    Soft,
}

impl Picture {
    /// The square of the grid that starts at `origin` and spans `cells`, straightened to `side` pixels.
    pub(crate) fn straighten(&self, mesh: &Mesh, origin: Point, cells: f32, side: usize) -> RgbImage {
        self.cut(side, Detail::Sharp, |at| mesh.grid_to_picture(origin + at * cells))
    }

    /// A tile of `side` pixels, a multiple of 16. The mapping takes the unit square to the picture, whose edge is repeated.
    pub(crate) fn cut(&self, side: usize, detail: Detail, tile_to_picture: impl Fn(Point) -> Point) -> RgbImage {
        const BLOCK: usize = 16;
        let at = |x: f32, y: f32| self.displayed_to_stored(tile_to_picture(point(x, y)));
        let step =
            ((at(1.0, 0.5) - at(0.0, 0.5)).length() + (at(0.5, 1.0) - at(0.5, 0.0)).length()) / (2 * side) as f32;
        let level = ((step / if detail == Detail::Sharp { LONGEST_PLAIN_STEP } else { SHORTEST_SOFT_STEP }).log2()
            as usize)
            .clamp(self.finest_level(step), Picture::HALVINGS);
        let (source, scale) = (self.level(level), 0.5f32.powi(level as i32));
        let offsets: &[f32] = if detail == Detail::Sharp && step > LONGEST_PLAIN_STEP { &[0.25, 0.75] } else { &[0.5] };
        let mut tile = RgbImage::new(side as u32, side as u32);
        let pixels = tile.as_chunks_mut::<3>().0;
        for (left, top) in
            (0..side).step_by(BLOCK).flat_map(|top| (0..side).step_by(BLOCK).map(move |left| (left, top)))
        {
            let corner =
                |x: usize, y: usize| at(x as f32 / side as f32, y as f32 / side as f32) * scale - point(0.5, 0.5);
            let [a, b, c, d] = [(0, 0), (BLOCK, 0), (0, BLOCK), (BLOCK, BLOCK)].map(|(x, y)| corner(left + x, top + y));
            for y in 0..BLOCK {
                let mut sums = [0u64; BLOCK];
                for down in offsets {
                    let share = (y as f32 + down) / BLOCK as f32;
                    let start = a.towards(c, share);
                    let stride = (b.towards(d, share) - start) * (1.0 / BLOCK as f32);
                    for &across in offsets {
                        add_samples(source, start + stride * across, stride, &mut sums);
                    }
                }
                let shift = 2 * FRACTION_BITS + 2 * (offsets.len() as u32 - 1);
                for (pixel, sum) in pixels[(top + y) * side + left..].iter_mut().zip(sums) {
                    let sum = sum + (LANE_ONES << (shift - 1));
                    *pixel = [0, 1, 2].map(|lane| (sum >> (lane * LANE_BITS + shift)) as u8);
                }
            }
        }
        tile
    }
}

// The three channels are interpolated at once, in lanes of one integer: 8 bits of level, 10 of weight, 2 for four samples.
const FRACTION_BITS: u32 = 5;
const LANE_BITS: u32 = 21;
const LANE_ONES: u64 = 1 | 1 << LANE_BITS | 1 << (2 * LANE_BITS);

/// Adds a bilinear sample to each sum, walking from `start` by `stride`.
fn add_samples(source: &RgbImage, start: Point, stride: Point, sums: &mut [u64]) {
    const ONE: u64 = 1 << FRACTION_BITS;
    let (pixels, width) = (source.as_chunks::<3>().0, source.width() as usize);
    let last = [source.width() - 1, source.height() - 1].map(|last| i64::from(last) << FRACTION_BITS);
    let fixed = |value: f32| (value.clamp(-1e9, 1e9) * 65536.0) as i64;
    let (mut at, stride) =
        ([start.x, start.y].map(|value| fixed(value + 0.5 / ONE as f32)), [stride.x, stride.y].map(fixed));
    for sum in sums {
        let [x, y] = [0, 1].map(|axis| (at[axis] >> (16 - FRACTION_BITS)).clamp(0, last[axis]) as u64);
        let (right, down) = (x % ONE, y % ONE);
        let lanes = |index: usize| {
            let [red, green, blue] = pixels[index];
            u64::from(red) | u64::from(green) << LANE_BITS | u64::from(blue) << (2 * LANE_BITS)
        };
        let row = |index: usize| lanes(index) * (ONE - right) + lanes(index + usize::from(right > 0)) * right;
        let index = (y / ONE) as usize * width + (x / ONE) as usize;
        *sum += row(index) * (ONE - down) + row(index + if down > 0 { width } else { 0 }) * down;
        at = [at[0] + stride[0], at[1] + stride[1]];
    }
}

#[cfg(test)]
mod tests {
    use image::Rgb;
    use image::metadata::Orientation;

    use super::*;

    fn whole(picture: &Picture, side: usize) -> RgbImage {
        picture.cut(side, Detail::Sharp, |at| point(at.x * picture.size().x, at.y * picture.size().y))
    }

    #[test]
    fn tiles_are_cut_from_the_picture_as_displayed() {
        let mut rng = fastrand::Rng::with_seed(1);
        let stored = RgbImage::from_fn(32, 32, |_, _| Rgb([rng.u8(..), rng.u8(..), rng.u8(..)]));
        for exif in 1..=8 {
            let picture = Picture::new(stored.clone(), Orientation::from_exif(exif).unwrap());
            assert!(whole(&picture, 32) == picture.displayed(u32::MAX), "EXIF orientation {exif}");
        }
    }

    #[test]
    fn thin_lines_survive_a_large_reduction() {
        let lines = RgbImage::from_fn(1120, 1120, |x, _| Rgb([if x % 23 == 11 { 0 } else { 255 }; 3]));
        let tile = whole(&Picture::from(lines), 160);
        for line in (11..1110).step_by(23) {
            let near = (line / 7u32).saturating_sub(1)..=line / 7 + 1;
            assert!(near.map(|x| tile[(x, 80)][0]).min().unwrap() < 245, "the line at {line} vanished");
        }
    }
}
