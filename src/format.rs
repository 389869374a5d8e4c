//! The puzzle formats: one file each, reading and writing together.

// What several formats share.
mod lz;
mod notes;
mod regions;
mod rules;
mod tokens;
mod value;

// The formats.
mod arrow;
mod classic;
mod fpuzzles;
mod iss;
mod json;
mod jsudoku;
mod penpa;
mod solo;
mod sudokupad;
mod sudokuwiki;
mod sumocue;
mod text;

// Telling which of them a text is in.
mod detect;
mod json_text;
mod link;
mod strings;

// Choosing one to write.
mod kind;
mod write;

#[cfg(test)]
mod tests;

pub use detect::is_puzzle_string;
pub(crate) use detect::{decode_text, parse};
pub use kind::Format;
