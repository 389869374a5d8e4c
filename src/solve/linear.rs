//! Sums whose digits may repeat: bounds from the least and greatest totals, and exact once two cells are left.
//!
//! A cell that is taken away counts as 10 less its digit, which turns a difference into a sum.

use super::cell_digits::CellDigits;
use super::rules::Rule;
use crate::puzzle::digits::{ALL_DIGITS, Digits, at_most_one, highest, lowest, mirrored};

/// What one cell's candidates bring to a sum. Those of several cells add up a byte at a time, as one integer.
#[derive(Clone, Copy)]
struct Span {
    /// The least, the greatest, 1 if they differ, and the digit if they do not.
    totals: u32,
    /// A bit for the difference between the least and the greatest.
    width: u32,
}

/// By whether the cell is taken away, and then by its candidates.
static SPANS: [[Span; 512]; 2] = {
    let mut spans = [[Span { totals: 0, width: 1 }; 512]; 2];
    let mut digits: Digits = 1;
    while digits <= ALL_DIGITS {
        let (low, high) = (lowest(digits), highest(digits));
        let (is_open, width) = (low != high, 1 << (high - low));
        let added = [low, high, is_open as u8, if is_open { 0 } else { low }];
        let taken = [10 - high, 10 - low, is_open as u8, if is_open { 0 } else { 10 - low }];
        spans[0][digits as usize] = Span { totals: u32::from_le_bytes(added), width };
        spans[1][digits as usize] = Span { totals: u32::from_le_bytes(taken), width };
        digits += 1;
    }
    spans
};

/// How far a sum lies from the totals that its cells could make.
pub struct Room {
    above_least: i32,
    below_most: i32,
    /// The greatest difference between two candidates of one cell.
    widest: i32,
    /// How many cells have several candidates, and what those must add to.
    open: u8,
    open_sum: i32,
}

impl Room {
    /// `None` if the sum is out of reach.
    #[inline(always)]
    pub fn of(rule: &Rule, grid: &CellDigits) -> Option<Room> {
        let (mut totals, mut widths) = (0, 1);
        for (place, &cell) in rule.cells().iter().enumerate() {
            let span = SPANS[usize::from(place >= rule.added)][usize::from(grid.0[usize::from(cell)] & ALL_DIGITS)];
            totals += span.totals;
            widths |= span.width;
        }
        let [least, most, open, solved] = totals.to_le_bytes();
        let sum = rule.sum + 10 * (rule.cells().len() - rule.added) as i32;
        let (above_least, below_most) = (sum - i32::from(least), i32::from(most) - sum);
        let room =
            Room { above_least, below_most, widest: widths.ilog2() as i32, open, open_sum: sum - i32::from(solved) };
        (above_least >= 0 && below_most >= 0).then_some(room)
    }

    /// Whether every candidate stays.
    #[inline(always)]
    pub fn is_ample(&self) -> bool {
        self.open != 2 && self.widest <= self.above_least.min(self.below_most)
    }

    /// The two open cells by their places in the rule, if only two are.
    #[inline(always)]
    pub fn last_two(&self, rule: &Rule, grid: &CellDigits) -> Option<[usize; 2]> {
        let is_open = |place: usize| u32::from(!at_most_one(grid.0[usize::from(rule.cells()[place])])) << place;
        let open: u32 = (self.open == 2).then(|| (0..rule.cells().len()).map(is_open).sum())?;
        Some([open.trailing_zeros() as usize, open.ilog2() as usize])
    }

    /// The digits that one of the last two can keep.
    #[inline(always)]
    pub fn completing(&self, rule: &Rule, place: usize, other: usize, grid: &CellDigits) -> Digits {
        facing(rule, place, partners(counted(rule, other, grid), self.open_sum))
    }

    /// The digits that the cell at this place in the rule can keep.
    #[inline(always)]
    pub fn allowed(&self, rule: &Rule, place: usize, grid: &CellDigits) -> Digits {
        let digits = counted(rule, place, grid);
        let ceiling = i32::from(lowest(digits)) + self.above_least;
        let floor = i32::from(highest(digits)) - self.below_most;
        facing(rule, place, up_to(ceiling) & !up_to(floor - 1))
    }
}

/// A cell's candidates as they count towards the sum.
#[inline(always)]
fn counted(rule: &Rule, place: usize, grid: &CellDigits) -> Digits {
    facing(rule, place, grid.0[usize::from(rule.cells()[place])])
}

#[inline(always)]
fn facing(rule: &Rule, place: usize, digits: Digits) -> Digits {
    if place < rule.added { digits } else { mirrored(digits) }
}

/// The digits from 1 to `last`.
#[inline(always)]
fn up_to(last: i32) -> Digits {
    (1 << last.clamp(0, 9)) - 1
}

/// The digits that make `sum` with one of `digits`.
#[inline(always)]
fn partners(digits: Digits, sum: i32) -> Digits {
    let shifted = u64::from(mirrored(digits)) << sum.clamp(0, 30);
    (shifted >> 10) as Digits & ALL_DIGITS
}
