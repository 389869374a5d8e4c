//! The cells in which glare could hide a clue. A camera often exposes for the glare, which is then not white.

use ndarray::{Array2, ArrayView2, s};

use super::detail::{BURNT_LEVEL, SPOTS_IN_A_CELL, Spots, first_spot, inside};
use crate::puzzle::{Cell, Cells};

/// This many spots could hide a sum or the telling part of a digit.
const SPOTS_THAT_HIDE: usize = 4;
/// The darkest pixel of a spot under glare is this much lighter than the lightest of bare paper.
const LIGHTER_THAN_PAPER: i32 = 6;
/// Blur and the grain of real paper lift a cell's middle above its corners and its neighbours by less than this.
const HIGHLIGHT: i32 = 16;
/// A grid line with less than this share of the usual one's energy has been washed out.
const WASHED_OUT_SHARE: f32 = 0.05;
/// With less than this share, which is half the contrast, it has been paled.
const PALED_SHARE: f32 = 0.25;
const MIDDLE: usize = SPOTS_IN_A_CELL / 2;

fn median<T: Copy + PartialOrd>(values: impl Iterator<Item = T>) -> T {
    let mut values: Vec<T> = values.collect();
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, |a, b| a.partial_cmp(b).expect("levels and energies are numbers")).1
}

/// The four spots round a point of a cell, which is given in spots from its top left.
fn around<T>(spots: &Array2<T>, cell: Cell, (x, y): (usize, usize)) -> ArrayView2<'_, T> {
    let (x, y) = (first_spot(cell.x()) + x, first_spot(cell.y()) + y);
    spots.slice(s![y - 1..=y, x - 1..=x])
}

impl Spots {
    pub fn dazzled(&self) -> Cells {
        let paper = median(self.lightest.iter().copied());
        let usual_line = median(Cell::all().flat_map(|cell| self.lines(cell)));
        let is_dazzled = |&cell: &Cell| {
            let burnt = inside(&self.is_burnt, cell).iter().filter(|&&is_burnt| is_burnt).count();
            let lost_lines = self.lines(cell).iter().filter(|&&line| line < usual_line * WASHED_OUT_SHARE).count();
            // Light that is merely uneven leaves the lines, and does not peak within one cell.
            let is_washed_out = lost_lines > 0 && self.middle_level(cell) >= paper + LIGHTER_THAN_PAPER;
            let surroundings = self.corner_level(cell).max(self.neighbours_level(cell));
            let is_highlight = self.middle_level(cell) >= surroundings + HIGHLIGHT;
            // Strong light whitens the paper all round and leaves the ink dark, where glare would pale it.
            let has_its_lines = self.lines(cell).iter().all(|&line| line >= usual_line * PALED_SHARE);
            let is_well_lit = has_its_lines && surroundings + HIGHLIGHT > BURNT_LEVEL.into();
            burnt >= SPOTS_THAT_HIDE && !is_well_lit || is_washed_out || is_highlight
        };
        Cell::all().filter(is_dazzled).collect()
    }

    /// The energy at the middle of each of a cell's sides.
    fn lines(&self, cell: Cell) -> [f32; 4] {
        [(MIDDLE, 0), (0, MIDDLE), (MIDDLE, SPOTS_IN_A_CELL), (SPOTS_IN_A_CELL, MIDDLE)]
            .map(|at| around(&self.energy, cell, at).sum())
    }

    /// The darkest level where a large digit would be.
    fn middle_level(&self, cell: Cell) -> i32 {
        around(&self.darkest, cell, (MIDDLE, MIDDLE)).iter().copied().fold(i32::MAX, i32::min)
    }

    /// The usual level of the paper in the cells round this one.
    fn neighbours_level(&self, cell: Cell) -> i32 {
        let is_beside = |other: &Cell| other.x().abs_diff(cell.x()).max(other.y().abs_diff(cell.y())) == 1;
        let paper = |other: Cell| around(&self.lightest, other, (MIDDLE, MIDDLE)).iter().copied().fold(0, i32::max);
        median(Cell::all().filter(is_beside).map(paper))
    }

    /// The lightest level in a cell's corners, leaving out the lightest corner: glare is seldom centred.
    fn corner_level(&self, cell: Cell) -> i32 {
        let (left, top, last) = (first_spot(cell.x()), first_spot(cell.y()), SPOTS_IN_A_CELL - 1);
        median(
            [(0, 0), (last, 0), (0, last), (last, last)].into_iter().map(|(x, y)| self.lightest[(top + y, left + x)]),
        )
    }
}
