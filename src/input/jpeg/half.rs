//! Decoding a baseline JPEG at half its size, from the lowest 4x4 frequencies of each block.
//!
//! zune-jpeg can scale too, but takes over twice as long on a 12-megapixel photo.

use std::f32::consts::PI;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i32x16};
use image::RgbImage;

use super::header::{Baseline, Component};
use super::huffman::{Bits, unstuff};
use crate::base::cpu::large_buffer;
use crate::input::colour::{copy_colours, from_ycbcr};

/// The side of a block once halved.
const SIDE: usize = 4;
const KEPT: usize = SIDE * SIDE;

/// The zigzag place of each kept frequency, row by row.
const ZIGZAG: [usize; KEPT] = [0, 1, 5, 6, 2, 4, 7, 13, 3, 8, 12, 17, 9, 11, 18, 24];
/// The place after the last of those, which takes all the later ones.
const DISCARDED: usize = 25;

/// One component, as decoded so far.
struct Plane<'a> {
    component: &'a Component,
    /// What a unit of each kept coefficient adds to each pixel.
    patterns: [[f32; KEPT]; KEPT],
    last_mean: i32,
    /// One row of units, block by block.
    coefficients: Vec<[f32; DISCARDED + 1]>,
    /// The pixels of those blocks.
    levels: Vec<[u8; KEPT]>,
    blocks_across: usize,
}

