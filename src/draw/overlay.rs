//! Digits and marks drawn into a picture, through its mesh.

use image::metadata::Orientation;
use image::{DynamicImage, RgbImage};
use tiny_skia::{FillRule, LineJoin, Mask, Path, PathBuilder, PathSegment, Stroke, StrokeDash, Transform};

use super::annotations::Annotations;
use super::shapes::{outline, text, within};
use crate::base::error::{Result, fail};
use crate::base::geometry::{Mesh, Point, point};
use crate::input::{Document, Picture};
use crate::puzzle::{Cell, Cells};
use crate::report::Record;

/// One colour for light paper and one for dark.
type Colours = [[u8; 3]; 2];
const BLUE: Colours = [[10, 70, 200], [120, 200, 255]];
const RED: Colours = [[215, 20, 30], [255, 110, 110]];
const AMBER: Colours = [[230, 120, 0], [255, 190, 60]];
const GREEN: Colours = [[0, 140, 70], [90, 230, 140]];
const HALO: Colours = [[255; 3], [0; 3]];
/// Round a straightened grid, in cells.
const MARGIN: f32 = 0.25;

struct Canvas<'a> {
    image: &'a mut RgbImage,
    mesh: &'a Mesh,
}

impl Canvas<'_> {
    /// The colour that reads on these cells' paper.
    fn choose(&self, colours: Colours, cells: Cells) -> [u8; 3] {
        const MID_GREY: u32 = 95;
        let spots = cells.iter().flat_map(|cell| {
            (0..9).map(move |spot| within(cell, 0.25 + (spot % 3) as f32 / 4.0, 0.25 + (spot / 3) as f32 / 4.0))
        });
        let pixels = spots
            .map(|at| self.mesh.grid_to_picture(at))
            .filter_map(|at| self.image.get_pixel_checked(at.x as u32, at.y as u32));
        let lightness: i32 = pixels
            .map(|pixel| {
                if (3 * u32::from(pixel[0]) + 6 * u32::from(pixel[1]) + u32::from(pixel[2])) / 10 > MID_GREY {
                    1
                } else {
                    -1
                }
            })
            .sum();
        colours[usize::from(lightness < 0)]
    }

    fn warped(&self, path: &Path) -> Option<Path> {
        let moved = |at: tiny_skia::Point| self.mesh.grid_to_picture(point(at.x, at.y));
        let mut warped = PathBuilder::new();
        for segment in path.segments() {
            match segment {
                PathSegment::MoveTo(a) => warped.move_to(moved(a).x, moved(a).y),
                PathSegment::LineTo(a) => warped.line_to(moved(a).x, moved(a).y),
                PathSegment::QuadTo(a, b) => warped.quad_to(moved(a).x, moved(a).y, moved(b).x, moved(b).y),
                PathSegment::CubicTo(a, b, c) => {
                    warped.cubic_to(moved(a).x, moved(a).y, moved(b).x, moved(b).y, moved(c).x, moved(c).y)
                }
                PathSegment::Close => warped.close(),
            }
        }
        warped.finish()
    }

    /// Fills a path given in grid coordinates. Only its bounding box is touched, which matters on large photos.
    fn fill(&mut self, path: Option<Path>, colour: [u8; 3], opacity: f32) -> Option<()> {
        let path = self.warped(&path?)?;
        let whole = tiny_skia::IntRect::from_xywh(0, 0, self.image.width(), self.image.height())?;
        let area = path.bounds().round_out()?.intersect(&whole)?;
        let mut mask = Mask::new(area.width(), area.height())?;
        mask.fill_path(&path, FillRule::Winding, true, Transform::from_translate(-area.x() as f32, -area.y() as f32));
        for (index, &coverage) in (0..).zip(mask.data()).filter(|(_, coverage)| **coverage > 0) {
            let pixel = self
                .image
                .get_pixel_mut(area.x() as u32 + index % area.width(), area.y() as u32 + index / area.width());
            let share = opacity * f32::from(coverage) / 255.0;
            pixel.0 = [0, 1, 2].map(|channel| {
                (f32::from(pixel[channel]) * (1.0 - share) + f32::from(colour[channel]) * share).round() as u8
            });
        }
        Some(())
    }

    fn write(&mut self, cell: Cell, content: &str, at: Point, height: f32, colours: Colours) {
        let (path, cell) = (text(content, at, height, 0.5), Cells::of(cell));
        let (halo, colour) = (self.choose(HALO, cell), self.choose(colours, cell));
        self.fill(stroked(path.clone(), 0.05, &[]), halo, 0.5);
        self.fill(path, colour, 1.0);
    }

    /// Outlines along the grid lines, where it hides no sum.
    fn surround(&mut self, cells: Cells, colours: Colours, dashes: &[f32]) {
        let colour = self.choose(colours, cells);
        self.fill(outline(cells, 0.0), colour, 0.14);
        self.fill(stroked(outline(cells, 0.0), 0.07, dashes), colour, 0.95);
    }
}

