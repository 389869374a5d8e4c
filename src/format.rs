//! The puzzle formats: one file each, reading and writing together.

// What several formats share.
mod item;
mod lz;
mod notes;
mod regions;
mod rules;
mod tokens;
mod value;

// The formats.
mod arrow;
mod candidates;
mod classic;
mod fpuzzles;
mod iss;
mod json;
mod jsudoku;
mod penpa;
mod solo;
mod solo_save;
mod sudokupad;
mod sudokuwiki;
mod sumocue;
mod text;

// Telling which of them a text is in.
mod detect;
mod json_text;
mod link;
mod strings;
mod uncompressed;

// Choosing one to write.
mod kind;
mod write;

#[cfg(test)]
mod tests;

pub use detect::is_puzzle_string;
pub(crate) use detect::{decode_text, parse_items};
pub(crate) use item::Item;
pub use kind::Format;
pub(crate) use text::note as note_on_text;
