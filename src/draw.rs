//! Drawing: printable puzzles, overlays on pictures, and grids for the terminal.

mod booklet;
mod excerpt;
mod export;
mod figure;
mod font;
mod overlay;
mod pdf;
mod printable;
mod shapes;
mod terminal;

pub use booklet::{Booklet, Paper};
pub use excerpt::excerpt;
pub use overlay::{Annotations, annotate, crop, overlay};
pub use terminal::text_grid;
