//! The limits that the stages share. A cost is the natural logarithm of the odds against a reading.

/// A clue whose other reading costs more than this is clear ink, and is never overruled.
pub const CLEAR_INK: f32 = 5.0;
/// The same for a sum. It is lower because sums are what gets misprinted, and a repair must not hide that.
pub const CLEAR_SUM: f32 = 2.5;
/// The total of 405 can vouch for one covered sum, with little to spare.
pub const MOST_COVER: f32 = 1.3;
/// A working reading that costs less than this much more than the best is its rival.
pub const RIVAL_MARGIN: f32 = 4.0;
/// How far the search for working readings goes.
pub const BUDGET: f32 = 10.0;
/// No classic sudoku with fewer givens has one solution.
pub const FEWEST_GIVENS: usize = 17;
