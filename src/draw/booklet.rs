//! Puzzles typeset for printing, several to a page, with their answers at the back.

use super::figure::{Figure, HEADING_ROOM};
use super::font;
use super::pdf::{PdfWriter, Placed};
use crate::base::error::{Result, fail};
use crate::format::Format;
use crate::puzzle::{Cell, Position, Puzzle, Solution};

/// In points: 15 mm, which any desk printer reaches.
const MARGIN: f32 = 42.5;
/// From one grid to the next, across and down, in cells. A gap of about one cell can be misread as a row or column.
const PITCH: f32 = 10.5;
/// Answers have no cages, so they stay legible at this many columns and rows.
const ANSWERS_A_PAGE: [usize; 2] = [3, 4];

/// A size of paper, used upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    fn points(self) -> [f32; 2] {
        match self {
            Paper::A4 => [595.28, 841.89],
            Paper::Letter => [612.0, 792.0],
        }
    }
}

/// Puzzles to print as one vector PDF.
///
/// ```
/// use cagescan::{Booklet, Paper, Puzzle};
///
/// let mut booklet = Booklet::new(Paper::A4, 4)?;
/// for line in std::fs::read_to_string("fixtures/puzzles/unique.jsonl")?.lines() {
///     booklet.add(line.parse::<Puzzle>()?.into(), None)?;
/// }
/// assert!(booklet.to_pdf().starts_with(b"%PDF-"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Booklet {
    paper: Paper,
    /// Columns and rows.
    slots: [usize; 2],
    puzzles: Vec<(Position, Option<Solution>)>,
}

impl Booklet {
    /// An empty booklet with this many puzzles a page.
    ///
    /// # Errors
    /// Unless that is 1, 2, 4 or 6.
    pub fn new(paper: Paper, per_page: usize) -> Result<Booklet> {
        let slots = match per_page {
            1 => [1, 1],
            2 => [1, 2],
            4 => [2, 2],
            6 => [2, 3],
            _ => fail!(Usage, "a page holds 1, 2, 4 or 6 puzzles, not {per_page}"),
        };
        Ok(Booklet { paper, slots, puzzles: Vec::new() })
    }

    /// Adds a puzzle, with any digits and marks of the player's. Its solution, if passed, goes among the answers.
    ///
    /// # Errors
    /// If a drawing cannot show the puzzle, as with a cage in several pieces.
    pub fn add(&mut self, position: Position, answer: Option<Solution>) -> Result<()> {
        Format::Pdf.check_holds(&position, answer.as_ref())?;
        self.puzzles.push((position, answer));
        Ok(())
    }

    /// Whether the typeface has every letter of a title. Any other title is kept as a bookmark, but not printed.
    pub fn can_print(title: &str) -> bool {
        font::covers(title)
    }

    /// The whole file.
    pub fn to_pdf(&self) -> Vec<u8> {
        let mut writer = PdfWriter::new(self.paper.points());
        let numbered = || self.puzzles.iter().zip(1..);
        let puzzles = numbered().map(|((position, _), number)| {
            let title = position.puzzle.title();
            let mut figure = Figure::of(position, None);
            figure.add_heading(&self.heading(number, title.filter(|title| Booklet::can_print(title))));
            (figure, Some(self.heading(number, title)))
        });
        self.add_pages(&mut writer, self.slots, puzzles);

        let solved = numbered().filter_map(|((_, solution), number)| Some((solution.as_ref()?, number)));
        let answers = solved.enumerate().filter_map(|(place, (solution, number))| {
            let digits = Puzzle::default().with_givens(Cell::all().map(|cell| (cell, solution.digit(cell)))).ok()?;
            let mut figure = Figure::of(&digits.into(), None);
            figure.add_heading(&format!("Answer {number}"));
            Some((figure, (place == 0).then(|| "Answers".to_owned())))
        });
        self.add_pages(&mut writer, ANSWERS_A_PAGE, answers);

        let only_title = match &self.puzzles[..] {
            [(only, _)] => only.puzzle.title(),
            _ => None,
        };
        writer.finish(only_title.unwrap_or("Killer sudoku"))
    }

    fn heading(&self, number: usize, title: Option<&str>) -> String {
        let is_numbered = |title: &str| title.split(|c: char| !c.is_ascii_digit()).any(|run| run == number.to_string());
        match title {
            Some(title) if self.puzzles.len() == 1 || is_numbered(title) => title.to_owned(),
            Some(title) => format!("{number}. {title}"),
            None => format!("Puzzle {number}"),
        }
    }

    /// Fills pages across and then down with figures and their bookmarks, as large as fits.
    fn add_pages(
        &self,
        writer: &mut PdfWriter,
        [columns, rows]: [usize; 2],
        figures: impl Iterator<Item = (Figure, Option<String>)>,
    ) {
        let [width, height] = self.paper.points();
        let cells_across = (columns - 1) as f32 * PITCH + 9.0;
        let cells_down = HEADING_ROOM + (rows - 1) as f32 * PITCH + 9.0;
        let scale = ((width - 2.0 * MARGIN) / cells_across).min((height - 2.0 * MARGIN) / cells_down);
        let first_left = (width - cells_across * scale) / 2.0;
        let first_top = (height - cells_down * scale) / 2.0 + HEADING_ROOM * scale;

        let mut figures = figures.peekable();
        while figures.peek().is_some() {
            let page = figures.by_ref().take(columns * rows).enumerate();
            writer.add_page(page.map(|(slot, (figure, bookmark))| {
                let left = first_left + (slot % columns) as f32 * PITCH * scale;
                let top = first_top + (slot / columns) as f32 * PITCH * scale;
                Placed { figure, left, top, scale, bookmark }
            }));
        }
    }
}
