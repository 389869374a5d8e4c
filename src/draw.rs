//! Drawing: printable puzzles, overlays on pictures, and grids for the terminal.

mod booklet;
#[cfg(not(target_family = "wasm"))]
mod diagram;
mod excerpt;
mod figure;
mod font;
#[cfg(not(target_family = "wasm"))]
mod lesson;
mod overlay;
mod pdf;
pub(crate) mod printable;
mod shapes;
mod terminal;

pub use booklet::{Booklet, Paper};
pub use excerpt::excerpt;
#[cfg(not(target_family = "wasm"))]
pub use lesson::lesson_page;
pub use overlay::{Annotations, annotate, crop, overlay};
pub use terminal::text_grid;
