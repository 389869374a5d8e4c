//! SVG drawings, rendered with resvg. A drawing can never open a file: text is set in our own font.

mod expansion;
mod survey;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, PoisonError};

use image::{ImageDecoder, ImageFormat, RgbImage};
use resvg::usvg::{self, ImageHrefResolver, ImageKind, Options, Resolvers, Tree, roxmltree};
use tiny_skia::{Color, Pixmap, Transform};

use super::colour::without_alpha;
use super::picture::Picture;
use super::raster;
use super::signature::contains;
use crate::base::error::{Error, ErrorKind, Result, fail};
use crate::base::limits::{MAX_SVG_BYTES, MAX_SVG_DEPTH};

/// 260 dpi, as for a PDF.
const SCALE: f32 = 260.0 / 96.0;
/// Sizes are not always honest, so the longer side is kept within these pixels.
const LONG_SIDE: (f32, f32) = (1600.0, 3200.0);
/// An embedded photo is drawn at about its own size, up to this.
const LONGEST_PHOTO: u32 = 5000;
/// What our own drawings are called when their puzzle has no title.
pub const UNTITLED: &str = "Killer sudoku";

/// An upper bound on how deep the elements nest, taken before a recursive parser sees them.
fn depth(data: &[u8]) -> usize {
    let steps = data.windows(2).map(|pair| match pair {
        b"</" | b"/>" => -1,
        [b'<', next] if next.is_ascii_alphabetic() => 1,
        _ => 0,
    });
    steps.fold((0usize, 0), |(depth, deepest), step| (depth.saturating_add_signed(step), deepest.max(depth))).1
}

/// Sets all text in the one font that we carry.
#[cfg(not(target_family = "wasm"))]
struct OneFont;

#[cfg(not(target_family = "wasm"))]
impl usvg::FontResolver for OneFont {
    fn select_font(&self, _: &usvg::Font) -> Option<usvg::FontKey> {
        Some(usvg::FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[usvg::FontKey]) -> Option<usvg::FontKey> {
        None
    }

    fn load(&self, _: usvg::FontKey) -> Option<usvg::FontData> {
        Some(usvg::FontData::new(crate::base::font::INTER, 0))
    }
}

/// What became of a drawing's pictures.
#[derive(Default)]
struct Pictures {
    longest_side: AtomicU32,
    left_out: Mutex<Vec<String>>,
}

impl Pictures {
    fn embedded(&self, data: Arc<Vec<u8>>) -> Option<ImageKind> {
        let format = image::guess_format(&data).ok();
        let size = format.and_then(|format| Some(raster::open(&data, format).ok()?.dimensions()));
        let Some((width, height)) = size else {
            return self.leave_out("a picture that is damaged, too large or of a rare kind");
        };
        self.longest_side.fetch_max(width.max(height), Ordering::Relaxed);
        match format? {
            ImageFormat::Jpeg => Some(ImageKind::JPEG(data)),
            ImageFormat::Png => Some(ImageKind::PNG(data)),
            ImageFormat::Gif => Some(ImageKind::GIF(data)),
            ImageFormat::WebP => Some(ImageKind::WEBP(data)),
            _ => self.leave_out("a picture that is damaged, too large or of a rare kind"),
        }
    }

    fn leave_out(&self, part: &str) -> Option<ImageKind> {
        let mut left_out = self.left_out.lock().unwrap_or_else(PoisonError::into_inner);
        if !left_out.iter().any(|known| known == part) {
            left_out.push(part.to_owned());
        }
        None
    }
}

fn in_our_words(error: usvg::Error) -> Error {
    match error {
        usvg::Error::ParsingFailed(error) => ErrorKind::Decode
            .because(format_args!("the SVG is damaged or cut short: its XML breaks at line {}", error.pos().row)),
        usvg::Error::InvalidSize => ErrorKind::Decode.because("the SVG has no area"),
        _ => ErrorKind::TooLarge.because("the SVG has too many elements; save it as a picture"),
    }
}

/// The drawing, and its title.
fn parse(data: &[u8], pictures: &Pictures) -> Result<(Tree, Option<String>)> {
    if data.len() > MAX_SVG_BYTES || depth(data) > MAX_SVG_DEPTH {
        fail!(
            TooLarge,
            "the SVG is past the limit of {} MiB or of {MAX_SVG_DEPTH} nested elements",
            MAX_SVG_BYTES >> 20
        );
    }
    let resolvers = Resolvers {
        image_href: ImageHrefResolver {
            resolve_data: Box::new(|_, data, _, _| pictures.embedded(data)),
            resolve_string: Box::new(|_, _, _| pictures.leave_out("a linked picture, which is never opened")),
        },
        #[cfg(not(target_family = "wasm"))]
        font: &OneFont,
    };
    let text = String::from_utf8_lossy(data);
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document =
        roxmltree::Document::parse_with_options(&text, options).map_err(|error| in_our_words(error.into()))?;
    expansion::check(&document)?;
    let tree = Tree::from_xmltree(&document, &Options::default(), &resolvers).map_err(in_our_words)?;
    Ok((tree, title(&document)))
}

fn render(tree: &Tree, shortest_long_side: u32) -> Result<RgbImage> {
    let size = tree.size();
    let long_side = size.width().max(size.height());
    let scale = (long_side * SCALE).clamp(LONG_SIDE.0, LONG_SIDE.1).max(shortest_long_side as f32) / long_side;
    let Some(mut pixmap) = Pixmap::new((size.width() * scale).round() as u32, (size.height() * scale).round() as u32)
    else {
        fail!(Decode, "the SVG has no area");
    };
    survey::check(tree, scale)?;
    pixmap.fill(Color::WHITE);
    resvg::render(tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(without_alpha(pixmap.width(), pixmap.height(), pixmap.data()))
}

/// Renders a drawing of our own.
pub fn rasterise(data: &[u8]) -> Result<RgbImage> {
    render(&parse(data, &Pictures::default())?.0, 0)
}

pub fn decode(data: &[u8]) -> Result<Picture> {
    if cfg!(target_family = "wasm") && (contains(data, b"<text") || contains(data, b"<image")) {
        fail!(Unsupported, "this build cannot draw an SVG's text or pictures; save it as PNG");
    }
    let pictures = Pictures::default();
    let (tree, title) = parse(data, &pictures)?;
    if contains(data, b"<foreignObject") && !contains(data, b"<switch") {
        pictures.leave_out("HTML inside the drawing");
    }
    let pixels = render(&tree, pictures.longest_side.into_inner().min(LONGEST_PHOTO))?;
    let left_out = pictures.left_out.into_inner().unwrap_or_else(PoisonError::into_inner);
    let mut picture = Picture::from(pixels).without(&left_out);
    picture.title = title;
    Ok(picture)
}

fn title(document: &roxmltree::Document) -> Option<String> {
    let title = document.root_element().children().find(|child| child.has_tag_name("title"))?.text()?.trim();
    (title != UNTITLED).then(|| title.to_owned())
}
