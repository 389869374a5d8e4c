//! A filled grid.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::cell::Cell;
use super::cells::Cells;
use super::digits::only;
use super::house::diagonals;

/// A digit for every cell. It is displayed as 81 digits in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Solution(pub(crate) [u8; 81]);

impl Solution {
    /// The digit in a cell.
    pub fn digit(&self, cell: Cell) -> u8 {
        self.0[cell.index()]
    }

    /// What the digits in these cells add to.
    pub(crate) fn sum(&self, cells: Cells) -> u32 {
        cells.iter().map(|cell| u32::from(self.digit(cell))).sum()
    }

    pub(crate) fn all_differ(&self, cells: Cells) -> bool {
        let digits = cells.iter().fold(0, |digits, cell| digits | only(self.digit(cell)));
        digits.count_ones() as usize == cells.len()
    }

    pub(crate) fn meets_the_diagonals(&self) -> bool {
        diagonals().iter().all(|&diagonal| self.all_differ(diagonal))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0.map(|digit| b'0' + digit)))
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Solution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Solution, D::Error> {
        let digits = <[u8; 81]>::try_from(String::deserialize(deserializer)?.into_bytes()).ok();
        let digits = digits.filter(|digits| digits.iter().all(|digit| (b'1'..=b'9').contains(digit)));
        digits
            .map(|digits| Solution(digits.map(|digit| digit - b'0')))
            .ok_or_else(|| de::Error::custom("a solution is 81 digits"))
    }
}
