//! Puzzles typeset for printing, several to a page, with their answers at the back.

mod headings;
mod layout;

use super::figure::{Figure, SMALLEST_TYPE, Weights};
use super::font;
use super::paper::Paper;
use super::pdf::{PdfWriter, Placed};
use crate::base::error::{Result, fail};
use crate::base::prose::count;
use crate::format::Format;
use crate::puzzle::{Cell, Position, Puzzle, Solution};
use headings::Headings;
use layout::{Layout, Slots};

const POINTS_A_MILLIMETRE: f32 = 72.0 / 25.4;
/// In millimetres. With the margin, the usual one suits a glued book of up to 500 pages.
const USUAL_GUTTER: f32 = 6.0;
const WIDEST_GUTTER: f32 = 25.0;
/// Answers have no cages, so they stay legible with cells of this many points.
const SMALLEST_ANSWER_CELL: f32 = 15.0;

/// Puzzles to print as one vector PDF.
///
/// ```
/// use cagescan::{Booklet, Paper, Puzzle};
///
/// let mut booklet = Booklet::new(Paper::A4, 4)?.with_title_page("Killers for May").with_first_number(101);
/// for line in std::fs::read_to_string("fixtures/puzzles/unique.jsonl")?.lines() {
///     booklet.add(line.parse::<Puzzle>()?.into(), None)?;
/// }
/// assert_eq!(booklet.shortfall(), None);
/// assert!(booklet.to_pdf().starts_with(b"%PDF-"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Booklet {
    layout: Layout,
    slots: Slots,
    title: Option<String>,
    first_number: Option<usize>,
    /// The section that is being filled.
    section: Option<String>,
    items: Vec<Item>,
}

#[derive(Clone, Debug)]
struct Item {
    position: Position,
    answer: Option<Solution>,
    section: Option<String>,
}

