//! Writing a puzzle in any format but the drawings.

use super::detect::parse;
use super::kind::Format;
use super::{arrow, classic, fpuzzles, iss, json, jsudoku, penpa, solo, sudokupad, sudokuwiki, sumocue, text};
use crate::base::error::{Result, fail};
use crate::puzzle::{Cage, Cells, Position, Puzzle, Solution};

impl Format {
    pub(crate) fn write_text(self, position: &Position, solution: Option<&Solution>) -> Result<String> {
        self.check_holds(position, solution)?;
        let puzzle = &self.as_written(&position.puzzle)?;
        let text = match self {
            Format::Json => json::write(position, solution),
            Format::Text => text::write(position, solution),
            Format::Jsudoku => jsudoku::write(puzzle),
            Format::Sumocue => sumocue::write(puzzle),
            Format::Sudokuwiki if puzzle.cages().is_empty() => sudokuwiki::write_classic(puzzle),
            Format::Sudokuwiki => sudokuwiki::write(puzzle),
            Format::Iss => iss::write(puzzle),
            Format::IssShort => arrow::write(puzzle),
            Format::Solo => solo::write(puzzle),
            Format::Sdm => classic::write(puzzle),
            Format::Fpuzzles => fpuzzles::write(position, solution),
            Format::Sudokupad => sudokupad::write(position, solution),
            Format::Penpa => penpa::write(position, solution)?,
            _ => fail!(Usage, "{self} is a drawing, not a text"),
        };
        // Reading it back catches the rarer losses too, such as a misprinted sum that has no symbol.
        match &parse(&text)[..] {
            [Ok(read)] if read.puzzle == *puzzle && (!read.puzzle.is_sure() || position.puzzle.is_sure()) => {
                Ok(text + "\n")
            }
            _ => Err(self.refusal("the shapes or sums of these cages", "json, text or sudokupad")),
        }
    }

    /// The same puzzle in this format's terms.
    pub(super) fn as_written(self, puzzle: &Puzzle) -> Result<Puzzle> {
        match self {
            Format::Jsudoku | Format::Sumocue => givens_as_cages(puzzle),
            Format::IssShort => uncaged_as_cages(puzzle),
            _ => Ok(puzzle.clone()),
        }
    }
}

fn givens_as_cages(puzzle: &Puzzle) -> Result<Puzzle> {
    let givens = puzzle.givens().map(|(cell, digit)| Cage::new(Some(digit.into()), [cell]));
    Ok(Puzzle::new(puzzle.cages().iter().copied().chain(givens))?.with_diagonals(puzzle.diagonals()))
}

/// A lone cell in a sumless cage is as free as one in no cage.
fn uncaged_as_cages(puzzle: &Puzzle) -> Result<Puzzle> {
    let lone = (Cells::ALL - puzzle.caged()).iter().map(|cell| Cage::new(None, [cell]));
    Puzzle::new(puzzle.cages().iter().copied().chain(lone))
}
