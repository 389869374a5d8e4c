//! What each stage saw, as numbered files.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use image::{Rgb, RgbImage, imageops};
use imageproc::drawing::draw_filled_circle_mut;

use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::input::encode::encode_png;
use crate::puzzle::Cell;

/// Takes a file's name and its content.
pub(crate) type Sink = Arc<dyn Fn(&str, &[u8]) -> Result<()> + Send + Sync>;

/// Where one page's stages are written, if anywhere.
#[derive(Default)]
pub(crate) struct Dump {
    sink: Option<Sink>,
    count: AtomicUsize,
    failure: OnceLock<Error>,
}

impl Dump {
    pub fn new(sink: Option<Sink>) -> Dump {
        Dump { sink, ..Dump::default() }
    }

    /// The first failure to write, if there was one.
    pub fn finish(self) -> Result<()> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }

    fn write(&self, name: &str, extension: &str, content: impl FnOnce() -> Result<Vec<u8>>) {
        let Some(sink) = &self.sink else { return };
        let number = self.count.fetch_add(1, Ordering::Relaxed) + 1;
        if let Err(error) = content().and_then(|content| sink(&format!("{number:02}-{name}.{extension}"), &content)) {
            _ = self.failure.set(error);
        }
    }

    pub fn save(&self, name: &str, image: &RgbImage) {
        self.write(name, "png", || encode_png(image));
    }

    pub fn save_text(&self, name: &str, text: impl FnOnce() -> String) {
        self.write(name, "txt", || Ok(text().into_bytes()));
    }

    /// Inner nodes are red, and those on a frame green.
    pub fn save_marked(&self, name: &str, image: &RgbImage, nodes: impl Iterator<Item = (Point, bool)>) {
        self.write(name, "png", || {
            let mut marked = image.clone();
            for (at, is_inner) in nodes {
                let colour = Rgb(if is_inner { [230, 0, 0] } else { [0, 190, 0] });
                draw_filled_circle_mut(&mut marked, (at.x as i32, at.y as i32), 2, colour);
            }
            encode_png(&marked)
        });
    }

    /// Each cell's tile at that cell's place in a 9x9 sheet.
    pub fn save_cells(&self, name: &str, cells: &[Cell], tile: impl Fn(Cell) -> RgbImage) {
        let Some(&first) = cells.first() else { return };
        self.write(name, "png", || {
            let pitch = tile(first).width() as usize + 2;
            let mut sheet = RgbImage::from_pixel(9 * pitch as u32, 9 * pitch as u32, Rgb([128; 3]));
            for &cell in cells {
                imageops::replace(
                    &mut sheet,
                    &tile(cell),
                    (cell.x() * pitch + 1) as i64,
                    (cell.y() * pitch + 1) as i64,
                );
            }
            encode_png(&sheet)
        });
    }
}
