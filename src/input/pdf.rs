//! PDF pages, rendered with hayro.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_syntax::object::dict::keys::{HEIGHT, RESOURCES, WIDTH, XOBJECT};
use hayro::hayro_syntax::object::{Dict, ObjectIdentifier, Stream};
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::RgbImage;

use super::bytes::Bytes;
use super::raster::without_alpha;
use crate::base::error::{Result, fail};
use crate::base::limits::{MAX_PAGES, check_pixels};

/// Enough for the sums of six puzzles on an A4 page.
const DOTS_PER_INCH: f32 = 260.0;
/// Page sizes are not always honest, so the longer side is kept within these pixels.
const LONG_SIDE: (f32, f32) = (1800.0, 5000.0);
/// hayro keeps the content of every page that it has drawn, so the file is opened afresh now and then.
const PAGES_BETWEEN_OPENINGS: usize = 100;
const MAX_FORM_DEPTH: usize = 64;

pub struct Book {
    pages: usize,
    /// The parsed file, and the number of pages drawn from it.
    parsed: Mutex<(Arc<Pdf>, usize)>,
}

fn parse(bytes: &Arc<Bytes>) -> Result<Arc<Pdf>> {
    match Pdf::new(Arc::clone(bytes)) {
        Ok(pdf) => Ok(Arc::new(pdf)),
        Err(LoadPdfError::Decryption(_)) => fail!(Decode, "the PDF is encrypted; save a copy without the password"),
        Err(LoadPdfError::Invalid) => fail!(Decode, "the PDF is damaged"),
    }
}

/// hayro would decode a picture of any size, so those that a page can draw are measured first.
fn check_pictures(objects: &Dict, seen: &mut HashSet<ObjectIdentifier>, depth: usize) -> Result<()> {
    for stream in objects
        .keys()
        .filter_map(|name| objects.get::<Stream>(name))
        .filter(|stream| seen.insert(stream.obj_id()))
        .collect::<Vec<_>>()
    {
        let entries = stream.dict();
        if let (Some(width @ 1..), Some(height @ 1..)) = (entries.get::<u32>(WIDTH), entries.get::<u32>(HEIGHT)) {
            check_pixels(width.into(), height.into())?;
        }
        if let Some(inner) = entries.get::<Dict>(RESOURCES).and_then(|resources| resources.get::<Dict>(XOBJECT)) {
            if depth == MAX_FORM_DEPTH {
                fail!(TooLarge, "the page is past the limit of {MAX_FORM_DEPTH} nested forms");
            }
            check_pictures(&inner, seen, depth + 1)?;
        }
    }
    Ok(())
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

    pub fn render(&self, bytes: &Arc<Bytes>, index: usize) -> Result<RgbImage> {
        let pdf = self.pdf(bytes)?;
        let page = &pdf.pages()[index];
        check_pictures(&page.resources().x_objects, &mut HashSet::new(), 0)?;
        let (width, height) = page.render_dimensions();
        let long_side = width.max(height);
        let scale = (long_side / 72.0 * DOTS_PER_INCH).clamp(LONG_SIDE.0, LONG_SIDE.1) / long_side;
        if !(width.min(height) * scale).is_normal() || width.min(height) * scale < 1.0 {
            fail!(Decode, "the page has no area");
        }
        let size = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
        let settings = RenderSettings { force_image_interpolation: true, ..RenderSettings::default() };
        let pixmap = hayro::render(page, &RenderCache::new(), &InterpreterSettings::default(), &settings, &size);
        Ok(without_alpha(pixmap.width().into(), pixmap.height().into(), pixmap.data_as_u8_slice()))
    }
}
