//! The way in: bytes, pages, pixels or four corners to records.

use std::sync::Arc;

use super::debug::{Dump, Sink};
use super::heading::read_headings;
use super::scene::Scene;
use super::{model, page};
use crate::base::contain::contained;
use crate::base::error::{Error, Result, fail};
use crate::base::geometry::{Mesh, point};
use crate::input::{Document, Picture};
use crate::options::Options;
use crate::report::Record;

/// No picture is this wide, and arithmetic on larger corners would overflow.
const FARTHEST_CORNER: f32 = 1e6;

/// Reads and solves every puzzle in a picture, a document, a puzzle file or a link.
///
/// There is a record for each puzzle in reading order, and one for each page that has none or cannot be decoded.
///
/// # Errors
/// If the input as a whole cannot be opened.
pub fn scan(input: &[u8], options: &Options) -> Result<Vec<Record>> {
    Scanner::new(options.clone()).scan(input)
}

/// One page of a document, or one puzzle of a text, as read.
#[non_exhaustive]
pub struct Page {
    /// A record for each grid in reading order, or one that says why there is none.
    pub records: Vec<Record>,
    /// What they were read from. `None` for a typed puzzle, or a page that cannot be decoded.
    pub picture: Option<Picture>,
}

impl Page {
    /// A page whose one record is this failure.
    pub(crate) fn of_error(error: &Error) -> Page {
        Page::of_record(Record::of_error(error))
    }

    /// A page with this one record, and no picture.
    pub(crate) fn of_record(record: Record) -> Page {
        Page { records: vec![record], picture: None }
    }
}

/// Reads puzzles. It is cheap to make and may be shared between threads; the models load once for the process.
///
/// A long document is read a page at a time:
///
/// ```
/// use cagescan::{Document, Scanner, Status};
///
/// let document = Document::from_path("fixtures/photos/newspaper.jpg")?;
/// for page in Scanner::default().pages(&document) {
///     assert_eq!(page.records[0].status, Status::Unique);
/// }
/// # Ok::<(), cagescan::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Scanner {
    options: Options,
    debug: Option<Sink>,
}

impl Scanner {
    /// A scanner that reads with these options.
    pub fn new(options: Options) -> Scanner {
        Scanner { options, debug: None }
    }

    /// Hands what each stage saw to `save`, as a file's name and content. The names start afresh on each page.
    #[must_use]
    pub fn with_debug(mut self, save: impl Fn(&str, &[u8]) -> Result<()> + Send + Sync + 'static) -> Scanner {
        self.debug = Some(Arc::new(save));
        self
    }

    pub(super) fn options(&self) -> &Options {
        &self.options
    }

    /// Starts to load the models on another thread, so that the first picture waits less.
    pub(crate) fn preload() {
        model::preload();
    }

    /// As [`scan`].
    ///
    /// # Errors
    /// If the input as a whole cannot be opened.
    pub fn scan(&self, input: &[u8]) -> Result<Vec<Record>> {
        let document = Document::open(input)?;
        Ok(self.pages(&document).flat_map(|page| page.records).collect())
    }

    /// Reads each page of a document, or each puzzle of a text, when it is asked for.
    pub fn pages(&self, document: &Document) -> impl Iterator<Item = Page> {
        (1..=document.len()).map(|number| self.page(document, number))
    }

    /// Reads one page of a document, or one puzzle of a text, counted from 1. A failure becomes its one record.
    pub fn page(&self, document: &Document, number: usize) -> Page {
        if document.is_text() {
            let record = contained(|| document.typed(number)?.record(number, &self.options));
            return Page::of_record(record.unwrap_or_else(|error| {
                let mut record = Record::of_error(&error);
                record.origin.index = number;
                record
            }));
        }
        let mut page = self.drawn(document, number).unwrap_or_else(|error| Page::of_error(&error));
        for record in &mut page.records {
            record.origin.page = number;
        }
        page
    }

    /// Reads decoded pixels: a record for each grid in reading order, or one that says why there is none.
    ///
    /// # Errors
    /// If a correction in the options could fit no puzzle, or the debug files cannot be saved.
    pub fn scan_picture(&self, picture: &Picture) -> Result<Vec<Record>> {
        let mut records = self.grids(picture, |scene| page::scan_page(scene, &self.options))?;
        if let [only] = &mut records[..]
            && picture.title.is_some()
        {
            only.puzzle = only.puzzle.take().map(|puzzle| puzzle.with_title(picture.title.clone()));
        }
        Ok(records)
    }

    /// Reads the one grid within four rough corners, each `[x, y]` in the picture as displayed.
    ///
    /// # Errors
    /// As [`Scanner::scan_picture`], or if the corners do not go clockwise round a convex shape.
    pub fn scan_within(&self, picture: &Picture, corners: [[f32; 2]; 4]) -> Result<Record> {
        let are_near = corners.as_flattened().iter().all(|value| value.abs() < FARTHEST_CORNER);
        let Some(rough) = Mesh::from_corners(corners.map(|[x, y]| point(x, y))).filter(|_| are_near) else {
            fail!(Usage, "the four corners must go clockwise round the grid");
        };
        Ok(self.grids(picture, |scene| vec![page::scan_within(scene, &rough, &self.options)])?.remove(0))
    }

    /// The records that `read` gives, with what they have from the rest of their picture.
    fn grids(&self, picture: &Picture, read: impl FnOnce(&Scene) -> Vec<Record>) -> Result<Vec<Record>> {
        let mut records = self.look_at(picture, |scene| {
            let mut records = read(scene);
            if self.options.headings {
                read_headings(scene, &mut records);
            }
            records
        })?;
        for record in &mut records {
            describe_picture(record, picture);
            record.puzzle = record.puzzle.take().map(|puzzle| puzzle.with_title(record.caption.clone()));
            record.conclude(&self.options);
        }
        Ok(records)
    }

    fn drawn(&self, document: &Document, number: usize) -> Result<Page> {
        if self.options.thread_count() > 1 {
            Scanner::preload();
        }
        let picture = document.picture(number)?;
        Ok(Page { records: self.scan_picture(&picture)?, picture: Some(picture) })
    }

    pub(super) fn look_at<T>(&self, picture: &Picture, read: impl FnOnce(&Scene) -> T) -> Result<T> {
        self.options.check()?;
        let debug = Dump::new(self.debug.clone());
        let scene = Scene { picture, debug: &debug, threads: self.options.thread_count() };
        let found = contained(|| Ok(read(&scene)))?;
        debug.finish()?;
        Ok(found)
    }
}

/// Adds what the record has from its picture as a whole.
pub(super) fn describe_picture(record: &mut Record, picture: &Picture) {
    record.medium.get_or_insert(picture.medium());
    if let Some(mesh) = &mut record.mesh {
        **mesh = mesh.rounded();
    }
}
