//! PDF pages, rendered with hayro.

mod annotations;
mod streams;
mod survey;
mod text;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};

use super::bytes::Bytes;
use super::colour::without_alpha;
use super::picture::Picture;
use crate::base::error::{Result, fail};
use crate::base::limits::MAX_PAGES;
use survey::Survey;

/// Enough for the sums of six puzzles on an A4 page.
const DOTS_PER_INCH: f32 = 260.0;
/// Page sizes are not always honest, so the longer side is kept within these pixels.
const LONG_SIDE: (f32, f32) = (1800.0, 5000.0);
/// hayro keeps the content of every page that it has drawn, so the file is opened afresh now and then.
const PAGES_BETWEEN_OPENINGS: usize = 100;

pub struct Book {
    pages: usize,
    /// The parsed file, and the number of pages drawn from it.
    parsed: Mutex<(Arc<Pdf>, usize)>,
}

fn parse(bytes: &Arc<Bytes>) -> Result<Arc<Pdf>> {
    match Pdf::new(Arc::clone(bytes)) {
        Ok(pdf) => Ok(Arc::new(pdf)),
        Err(LoadPdfError::Decryption(_)) => fail!(Decode, "the PDF is encrypted; save a copy without the password"),
        Err(LoadPdfError::Invalid) => fail!(Decode, "the PDF is damaged or cut short; copy or download it again"),
    }
}

impl Book {
    pub fn open(bytes: &Arc<Bytes>) -> Result<Book> {
        let pdf = parse(bytes)?;
        match pdf.pages().len() {
            0 => fail!(Decode, "the PDF has no pages"),
            pages @ ..=MAX_PAGES => Ok(Book { pages, parsed: Mutex::new((pdf, 0)) }),
            _ => fail!(TooLarge, "the PDF is past the limit of {MAX_PAGES} pages; split it"),
        }
    }

    pub fn len(&self) -> usize {
        self.pages
    }

    fn pdf(&self, bytes: &Arc<Bytes>) -> Result<Arc<Pdf>> {
        let mut parsed = self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        // The longer the book, the more an opening costs; this keeps the total linear.
        if parsed.1 >= PAGES_BETWEEN_OPENINGS.max(self.pages / 20) {
            *parsed = (parse(bytes)?, 0);
        }
        parsed.1 += 1;
        Ok(Arc::clone(&parsed.0))
    }

    pub fn render(&self, bytes: &Arc<Bytes>, index: usize) -> Result<Picture> {
        let pdf = self.pdf(bytes)?;
        let page = &pdf.pages()[index];
        streams::check(page)?;
        let (width, height) = page.render_dimensions();
        let long_side = width.max(height);
        let scale = (long_side / 72.0 * DOTS_PER_INCH).clamp(LONG_SIDE.0, LONG_SIDE.1) / long_side;
        if !(width.min(height) * scale).is_normal() || width.min(height) * scale < 1.0 {
            fail!(Decode, "the page has no area");
        }
        let survey = Survey::of(page, scale)?;
        let size = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
        let settings = RenderSettings { force_image_interpolation: true, ..RenderSettings::default() };
        let failures = Arc::new(Mutex::new(BTreeSet::new()));
        let noted = Arc::clone(&failures);
        let note = move |warning| noted.lock().unwrap_or_else(PoisonError::into_inner).extend(what_failed(warning));
        let interpreter = InterpreterSettings { warning_sink: Arc::new(note), ..InterpreterSettings::default() };
        let pixmap = hayro::render(page, &RenderCache::new(), &interpreter, &settings, &size);
        let pixels = without_alpha(pixmap.width().into(), pixmap.height().into(), pixmap.data_as_u8_slice());
        let mut missing = annotations::not_drawn(page);
        missing.extend(failures.lock().unwrap_or_else(PoisonError::into_inner).iter().map(|&part| part.to_owned()));
        let mut picture = Picture::from(pixels).without(&missing);
        if survey.is_one_bit() {
            picture = picture.known_as_one_bit();
        }
        picture.letters = survey.text.into_letters();
        Ok(picture)
    }
}

fn what_failed(warning: InterpreterWarning) -> Option<&'static str> {
    match warning {
        InterpreterWarning::UnsupportedFont => Some("text in a damaged font"),
        InterpreterWarning::ImageDecodeFailure => Some("a damaged picture"),
        // An appearance is missing for every box that is not ticked.
        _ => None,
    }
}
