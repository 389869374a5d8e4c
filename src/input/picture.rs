//! A decoded page.

use std::borrow::Cow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::OnceLock;

use image::imageops::{self, FilterType};
use image::metadata::Orientation;
use image::{DynamicImage, RgbImage};

use super::colour::flattened;
use super::letter::Letter;
use crate::base::Medium;
use crate::base::contain::decoding;
use crate::base::cpu::{accelerated, large_buffer};
use crate::base::error::{Result, fail};
use crate::base::geometry::{Point, point};
use crate::base::limits::check_pixels;
use crate::base::prose;

type Decode = Box<dyn Fn() -> Result<RgbImage> + Send + Sync + RefUnwindSafe + UnwindSafe>;

/// A decoded picture or page, in opaque RGB.
pub struct Picture {
    /// The pixels as the file stores them, then each half the size of the one before. Each is made when first needed.
    levels: [OnceLock<RgbImage>; Picture::HALVINGS + 1],
    /// Makes the first level, where the file gave the second for less.
    decode_whole: Option<Decode>,
    stored_size: [u32; 2],
    /// Turning 12 megapixels costs more than reading the puzzle, so points are turned instead.
    orientation: Orientation,
    medium: Medium,
    is_one_bit: OnceLock<bool>,
    not_drawn: Option<String>,
    /// What the file calls itself.
    pub(crate) title: Option<String>,
    /// What a PDF page sets in type.
    pub(crate) letters: Vec<Letter>,
}

impl From<RgbImage> for Picture {
    fn from(pixels: RgbImage) -> Picture {
        Picture::new(pixels, Orientation::NoTransforms)
    }
}

impl Picture {
    pub(crate) const HALVINGS: usize = 10;

    /// A picture of three bytes a pixel, row by row from the top. It is taken for a photo.
    ///
    /// # Errors
    /// If the size is 0, past the limit, or not that of the pixels.
    pub fn from_rgb(width: u32, height: u32, pixels: Vec<u8>) -> Result<Picture> {
        check_length(width, height, 3, pixels.len())?;
        Ok(RgbImage::from_raw(width, height, pixels).unwrap_or_default().into())
    }

    /// The same from four bytes a pixel, as a canvas gives them. What is transparent is laid on paper.
    ///
    /// # Errors
    /// As [`Picture::from_rgb`].
    pub fn from_rgba(width: u32, height: u32, pixels: &[u8]) -> Result<Picture> {
        check_length(width, height, 4, pixels.len())?;
        Ok(flattened(width, height, pixels).into())
    }

    /// The same picture, known to be of this kind.
    #[must_use]
    pub(crate) fn with_medium(mut self, medium: Medium) -> Picture {
        self.medium = medium;
        self
    }

    /// The kind of picture.
    pub fn medium(&self) -> Medium {
        self.medium
    }

    /// The width as displayed, in pixels.
    pub fn width(&self) -> u32 {
        self.size().x as u32
    }

    /// The height as displayed, in pixels.
    pub fn height(&self) -> u32 {
        self.size().y as u32
    }

    /// A copy, halved until its longer side is within `longest`.
    #[must_use]
    pub(crate) fn reduced(&self, longest: u32) -> Picture {
        Picture::from(self.displayed(longest)).with_medium(self.medium)
    }

    /// If part of the page could not be drawn, a message that says which.
    pub(crate) fn not_drawn(&self) -> Option<&str> {
        self.not_drawn.as_deref()
    }

