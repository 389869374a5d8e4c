//! Writing a puzzle in any format, be it a text or a drawing.

use super::booklet::{Booklet, Paper};
use super::printable;
use crate::base::error::Result;
use crate::format::Format;
use crate::puzzle::{Position, Puzzle, Solution};

impl Format {
    /// Writes a puzzle, and its solution if one is passed. Every format but PNG and PDF is UTF-8 text.
    ///
    /// # Errors
    /// If the format cannot hold part of the puzzle. The message names a format that can.
    pub fn write(self, puzzle: &Puzzle, solution: Option<&Solution>) -> Result<Vec<u8>> {
        self.write_position(&puzzle.clone().into(), solution)
    }

    /// The same, with the player's digits and marks.
    ///
    /// # Errors
    /// As [`Format::write`], or if there are any and the format has no place for them.
    pub fn write_position(self, position: &Position, solution: Option<&Solution>) -> Result<Vec<u8>> {
        self.check_holds(position, solution)?;
        match self {
            Format::Svg => Ok(printable::svg(position, solution).into_bytes()),
            Format::Png => printable::png(position, solution),
            Format::Pdf => {
                let mut booklet = Booklet::new(Paper::default(), 1)?;
                booklet.add(position.clone(), solution.copied())?;
                Ok(booklet.to_pdf())
            }
            _ => self.write_text(position, solution).map(String::into_bytes),
        }
    }
}
