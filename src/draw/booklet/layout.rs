//! Where things stand on a booklet's pages, in points from the top left.

use crate::base::geometry::{Point, point};
use crate::draw::figure::{Figure, HEADING_ROOM};
use crate::draw::font;
use crate::draw::paper::Paper;
use crate::draw::pdf::Placed;

/// Half an inch, which desk printers reach and print-on-demand services accept.
const MARGIN: f32 = 36.0;
/// The bands within the margins that are kept for a section's name and for the page's number.
const HEAD: f32 = 26.0;
const FOOT: f32 = 20.0;
/// The heights of capitals.
const SECTION_HEIGHT: f32 = 11.0;
const PAGE_NUMBER_HEIGHT: f32 = 6.5;
const TITLE_HEIGHT: f32 = 22.0;
const SUBTITLE_HEIGHT: f32 = 9.0;
/// From one grid to the next, in cells. A gap of about one cell can be misread as a row or a column.
const PITCH_ACROSS: f32 = 9.55;
const PITCH_DOWN: f32 = 10.5;
/// Rows move apart to fill a page, up to this pitch.
const WIDEST_PITCH_DOWN: f32 = 13.0;

/// Columns and rows.
pub type Slots = [usize; 2];

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub paper: Paper,
    /// Added to the margin at the spine, which is on the left of an odd page and on the right of an even one.
    pub gutter: f32,
}

impl Layout {
    fn width(&self) -> f32 {
        self.paper.points()[0] - 2.0 * MARGIN - self.gutter
    }

    fn height(&self) -> f32 {
        self.paper.points()[1] - 2.0 * MARGIN - HEAD - FOOT
    }

    fn left(&self, page: usize) -> f32 {
        if page % 2 == 1 { MARGIN + self.gutter } else { MARGIN }
    }

    fn middle(&self, page: usize) -> f32 {
        self.left(page) + self.width() / 2.0
    }

    /// The side of a cell: as large as fits.
    pub fn cell(&self, [columns, rows]: Slots) -> f32 {
        (self.width() / span(columns, PITCH_ACROSS)).min(self.height() / (HEADING_ROOM + span(rows, PITCH_DOWN)))
    }

    /// The top left corner of a grid. Slots run across and then down.
    pub fn corner(&self, slots: Slots, page: usize, slot: usize) -> Point {
        let ([columns, rows], cell) = (slots, self.cell(slots));
        let (cells_across, cells_down) = (self.width() / cell, self.height() / cell);
        let across = if span(columns, PITCH_DOWN) <= cells_across { PITCH_DOWN } else { PITCH_ACROSS };
        let down = (cells_down / rows as f32).clamp(PITCH_DOWN, WIDEST_PITCH_DOWN);

        let left = (cells_across - span(columns, across)) / 2.0 + (slot % columns) as f32 * across;
        let top = (cells_down + HEADING_ROOM - span(rows, down)) / 2.0 + (slot / columns) as f32 * down;
        point(self.left(page) + left * cell, MARGIN + HEAD + top * cell)
    }

    pub fn section(&self, name: &str, page: usize) -> Placed {
        let height = SECTION_HEIGHT.min(self.width() / font::width(name, 1.0));
        text(name, point(self.middle(page), MARGIN + SECTION_HEIGHT / 2.0), height, 0.5)
    }

    /// At the foot, away from the spine.
    pub fn page_number(&self, page: usize) -> Placed {
        let anchor = (page % 2) as f32;
        let y = self.paper.points()[1] - MARGIN - PAGE_NUMBER_HEIGHT / 2.0;
        text(&page.to_string(), point(self.left(page) + anchor * self.width(), y), PAGE_NUMBER_HEIGHT, anchor)
    }

    pub fn title_page(&self, title: &str, subtitle: &str) -> Vec<Placed> {
        const LEADING: f32 = 1.8;
        // A long word, or a great many, make the type smaller.
        let longest_word = title.split_whitespace().map(|word| font::width(word, 1.0)).fold(1.0, f32::max);
        let by_area = (self.width() * self.height() / 4.0 / LEADING / font::width(title, 1.0).max(1.0)).sqrt();
        let height = TITLE_HEIGHT.min(self.width() / longest_word).min(by_area);

        let mut at = point(self.middle(1), MARGIN + self.height() / 3.0);
        let mut page = Vec::new();
        for line in wrapped(title, self.width() / height) {
            page.push(text(&line, at, height, 0.5));
            at.y += LEADING * height;
        }
        page.push(text(subtitle, at + point(0.0, SUBTITLE_HEIGHT), SUBTITLE_HEIGHT, 0.5));
        page
    }
}

/// The cells from the first of some grids to the end of the last.
fn span(grids: usize, pitch: f32) -> f32 {
    (grids - 1) as f32 * pitch + 9.0
}

fn text(text: &str, at: Point, height: f32, anchor: f32) -> Placed {
    Placed { figure: Figure::of_text(text, at, height, anchor), left: 0.0, top: 0.0, scale: 1.0, bookmark: None }
}

/// Lines that are no wider than this many capitals are high.
fn wrapped(text: &str, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if font::width(&format!("{line} {word}"), 1.0) <= width => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grids_stay_within_mirrored_margins_and_apart() {
        for paper in Paper::NAMES.map(|name| name.parse::<Paper>().unwrap()) {
            let (layout, [width, height]) = (Layout { paper, gutter: 20.0 }, paper.points());
            for slots @ [columns, rows] in [[1, 1], [1, 2], [2, 2], [2, 3], [3, 4]] {
                let (cell, last) = (layout.cell(slots), columns * rows - 1);
                let [odd, even] = [1, 2].map(|page| layout.corner(slots, page, 0));
                let end = layout.corner(slots, 2, last) + point(9.0, 9.0) * cell;
                assert!(odd.x > MARGIN + 19.9 && even.x > MARGIN - 0.1, "{paper:?} {slots:?}");
                assert!((odd.x - (width - end.x)).abs() < 0.1, "{paper:?} {slots:?}");
                assert!(odd.y - HEADING_ROOM * cell > MARGIN + HEAD - 0.1 && end.y < height - MARGIN - FOOT + 0.1);
            }
        }
    }
}
