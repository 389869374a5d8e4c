//! The routes that take a file, or the pixels that the browser decoded from it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::puzzle::Game;
use crate::web::message::{Reply, Request};
use crate::{Annotations, Cells, Document, ErrorKind, Medium, Mesh, Picture, Record, Result, Scanner, Status};

const PREVIEW_SIDE: u32 = 1800;
const STRAIGHTENED_SIDE: usize = 768;

/// The picture, if the query gives a size: the body is then four bytes a pixel.
pub fn pixels(request: &Request) -> Result<Option<Picture>> {
    let Some((width, height)) = request.parameter("width")?.zip(request.parameter("height")?) else {
        return Ok(None);
    };
    let medium = request.parameter("medium")?.unwrap_or(Medium::Photo);
    Ok(Some(Picture::from_rgba(width, height, request.body)?.with_medium(medium)))
}

/// The page of the body that the query names.
struct Upload {
    page: usize,
    pages: usize,
    content: Uploaded,
}

enum Uploaded {
    Drawn(Box<Picture>),
    Typed(Document),
}

impl Upload {
    fn of(request: &Request) -> Result<Upload> {
        let page = request.parameter("page")?.unwrap_or(1);
        let check_page = |pages: usize| {
            if (1..=pages).contains(&page) {
                return Ok(pages);
            }
            Err(ErrorKind::Usage.because(format_args!("there is no page {page}; the last is {pages}")))
        };
        if let Some(picture) = pixels(request)? {
            return Ok(Upload { page, pages: check_page(1)?, content: Uploaded::Drawn(Box::new(picture)) });
        }
        let document = Document::open(request.body)?;
        let pages = check_page(document.len())?;
        if document.is_text() {
            return Ok(Upload { page, pages, content: Uploaded::Typed(document) });
        }
        // "Too large" is said of an upload. A page that is past a limit is bad input, like any that cannot be decoded.
        let picture = document.picture(page).map_err(|error| ErrorKind::Decode.because(error))?;
        Ok(Upload { page, pages, content: Uploaded::Drawn(Box::new(picture)) })
    }

    fn picture(&self) -> Option<&Picture> {
        match &self.content {
            Uploaded::Drawn(picture) => Some(picture),
            Uploaded::Typed(_) => None,
        }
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

fn described_grid(record: &Record, picture: Option<&Picture>) -> Result<Value> {
    let mut straightened = None;
    if picture.is_some() && record.mesh.is_some() {
        straightened =
            Some(crate::draw::crop(picture, record, &Annotations::default(), STRAIGHTENED_SIDE)?.data_url()?);
    }
    Ok(json!({"record": record, "mesh": record.mesh, "straightened": straightened}))
}

/// The answer of `scan`, less the preview.
pub fn described(records: &[Record], picture: Option<&Picture>, page: usize, pages: usize) -> Result<Value> {
    let grids = records.iter().map(|record| described_grid(record, picture)).collect::<Result<Vec<_>>>()?;
    let size = picture.map(|picture| json!({"width": picture.width(), "height": picture.height()}));
    Ok(json!({"page": page, "pages": pages, "picture": size, "grids": grids}))
}

pub fn scan(request: &Request) -> Result<Reply> {
    let scanner = Scanner::new(request.options.clone());
    let upload = Upload::of(request)?;
    let mut records = match (&upload.content, corners(request)?) {
        (Uploaded::Drawn(picture), Some(corners)) => vec![scanner.scan_within(picture, corners)?],
        (Uploaded::Drawn(picture), None) => scanner.scan_picture(picture)?,
        (Uploaded::Typed(document), _) => scanner.page(document, upload.page).records,
    };
    if let Some(failed) = records.iter().find(|record| record.status == Status::Error) {
        return Err(ErrorKind::Parse.because(failed.cause()));
    }
    if upload.picture().is_some() {
        for record in &mut records {
            record.origin.page = upload.page;
        }
    }
    let mut answer = described(&records, upload.picture(), upload.page, upload.pages)?;
    // With one puzzle there is nothing to choose on the preview, and encoding it is a tenth of the work.
    let is_one_puzzle = upload.pages == 1 && matches!(&records[..], [only] if only.puzzle.is_some());
    let is_brief = request.parameter("brief")?.unwrap_or(false) && is_one_puzzle;
    if let Some(picture) = upload.picture().filter(|_| !is_brief) {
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
    let mut record = crate::diagnose(position, request.options)?;
    record.mesh = mesh;
    record.unclear = unclear;
    let mut annotations = Annotations::of(&record);
    annotations.digits.retain(|&(cell, _)| !unclear.contains(cell));
    let drawn = crate::annotate(upload.as_ref().and_then(Upload::picture), [(&record, annotations)])?;
    Ok(Reply::new("image/jpeg", drawn.encode("jpg")?))
}
