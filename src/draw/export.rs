//! Writing a puzzle in any format, be it a text or a drawing.

use super::printable;
use crate::base::error::Result;
use crate::format::Format;
use crate::puzzle::{Puzzle, Solution};

impl Format {
    /// Writes a puzzle, and its solution if one is passed. Every format but PNG is UTF-8 text.
    ///
    /// # Errors
    /// If the format cannot hold part of the puzzle. The message names a format that can.
    pub fn write(self, puzzle: &Puzzle, solution: Option<&Solution>) -> Result<Vec<u8>> {
        self.check_holds(puzzle, solution)?;
        match self {
            Format::Svg => Ok(printable::svg(puzzle, solution).into_bytes()),
            Format::Png => printable::png(puzzle, solution),
            _ => self.write_text(puzzle, solution).map(String::into_bytes),
        }
    }
}