    /// The pixels as displayed, copied only if they must be turned.
    pub(crate) fn upright(&self) -> Cow<'_, RgbImage> {
        match self.orientation {
            Orientation::NoTransforms => Cow::Borrowed(self.level(0)),
            _ => Cow::Owned(self.displayed(u32::MAX)),
        }
    }

    pub(crate) fn new(stored: RgbImage, orientation: Orientation) -> Picture {
        let mut picture = Picture::undecoded(stored.dimensions().into(), orientation);
        picture.levels[0] = stored.into();
        picture
    }

    /// A picture whose full size is decoded only if a tile needs it.
    pub(super) fn from_half(
        stored_size: [u32; 2],
        half: RgbImage,
        decode_whole: impl Fn() -> Result<RgbImage> + Send + Sync + RefUnwindSafe + UnwindSafe + 'static,
        orientation: Orientation,
    ) -> Picture {
        let mut picture = Picture::undecoded(stored_size, orientation);
        picture.levels[1] = half.into();
        picture.decode_whole = Some(Box::new(decode_whole));
        picture.is_one_bit = false.into();
        picture
    }

    fn undecoded(stored_size: [u32; 2], orientation: Orientation) -> Picture {
        Picture {
            levels: Default::default(),
            decode_whole: None,
            stored_size,
            orientation,
            medium: Medium::Photo,
            is_one_bit: OnceLock::new(),
            not_drawn: None,
            title: None,
            letters: Vec::new(),
        }
    }

    /// The same picture, which was one-bit before it was scaled.
    pub(super) fn known_as_one_bit(mut self) -> Picture {
        self.is_one_bit = true.into();
        self
    }

    /// The same picture, known to lack these parts of its page.
    pub(super) fn without(mut self, parts: &[String]) -> Picture {
        self.not_drawn = (!parts.is_empty()).then(|| {
            format!(
                "Part of the page could not be drawn, and was not read: {}. Print the page to a new PDF, or take a screenshot of it.",
                prose::list(parts, "and")
            )
        });
        self
    }

    /// Whether it is, or shows, a scan in two colours. Such a scan drops pale shading.
    pub(crate) fn is_one_bit(&self) -> bool {
        *self.is_one_bit.get_or_init(|| {
            let pixels = self.level(0).as_chunks::<3>().0;
            let second = pixels.iter().find(|&pixel| *pixel != pixels[0]);
            second.is_some_and(|second| pixels.iter().all(|pixel| *pixel == pixels[0] || pixel == second))
        })
    }

    /// The width and height as displayed.
    pub(crate) fn size(&self) -> Point {
        let [width, height] = self.stored_size.map(|side| side as f32);
        if self.orientation.to_exif() < 5 { point(width, height) } else { point(height, width) }
    }

    /// A copy as displayed, halved until its longer side is within `longest`.
    pub(crate) fn displayed(&self, longest: u32) -> RgbImage {
        let fits = |level: &usize| self.stored_size[0].max(self.stored_size[1]) >> level <= longest;
        let level = (0..Picture::HALVINGS).find(fits).unwrap_or(Picture::HALVINGS);
        let mut image = DynamicImage::from(self.level(level).clone());
        image.apply_orientation(self.orientation);
        image.into_rgb8()
    }

    pub(crate) fn displayed_to_stored(&self, Point { x, y }: Point) -> Point {
        let [width, height] = self.stored_size.map(|side| side as f32);
        match self.orientation {
            Orientation::NoTransforms => point(x, y),
            Orientation::FlipHorizontal => point(width - x, y),
            Orientation::Rotate180 => point(width - x, height - y),
            Orientation::FlipVertical => point(x, height - y),
            Orientation::Rotate90FlipH => point(y, x),
            Orientation::Rotate90 => point(y, height - x),
            Orientation::Rotate270FlipH => point(width - y, height - x),
            Orientation::Rotate270 => point(width - y, x),
        }
    }

    /// The finest level that is worth making for a tile with `step` pixels between its samples.
    pub(crate) fn finest_level(&self, step: f32) -> usize {
        // The half then has nearly the tile's own detail: a sum in it is 10 pixels tall, and 6 can be read.
        const SHORTEST_STEP_FOR_HALF: f32 = 1.75;
        usize::from(self.decode_whole.is_some() && step >= SHORTEST_STEP_FOR_HALF)
    }

    pub(crate) fn level(&self, level: usize) -> &RgbImage {
        self.levels[level].get_or_init(|| if level == 0 { self.whole() } else { halved(self.level(level - 1)) })
    }

    /// The half has shown the file to be sound, so it stands in should the other decoder refuse it.
    fn whole(&self) -> RgbImage {
        let [width, height] = self.stored_size;
        let decoded = self.decode_whole.as_ref().and_then(|decode| decoding(decode).ok());
        decoded.unwrap_or_else(|| imageops::resize(self.level(1), width, height, FilterType::Triangle))
    }
}

fn check_length(width: u32, height: u32, channels: u64, length: usize) -> Result<()> {
    check_pixels(width.into(), height.into())?;
    let expected = u64::from(width) * u64::from(height) * channels;
    if length as u64 != expected {
        fail!(Usage, "a picture of {width}x{height} has {expected} bytes, not {length}");
    }
    Ok(())
}

/// A box filter, which is many times faster than a general resize.
fn halved(image: &RgbImage) -> RgbImage {
    let (width, height) = (image.width() as usize, image.height() as usize);
    if width < 2 || height < 2 {
        return image.clone();
    }
    let pixels = large_buffer(width / 2 * (height / 2) * 3);
    let mut half = RgbImage::from_raw(image.width() / 2, image.height() / 2, pixels).unwrap_or_default();
    let mut means = vec![0u8; width * 3];
    accelerated(
        #[inline(always)]
        || {
            for (rows, out) in image.chunks_exact(width * 6).zip(half.chunks_exact_mut(width / 2 * 3)) {
                // Averaging at every pixel vectorises; every second result is then kept.
                let (upper, lower) = rows.split_at(width * 3);
                for (mean, ((&a, &b), (&c, &d))) in
                    means.iter_mut().zip(upper.iter().zip(&upper[3..]).zip(lower.iter().zip(&lower[3..])))
                {
                    *mean = ((u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d) + 2) / 4) as u8;
                }
                for (pixel, pair) in out.as_chunks_mut::<3>().0.iter_mut().zip(means.as_chunks::<6>().0) {
                    pixel.copy_from_slice(&pair[..3]);
                }
            }
        },
    );
    half
}