impl Booklet {
    /// An empty booklet with this many puzzles a page. A5 and 6x9 start with a gutter of 6 mm, and the others with none.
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
        let layout = Layout { paper, gutter: 0.0 };
        let booklet = Booklet { layout, slots, title: None, first_number: None, section: None, items: Vec::new() };
        booklet.with_gutter(if paper.is_for_binding() { USUAL_GUTTER } else { 0.0 })
    }

    /// The same booklet, with this much more margin at the spine: on the left of odd pages, and the right of even ones.
    ///
    /// # Errors
    /// Unless it is from 0 to 25.
    pub fn with_gutter(mut self, millimetres: f32) -> Result<Booklet> {
        if !(0.0..=WIDEST_GUTTER).contains(&millimetres) {
            fail!(Usage, "a gutter is from 0 to {WIDEST_GUTTER} mm, not {millimetres}");
        }
        self.layout.gutter = millimetres * POINTS_A_MILLIMETRE;
        Ok(self)
    }

    /// The same booklet, with a first page that bears this title. A blank title is none.
    #[must_use]
    pub fn with_title_page(mut self, title: &str) -> Booklet {
        self.title = Some(title.trim().to_owned()).filter(|title| !title.is_empty());
        self
    }

    /// The same booklet, numbered from here. Otherwise it starts at 1, unless its titles count up by one.
    #[must_use]
    pub fn with_first_number(mut self, number: usize) -> Booklet {
        self.first_number = Some(number);
        self
    }

    /// Puts the puzzles that follow on a new page under this name, unless it is the name of the present section.
    pub fn start_section(&mut self, name: &str) {
        self.section = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
    }

    /// Adds a puzzle, with any digits and marks of the player's. Its solution, if passed, goes among the answers.
    ///
    /// # Errors
    /// If the puzzle has doubts or no clue, or a drawing cannot show it, as with a cage in several pieces.
    pub fn add(&mut self, position: Position, answer: Option<Solution>) -> Result<()> {
        Format::Pdf.check_holds(&position, answer.as_ref())?;
        if position.puzzle.sums().next().is_none() && position.puzzle.givens().next().is_none() {
            fail!(Usage, "the grid has no sum and no given, so it is not printed");
        }
        self.items.push(Item { position, answer, section: self.section.clone() });
        Ok(())
    }

    /// Whether the typeface has every letter of a title. Any other title is kept as a bookmark, but not printed.
    pub fn can_print(title: &str) -> bool {
        font::covers(title)
    }

    /// What the booklet lacks, in words for the user: sums of 7 points, or the letters of its title.
    pub fn shortfall(&self) -> Option<String> {
        let cell = self.layout.cell(self.slots);
        let size = Weights::for_print(cell).sum_size(cell);
        let has_sums = self.items.iter().any(|item| item.position.puzzle.sums().next().is_some());
        let mut sentences = Vec::new();
        if has_sums && size < SMALLEST_TYPE {
            let size = (size * 10.0).floor() / 10.0;
            sentences.push(format!(
                "The sums are {size:.1} pt, and print-on-demand services ask for {SMALLEST_TYPE}: \
                 put fewer puzzles on a page, or use larger paper."
            ));
        }
        if self.title.as_deref().is_some_and(|title| !font::covers(title)) {
            sentences.push("The title page lacks its title: the typeface has Latin, Greek and Cyrillic only.".into());
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// The whole file.
    pub fn to_pdf(&self) -> Vec<u8> {
        let titles: Vec<Option<&str>> = self.items.iter().map(|item| item.position.puzzle.title()).collect();
        let headings = Headings::of(&titles, self.first_number);
        let mut writer = PdfWriter::new(self.layout.paper.points());
        if let Some(title) = &self.title {
            let printed = if font::covers(title) { title } else { "" };
            writer.add_page(self.layout.title_page(printed, &count(self.items.len(), "puzzle")));
        }

        let places: Vec<usize> = (0..self.items.len()).collect();
        for section in places.chunk_by(|&a, &b| self.items[a].section == self.items[b].section) {
            let puzzles = section.iter().map(|&place| Headed {
                position: self.items[place].position.clone(),
                heading: headings.puzzle(place, titles[place]),
                bookmark: Some(headings.bookmark(place, titles[place])),
            });
            self.add_pages(&mut writer, self.slots, self.items[section[0]].section.as_deref(), puzzles);
        }

        let answers = self.items.iter().enumerate().filter_map(|(place, item)| {
            let solution = item.answer?;
            let digits = Puzzle::default().with_givens(Cell::all().map(|cell| (cell, solution.digit(cell)))).ok()?;
            Some(Headed { position: digits.into(), heading: headings.answer(place, titles[place]), bookmark: None })
        });
        let slots = if self.layout.cell([3, 4]) >= SMALLEST_ANSWER_CELL { [3, 4] } else { [2, 3] };
        self.add_pages(&mut writer, slots, Some("Answers"), answers);

        let only_title = if let [only] = titles[..] { only } else { None };
        writer.finish(self.title.as_deref().or(only_title).unwrap_or("Killer sudoku"))
    }

    fn is_one_page(&self) -> bool {
        let is_plain = |item: &Item| item.answer.is_none() && item.section == self.section;
        self.title.is_none() && self.items.len() <= self.slots[0] * self.slots[1] && self.items.iter().all(is_plain)
    }

    /// One section's pages. Its name heads the first.
    fn add_pages(
        &self,
        writer: &mut PdfWriter,
        slots: Slots,
        mut name: Option<&str>,
        grids: impl Iterator<Item = Headed>,
    ) {
        let (layout, mut grids) = (&self.layout, grids.peekable());
        let scale = layout.cell(slots);
        while grids.peek().is_some() {
            let (page, mut content) = (writer.pages() + 1, Vec::new());
            if let Some(name) = name.take() {
                let printed = if font::covers(name) { name } else { "" };
                content.push(Placed { bookmark: Some(name.to_owned()), ..layout.section(printed, page) });
            }
            for (slot, grid) in grids.by_ref().take(slots[0] * slots[1]).enumerate() {
                let mut figure = Figure::of(&grid.position, None, Weights::for_print(scale));
                figure.add_heading(&grid.heading);
                let corner = layout.corner(slots, page, slot);
                content.push(Placed { figure, left: corner.x, top: corner.y, scale, bookmark: grid.bookmark });
            }
            if !self.is_one_page() {
                content.push(layout.page_number(page));
            }
            writer.add_page(content);
        }
    }
}

/// A puzzle or an answer, ready for its slot.
struct Headed {
    position: Position,
    heading: String,
    bookmark: Option<String>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::testing::unique_puzzles;

    #[test]
    fn only_small_paper_with_many_puzzles_falls_short() {
        for (paper, per_page) in Paper::NAMES.into_iter().flat_map(|paper| [1, 2, 4, 6].map(|count| (paper, count))) {
            let mut booklet = Booklet::new(paper.parse().unwrap(), per_page).unwrap();
            booklet.add(unique_puzzles().swap_remove(0).0.into(), None).unwrap();
            let is_crowded = ["a5", "6x9"].contains(&paper) && per_page > 2;
            assert_eq!(booklet.shortfall().is_some(), is_crowded, "{per_page} on {paper}");
        }
    }

    #[test]
    fn an_empty_grid_is_not_printed() {
        let refusal = Booklet::new(Paper::A4, 1).unwrap().add(Puzzle::default().into(), None).unwrap_err();
        assert!(refusal.to_string().contains("no sum and no given"));
    }
}
