//! One clean puzzle as SVG or PNG.

use std::fmt::Write;

use image::RgbImage;
use tiny_skia::{Path, PathSegment};

use super::figure::{Colour, Figure, HEADING_ROOM, Shape, Weights};
use super::font;
use super::shapes::text;
use crate::base::error::Result;
use crate::base::geometry::{Mesh, point};
use crate::input::encode::encode_png;
use crate::input::svg::{UNTITLED, rasterise};
use crate::puzzle::{Position, Solution};

const MARGIN: f32 = 0.3;
const WIDTH: f32 = 9.0 + 2.0 * MARGIN;
const MILLIMETRES_A_CELL: f32 = 15.0;

/// Letters and digits are outlines, so the drawing needs no font.
pub fn svg(position: &Position, solution: Option<&Solution>) -> String {
    let title = position.puzzle.title();
    let heading = title.filter(|title| font::covers(title));
    let mut figure = Figure::of(position, solution, Weights::FINE);
    if let Some(heading) = heading {
        figure.add_heading(heading);
    }
    let above = if heading.is_some() { MARGIN + HEADING_ROOM } else { MARGIN };
    let height = above + 9.0 + MARGIN;

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.0}mm\" height=\"{:.2}mm\" \
         viewBox=\"-{MARGIN} -{above:.2} {WIDTH} {height:.2}\">\n<title>{}</title>\n\
         <rect x=\"-{MARGIN}\" y=\"-{above:.2}\" width=\"{WIDTH}\" height=\"{height:.2}\" fill=\"#fff\"/>\n",
        WIDTH * MILLIMETRES_A_CELL,
        height * MILLIMETRES_A_CELL,
        escaped(title.unwrap_or(UNTITLED)),
    );
    for shape in &figure.shapes {
        _ = writeln!(svg, "{}", element(shape));
    }
    svg + "</svg>\n"
}

pub fn png(position: &Position, solution: Option<&Solution>) -> Result<Vec<u8>> {
    encode_png(&rasterise(svg(position, solution).as_bytes())?)
}

/// The puzzle with the player's digits, and where its grid lies, to draw on when there is no picture.
pub fn picture(mut position: Position) -> Result<(RgbImage, Mesh)> {
    position.puzzle = position.puzzle.with_title(None);
    position.marks.clear();
    let image = rasterise(svg(&position, None).as_bytes())?;
    let mesh = Mesh::from_fn(|at| (at + point(MARGIN, MARGIN)) * (image.width() as f32 / WIDTH));
    Ok((image, mesh))
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Line { path, width, colour, dashes } => {
            let dashes = dashes.map(|[on, off]| format!(" stroke-dasharray=\"{on} {off}\"")).unwrap_or_default();
            let (data, colour) = (path_data(path), hex(*colour));
            format!("<path d=\"{data}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"{dashes}/>")
        }
        Shape::Gap(gap) => {
            let (x, y, width, height) = (gap.x(), gap.y(), gap.width(), gap.height());
            format!("<rect x=\"{x:.3}\" y=\"{y:.3}\" width=\"{width:.3}\" height=\"{height:.3}\" fill=\"#fff\"/>")
        }
        Shape::Text(label) => {
            let data = text(&label.text, label.at, label.height, 0.0).map(|path| path_data(&path));
            format!("<path d=\"{}\" fill=\"{}\"/>", data.unwrap_or_default(), hex(label.colour))
        }
    }
}

pub fn path_data(path: &Path) -> String {
    let mut data = String::new();
    for segment in path.segments() {
        let (command, points) = match segment {
            PathSegment::MoveTo(a) => ('M', vec![a]),
            PathSegment::LineTo(a) => ('L', vec![a]),
            PathSegment::QuadTo(a, b) => ('Q', vec![a, b]),
            PathSegment::CubicTo(a, b, c) => ('C', vec![a, b, c]),
            PathSegment::Close => ('Z', vec![]),
        };
        data.push(command);
        data += &points.iter().map(|at| format!("{:.3} {:.3}", at.x, at.y)).collect::<Vec<_>>().join(" ");
    }
    data
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// XML has no place for control characters, even escaped.
fn escaped(text: &str) -> String {
    let is_barred = |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    text.replace(is_barred, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
