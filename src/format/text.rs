//! Our own format for typing: a grid of cage names, then sums, digits and rules.

mod doubts;
mod lines;
mod names;
mod read;
mod write;

pub use doubts::note;
pub use lines::{labelled, rules_in};
pub use read::{has_clues, read_all};
pub use write::write;
