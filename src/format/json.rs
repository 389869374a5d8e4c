//! The puzzle file.

mod lenient;
mod other_rules;
mod read;
mod write;

pub use read::PuzzleFile;
pub use write::write;

/// The version of a puzzle that we are sure of, which every release reads.
const SURE_VERSION: u32 = 1;
/// The version of one with doubts. A release that would ignore them refuses it.
const UNSURE_VERSION: u32 = 2;
