//! Cells, digits and houses; a puzzle with its rules, its title and the doubts about it; and a player's position in it.

mod cage;
mod cell;
mod cells;
mod clues;
mod details;
pub(crate) mod digits;
pub(crate) mod house;
mod named_house;
mod origin;
mod position;
pub(crate) mod problem;
pub(crate) mod repair;
pub(crate) mod schema;
mod solution;
pub(crate) mod stated_rules;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod walls;

pub use cage::Cage;
pub use cell::Cell;
pub use cells::Cells;
pub use clues::Puzzle;
pub use named_house::House;
pub use origin::Origin;
pub use position::{Entries, Marks, Position};
pub use problem::{Choice, ChoiceKind, Mend, Problem, ProblemKind};
pub use repair::{Repair, RepairKind};
pub use solution::Solution;
pub(crate) use walls::{cut_and_joined, loose_walls};
