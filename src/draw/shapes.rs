//! Digits and cage outlines as paths in grid coordinates.

use skrifa::MetadataProvider;
use skrifa::instance::Size;
use skrifa::outline::OutlinePen;
use tiny_skia::{Path, PathBuilder, Transform};

use super::font::{self, CAP_HEIGHT, UNITS};
use crate::base::geometry::{Point, point};
use crate::puzzle::{Cell, Cells};

struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + cx, cy, self.left + x, y);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + ax, ay, self.left + bx, by, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

/// Text of the given height, vertically centred on `at`. An `anchor` of 0 starts it there, and 0.5 centres it.
pub fn text(text: &str, at: Point, height: f32, anchor: f32) -> Option<Path> {
    let (outlines, mut pen) = (font::face().outline_glyphs(), Pen { path: PathBuilder::new(), left: 0.0 });
    for glyph in text.chars().filter_map(font::glyph) {
        outlines.get(glyph)?.draw(Size::new(UNITS), &mut pen).ok()?;
        pen.left += font::advance(glyph);
    }
    let scale = height / (UNITS * CAP_HEIGHT);
    pen.path.finish()?.transform(Transform::from_row(
        scale,
        0.0,
        0.0,
        -scale,
        at.x - pen.left * scale * anchor,
        at.y + height / 2.0,
    ))
}

/// A place within a cell, in grid coordinates.
pub fn within(cell: Cell, x: f32, y: f32) -> Point {
    point(cell.x() as f32 + x, cell.y() as f32 + y)
}

/// The boundary of some cells, moved inwards, as closed loops with a vertex at every node that they pass.
pub fn outline(cells: Cells, inset: f32) -> Option<Path> {
    const HEADINGS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
    // A side is a cell and the heading in which it is walked, with the cell on the right.
    let mate = |cell: Cell, heading: usize| {
        cell.step(HEADINGS[heading % 4].0, HEADINGS[heading % 4].1).filter(|&next| cells.contains(next))
    };
    let mut sides: Vec<(Cell, usize)> =
        cells.iter().flat_map(|cell| (0..4).map(move |heading| (cell, heading))).collect();
    sides.retain(|&(cell, heading)| mate(cell, heading + 3).is_none());
    let mut path = PathBuilder::new();
    while let Some(&start) = sides.first() {
        let mut side = start;
        loop {
            let (cell, heading) = side;
            let (next, reach) = match mate(cell, heading).map(|ahead| (ahead, mate(ahead, heading + 3))) {
                None => ((cell, (heading + 1) % 4), 0.5 - inset),
                Some((ahead, None)) => ((ahead, heading), 0.5),
                Some((_, Some(round_the_corner))) => ((round_the_corner, (heading + 3) % 4), 0.5 + inset),
            };
            let along = point(HEADINGS[heading].0 as f32, HEADINGS[heading].1 as f32);
            let end = within(cell, 0.5, 0.5) + along * reach + point(along.y, -along.x) * (0.5 - inset);
            if side == start {
                path.move_to(end.x, end.y)
            } else {
                path.line_to(end.x, end.y)
            }
            sides.retain(|&other| other != side);
            side = next;
            if side == start {
                break;
            }
        }
        path.close();
    }
    path.finish()
}
