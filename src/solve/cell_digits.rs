//! A set of digits for every cell, in memory and in vectors.

use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u16x32};

use crate::puzzle::Cells;
use crate::puzzle::digits::{ALL_DIGITS, Digits};

/// By the cell's index, with padding up to a whole number of vectors.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct CellDigits(pub [Digits; 96]);

impl CellDigits {
    pub const OPEN: CellDigits = CellDigits([ALL_DIGITS; 96]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vectors<S> {
        let parts = self.0.as_chunks::<32>().0;
        [
            u16x32::load_array_ref(simd, &parts[0]),
            u16x32::load_array_ref(simd, &parts[1]),
            u16x32::load_array_ref(simd, &parts[2]),
        ]
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vectors: Vectors<S>) {
        for (part, vector) in self.0.as_chunks_mut::<32>().0.iter_mut().zip(vectors) {
            vector.store_array(part);
        }
    }
}

/// A grid in registers.
pub type Vectors<S> = [u16x32<S>; 3];

/// The cells that pass a test, which is given each of the three vectors by its number.
#[inline(always)]
pub fn cells_where<S: Simd>(test: impl Fn(usize) -> mask16x32<S>) -> Cells {
    let mut bits = 0;
    for part in 0..3 {
        bits |= u128::from(test(part).to_bitmask()) << (32 * part);
    }
    Cells(bits) & Cells::ALL
}
