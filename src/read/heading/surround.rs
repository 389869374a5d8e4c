//! The paper round a grid. Places on it are in cells, from the top left corner of r1c1.

use imageproc::geometric_transformations::Projection;

use crate::base::geometry::{Mesh, Point, point};

/// The mesh is continued in the direction that it has over so many cells, since one cell's is too unsteady.
const STEADY: f32 = 3.0;

pub struct Surround<'a> {
    mesh: &'a Mesh,
    picture_to_grid: Projection,
    pub neighbours: Vec<Neighbour>,
}

/// Another grid of the page.
pub struct Neighbour {
    pub index: usize,
    pub top_left: Point,
    pub bottom_right: Point,
}

impl Surround<'_> {
    pub fn new<'a>(meshes: &[&'a Mesh], grid: usize) -> Option<Surround<'a>> {
        let corners = meshes[grid].corners().map(|corner| (corner.x, corner.y));
        let picture_to_grid =
            Projection::from_control_points(corners, [(0.0, 0.0), (9.0, 0.0), (9.0, 9.0), (0.0, 9.0)])?;
        let mut surround = Surround { mesh: meshes[grid], picture_to_grid, neighbours: Vec::new() };
        for index in (0..meshes.len()).filter(|&other| other != grid) {
            let [first, others @ ..] = meshes[index].corners().map(|corner| surround.picture_to_grid(corner));
            let farthest =
                |pick: fn(f32, f32) -> f32| others.iter().fold(first, |a, b| point(pick(a.x, b.x), pick(a.y, b.y)));
            surround.neighbours.push(Neighbour {
                index,
                top_left: farthest(f32::min),
                bottom_right: farthest(f32::max),
            });
        }
        Some(surround)
    }

    /// Exact on a flat page.
    pub fn picture_to_grid(&self, at: Point) -> Point {
        let (x, y) = self.picture_to_grid * (at.x, at.y);
        point(x, y)
    }

    /// It follows the bends of the nearest edge, as a line of print does.
    pub fn grid_to_picture(&self, at: Point) -> Point {
        continued(at.y, |y| continued(at.x, |x| self.mesh.grid_to_picture(point(x, y))))
    }

    pub fn is_in_neighbour(&self, at: Point) -> bool {
        self.neighbours.iter().any(|Neighbour { top_left, bottom_right, .. }| {
            (top_left.x..bottom_right.x).contains(&at.x) && (top_left.y..bottom_right.y).contains(&at.y)
        })
    }

    /// Halfway to the next grid on the left, and on the right.
    pub fn lane(&self) -> [f32; 2] {
        let level = || self.neighbours.iter().filter(|other| other.top_left.y < 4.5 && other.bottom_right.y > 4.5);
        let left = level().map(|other| other.bottom_right.x).filter(|&x| x < 4.5).fold(f32::NEG_INFINITY, f32::max);
        let right = level().map(|other| other.top_left.x).filter(|&x| x > 4.5).fold(f32::INFINITY, f32::min);
        [left / 2.0, (9.0 + right) / 2.0]
    }
}

fn continued(at: f32, within: impl Fn(f32) -> Point) -> Point {
    if at < 0.0 {
        within(0.0).towards(within(STEADY), at / STEADY)
    } else if at > 9.0 {
        within(9.0).towards(within(9.0 - STEADY), (9.0 - at) / STEADY)
    } else {
        within(at)
    }
}
