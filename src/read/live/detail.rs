//! Where a view shows fine detail, which blur and glare both take away, and where glare has burnt it out.

use ndarray::{Array2, ArrayView2, s};

use super::view::LiveView;
use crate::puzzle::Cell;

/// The side, in pixels, of the square spots that a view is measured in.
pub const SPOT: usize = 8;
pub const SPOTS_ACROSS: usize = LiveView::SIDE / SPOT;
pub const SPOTS_IN_A_CELL: usize = LiveView::CELL / SPOT;
/// Curvature is taken over this many pixels, about the width of a stroke, so that sensor noise counts for little.
const STROKE: usize = 2;
/// A spot with nothing darker than this is burnt out, unless the paper is as light.
pub const BURNT_LEVEL: u8 = 244;
const LIGHTEST_PAPER: u8 = 232;

/// What each spot of a view shows.
pub struct Spots {
    /// The mean squared curvature of each spot.
    pub energy: Array2<f32>,
    pub is_burnt: Array2<bool>,
    /// Levels of grey, from 0 to 255.
    pub darkest: Array2<i32>,
    pub lightest: Array2<i32>,
}

/// Where a row or a column of cells starts.
pub fn first_spot(index: usize) -> usize {
    (LiveView::MARGIN + index) * SPOTS_IN_A_CELL
}

/// The spots of a cell, less those on its grid lines.
pub fn inside<T>(spots: &Array2<T>, cell: Cell) -> ArrayView2<'_, T> {
    let span = |index: usize| first_spot(index) + 1..first_spot(index + 1) - 1;
    spots.slice(s![span(cell.y()), span(cell.x())])
}

impl Spots {
    pub fn of(view: &LiveView) -> Spots {
        const SIDE: usize = LiveView::SIDE;
        let grey = |&[red, green, blue]: &[u8; 3]| (i32::from(red) + 2 * i32::from(green) + i32::from(blue)) / 4;
        let levels: Vec<i32> = view.pixels.as_chunks().0.iter().map(grey).collect();
        let mut squares = vec![0; SPOTS_ACROSS * SPOTS_ACROSS];
        let mut lightest = vec![0; SPOTS_ACROSS * SPOTS_ACROSS];
        let mut darkest = vec![255; SPOTS_ACROSS * SPOTS_ACROSS];
        for y in STROKE..SIDE - STROKE {
            for x in STROKE..SIDE - STROKE {
                let (at, spot) = (y * SIDE + x, y / SPOT * SPOTS_ACROSS + x / SPOT);
                let across = levels[at - STROKE] + levels[at + STROKE] - 2 * levels[at];
                let down = levels[at - STROKE * SIDE] + levels[at + STROKE * SIDE] - 2 * levels[at];
                squares[spot] += across * across + down * down;
                lightest[spot] = lightest[spot].max(levels[at]);
                darkest[spot] = darkest[spot].min(levels[at]);
            }
        }
        // A low quantile, since glare may cover most of the view.
        let quartile = lightest.len() / 4;
        let paper = *lightest.clone().select_nth_unstable(quartile).1;
        let shape = (SPOTS_ACROSS, SPOTS_ACROSS);
        let is_burnt = |level: i32| level >= BURNT_LEVEL.into() && paper <= LIGHTEST_PAPER.into();
        Spots {
            energy: Array2::from_shape_fn(shape, |(y, x)| squares[y * SPOTS_ACROSS + x] as f32 / (SPOT * SPOT) as f32),
            is_burnt: Array2::from_shape_fn(shape, |(y, x)| is_burnt(darkest[y * SPOTS_ACROSS + x])),
            darkest: Array2::from_shape_fn(shape, |(y, x)| darkest[y * SPOTS_ACROSS + x]),
            lightest: Array2::from_shape_fn(shape, |(y, x)| lightest[y * SPOTS_ACROSS + x]),
        }
    }

    /// A figure to compare between views of one grid.
    pub fn sharpness(&self) -> f32 {
        Cell::all().map(|cell| inside(&self.energy, cell).sum()).sum()
    }
}
