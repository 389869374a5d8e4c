//! A clean puzzle as lines and labels in grid coordinates, which SVG and PDF then write in their own ways.

use tiny_skia::{Path, PathBuilder, Rect};

use super::font;
use super::shapes::{outline, within};
use crate::base::geometry::{Point, point};
use crate::puzzle::{Cell, Position, Puzzle, Solution};

pub type Colour = [u8; 3];
const BLACK: Colour = [0; 3];
const PLAYERS_BLUE: Colour = [0x15, 0x52, 0xc6];

/// The room that a heading needs above the grid.
pub const HEADING_ROOM: f32 = 0.75;
/// What print-on-demand services ask for, in points.
const THINNEST_LINE: f32 = 0.75;
pub const SMALLEST_TYPE: f32 = 7.0;
/// A larger sum would leave no room to write in its cell.
const LARGEST_SUM: f32 = 0.25;

/// The widths of lines and the heights of capitals, in cells.
#[derive(Clone, Copy)]
pub struct Weights {
    cell_line: f32,
    cage_line: f32,
    box_line: f32,
    sum: f32,
    heading: f32,
    /// A long heading is set smaller, down to this, and then cut short.
    long_heading: f32,
}

impl Weights {
    /// For a drawing that is shown large.
    pub const FINE: Weights =
        Weights { cell_line: 0.014, cage_line: 0.018, box_line: 0.05, sum: 0.18, heading: 0.3, long_heading: 0.17 };

    /// Heavier where a cell of this side, in points, would otherwise be too fine for a press.
    pub fn for_print(cell: f32) -> Weights {
        // A hair over, so that rounding in the file never takes them under.
        let line = 1.005 * THINNEST_LINE / cell;
        let capital = 1.005 * SMALLEST_TYPE * font::CAP_HEIGHT / cell;
        let fine = Weights::FINE;
        Weights {
            cell_line: fine.cell_line.max(line),
            cage_line: fine.cage_line.max(line),
            box_line: fine.box_line.max(2.4 * line),
            sum: capital.clamp(fine.sum, LARGEST_SUM),
            heading: fine.heading.max(1.15 * capital),
            long_heading: fine.long_heading.max(capital),
        }
    }

    /// The size of the sums' type in a cell of this side.
    pub fn sum_size(&self, cell: f32) -> f32 {
        self.sum * cell / font::CAP_HEIGHT
    }
}

pub struct Lettering {
    pub text: String,
    /// The left end of the line, half way up its capitals.
    pub at: Point,
    pub height: f32,
    pub colour: Colour,
}

pub enum Shape {
    Line {
        path: Path,
        width: f32,
        colour: Colour,
        dashes: Option<[f32; 2]>,
    },
    /// White, to clear the dashes from behind a sum.
    Gap(Rect),
    Text(Lettering),
}

pub struct Figure {
    /// In the order of drawing.
    pub shapes: Vec<Shape>,
    weights: Weights,
}

impl Figure {
    /// The clues in black, and in blue the solution or else the player's digits and marks.
    pub fn of(position: &Position, solution: Option<&Solution>, weights: Weights) -> Figure {
        let mut figure = Figure { shapes: Vec::new(), weights };
        let puzzle = &position.puzzle;
        figure.add_grid(puzzle);
        figure.add_cages(puzzle);
        for cell in Cell::all() {
            let entry = solution.map(|solution| solution.digit(cell)).or(position.entries.get(&cell).copied());
            match (puzzle.given(cell), entry) {
                (Some(given), _) => figure.add_digit(given, within(cell, 0.5, 0.54), 0.46, BLACK),
                (None, Some(entry)) => figure.add_digit(entry, within(cell, 0.5, 0.54), 0.46, PLAYERS_BLUE),
                (None, None) => figure.add_marks(cell, position.marks.get(&cell).map_or(&[], Vec::as_slice)),
            }
        }
        figure
    }

    /// One line of black text. An `anchor` of 0 starts it at `at`, 0.5 centres it there, and 1 ends it there.
    pub fn of_text(text: &str, at: Point, height: f32, anchor: f32) -> Figure {
        let at = at - point(font::width(text, height) * anchor, 0.0);
        let lettering = Lettering { text: text.to_owned(), at, height, colour: BLACK };
        Figure { shapes: vec![Shape::Text(lettering)], weights: Weights::FINE }
    }

