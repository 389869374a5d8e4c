//! Writing a puzzle in any format, be it a text or a drawing.

use crate::base::error::Result;
use crate::draw::{Booklet, Paper, printable};
use crate::format::{Format, note_on_text};
use crate::puzzle::{Cells, Position, Puzzle, Solution};

impl Format {
    /// Writes a puzzle, and its solution if one is passed. Every format but PNG and PDF is UTF-8 text.
    ///
    /// # Errors
    /// If the format cannot hold part of the puzzle, or its doubts. The message names a format that can.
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

    /// The same, and in `text`, the only format that has comments, one on each of these sets of cells.
    pub(crate) fn write_annotated(
        self,
        position: &Position,
        solution: Option<&Solution>,
        notes: &[(Cells, &str)],
    ) -> Result<Vec<u8>> {
        let mut written = self.write_position(position, solution)?;
        if self == Format::Text {
            written.extend(
                notes.iter().flat_map(|&(cells, note)| note_on_text(&position.puzzle, cells, note).into_bytes()),
            );
        }
        Ok(written)
    }
}
