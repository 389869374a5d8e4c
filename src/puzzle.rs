//! Cells, digits and houses; a puzzle with its rules and title; and a player's position in it.

mod cage;
mod cell;
mod cells;
mod clues;
pub(crate) mod digits;
pub(crate) mod house;
mod named_house;
mod position;
mod solution;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod walls;

pub use cage::Cage;
pub use cell::Cell;
pub use cells::Cells;
pub use clues::Puzzle;
pub use named_house::House;
pub use position::{Entries, Marks, Position};
pub use solution::Solution;