    pub fn add_heading(&mut self, heading: &str) {
        let mut text = heading.split_whitespace().collect::<Vec<_>>().join(" ");
        let height = (9.0 / font::width(&text, 1.0)).clamp(self.weights.long_heading, self.weights.heading);
        if font::width(&text, self.weights.long_heading) > 9.0 {
            let mut room = 9.0 - font::width("…", height);
            let fits = |character: &char| {
                room -= font::width(&character.to_string(), height);
                room >= 0.0
            };
            text = text.chars().take_while(fits).chain(['…']).collect();
        }
        self.shapes.push(Shape::Text(Lettering { text, at: point(0.0, -0.45), height, colour: BLACK }));
    }

    fn add_line(&mut self, path: Option<Path>, width: f32, colour: Colour, dashes: Option<[f32; 2]>) {
        self.shapes.extend(path.map(|path| Shape::Line { path, width, colour, dashes }));
    }

    fn add_grid(&mut self, puzzle: &Puzzle) {
        if puzzle.diagonals() {
            let width = self.weights.cell_line.max(0.022);
            self.add_line(segments([[0.0, 0.0, 9.0, 9.0], [9.0, 0.0, 0.0, 9.0]]), width, [0x99; 3], None);
        }
        for (step, width, colour) in [(1, self.weights.cell_line, [0x44; 3]), (3, self.weights.box_line, BLACK)] {
            // Each line overshoots by half its width, which squares the frame's corners.
            let (from, to) = (-width / 2.0, 9.0 + width / 2.0);
            let places = (0..=9).step_by(step).map(|at| at as f32);
            self.add_line(
                segments(places.flat_map(|at| [[at, from, at, to], [from, at, to, at]])),
                width,
                colour,
                None,
            );
        }
    }

    fn add_cages(&mut self, puzzle: &Puzzle) {
        let Weights { cage_line, box_line, sum: height, .. } = self.weights;
        // Heavier lines and larger sums move inwards, to keep their distance from the box's line.
        let shift = (box_line - Weights::FINE.box_line) / 2.0;
        let inset = 0.09 + shift + (cage_line - Weights::FINE.cage_line) / 2.0;
        let dashes = [0.07_f32.max(2.6 * cage_line), 0.05_f32.max(1.9 * cage_line)];
        for cage in puzzle.cages() {
            self.add_line(outline(cage.set(), inset), cage_line, BLACK, Some(dashes));
        }
        for cage in puzzle.cages() {
            let Some(sum) = cage.sum() else { continue };
            let (text, at) = (sum.to_string(), within(cage.head(), 0.06 + shift, 0.07 + shift + height / 2.0));
            let width = font::width(&text, height);
            let gap = Rect::from_xywh(at.x - 0.012, at.y - height / 2.0 - 0.03, width + 0.024, height + 0.06);
            self.shapes.extend(gap.map(Shape::Gap));
            self.shapes.push(Shape::Text(Lettering { text, at, height, colour: BLACK }));
        }
    }

    fn add_digit(&mut self, digit: u8, centre: Point, height: f32, colour: Colour) {
        let text = digit.to_string();
        let at = centre - point(font::width(&text, height) / 2.0, 0.0);
        self.shapes.push(Shape::Text(Lettering { text, at, height, colour }));
    }

    /// Each mark has its own place, as on a keypad, below the sum.
    fn add_marks(&mut self, cell: Cell, marks: &[u8]) {
        for &mark in marks {
            let (column, row) = (f32::from((mark + 2) % 3), f32::from(mark.saturating_sub(1) / 3));
            self.add_digit(mark, within(cell, 0.28 + 0.22 * column, 0.39 + 0.19 * row), 0.13, PLAYERS_BLUE);
        }
    }
}

fn segments(ends: impl IntoIterator<Item = [f32; 4]>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for [from_x, from_y, to_x, to_y] in ends {
        path.move_to(from_x, from_y);
        path.line_to(to_x, to_y);
    }
    path.finish()
}
