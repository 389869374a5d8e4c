//! Finding the lines of print in the strip above or below a grid.

use image::buffer::ConvertBuffer;

use super::band;
use super::lines::Side;
use super::surround::Surround;
use crate::base::geometry::{Point, point};
use crate::read::model::Model;
use crate::read::scene::Scene;

pub static FINDER: Model = Model::new(include_bytes!("../../../models/heading-lines.onnx"));

/// The strip, and a cell in it, in pixels.
const SIZE: [usize; 2] = [512, 128];
const CELL: f32 = 40.0;
/// How far the strip reaches past each side of the grid, and into the grid, in cells.
pub const MARGIN: f32 = (SIZE[0] as f32 / CELL - 9.0) / 2.0;
const INSET: f32 = 0.2;
/// The model answers for each patch of this size, and gives heights as multiples of the usual one.
const PATCH: [usize; 2] = [8, 4];
const USUAL_HEIGHT: f32 = 12.0;
/// Marks of one line are at most so many heights apart, along it and across it.
const LINK: [f32; 2] = [2.0, 0.4];
/// A bound on the time that a page of prose takes: the nearest lines are read, to so many heights in all.
const MOST_LENGTH: f32 = 240.0;

/// A place on the middle of a line, and the height of its capitals, in cells.
#[derive(Clone, Copy)]
struct Mark {
    at: Point,
    height: f32,
    logit: f32,
}

/// The course of a line, from the left.
pub struct Track(Vec<Mark>);

impl Track {
    pub fn left(&self) -> f32 {
        self.0[0].at.x - PATCH[0] as f32 / CELL / 2.0
    }

    pub fn right(&self) -> f32 {
        self.0[self.0.len() - 1].at.x + PATCH[0] as f32 / CELL / 2.0
    }

    pub fn height(&self) -> f32 {
        self.0.iter().map(|mark| mark.height).sum::<f32>() / self.0.len() as f32
    }

    pub fn middle(&self) -> f32 {
        self.0.iter().map(|mark| mark.at.y).sum::<f32>() / self.0.len() as f32
    }

    /// The line's middle and its height at `x`, smoothed over a few letters.
    pub fn near(&self, x: f32) -> (f32, f32) {
        let (x, spread) = (x.clamp(self.left(), self.right()), 2.5 * self.height());
        let (mut total, mut middle, mut height) = (f32::MIN_POSITIVE, 0.0, 0.0);
        for mark in &self.0 {
            let weight = (-((mark.at.x - x) / spread).powi(2)).exp();
            total += weight;
            middle += weight * mark.at.y;
            height += weight * mark.height;
        }
        (middle / total, height / total)
    }

    fn takes(&self, mark: &Mark) -> bool {
        let last = self.0[self.0.len() - 1];
        let step = mark.at - last.at;
        let is_alike = (mark.height / last.height).ln().abs() < 0.4;
        let longest = (LINK[0] * last.height).max(2.5 * PATCH[0] as f32 / CELL);
        is_alike && step.x > 0.0 && step.x < longest && step.y.abs() < LINK[1] * last.height
    }
}

/// The lines on one side of a grid, nearest first.
pub fn tracks(scene: &Scene, surround: &Surround, side: Side) -> Vec<Track> {
    let top = if side == Side::Above { INSET - SIZE[1] as f32 / CELL } else { 9.0 - INSET };
    let strip_to_grid = |at: Point| point(-MARGIN, top) + at * CELL.recip();
    let strip = band::cut(scene.picture, SIZE, |at| surround.grid_to_picture(strip_to_grid(at)));
    scene.debug.save("strip", &strip.convert());
    let output = FINDER.run(&[1, 1, SIZE[1], SIZE[0]], &band::normalised(&strip, 0, SIZE[0]));
    let mut tracks: Vec<Track> = Vec::new();
    for mark in (0..SIZE[0] / PATCH[0]).flat_map(|column| marks_in(&output, column)) {
        let mark = Mark { at: strip_to_grid(mark.at), height: mark.height / CELL, ..mark };
        if scene.depth(surround.grid_to_picture(mark.at)) < 0.0 || surround.is_in_neighbour(mark.at) {
            continue;
        }
        match tracks.iter_mut().rfind(|track| track.takes(&mark)) {
            Some(track) => track.0.push(mark),
            None => tracks.push(Track(vec![mark])),
        }
    }
    tracks.retain(|track| side.holds(track.middle()) && track.right() - track.left() > 0.4 * track.height());
    tracks.sort_by(|a, b| side.distance(a.middle()).total_cmp(&side.distance(b.middle())));
    let mut length = 0.0;
    tracks.retain(|track| {
        length += ((track.right() - track.left()) / track.height()).max(10.0);
        length < MOST_LENGTH
    });
    tracks
}

/// The lines that cross a column of patches, in the strip's pixels.
fn marks_in(output: &[f32], column: usize) -> Vec<Mark> {
    let (columns, rows) = (SIZE[0] / PATCH[0], SIZE[1] / PATCH[1]);
    // Each place of the output answers for two patches, the upper in its first three channels.
    let mark = |row: usize| {
        let [logit, offset, size] =
            [0, 1, 2].map(|channel| output[((row % 2 * 3 + channel) * rows / 2 + row / 2) * columns + column]);
        let height = USUAL_HEIGHT * size.clamp(-2.0, 2.0).exp();
        let centre = point((column as f32 + 0.5) * PATCH[0] as f32, (row as f32 + 0.5) * PATCH[1] as f32);
        Mark { at: centre + point(0.0, offset * height), height, logit }
    };
    let mut marks: Vec<Mark> = (0..rows).map(mark).filter(|mark| mark.logit > 0.0).collect();
    marks.sort_by(|a, b| b.logit.total_cmp(&a.logit));
    let mut kept: Vec<Mark> = Vec::new();
    for mark in marks {
        if kept.iter().all(|other| (other.at.y - mark.at.y).abs() > 0.5 * (other.height + mark.height)) {
            kept.push(mark);
        }
    }
    kept
}
