//! Drawing: printable puzzles, overlays on pictures, and grids for the terminal.

mod export;
mod overlay;
mod printable;
mod shapes;
mod terminal;

pub use overlay::{Annotations, annotate, crop, overlay};
pub use terminal::text_grid;
