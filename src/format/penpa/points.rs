//! Where things stand on a Penpa+ board.

use std::collections::BTreeSet;

use crate::base::error::{Result, fail};
use crate::format::rules::require_9x9;
use crate::format::tokens::{excerpt, number};
use crate::puzzle::{Cell, Cells};

/// A step right and down, and the two corners on that side of a cell.
type Side = (isize, isize, usize, usize);
const SIDES: [Side; 4] = [(0, -1, 0, 1), (-1, 0, 0, 2), (1, 0, 1, 3), (0, 1, 2, 3)];

/// Two point numbers, the lower first.
pub type Segment = (usize, usize);

pub fn segment(a: usize, b: usize) -> Segment {
    (a.min(b), a.max(b))
}

/// The numbering of points on a board with margins.
pub struct Points {
    width: usize,
    height: usize,
    top: usize,
    left: usize,
}

impl Points {
    pub const PLAIN: Points = Points { width: 13, height: 13, top: 0, left: 0 };

    /// From the header's fields and the line of margins.
    pub fn read(header: &[&str], margins: &str) -> Result<Points> {
        let ["sudoku" | "square", columns, rows, _, turn, mirror_x, mirror_y, ..] = header else {
            fail!(Unsupported, "the Penpa+ grid is of type {:?}; only square grids are supported", excerpt(header[0]));
        };
        if [*turn, *mirror_x, *mirror_y] != ["0", "1", "1"] {
            fail!(Unsupported, "the Penpa+ grid is turned or mirrored; set it upright and share it again");
        }
        let Ok(margins) = serde_json::from_str::<[u8; 4]>(margins) else {
            fail!(Parse, "the Penpa+ link has no list of margins");
        };
        let [top, bottom, left, right] = margins.map(usize::from);
        let (columns, rows) = (usize::from(number::<u8>(columns)?), usize::from(number::<u8>(rows)?));
        require_9x9(columns.saturating_sub(left + right), rows.saturating_sub(top + bottom))?;
        Ok(Points { width: columns + 4, height: rows + 4, top, left })
    }

    pub fn centre(&self, cell: Cell) -> usize {
        (cell.y() + 2 + self.top) * self.width + cell.x() + 2 + self.left
    }

    pub fn cell(&self, centre: usize) -> Option<Cell> {
        Cell::all().find(|&cell| self.centre(cell) == centre)
    }

    /// The grid node `x` cells right of the top left corner and `y` cells down.
    pub fn node(&self, x: usize, y: usize) -> usize {
        self.width * self.height + (y + 1 + self.top) * self.width + x + 1 + self.left
    }

    /// Corners count 0 top left, 1 top right, 2 bottom left, 3 bottom right.
    pub fn inner_corner(&self, cell: Cell, corner: usize) -> usize {
        4 * (self.width * self.height + self.centre(cell)) + corner
    }

    pub fn cell_of_corner(&self, point: usize) -> Option<Cell> {
        self.cell((point / 4).checked_sub(self.width * self.height)?)
    }

    /// The cell of any point at which a small number can stand: its four corners, or its four sides.
    pub fn cell_of_small_number(&self, point: usize) -> Option<Cell> {
        self.cell_of_corner(point).or_else(|| self.cell((point / 4).checked_sub(2 * self.width * self.height)?))
    }

    /// The lines `at` these distances from the top and from the left.
    pub fn grid_lines(&self, at: &[usize]) -> BTreeSet<Segment> {
        let steps = at.iter().flat_map(|&line| (0..9).map(move |step| (line, step)));
        steps
            .flat_map(|(line, step)| {
                [(self.node(line, step), self.node(line, step + 1)), (self.node(step, line), self.node(step + 1, line))]
            })
            .collect()
    }

    pub fn diagonals(&self) -> [BTreeSet<Segment>; 2] {
        [|x| x, |x| 9 - x].map(|across: fn(usize) -> usize| {
            (0..9).map(|y| segment(self.node(across(y), y), self.node(across(y + 1), y + 1))).collect()
        })
    }

    /// The same two diagonals, each drawn in one stroke.
    pub fn whole_diagonals(&self) -> [Segment; 2] {
        [segment(self.node(0, 0), self.node(9, 9)), segment(self.node(9, 0), self.node(0, 9))]
    }

    /// The side of a cell's outline that faces its neighbour.
    pub fn side(&self, cell: Cell, neighbour: Cell) -> Segment {
        let faces = |side: &&Side| cell.step(side.0, side.1) == Some(neighbour);
        let &(_, _, a, b) = SIDES.iter().find(faces).unwrap_or(&SIDES[0]);
        (self.inner_corner(cell, a), self.inner_corner(cell, b))
    }

    pub fn outline(&self, cage: Cells) -> Vec<Segment> {
        let mate = |cell: Cell, right, down| cell.step(right, down).filter(|&next| cage.contains(next));
        let mut segments = Vec::new();
        for cell in cage.iter() {
            for (right, down, a, b) in SIDES {
                if mate(cell, right, down).is_none() {
                    segments.push((self.inner_corner(cell, a), self.inner_corner(cell, b)));
                }
            }
            // For the mates to the right and below: each flank, and the corners that face each other on it.
            for (step, flank, from, to) in
                [((1, 0), (0, -1), 1, 0), ((1, 0), (0, 1), 3, 2), ((0, 1), (-1, 0), 2, 0), ((0, 1), (1, 0), 3, 1)]
            {
                let Some(next) = mate(cell, step.0, step.1) else { continue };
                if mate(cell, flank.0, flank.1).and(mate(next, flank.0, flank.1)).is_none() {
                    segments.push((self.inner_corner(cell, from), self.inner_corner(next, to)));
                }
            }
        }
        segments
    }
}
