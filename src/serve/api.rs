//! The JSON routes, as `docs/web.md` describes them.

use axum::body::Bytes;
use image::ImageFormat;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::digits::{combinations_with, only, spelled};
use crate::draw::overlay::{Marks, render, straightened};
use crate::error::{ErrorKind, Result, fail};
use crate::format::{Entries, Format, Position};
use crate::geometry::{Mesh, point};
use crate::hint::Level;
use crate::input::Document;
use crate::options::Options;
use crate::output::{data_url, encode};
use crate::puzzle::Puzzle;
use crate::record::{Record, Status};
use crate::scan::{Part, judge, read_part, scan_grid};
use crate::vision::debug::Dump;
use crate::vision::{Picture, Scene, refine};

const PREVIEW_SIDE: u32 = 1800;
const STRAIGHTENED_SIDE: usize = 768;

#[derive(Deserialize)]
pub struct Parameters {
    page: Option<usize>,
    /// Eight numbers with commas between them.
    corners: Option<String>,
    format: Option<String>,
    level: Option<Level>,
}

pub struct Reply {
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

fn reply(value: &impl Serialize) -> Result<Reply> {
    let body = serde_json::to_vec(value).map_err(|error| ErrorKind::Io.because(error))?;
    Ok(Reply { media_type: "application/json", body })
}

fn parsed<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body)
        .map_err(|error| ErrorKind::Parse.because(format_args!("the request is malformed: {error}")))
}

#[derive(Deserialize)]
struct Game {
    puzzle: Puzzle,
    #[serde(default)]
    entries: Entries,
    #[serde(default)]
    allow_repeats: bool,
    mesh: Option<Box<Mesh>>,
}

impl Game {
    fn judged(self, options: &Options) -> Result<(Record, Options)> {
        if let Some((cell, digit)) = self.entries.iter().find(|(_, digit)| !(1..=9).contains(*digit)) {
            fail!(Parse, "{cell} holds {digit}; digits run from 1 to 9");
        }
        let options = Options { allow_repeats: self.allow_repeats, ..options.clone() };
        let record = judge(&Position { puzzle: self.puzzle, entries: self.entries }, &options)?;
        Ok((Record { mesh: self.mesh, ..record }, options))
    }
}

fn page_index(parameters: &Parameters, document: &Document) -> Result<usize> {
    match parameters.page.unwrap_or(1) {
        page if (1..=document.len()).contains(&page) => Ok(page - 1),
        page => fail!(Usage, "there is no page {page}; the last is {}", document.len()),
    }
}

/// Reads the grid within corners that the user placed.
fn read_within(picture: Picture, corners: &str, options: &Options) -> Result<Part> {
    let numbers = corners
        .split(',')
        .map(|number| number.parse().ok().filter(|number: &f32| number.abs() < 1e6))
        .collect::<Option<Vec<f32>>>();
    let corners = numbers
        .and_then(|numbers| <[f32; 8]>::try_from(numbers).ok())
        .map(|n| [0, 2, 4, 6].map(|at| point(n[at], n[at + 1])));
    let Some(rough) = corners.and_then(Mesh::from_corners) else {
        fail!(Usage, "the four corners must go clockwise round the grid");
    };
    let scene = Scene { picture: &picture, debug: &Dump::default(), threads: options.thread_count() };
    let is_near = |mesh: &Mesh| (mesh.centre() - rough.centre()).length() < rough.cell_size() * 0.6;
    let mesh = refine(&scene, &rough).filter(is_near).unwrap_or_else(|| rough.clone());
    Ok(Part { records: vec![scan_grid(&scene, &mesh, options)], picture: Some(picture) })
}

pub fn scan(body: &Bytes, parameters: &Parameters, options: &Options) -> Result<Reply> {
    let document = crate::open(body)?;
    let index = page_index(parameters, &document)?;
    let mut part = match (&document, &parameters.corners) {
        (Document::Pages(pages), Some(corners)) => read_within(pages.decode(index)?, corners, options)?,
        _ => read_part(&document, index, options, None),
    };
    if let Some(failed) = part.records.iter().find(|record| record.status == Status::Error) {
        fail!(Decode, "{}", failed.cause());
    }
    let mut grids = Vec::new();
    for record in &mut part.records {
        let crop = part
            .picture
            .as_ref()
            .zip(record.mesh.as_ref())
            .map(|(picture, mesh)| straightened(picture, mesh, STRAIGHTENED_SIDE).0);
        if part.picture.is_some() {
            record.origin.page = index + 1;
        }
        grids.push(
            json!({"record": record, "mesh": record.mesh, "straightened": crop.as_ref().map(data_url).transpose()?}),
        );
    }
    let preview = |picture: &Picture| {
        data_url(&picture.displayed(PREVIEW_SIDE))
            .map(|url| json!({"url": url, "width": picture.size().x, "height": picture.size().y}))
    };
    reply(
        &json!({"page": index + 1, "pages": document.len(), "picture": part.picture.as_ref().map(preview).transpose()?, "grids": grids}),
    )
}

/// The body is a line of JSON and then the file.
pub fn overlay(body: &Bytes, parameters: &Parameters, options: &Options) -> Result<Reply> {
    let (game, file) = body.split_at(body.iter().position(|&byte| byte == b'\n').unwrap_or(body.len()));
    let (record, _) = parsed::<Game>(game)?.judged(options)?;
    let picture = match record.mesh.as_ref().map(|_| crate::open(file.get(1..).unwrap_or_default())).transpose()? {
        Some(ref document @ Document::Pages(ref pages)) => Some(pages.decode(page_index(parameters, document)?)?),
        _ => None,
    };
    let image = render(picture.as_ref(), [(&record, Marks::of(&record))].into_iter())?;
    Ok(Reply { media_type: "image/jpeg", body: encode(&image, ImageFormat::Jpeg)? })
}

pub fn solve(body: &Bytes, _: &Parameters, options: &Options) -> Result<Reply> {
    reply(&parsed::<Game>(body)?.judged(options)?.0)
}

pub fn hint(body: &Bytes, parameters: &Parameters, options: &Options) -> Result<Reply> {
    let (record, options) = parsed::<Game>(body)?.judged(options)?;
    reply(&crate::hint::hint(&record, parameters.level.unwrap_or(Level::Where), &options))
}

pub fn combos(body: &Bytes, _: &Parameters, _: &Options) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Cage {
        sum: i32,
        cells: usize,
        #[serde(default)]
        with: Vec<u8>,
    }
    let cage: Cage = parsed(body)?;
    if cage.with.iter().any(|digit| !(1..=9).contains(digit)) {
        fail!(Parse, "digits run from 1 to 9");
    }
    let sets = combinations_with(cage.cells, cage.sum, cage.with.iter().fold(0, |set, &digit| set | only(digit)), 0);
    reply(&json!({"sets": sets.into_iter().map(spelled).collect::<Vec<_>>()}))
}

pub fn export(body: &Bytes, parameters: &Parameters, _: &Options) -> Result<Reply> {
    let format: Format = parameters.format.as_deref().unwrap_or("json").parse()?;
    let media_type = match format {
        Format::Json => "application/json",
        Format::Svg => "image/svg+xml",
        Format::Png => "image/png",
        _ => "text/plain; charset=utf-8",
    };
    Ok(Reply { media_type, body: format.write(&parsed::<Game>(body)?.puzzle, None)? })
}