fn stroked(path: Option<Path>, width: f32, dashes: &[f32]) -> Option<Path> {
    // Grid units are large, so curves need more than the usual precision.
    const PRECISION: f32 = 200.0;
    let path = match StrokeDash::new(dashes.to_vec(), 0.0) {
        Some(dashes) => path?.dash(&dashes, PRECISION)?,
        None => path?,
    };
    path.stroke(&Stroke { width, line_join: LineJoin::Round, ..Stroke::default() }, PRECISION)
}

pub(super) fn draw(image: &mut RgbImage, mesh: &Mesh, marks: &Annotations) {
    let mut canvas = Canvas { image, mesh };
    canvas.surround(marks.highlighted, BLUE, &[]);
    canvas.surround(marks.repaired, GREEN, &[0.07, 0.07]);
    canvas.surround(marks.at_fault, RED, &[]);
    canvas.surround(marks.in_doubt, AMBER, &[0.22, 0.11]);
    for cell in marks.in_doubt.iter() {
        canvas.write(cell, "?", within(cell, 0.84, 0.22), 0.26, AMBER);
    }
    for cell in marks.wrong.iter() {
        let (mut slash, from, to) = (PathBuilder::new(), within(cell, 0.2, 0.8), within(cell, 0.8, 0.2));
        slash.move_to(from.x, from.y);
        slash.line_to(to.x, to.y);
        canvas.fill(stroked(slash.finish(), 0.06, &[]), canvas.choose(RED, Cells::of(cell)), 0.9);
        canvas.surround(Cells::of(cell), RED, &[]);
    }
    for &(cell, digit) in &marks.digits {
        let is_taken = (marks.small | marks.wrong | marks.in_doubt).contains(cell);
        let (at, height) = if is_taken { (within(cell, 0.81, 0.77), 0.3) } else { (within(cell, 0.55, 0.6), 0.44) };
        canvas.write(cell, &digit.to_string(), at, height, BLUE);
    }
}

/// Draws solutions, doubts and faults over the page of the first record, and returns it as PNG.
///
/// The records must come from this input, directly or by way of JSON. Those of other pages are ignored.
///
/// # Errors
/// If the input cannot be decoded, or the records are not from it.
pub fn overlay(input: &[u8], records: &[Record]) -> Result<Vec<u8>> {
    let page = records.first().map_or(1, |record| record.origin.page);
    let document = Document::open(input)?;
    let picture = if document.is_text() { None } else { Some(document.picture(page)?) };
    let on_page = records.iter().filter(|record| record.origin.page == page);
    annotate(picture.as_ref(), on_page.map(|record| (record, Annotations::of(record))))?.encode("png")
}

