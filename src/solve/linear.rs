//! Sums whose digits may repeat: bounds from the least and greatest totals, and exact once two cells are left.
//!
//! A cell that is taken away counts as 10 less its digit, which turns a difference into a sum.

use super::cell_digits::CellDigits;
use super::rules::Rule;
use crate::puzzle::digits::{ALL_DIGITS, Digits, highest, lowest, mirrored};

/// How far a sum lies from the totals that its cells could make.
pub struct Room {
    above_least: i32,
    below_most: i32,
    /// The greatest difference between two candidates of one cell.
    widest: i32,
    /// By their places in the rule, the cells that have several candidates.
    open: u32,
    /// What those cells must add to.
    open_sum: i32,
}

impl Room {
    /// `None` if the sum is out of reach.
    #[inline(always)]
    pub fn of(rule: &Rule, grid: &CellDigits) -> Option<Room> {
        let len = rule.cells().len();
        let sum = rule.sum + 10 * (len - rule.added) as i32;
        let mut room = Room { above_least: sum, below_most: -sum, widest: 0, open: 0, open_sum: sum };
        for place in 0..len {
            let digits = counted(rule, place, grid);
            let (low, high) = (i32::from(lowest(digits)), i32::from(highest(digits)));
            room.above_least -= low;
            room.below_most += high;
            room.widest = room.widest.max(high - low);
            room.open |= u32::from(low != high) << place;
            room.open_sum -= if low == high { low } else { 0 };
        }
        (room.above_least >= 0 && room.below_most >= 0).then_some(room)
    }

    /// Whether every candidate stays.
    #[inline(always)]
    pub fn is_ample(&self) -> bool {
        self.open.count_ones() != 2 && self.widest <= self.above_least.min(self.below_most)
    }

    /// The digits that the cell at this place in the rule can keep.
    #[inline(always)]
    pub fn allowed(&self, rule: &Rule, place: usize, grid: &CellDigits) -> Digits {
        let other_open = self.open & !(1 << place);
        let allowed = if other_open != self.open && other_open.count_ones() == 1 {
            partners(counted(rule, other_open.trailing_zeros() as usize, grid), self.open_sum)
        } else {
            let digits = counted(rule, place, grid);
            let ceiling = i32::from(lowest(digits)) + self.above_least;
            let floor = i32::from(highest(digits)) - self.below_most;
            up_to(ceiling) & !up_to(floor - 1)
        };
        facing(rule, place, allowed)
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
