//! Cutting tiles out of a picture without aliasing.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, u32x16};
use image::RgbImage;

use crate::base::geometry::{Mesh, Point, point};
use crate::input::{Picture, copy_colours};

/// A tile's mapping is followed exactly at the corners of blocks of this side, and in straight lines between them.
const BLOCK: usize = 16;
/// A sample's place is rounded to this many bits of a pixel.
const FRACTION_BITS: u32 = 5;
const ONE: u32 = 1 << FRACTION_BITS;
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
        let at = |x: f32, y: f32| self.displayed_to_stored(tile_to_picture(point(x, y)));
        let step =
            ((at(1.0, 0.5) - at(0.0, 0.5)).length() + (at(0.5, 1.0) - at(0.5, 0.0)).length()) / (2 * side) as f32;
        let level = ((step / if detail == Detail::Sharp { LONGEST_PLAIN_STEP } else { SHORTEST_SOFT_STEP }).log2()
            as usize)
            .clamp(self.finest_level(step), Picture::HALVINGS);
        let (source, scale) = (self.level(level), 0.5f32.powi(level as i32));
        let offsets: &[f32] = if detail == Detail::Sharp && step > LONGEST_PLAIN_STEP { &[0.25, 0.75] } else { &[0.5] };
        let across = side / BLOCK + 1;
        let corner = |index: usize| {
            let [x, y] = [index % across, index / across].map(|block| (block * BLOCK) as f32 / side as f32);
            at(x, y) * scale - point(0.5, 0.5)
        };
        let corners: Vec<Point> = (0..across * across).map(corner).collect();
        let mut tile = RgbImage::new(side as u32, side as u32);
        dispatch!(Level::new(), simd => fill(simd, source, &corners, offsets, &mut tile));
        tile
    }
}

/// Gives each pixel the mean of the samples at these offsets within it, across and down.
#[inline(always)]
fn fill<S: Simd>(simd: S, source: &RgbImage, corners: &[Point], offsets: &[f32], tile: &mut RgbImage) {
    let blocks = tile.width() as usize / BLOCK;
    let shift = 2 * FRACTION_BITS + 2 * offsets.len().ilog2();
    for (y, row) in tile.as_chunks_mut::<3>().0.as_chunks_mut::<BLOCK>().0.chunks_exact_mut(blocks).enumerate() {
        let (upper, lower) = corners[y / BLOCK * (blocks + 1)..].split_at(blocks + 1);
        for (block, pixels) in row.iter_mut().enumerate() {
            let mut sums = [u32x16::splat(simd, 1 << (shift - 1)); 3];
            for down in offsets {
                let share = ((y % BLOCK) as f32 + down) / BLOCK as f32;
                let start = upper[block].towards(lower[block], share);
                let stride = (upper[block + 1].towards(lower[block + 1], share) - start) * (1.0 / BLOCK as f32);
                for &across in offsets {
                    add_samples(simd, source, start + stride * across, stride, &mut sums);
                }
            }
            let colours = sums[0] >> shift | sums[1] >> shift << 8 | sums[2] >> shift << 16;
            copy_colours(&colours.to_array().map(u32::to_le_bytes), pixels);
        }
    }
}

/// Each sample's place along one axis of this length, in fixed point.
#[inline(always)]
fn places<S: Simd>(simd: S, start: f32, stride: f32, length: u32) -> u32x16<S> {
    let steps = f32x16::from_fn(simd, |step| step as f32);
    let exact = (steps * stride + start) * ONE as f32 + 0.5;
    exact.max(0.0).to_int::<u32x16<S>>().min((length - 1) << FRACTION_BITS)
}

/// The pixel that starts at a byte, and the one after it. Each has its red lowest, and a spare highest byte.
#[inline(always)]
fn two_pixels(bytes: &[u8], at: usize) -> (u32, u32) {
    let both = match bytes.get(at..at + 8).and_then(<[u8]>::first_chunk) {
        Some(&eight) => u64::from_le_bytes(eight),
        None => bytes[at..].iter().rfold(0, |higher, &byte| higher << 8 | u64::from(byte)),
    };
    (both as u32, (both >> 24) as u32)
}

/// Adds a bilinear sample to each lane of the three channels' sums, walking from `start` by `stride`.
#[inline(always)]
fn add_samples<S: Simd>(simd: S, source: &RgbImage, start: Point, stride: Point, sums: &mut [u32x16<S>; 3]) {
    let (x, y) = (places(simd, start.x, stride.x, source.width()), places(simd, start.y, stride.y, source.height()));
    let (right, down, row_bytes) = (x & (ONE - 1), y & (ONE - 1), source.width() * 3);
    let left_byte = (x >> FRACTION_BITS) * 3;
    for (rounding, weight) in [(0, u32x16::splat(simd, ONE) - down), (ONE - 1, down)] {
        let starts = (((y + rounding) >> FRACTION_BITS) * row_bytes + left_byte).to_array();
        let (mut firsts, mut seconds) = ([0; BLOCK], [0; BLOCK]);
        for lane in 0..BLOCK {
            (firsts[lane], seconds[lane]) = two_pixels(source.as_raw(), starts[lane] as usize);
        }
        let (firsts, seconds) = (u32x16::load_array(simd, firsts), u32x16::load_array(simd, seconds));
        let (of_first, of_second) = (weight * (u32x16::splat(simd, ONE) - right), weight * right);
        for (sum, shift) in sums.iter_mut().zip([0, 8, 16]) {
            *sum += (firsts >> shift & 0xff) * of_first + (seconds >> shift & 0xff) * of_second;
        }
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
    fn the_edge_is_repeated_however_small_the_picture_and_however_wild_the_mapping() {
        for (width, height) in [(1, 1), (2, 1), (1, 3), (40, 30)] {
            let picture = Picture::from(RgbImage::from_pixel(width, height, Rgb([9, 120, 250])));
            for reach in [1.0, 300.0, -1e12, f32::INFINITY, f32::NAN] {
                let tile = picture.cut(16, Detail::Sharp, |at| (at - point(0.3, 0.3)) * reach);
                assert!(tile.pixels().all(|pixel| pixel.0 == [9, 120, 250]), "{width}x{height} by {reach}");
            }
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
