//! Figures on the pages of a PDF, as vectors, with the font embedded.

use std::collections::BTreeMap;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use skrifa::GlyphId;
use tiny_skia::PathSegment;

use super::figure::{Colour, Figure, Lettering, Shape};
use super::font;
use crate::base::font::INTER;

const FONT_KEY: Name = Name(b"F");
/// The six capitals mark the font as a subset.
const FONT_NAME: Name = Name(b"CAGESC+Inter-Medium");
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

const CATALOG: Ref = Ref::new(1);
const PAGE_TREE: Ref = Ref::new(2);
const FONT: Ref = Ref::new(3);

/// A figure's place on its page, in points from the top left.
pub struct Placed {
    pub figure: Figure,
    pub left: f32,
    pub top: f32,
    /// The side of a cell.
    pub scale: f32,
    /// Its entry among the bookmarks, which can hold any script.
    pub bookmark: Option<String>,
}

pub struct PdfWriter {
    pdf: Pdf,
    next_id: Ref,
    /// In points.
    size: [f32; 2],
    pages: Vec<Ref>,
    bookmarks: Vec<(String, Ref)>,
    glyphs: BTreeMap<u16, char>,
}

impl PdfWriter {
    pub fn new(size: [f32; 2]) -> PdfWriter {
        let (pages, bookmarks, glyphs) = Default::default();
        PdfWriter { pdf: Pdf::new(), next_id: FONT.next(), size, pages, bookmarks, glyphs }
    }

    pub fn pages(&self) -> usize {
        self.pages.len()
    }

    pub fn add_page(&mut self, figures: impl IntoIterator<Item = Placed>) {
        let (id, content_id) = (self.next_id.bump(), self.next_id.bump());
        let [width, height] = self.size;
        let mut content = Content::new();
        for Placed { figure, left, top, scale, bookmark } in figures {
            content.save_state().transform([scale, 0.0, 0.0, -scale, left, height - top]);
            for shape in &figure.shapes {
                self.draw(&mut content, shape);
            }
            content.restore_state();
            self.bookmarks.extend(bookmark.map(|title| (title, id)));
        }
        self.pdf.stream(content_id, &deflated(&content.finish())).filter(Filter::FlateDecode);

        let mut page = self.pdf.page(id);
        page.parent(PAGE_TREE).media_box(Rect::new(0.0, 0.0, width, height)).contents(content_id);
        page.resources().fonts().pair(FONT_KEY, FONT);
        self.pages.push(id);
    }

    fn draw(&mut self, content: &mut Content, shape: &Shape) {
        match shape {
            Shape::Line { path, width, colour, dashes } => {
                match shares(*colour) {
                    [grey, _, _] if is_grey(*colour) => content.set_stroke_gray(grey),
                    [red, green, blue] => content.set_stroke_rgb(red, green, blue),
                };
                content.set_line_width(*width).set_dash_pattern(dashes.iter().flatten().copied(), 0.0);
                for segment in path.segments() {
                    match segment {
                        PathSegment::MoveTo(to) => content.move_to(to.x, to.y),
                        PathSegment::LineTo(to) | PathSegment::QuadTo(_, to) | PathSegment::CubicTo(_, _, to) => {
                            content.line_to(to.x, to.y)
                        }
                        PathSegment::Close => content.close_path(),
                    };
                }
                content.stroke();
            }
            Shape::Gap(gap) => {
                content.set_fill_gray(1.0).rect(gap.x(), gap.y(), gap.width(), gap.height()).fill_nonzero();
            }
            Shape::Text(label) => self.write(content, label),
        }
    }

    fn write(&mut self, content: &mut Content, label: &Lettering) {
        let mut codes = Vec::new();
        for character in label.text.chars() {
            let Some(glyph) = font::glyph(character).map(|glyph| glyph.to_u32() as u16) else { continue };
            self.glyphs.insert(glyph, character);
            codes.extend(glyph.to_be_bytes());
        }
        match shares(label.colour) {
            [grey, _, _] if is_grey(label.colour) => content.set_fill_gray(grey),
            [red, green, blue] => content.set_fill_rgb(red, green, blue),
        };
        let (size, baseline) = (label.height / font::CAP_HEIGHT, label.at.y + label.height / 2.0);
        content.begin_text().set_font(FONT_KEY, 1.0).set_text_matrix([size, 0.0, 0.0, -size, label.at.x, baseline]);
        content.show(Str(&codes)).end_text();
    }

    pub fn finish(mut self, title: &str) -> Vec<u8> {
        self.embed_font();
        let outline = self.add_bookmarks();
        self.pdf.pages(PAGE_TREE).kids(self.pages.iter().copied()).count(self.pages.len() as i32);
        self.pdf.catalog(CATALOG).pages(PAGE_TREE).outlines(outline);
        self.pdf.document_info(self.next_id.bump()).title(TextStr(title)).producer(TextStr("cagescan"));
        self.pdf.finish()
    }

    fn add_bookmarks(&mut self) -> Ref {
        let outline = self.next_id.bump();
        let ids: Vec<Ref> = self.bookmarks.iter().map(|_| self.next_id.bump()).collect();
        for (at, (title, page)) in self.bookmarks.iter().enumerate() {
            let mut item = self.pdf.outline_item(ids[at]);
            item.title(TextStr(title)).parent(outline);
            if at > 0 {
                item.prev(ids[at - 1]);
            }
            if let Some(&next) = ids.get(at + 1) {
                item.next(next);
            }
            item.dest().page(*page).fit();
        }
        let mut root = self.pdf.outline(outline);
        if let (Some(&first), Some(&last)) = (ids.first(), ids.last()) {
            root.first(first).last(last).count(ids.len() as i32);
        }
        outline
    }

    fn embed_font(&mut self) {
        let [glyph_font, descriptor, file, to_unicode] = [(); 4].map(|()| self.next_id.bump());
        self.pdf
            .type0_font(FONT)
            .base_font(FONT_NAME)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyph_font)
            .to_unicode(to_unicode);
        {
            let mut writer = self.pdf.cid_font(glyph_font);
            writer.subtype(CidFontType::Type2).base_font(FONT_NAME).system_info(IDENTITY);
            writer.font_descriptor(descriptor).cid_to_gid_map_predefined(Name(b"Identity"));
            let mut widths = writer.widths();
            for &glyph in self.glyphs.keys() {
                widths.consecutive(glyph, [font::advance(GlyphId::from(glyph))]);
            }
        }
        self.pdf
            .font_descriptor(descriptor)
            .name(FONT_NAME)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(-250.0, -330.0, 1400.0, 1120.0))
            .italic_angle(0.0)
            .ascent(969.0)
            .descent(-241.0)
            .cap_height(font::CAP_HEIGHT * font::UNITS)
            .stem_v(110.0)
            .font_file2(file);
        self.pdf.stream(file, &deflated(INTER)).filter(Filter::FlateDecode).pair(Name(b"Length1"), INTER.len() as i32);

        let mut characters = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&glyph, &character) in &self.glyphs {
            characters.pair(glyph, character);
        }
        self.pdf.cmap(to_unicode, &characters.finish());
    }
}

/// Greys are written as such, so that a press prints them from the black plate alone.
fn is_grey([red, green, blue]: Colour) -> bool {
    red == green && green == blue
}

fn shares(colour: Colour) -> [f32; 3] {
    colour.map(|level| f32::from(level) / 255.0)
}

fn deflated(data: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(data).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}
