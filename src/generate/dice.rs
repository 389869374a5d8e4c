//! Random choices that are the same on every platform. Those of `fastrand` that take a `usize` differ in WebAssembly.

use std::ops::RangeInclusive;

use fastrand::Rng;

pub struct Dice(Rng);

impl Dice {
    /// Each seed and index gives a stream of its own.
    pub fn new(seed: u64, index: u64) -> Dice {
        let scrambled = |number: u64| Rng::with_seed(number).u64(..);
        Dice(Rng::with_seed(scrambled(scrambled(seed) ^ index)))
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0.u32(*range.start() as u32..=*range.end() as u32) as usize
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        for last in 1..items.len() {
            items.swap(last, self.within(0..=last));
        }
        items
    }
}
