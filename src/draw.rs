//! Drawing: printable puzzles, overlays on pictures, and grids for the terminal.

pub(crate) mod overlay;
pub(crate) mod printable;
mod shapes;
pub(crate) mod terminal;
