//! The routes that take a file, or the pixels that the browser decoded from it.

use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::puzzle::Game;
use crate::web::message::{Reply, Request};
use crate::{Annotations, Cells, Document, ErrorKind, Medium, Mesh, Picture, Record, Result, Scanner, Status};

const PREVIEW_SIDE: u32 = 1800;
pub const STRAIGHTENED_SIDE: usize = 768;

/// The picture, if the query gives a size: the body is then four bytes a pixel.
pub fn pixels(request: &Request) -> Result<Option<Picture>> {
    let Some((width, height)) = request.parameter("width")?.zip(request.parameter("height")?) else {
        return Ok(None);
    };
    let medium = request.parameter("medium")?.unwrap_or(Medium::Photo);
    Ok(Some(Picture::from_rgba(width, height, request.body)?.with_medium(medium)))
}

/// A request's body, opened.
pub enum Upload {
    Pixels(Rc<Picture>),
    File(Document),
}

impl Upload {
    pub fn of(request: &Request) -> Result<Upload> {
        Ok(match pixels(request)? {
            Some(picture) => Upload::Pixels(Rc::new(picture)),
            None => Upload::File(Document::open(request.body)?),
        })
    }

    /// Each puzzle of a text counts as a page.
    pub fn pages(&self) -> usize {
        match self {
            Upload::Pixels(_) => 1,
            Upload::File(document) => document.len(),
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Upload::File(document) if document.is_text())
    }

    /// The page that the query names.
    pub fn page(&self, request: &Request) -> Result<usize> {
        let (page, pages) = (request.parameter("page")?.unwrap_or(1), self.pages());
        if !(1..=pages).contains(&page) {
            return Err(ErrorKind::Usage.because(format_args!("there is no page {page}; the last is {pages}")));
        }
        Ok(page)
    }

    /// `None` for a text.
    pub fn picture(&self, page: usize) -> Result<Option<Rc<Picture>>> {
        match self {
            Upload::Pixels(picture) => Ok(Some(Rc::clone(picture))),
            Upload::File(document) if document.is_text() => Ok(None),
            // "Too large" is said of an upload. A page that is past a limit is bad input, like any that cannot be decoded.
            Upload::File(document) => {
                Ok(Some(Rc::new(document.picture(page).map_err(|error| ErrorKind::Decode.because(error))?)))
            }
        }
    }

    /// What the page holds, or with `corners` in the query the grid within them. The picture is that page's.
    pub fn records(&self, request: &Request, page: usize, picture: Option<&Picture>) -> Result<Vec<Record>> {
        let scanner = Scanner::new(request.options.clone());
        let mut records = match (picture, corners(request)?, self) {
            (Some(picture), Some(corners), _) => vec![scanner.scan_within(picture, corners)?],
            (Some(picture), None, _) => scanner.scan_picture(picture)?,
            (None, _, Upload::File(document)) => return Ok(scanner.page(document, page).records),
            (None, _, Upload::Pixels(_)) => Vec::new(),
        };
        for record in &mut records {
            record.origin.page = page;
        }
        Ok(records)
    }
}

fn corners(request: &Request) -> Result<Option<[[f32; 2]; 4]>> {
    let Some(text) = request.parameter::<String>("corners")? else { return Ok(None) };
    let numbers: Option<Vec<f32>> = text.split(',').map(|number| number.parse().ok()).collect();
    match numbers.as_deref() {
        Some(numbers) if numbers.len() == 8 => Ok(Some([0, 2, 4, 6].map(|at| [numbers[at], numbers[at + 1]]))),
        _ => Err(ErrorKind::Usage.because("the corners must be eight numbers with commas between them")),
    }
}

/// The grid cut from its picture, as a data URL.
pub fn straightened(picture: Option<&Picture>, record: &Record, side: usize) -> Result<Option<String>> {
    if picture.is_none() || record.mesh.is_none() {
        return Ok(None);
    }
    crate::draw::crop(picture, record, &Annotations::default(), side)?.data_url().map(Some)
}

fn described_grid(record: &Record, picture: Option<&Picture>) -> Result<Value> {
    let straightened = straightened(picture, record, STRAIGHTENED_SIDE)?;
    Ok(json!({"record": record, "mesh": record.mesh, "straightened": straightened}))
}

/// The answer of `scan`, less the preview.
pub fn described(records: &[Record], picture: Option<&Picture>, page: usize, pages: usize) -> Result<Value> {
    let grids = records.iter().map(|record| described_grid(record, picture)).collect::<Result<Vec<_>>>()?;
    let size = picture.map(|picture| json!({"width": picture.width(), "height": picture.height()}));
    Ok(json!({"page": page, "pages": pages, "picture": size, "grids": grids}))
}

pub fn scan(request: &Request) -> Result<Reply> {
    let upload = Upload::of(request)?;
    let (page, pages) = (upload.page(request)?, upload.pages());
    if request.parameter("one_page")?.unwrap_or(false) && pages > 1 && !upload.is_text() {
        return Reply::json(&described(&[], None, page, pages)?);
    }
    let picture = upload.picture(page)?;
    let records = upload.records(request, page, picture.as_deref())?;
    if let Some(failed) = records.iter().find(|record| record.status == Status::Error) {
        return Err(ErrorKind::Parse.because(failed.cause()));
    }
    let mut answer = described(&records, picture.as_deref(), page, pages)?;
    // With one puzzle there is nothing to choose on the preview, and encoding it is a tenth of the work.
    let is_one_puzzle = pages == 1 && matches!(&records[..], [only] if only.puzzle.is_some());
    let is_brief = request.parameter("brief")?.unwrap_or(false) && is_one_puzzle;
    if let Some(picture) = picture.filter(|_| !is_brief) {
        answer["picture"]["url"] = json!(picture.reduced(PREVIEW_SIDE).data_url()?);
    }
    Reply::json(&answer)
}

/// The body is a line of JSON and then the file.
pub fn overlay(request: &Request) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Place {
        mesh: Option<Box<Mesh>>,
        #[serde(default)]
        unclear: Cells,
    }
    let (line, file) = request.split_line();
    let Place { mesh, unclear } = line.json()?;
    let mut position = line.json::<Game>()?.position()?;
    // A digit that we may have misread is not struck through as the player's mistake.
    position.entries.retain(|&cell, _| !unclear.contains(cell));
    let upload = if mesh.is_some() { Some(Upload::of(&file)?) } else { None };
    let picture = match &upload {
        Some(upload) => upload.picture(upload.page(request)?)?,
        None => None,
    };
    let mut record = crate::diagnose(position, request.options)?;
    record.mesh = mesh;
    record.unclear = unclear;
    let drawn = crate::annotate(picture.as_deref(), [(&record, Annotations::of(&record))])?;
    Ok(Reply::new("image/jpeg", drawn.encode("jpg")?))
}
