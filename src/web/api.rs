//! The JSON routes, as `docs/web.md` describes them.

use axum::body::Bytes;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    Annotations, Document, Entries, ErrorKind, Format, Level, Marks, Mesh, Options, Picture, Position, Puzzle, Record,
    Result, Scanner, Status, annotate, combinations, crop, diagnose,
};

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
    fn position(&self) -> Result<Position> {
        let allow_repeats = self.allow_repeats || self.puzzle.allow_repeats();
        Position::new(self.puzzle.clone().with_repeats(allow_repeats), self.entries.clone(), Marks::new())
    }

    fn judged(&self, options: &Options) -> Result<Record> {
        let mut record = diagnose(self.position()?, options)?;
        record.mesh = self.mesh.clone();
        Ok(record)
    }
}

fn page_number(parameters: &Parameters, document: &Document) -> Result<usize> {
    match parameters.page.unwrap_or(1) {
        page if (1..=document.len()).contains(&page) => Ok(page),
        page => Err(ErrorKind::Usage.because(format_args!("there is no page {page}; the last is {}", document.len()))),
    }
}

fn corners(text: &str) -> Result<[[f32; 2]; 4]> {
    let numbers: Option<Vec<f32>> = text.split(',').map(|number| number.parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[a, b, c, d, e, f, g, h]) => Ok([[a, b], [c, d], [e, f], [g, h]]),
        _ => Err(ErrorKind::Usage.because("the four corners must be eight numbers")),
    }
}

pub fn scan(body: &Bytes, parameters: &Parameters, options: &Options) -> Result<Reply> {
    let (document, scanner) = (Document::open(&body[..])?, Scanner::new(options.clone()));
    let number = page_number(parameters, &document)?;
    let (records, picture) = match &parameters.corners {
        Some(text) if !document.is_text() => {
            let picture = document.picture(number)?;
            let mut record = scanner.scan_within(&picture, corners(text)?)?;
            record.origin.page = number;
            (vec![record], Some(picture))
        }
        _ => {
            let page = scanner.page(&document, number);
            (page.records, page.picture)
        }
    };
    if let Some(failed) = records.iter().find(|record| record.status == Status::Error) {
        return Err(ErrorKind::Decode.because(failed.cause()));
    }
    let mut grids = Vec::new();
    for record in &records {
        let straightened = match &record.mesh {
            Some(_) => Some(crop(picture.as_ref(), record, &Annotations::default(), STRAIGHTENED_SIDE)?.data_url()?),
            None => None,
        };
        grids.push(json!({"record": record, "mesh": record.mesh, "straightened": straightened}));
    }
    let preview = picture.as_ref().map(preview).transpose()?;
    reply(&json!({"page": number, "pages": document.len(), "picture": preview, "grids": grids}))
}

fn preview(picture: &Picture) -> Result<serde_json::Value> {
    let url = picture.reduced(PREVIEW_SIDE).data_url()?;
    Ok(json!({"url": url, "width": picture.width(), "height": picture.height()}))
}

/// The body is a line of JSON and then the file.
pub fn overlay(body: &Bytes, parameters: &Parameters, options: &Options) -> Result<Reply> {
    let (game, file) = body.split_at(body.iter().position(|&byte| byte == b'\n').unwrap_or(body.len()));
    let record = parsed::<Game>(game)?.judged(options)?;
    let mut picture = None;
    if record.mesh.is_some() {
        let document = Document::open(file.get(1..).unwrap_or_default())?;
        if !document.is_text() {
            picture = Some(document.picture(page_number(parameters, &document)?)?);
        }
    }
    let image = annotate(picture.as_ref(), [(&record, Annotations::of(&record))])?;
    Ok(Reply { media_type: "image/jpeg", body: image.encode("jpg")? })
}

pub fn solve(body: &Bytes, _: &Parameters, options: &Options) -> Result<Reply> {
    reply(&parsed::<Game>(body)?.judged(options)?)
}

pub fn hint(body: &Bytes, parameters: &Parameters, options: &Options) -> Result<Reply> {
    let game: Game = parsed(body)?;
    let mut answer = match crate::hint(&game.position()?, parameters.level.unwrap_or(Level::Where), options) {
        Some(hint) => json!(hint),
        None => {
            let record = game.judged(options)?;
            return reply(&json!({"status": record.status, "text": record.cause(), "cells": record.cells_at_fault()}));
        }
    };
    answer["status"] = json!(Status::Unique);
    reply(&answer)
}

pub fn combos(body: &Bytes, _: &Parameters, _: &Options) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Question {
        sum: i32,
        cells: usize,
        #[serde(default)]
        with: Vec<u8>,
    }
    let cage: Question = parsed(body)?;
    if cage.with.iter().any(|digit| !(1..=9).contains(digit)) {
        return Err(ErrorKind::Parse.because("digits run from 1 to 9"));
    }
    let sets = combinations(cage.sum.try_into().unwrap_or(u32::MAX), cage.cells, &cage.with, &[]);
    let spelled = |set: &Vec<u8>| set.iter().map(u8::to_string).collect::<String>();
    reply(&json!({"sets": sets.iter().map(spelled).collect::<Vec<_>>()}))
}

pub fn export(body: &Bytes, parameters: &Parameters, _: &Options) -> Result<Reply> {
    let format: Format = parameters.format.as_deref().unwrap_or("json").parse()?;
    let media_type = match format {
        Format::Json => "application/json",
        Format::Svg => "image/svg+xml",
        Format::Png => "image/png",
        _ => "text/plain; charset=utf-8",
    };
    Ok(Reply { media_type, body: format.write(&parsed::<Game>(body)?.position()?.puzzle, None)? })
}