impl Plane<'_> {
    fn new(component: &Component, units_across: usize) -> Plane<'_> {
        // The mean of each two neighbouring samples of the full-size wave.
        let wave = |frequency: usize, at: usize| {
            let angle = frequency as f32 * PI / 16.0;
            let gain = if frequency == 0 { 0.125f32.sqrt() } else { 0.5 };
            gain * angle.cos() * (angle * (4 * at + 2) as f32).cos()
        };
        let patterns = std::array::from_fn(|kept| {
            let unit = f32::from(component.quantisers[ZIGZAG[kept]]);
            std::array::from_fn(|at| unit * wave(kept % SIDE, at % SIDE) * wave(kept / SIDE, at / SIDE))
        });
        let [across, down] = component.blocks;
        let (blocks_across, count) = (units_across * across, units_across * across * down);
        let (coefficients, levels) = (vec![[0.0; DISCARDED + 1]; count], vec![[0; KEPT]; count]);
        Plane { component, patterns, last_mean: 0, coefficients, levels, blocks_across }
    }

    #[inline(always)]
    fn read_unit(&mut self, bits: &mut Bits, unit: usize) -> Option<()> {
        let [across, down] = self.component.blocks;
        for y in 0..down {
            for x in 0..across {
                self.read_block(bits, y * self.blocks_across + unit * across + x)?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn read_block(&mut self, bits: &mut Bits, block: usize) -> Option<()> {
        let (coefficients, table) = (&mut self.coefficients[block], &self.component.ac);
        self.last_mean = self.last_mean.wrapping_add(bits.symbol(&self.component.dc)?.0);
        coefficients.fill(0.0);
        coefficients[0] = self.last_mean as f32;
        let mut place = 0;
        while place < 63 {
            let (value, step) = bits.symbol(table)?;
            place += step;
            coefficients[place.min(DISCARDED)] = value as f32;
        }
        Some(())
    }

    /// Blocks are transformed a row at a time, so that no sum waits for the one before.
    #[inline(always)]
    fn finish_row<S: Simd>(&mut self, simd: S) {
        for (levels, coefficients) in self.levels.iter_mut().zip(&self.coefficients) {
            let mut sums = f32x16::splat(simd, 128.5);
            for (pattern, place) in self.patterns.iter().zip(&ZIGZAG) {
                sums = f32x16::load_array_ref(simd, pattern).mul_add(coefficients[*place], sums);
            }
            let rounded = sums.to_int::<i32x16<S>>().max(0).min(255).to_array();
            levels.iter_mut().zip(&rounded).for_each(|(level, &rounded)| *level = rounded as u8);
        }
    }

    /// One row of pixels, in the pieces that its blocks give.
    #[inline(always)]
    fn row(&self, y: usize) -> impl Iterator<Item = [u8; SIDE]> {
        let blocks = &self.levels[y / SIDE * self.blocks_across..][..self.blocks_across];
        blocks.iter().map(move |block| block.as_chunks().0[y % SIDE])
    }
}

/// Writes one row of units as RGB.
#[inline(always)]
fn write_rows(planes: &[Plane], rows: &mut [u8], width: usize) {
    let [across, down] = planes[0].component.blocks;
    let [mut luma, blue, red] = [(); 3].map(|()| vec![128; planes[0].blocks_across * SIDE]);
    let (mut chroma, mut words) = ([blue, red], vec![[0; 4]; width]);
    for (y, row) in rows.chunks_exact_mut(width * 3).enumerate() {
        luma.as_chunks_mut().0.iter_mut().zip(planes[0].row(y)).for_each(|(place, piece)| *place = piece);
        for (widened, plane) in chroma.iter_mut().zip(&planes[1..]).filter(|_| y % down == 0) {
            let pieces = plane.row(y / down);
            if across == 1 {
                widened.as_chunks_mut().0.iter_mut().zip(pieces).for_each(|(place, piece)| *place = piece);
            } else {
                let doubled = pieces.map(|[a, b, c, d]| [a, a, b, b, c, c, d, d]);
                widened.as_chunks_mut().0.iter_mut().zip(doubled).for_each(|(place, piece)| *place = piece);
            }
        }
        // Four bytes a pixel vectorise, and three do not.
        let samples = luma.iter().zip(&chroma[0]).zip(&chroma[1]);
        for (word, ((&luma, &blue), &red)) in words.iter_mut().zip(samples) {
            let [red, green, blue] = from_ycbcr(luma, blue, red).map(u32::from);
            *word = (red | green << 8 | blue << 16).to_le_bytes();
        }
        copy_colours(&words, row.as_chunks_mut().0);
    }
}

/// `None` unless it is a baseline JPEG whose scan holds exactly its blocks.
pub fn decode(data: &[u8]) -> Option<RgbImage> {
    let jpeg = Baseline::read(data)?;
    let [width, height] = jpeg.size.map(|side| side / 2);
    if width == 0 || height == 0 {
        return None;
    }
    let mut pixels = large_buffer(width * height * 3);
    dispatch!(Level::new(), simd => read_scan(simd, &jpeg, &mut pixels))?;
    RgbImage::from_raw(width as u32, height as u32, pixels)
}

#[inline(always)]
fn read_scan<S: Simd>(simd: S, jpeg: &Baseline, pixels: &mut [u8]) -> Option<()> {
    let (width, blocks) = (jpeg.size[0] / 2, jpeg.components[0].blocks);
    let [across, down] = [0, 1].map(|axis| jpeg.size[axis].div_ceil(8 * blocks[axis]));
    let mut planes: Vec<Plane> = jpeg.components.iter().map(|component| Plane::new(component, across)).collect();
    let mut rows_of_units = pixels.chunks_mut(width * 3 * SIDE * blocks[1]);
    let units = across * down;
    let interval = if jpeg.restart_interval == 0 { units } else { jpeg.restart_interval };
    let (mut scan, mut bytes) = (jpeg.scan, Vec::with_capacity(jpeg.scan.len()));
    for first in (0..units).step_by(interval) {
        scan = unstuff(scan, &mut bytes);
        let mut bits = Bits::new(&bytes);
        planes.iter_mut().for_each(|plane| plane.last_mean = 0);
        for unit in first..units.min(first + interval) {
            let column = unit % across;
            for plane in &mut planes {
                plane.read_unit(&mut bits, column)?;
            }
            if column + 1 == across {
                for plane in &mut planes {
                    plane.finish_row(simd);
                }
                write_rows(&planes, rows_of_units.next().unwrap_or_default(), width);
            }
        }
        if !bits.is_at_end() {
            return None;
        }
    }
    Some(())
}
