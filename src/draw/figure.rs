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
const HEADING_HEIGHT: f32 = 0.3;
/// A long heading is set smaller, down to this, and then cut short.
const SMALLEST_HEADING: f32 = 0.17;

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

/// The shapes in the order of drawing.
#[derive(Default)]
pub struct Figure(pub Vec<Shape>);

impl Figure {
    /// The clues in black, and in blue the solution or else the player's digits and marks.
    pub fn of(position: &Position, solution: Option<&Solution>) -> Figure {
        let mut figure = Figure::default();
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

    pub fn add_heading(&mut self, heading: &str) {
        let mut text = heading.split_whitespace().collect::<Vec<_>>().join(" ");
        let height = (9.0 / font::width(&text, 1.0)).clamp(SMALLEST_HEADING, HEADING_HEIGHT);
        if font::width(&text, SMALLEST_HEADING) > 9.0 {
            let mut room = 9.0 - font::width("…", height);
            let fits = |character: &char| {
                room -= font::width(&character.to_string(), height);
                room >= 0.0
            };
            text = text.chars().take_while(fits).chain(['…']).collect();
        }
        self.0.push(Shape::Text(Lettering { text, at: point(0.0, -0.45), height, colour: BLACK }));
    }

    fn add_line(&mut self, path: Option<Path>, width: f32, colour: Colour, dashes: Option<[f32; 2]>) {
        self.0.extend(path.map(|path| Shape::Line { path, width, colour, dashes }));
    }

    fn add_grid(&mut self, puzzle: &Puzzle) {
        if puzzle.diagonals() {
            self.add_line(segments([[0.0, 0.0, 9.0, 9.0], [9.0, 0.0, 0.0, 9.0]]), 0.022, [0x99; 3], None);
        }
        for (step, width, colour) in [(1, 0.014, [0x44; 3]), (3, 0.05, BLACK)] {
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
        const SUM_HEIGHT: f32 = 0.18;
        for cage in puzzle.cages() {
            self.add_line(outline(cage.set(), 0.09), 0.018, BLACK, Some([0.07, 0.05]));
        }
        for cage in puzzle.cages() {
            let Some(sum) = cage.sum() else { continue };
            let (text, at) = (sum.to_string(), within(cage.head(), 0.06, 0.16));
            let gap = Rect::from_xywh(at.x - 0.012, at.y - 0.12, font::width(&text, SUM_HEIGHT) + 0.024, 0.24);
            self.0.extend(gap.map(Shape::Gap));
            self.0.push(Shape::Text(Lettering { text, at, height: SUM_HEIGHT, colour: BLACK }));
        }
    }

    fn add_digit(&mut self, digit: u8, centre: Point, height: f32, colour: Colour) {
        let text = digit.to_string();
        let at = centre - point(font::width(&text, height) / 2.0, 0.0);
        self.0.push(Shape::Text(Lettering { text, at, height, colour }));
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
