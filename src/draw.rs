//! Drawing: printable puzzles, overlays on pictures, and grids for the terminal.

mod annotations;
mod booklet;
mod cutting;
#[cfg(not(target_family = "wasm"))]
mod diagram;
mod figure;
mod font;
#[cfg(not(target_family = "wasm"))]
mod lesson;
mod overlay;
mod paper;
mod pdf;
pub(crate) mod printable;
mod shapes;
mod terminal;

pub use annotations::Annotations;
pub use booklet::Booklet;
pub use cutting::Cutting;
#[cfg(not(target_family = "wasm"))]
pub use lesson::lesson_page;
pub use overlay::{annotate, crop, overlay};
pub use paper::Paper;
pub use terminal::text_grid;
