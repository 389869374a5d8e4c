//! A dry run of a page: what drawing it would cost, what it sets in type, and whether it is a one-bit scan.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::pattern::Pattern;
use hayro::hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, Paint, SoftMask, TransformExt, interpret_page,
};
use hayro::hayro_syntax::object::dict::keys::{BITS_PER_COMPONENT, BPC};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, PathSeg, Rect};

use super::text::{GLYPH_UNITS, Text};
use crate::base::error::Result;
use crate::base::limits::{MAX_PAGE_PIECES, check_pixels};
use crate::input::effort::Effort;

/// A letter's outline has about so many curves, and is so many times as long as its size.
const LETTER: (f64, f64) = (10.0, 3.0);
/// A smaller picture is a logo, not a scan.
const SMALLEST_SCAN: f64 = 0.05;

/// Leaves the interpreter, which cannot be told to stop.
struct Runaway;

#[derive(Default)]
pub struct Survey {
    /// The page, in pixels.
    canvas: Rect,
    effort: Effort,
    pub text: Text,
    largest_picture: (u64, u64),
    one_bit_area: f64,
    toned_area: f64,
    /// The patterns and masks that have been counted. The renderer keeps them too.
    counted: HashSet<u128>,
    is_in_glyph: bool,
}

impl Survey {
    /// Surveys a page as drawn at `scale`, and refuses one that is past a limit.
    pub fn of(page: &Page, scale: f32) -> Result<Survey> {
        let (width, height) = page.render_dimensions();
        let canvas = Rect::new(0.0, 0.0, (width * scale).into(), (height * scale).into());
        let transform = Affine::scale(scale.into()) * page.initial_transform(true).to_kurbo();
        let cache = InterpreterCache::new();
        let mut context = Context::new(transform, canvas, &cache, page.xref(), InterpreterSettings::default());
        let mut survey = Survey { canvas, ..Survey::default() };
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| interpret_page(page, &mut context, &mut survey)))
            && !panic.is::<Runaway>()
        {
            resume_unwind(panic);
        }
        check_pixels(survey.largest_picture.0.max(1), survey.largest_picture.1.max(1))?;
        survey.effort.check("page")?;
        Ok(survey)
    }

    /// A scan that keeps its tones in a second picture is not one-bit.
    pub fn is_one_bit(&self) -> bool {
        self.one_bit_area > SMALLEST_SCAN * self.canvas.area() && self.one_bit_area > 2.0 * self.toned_area
    }

    fn add_pieces(&mut self, count: f64) {
        self.effort.pieces += count;
        if self.effort.pieces > MAX_PAGE_PIECES {
            resume_unwind(Box::new(Runaway));
        }
    }

    fn paint(&mut self, area: f64) {
        self.effort.coats += area / self.canvas.area();
    }

    fn visible_area(&self, bounds: Rect) -> f64 {
        bounds.intersect(self.canvas).area()
    }

    /// Counts a path's outline, and returns its length before any clipping.
    fn trace(&mut self, path: &BezPath, transform: Affine) -> f64 {
        let longest_visible = self.canvas.width() + self.canvas.height();
        let mut whole_length = 0.0;
        for segment in path.segments() {
            let length = match transform * segment {
                PathSeg::Line(line) => line.p0.distance(line.p1),
                PathSeg::Quad(curve) => curve.p0.distance(curve.p1) + curve.p1.distance(curve.p2),
                PathSeg::Cubic(curve) => {
                    curve.p0.distance(curve.p1) + curve.p1.distance(curve.p2) + curve.p2.distance(curve.p3)
                }
            };
            self.effort.outline += length.min(longest_visible);
            whole_length += length;
        }
        self.add_pieces(path.elements().len().max(1) as f64);
        whole_length
    }

    fn add_paint(&mut self, props: &DrawProps) {
        if let Paint::Pattern(pattern) = &props.paint
            && let Pattern::Tiling(tiling) = &**pattern
            && self.counted.insert(tiling.cache_key())
        {
            tiling.interpret(self, Affine::IDENTITY);
        }
        self.add_mask(props.soft_mask.as_ref());
    }

    fn add_mask(&mut self, mask: Option<&SoftMask>) {
        if let Some(mask) = mask.filter(|mask| self.counted.insert(mask.cache_key())) {
            self.paint(self.canvas.area());
            mask.interpret(self);
        }
    }
}

fn scale_of(transform: Affine) -> f64 {
    transform.determinant().abs().sqrt()
}

impl<'a> Device<'a> for Survey {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let (length, scale) = (self.trace(path, props.transform), scale_of(props.transform));
        if let DrawMode::Stroke(stroke) | DrawMode::FillAndStroke(_, stroke) = mode {
            let period = f64::from(stroke.dash_array.iter().sum::<f32>()) * scale;
            if period > 0.0 {
                self.add_pieces(length / period * stroke.dash_array.len() as f64);
            }
            self.paint((length * f64::from(stroke.line_width) * scale).min(self.canvas.area()));
        }
        if let DrawMode::Fill(_) | DrawMode::FillAndStroke(..) = mode {
            self.paint(self.visible_area(props.transform.transform_rect_bbox(path.control_box())));
        }
        self.add_paint(&props);
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        for glyph in run.glyphs() {
            self.add_pieces(LETTER.0);
            // Invisible text is another program's guess at a scan.
            if !self.is_in_glyph && !matches!(mode, DrawMode::Invisible) {
                self.text.add(glyph, props.transform * glyph.transform());
            }
            if let Glyph::Type3(drawn) = &**glyph {
                let was_in_glyph = std::mem::replace(&mut self.is_in_glyph, true);
                drawn.interpret(self, props.transform, glyph.transform(), &props.paint);
                self.is_in_glyph = was_in_glyph;
            } else {
                let size = scale_of(props.transform * glyph.transform()) * GLYPH_UNITS;
                self.effort.outline += LETTER.1 * size.min(self.canvas.height());
            }
        }
        self.add_paint(&props);
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.add_pieces(1.0);
        let (width, height) = (u64::from(image.width()), u64::from(image.height()));
        if width * height > self.largest_picture.0 * self.largest_picture.1 {
            self.largest_picture = (width, height);
        }
        self.effort.picture_pixels += (width * height) as f64;
        let bounds = props.transform.transform_rect_bbox(Rect::new(0.0, 0.0, width as f64, height as f64));
        let area = self.visible_area(bounds);
        self.text.cover(bounds);
        self.paint(area);
        let is_one_bit = match &image {
            Image::Stencil(_) => true,
            Image::Raster(picture) => {
                [BITS_PER_COMPONENT, BPC].iter().any(|key| picture.stream().dict().get::<u8>(key) == Some(1))
            }
        };
        // TeX's bitmap fonts are one-bit pictures too.
        if !self.is_in_glyph {
            *if is_one_bit { &mut self.one_bit_area } else { &mut self.toned_area } += area;
        }
        self.add_mask(props.soft_mask.as_ref());
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.trace(&clip.path, Affine::IDENTITY);
    }

    // Nearly every object of some producers' pages has a page-sized clip, which costs the renderer little.
    fn push_clip_rect(&mut self, _: &Rect) {
        self.add_pieces(1.0);
    }

    fn push_transparency_group(&mut self, _: f32, mask: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {
        self.add_pieces(1.0);
        self.add_mask(mask.as_ref());
    }

    fn pop_clip(&mut self) {}

    fn pop_transparency_group(&mut self) {}
}
