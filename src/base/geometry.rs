//! Points, and the mesh that ties a grid to its picture.
//!
//! Picture coordinates are pixels of the picture as displayed, with pixel corners at whole numbers.
//! Grid coordinates are cells, from (0, 0) at the top left of r1c1 to (9, 9).

use std::ops::{Add, Mul, Sub};

use imageproc::geometric_transformations::Projection;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

pub(crate) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn dot(self, other: Point) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` is clockwise of `self` on the screen.
    pub fn cross(self, other: Point) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub fn towards(self, other: Point, share: f32) -> Point {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Point;
    fn mul(self, factor: f32) -> Point {
        point(self.x * factor, self.y * factor)
    }
}

/// Where the 10x10 crossings of the grid lines lie in the picture, by row and then column.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Mesh([[[f32; 2]; 10]; 10]);

const GRID_CORNERS: [(f32, f32); 4] = [(0.0, 0.0), (9.0, 0.0), (9.0, 9.0), (0.0, 9.0)];

impl Mesh {
    /// Ten rows of ten `[x, y]`, in pixels of the picture as displayed, from the top left of r1c1.
    pub fn nodes(&self) -> [[[f32; 2]; 10]; 10] {
        self.0
    }

    /// To a tenth of a pixel, which keeps a record short.
    pub(crate) fn rounded(&self) -> Mesh {
        let round = |value: f32| (value * 10.0).round() / 10.0;
        Mesh(self.0.map(|row| row.map(|node| node.map(round))))
    }

    pub(crate) fn from_fn(grid_to_picture: impl Fn(Point) -> Point) -> Mesh {
        let node = |x: usize, y: usize| grid_to_picture(point(x as f32, y as f32));
        Mesh(std::array::from_fn(|y| std::array::from_fn(|x| node(x, y)).map(|node| [node.x, node.y])))
    }

    /// A flat grid in perspective, if the corners go clockwise round a convex shape.
    pub(crate) fn from_corners(corners: [Point; 4]) -> Option<Mesh> {
        let side = |from: usize| corners[(from + 1) % 4] - corners[from % 4];
        if !(0..4).all(|corner| side(corner).cross(side(corner + 1)) > 1.0) {
            return None;
        }
        let projection = Projection::from_control_points(GRID_CORNERS, corners.map(|corner| (corner.x, corner.y)))?;
        Some(Mesh::from_fn(|at| {
            let (x, y) = projection * (at.x, at.y);
            point(x, y)
        }))
    }

    /// Bilinear within each cell, and continued beyond the frame.
    pub(crate) fn grid_to_picture(&self, at: Point) -> Point {
        let (x, y) = ((at.x as usize).min(8), (at.y as usize).min(8));
        let node = |x: usize, y: usize| point(self.0[y][x][0], self.0[y][x][1]);
        let along = |y: usize| node(x, y).towards(node(x + 1, y), at.x - x as f32);
        along(y).towards(along(y + 1), at.y - y as f32)
    }

    /// Clockwise from the top left of r1c1.
    pub(crate) fn corners(&self) -> [Point; 4] {
        GRID_CORNERS.map(|(x, y)| self.grid_to_picture(point(x, y)))
    }

    pub(crate) fn centre(&self) -> Point {
        self.grid_to_picture(point(4.5, 4.5))
    }

    /// The mean width of a cell, in pixels.
    pub(crate) fn cell_size(&self) -> f32 {
        let corners = self.corners();
        (0..4).map(|corner| (corners[corner] - corners[(corner + 1) % 4]).length()).sum::<f32>() / 36.0
    }

    /// The unit vector along the rows.
    pub(crate) fn rightwards(&self) -> Point {
        let along = self.grid_to_picture(point(9.0, 4.5)) - self.grid_to_picture(point(0.0, 4.5));
        along * along.length().recip()
    }

    /// The unit vector down the columns.
    pub(crate) fn downwards(&self) -> Point {
        let along = self.grid_to_picture(point(4.5, 9.0)) - self.grid_to_picture(point(4.5, 0.0));
        along * along.length().recip()
    }

    /// Whether a point lies within the frame widened by `margin` cells.
    pub(crate) fn contains(&self, at: Point, margin: f32) -> bool {
        let (corners, slack) = (self.corners(), margin * self.cell_size());
        (0..4).all(|corner| {
            let side = corners[(corner + 1) % 4] - corners[corner];
            side.cross(at - corners[corner]) >= -slack * side.length()
        })
    }

    /// The mesh that reads a grid that this one shows in a mirror.
    pub(crate) fn mirrored(&self) -> Mesh {
        Mesh::from_fn(|at| self.grid_to_picture(point(9.0 - at.x, at.y)))
    }

    /// The mesh that reads upright a grid that this one shows turned anticlockwise by so many quarters.
    pub(crate) fn unturned(&self, quarters: usize) -> Mesh {
        Mesh::from_fn(|at| self.grid_to_picture((0..quarters).fold(at, |at, _| point(at.y, 9.0 - at.x))))
    }
}

/// Weighted least squares: the coefficients by which each sample's terms best add to its point.
pub(crate) fn fit<const N: usize>(samples: impl Iterator<Item = ([f32; N], Point, f32)>) -> Option<[Point; N]> {
    let (mut matrix, mut sums) = ([[0f64; N]; N], [[0f64; 2]; N]);
    for (terms, target, weight) in samples {
        for row in 0..N {
            let weighted = f64::from(terms[row] * weight);
            for (entry, term) in matrix[row].iter_mut().zip(terms) {
                *entry += weighted * f64::from(term);
            }
            sums[row] = [sums[row][0] + weighted * f64::from(target.x), sums[row][1] + weighted * f64::from(target.y)];
        }
    }
    for pivot in 0..N {
        let (pivot_row, pivot_sums) = (matrix[pivot], sums[pivot]);
        if pivot_row[pivot] < 1e-4 {
            return None;
        }
        for row in (0..N).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            matrix[row] = std::array::from_fn(|column| matrix[row][column] - factor * pivot_row[column]);
            sums[row] = std::array::from_fn(|axis| sums[row][axis] - factor * pivot_sums[axis]);
        }
    }
    Some(std::array::from_fn(|row| {
        point((sums[row][0] / matrix[row][row]) as f32, (sums[row][1] / matrix[row][row]) as f32)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fit_recovers_an_affine_map() {
        let truth = [point(40.0, 7.0), point(3.0, -1.0), point(0.5, 4.0)];
        let samples = (0..12).map(|n| (n % 4) as f32).zip((0..12).map(|n| (n / 4) as f32));
        let found = fit(samples.map(|(x, y)| ([1.0, x, y], truth[0] + truth[1] * x + truth[2] * y, 1.0))).unwrap();
        assert!(found.iter().zip(truth).all(|(&found, truth)| (found - truth).length() < 1e-3));
    }

    #[test]
    fn corners_must_go_clockwise() {
        let square = [point(0.0, 0.0), point(90.0, 0.0), point(90.0, 90.0), point(0.0, 90.0)];
        let mesh = Mesh::from_corners(square).unwrap();
        assert!((mesh.cell_size() - 10.0).abs() < 1e-3);
        assert!((mesh.unturned(1).corners()[0] - square[3]).length() < 1e-3);
        assert!(Mesh::from_corners([square[0], square[2], square[1], square[3]]).is_none());
    }
}
