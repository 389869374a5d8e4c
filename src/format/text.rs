//! Our own format for typing: a grid of cage names, then sums, digits and rules.

mod lines;
mod read;
mod write;

pub use lines::title_in;
pub use read::{has_clues, read_all};
pub use write::{doubt, write};
