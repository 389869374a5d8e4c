//! Finding the few rows, columns and boxes in which a digit has one place left, or none.
//!
//! A vector that starts at a house's first cell, and one at each of its other cells, hold the house in one lane.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::cage::if_single;
use super::cell_digits::CellDigits;
use crate::puzzle::digits::ALL_DIGITS;

/// A bit for each row, column and box.
pub const PLAIN_HOUSES: u32 = (1 << 27) - 1;
/// From a house's first cell to each of them.
const ROW: [usize; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const COLUMN: [usize; 9] = [0, 9, 18, 27, 36, 45, 54, 63, 72];
const BOX: [usize; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];

/// A bit for each such house.
#[inline(always)]
pub fn pressed<S: Simd>(simd: S, grid: &CellDigits) -> u32 {
    let mut houses = (pressed_lanes(simd, grid, 0, COLUMN) & 0x1ff) << 9;
    for row in [0, 2, 4, 6] {
        let lanes = pressed_lanes(simd, grid, 9 * row, ROW);
        houses |= (lanes & 1 | lanes >> 8 & 2) << row;
    }
    houses |= (pressed_lanes(simd, grid, 72, ROW) & 1) << 8;
    for band in 0..3 {
        let lanes = pressed_lanes(simd, grid, 27 * band, BOX);
        houses |= (lanes & 1 | lanes >> 2 & 2 | lanes >> 4 & 4) << (18 + 3 * band);
    }
    houses
}

/// A bit for each of 16 cells from `first` on, as if a house of this shape began there.
#[inline(always)]
fn pressed_lanes<S: Simd>(simd: S, grid: &CellDigits, first: usize, shape: [usize; 9]) -> u32 {
    let none = u16x16::splat(simd, 0);
    let (mut once, mut settled) = (none, none);
    for step in shape {
        let digits = u16x16::from_slice(simd, &grid.0[first + step..][..16]);
        settled |= once & digits | if_single(digits, none);
        once |= digits;
    }
    settled.simd_ne(ALL_DIGITS).to_bitmask() as u32
}
