//! A clean puzzle for printing.

use std::fmt::Write;

use image::RgbImage;
use tiny_skia::{Path, PathSegment};

use super::shapes::{outline, text, within};
use crate::base::error::Result;
use crate::base::geometry::{Mesh, point};
use crate::input::encode::encode_png;
use crate::puzzle::Cell;
use crate::puzzle::{Puzzle, Solution};

const MARGIN: f32 = 0.3;
const SIDE: f32 = 9.0 + 2.0 * MARGIN;
const SOLUTION_COLOUR: &str = "#1552c6";

fn path_data(path: Option<Path>) -> String {
    let mut data = String::new();
    for segment in path.iter().flat_map(Path::segments) {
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

/// Digits are outlines, so the drawing needs no font.
pub fn svg(puzzle: &Puzzle, solution: Option<&Solution>) -> String {
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"144mm\" height=\"144mm\" viewBox=\"-{MARGIN} -{MARGIN} {SIDE} {SIDE}\">\n\
         <title>Killer sudoku</title>\n<rect x=\"-{MARGIN}\" y=\"-{MARGIN}\" width=\"{SIDE}\" height=\"{SIDE}\" fill=\"#fff\"/>\n"
    );
    let mut add = |data: String, style: &str| {
        if !data.is_empty() {
            _ = writeln!(svg, "<path d=\"{data}\" {style}/>");
        }
    };
    let stroke = |colour: &str, width: f32| format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"");
    let lines = |step: usize| (0..=9).step_by(step).map(|at| format!("M{at} 0V9M0 {at}H9")).collect::<String>();
    add(if puzzle.diagonals() { "M0 0L9 9M9 0L0 9".to_owned() } else { String::new() }, &stroke("#999", 0.022));
    add(lines(1), &stroke("#444", 0.014));
    add(lines(3), &(stroke("#000", 0.05) + " stroke-linecap=\"square\""));
    add(
        puzzle.cages().iter().map(|cage| path_data(outline(cage.set(), 0.09))).collect(),
        &(stroke("#000", 0.018) + " stroke-dasharray=\"0.07 0.05\""),
    );
    for (cage, sum) in puzzle.cages().iter().filter_map(|cage| Some((cage, cage.sum()?))) {
        let label = text(&sum.to_string(), within(cage.head(), 0.06, 0.16), 0.18, 0.0);
        if let Some(gap) = label.as_ref().and_then(|label| label.bounds().outset(0.025, 0.03)) {
            add(
                format!("M{:.3} {:.3}H{:.3}V{:.3}H{0:.3}Z", gap.left(), gap.top(), gap.right(), gap.bottom()),
                "fill=\"#fff\"",
            );
        }
        add(path_data(label), "fill=\"#000\"");
    }
    let digit = |cell: Cell, digit: u8| path_data(text(&digit.to_string(), within(cell, 0.5, 0.54), 0.46, 0.5));
    add(puzzle.givens().map(|(cell, given)| digit(cell, given)).collect(), "fill=\"#000\"");
    let open = Cell::all().filter(|&cell| puzzle.given(cell).is_none());
    add(
        open.filter_map(|cell| Some(digit(cell, solution?.digit(cell)))).collect(),
        &format!("fill=\"{SOLUTION_COLOUR}\""),
    );
    svg + "</svg>\n"
}

pub fn png(puzzle: &Puzzle, solution: Option<&Solution>) -> Result<Vec<u8>> {
    encode_png(&crate::input::svg::rasterise(svg(puzzle, solution).as_bytes())?)
}

/// The bare puzzle and where its grid lies, to draw on when there is no picture.
pub fn picture(puzzle: &Puzzle) -> Result<(RgbImage, Mesh)> {
    let image = crate::input::svg::rasterise(svg(puzzle, None).as_bytes())?;
    let mesh = Mesh::from_fn(|at| (at + point(MARGIN, MARGIN)) * (image.width() as f32 / SIDE));
    Ok((image, mesh))
}