/// A page with marks on its grids, turned so that they stand upright. With no picture, the first puzzle is drawn afresh.
///
/// # Errors
/// If there is neither a picture nor a puzzle, or a puzzle's record does not say where it lies in the picture.
pub fn annotate<'a>(
    picture: Option<&Picture>,
    grids: impl IntoIterator<Item = (&'a Record, Annotations)>,
) -> Result<Picture> {
    let mut grids = grids.into_iter();
    let Some(picture) = picture else {
        let Some((position, marks)) = grids.find_map(|(record, marks)| Some((record.position()?, marks))) else {
            fail!(Usage, "there is no puzzle to draw");
        };
        let (mut image, mesh) = super::printable::picture(position)?;
        draw(&mut image, &mesh, &marks);
        return Ok(image.into());
    };
    let mut image = picture.displayed(u32::MAX);
    let mut meshes = Vec::new();
    for (record, marks) in grids {
        match mesh_of(record) {
            Some(mesh) => {
                draw(&mut image, &mesh, &marks);
                meshes.extend(record.puzzle.is_some().then_some(mesh));
            }
            None if record.puzzle.is_some() => fail!(Usage, "the record is not from a picture: it has no corners"),
            None => {}
        }
    }
    let mut image = DynamicImage::from(image);
    image.apply_orientation(upright(&meshes));
    Ok(image.into_rgb8().into())
}

/// The turn or flip after which the grids' rows run rightwards and their columns downwards.
fn upright(meshes: &[Mesh]) -> Orientation {
    let right = meshes.iter().fold(point(0.01, 0.0), |sum, mesh| sum + mesh.rightwards());
    let down = meshes.iter().fold(point(0.0, 0.01), |sum, mesh| sum + mesh.downwards());
    let is_level = right.x.abs() + down.y.abs() >= right.y.abs() + down.x.abs();
    let (along, across) = if is_level { (right.x, down.y) } else { (right.y, down.x) };
    match (is_level, along > 0.0, across > 0.0) {
        (true, true, true) => Orientation::NoTransforms,
        (true, false, true) => Orientation::FlipHorizontal,
        (true, true, false) => Orientation::FlipVertical,
        (true, false, false) => Orientation::Rotate180,
        (false, false, true) => Orientation::Rotate90,
        (false, true, false) => Orientation::Rotate270,
        (false, true, true) => Orientation::Rotate90FlipH,
        (false, false, false) => Orientation::Rotate270FlipH,
    }
}

/// One grid alone with its marks, straightened, with a small margin. With no picture, the puzzle is drawn afresh.
///
/// `side` is in pixels; it is rounded up to a multiple of 16, and is at most 4096.
///
/// # Errors
/// If the record has neither a place in the picture nor a puzzle.
pub fn crop(picture: Option<&Picture>, record: &Record, annotations: &Annotations, side: usize) -> Result<Picture> {
    let side = side.clamp(16, 4096).next_multiple_of(16);
    let (mut image, mesh) = match (picture.zip(mesh_of(record)), record.position()) {
        (Some((picture, mesh)), _) => straightened(picture, &mesh, side),
        (None, Some(position)) => {
            let (drawn, mesh) = super::printable::picture(position)?;
            straightened(&drawn.into(), &mesh, side)
        }
        (None, None) => fail!(Usage, "there is no grid to draw"),
    };
    draw(&mut image, &mesh, annotations);
    Ok(image.into())
}

/// A record that has only corners is taken to be flat.
pub(super) fn mesh_of(record: &Record) -> Option<Mesh> {
    match &record.mesh {
        Some(mesh) => Some(Mesh::clone(mesh)),
        None => Mesh::from_corners(record.corners?.map(|[x, y]| point(x, y))),
    }
}

/// The grid alone, straightened to `side` pixels with a small margin, and its mesh there.
fn straightened(picture: &Picture, mesh: &Mesh, side: usize) -> (RgbImage, Mesh) {
    (picture.straighten(mesh, point(-MARGIN, -MARGIN), 9.0 + 2.0 * MARGIN, side), straightened_mesh(side as f32))
}

pub(super) fn straightened_mesh(side: f32) -> Mesh {
    Mesh::from_fn(|at| (at + point(MARGIN, MARGIN)) * (side / (9.0 + 2.0 * MARGIN)))
}
