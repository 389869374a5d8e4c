//! New killers: fill a grid, lay cages on it, and keep the first puzzle that meets the recipe.

mod dice;
mod grid;
mod layout;
mod recipe;
mod search;
mod symmetry;
#[cfg(test)]
mod tests;

pub use recipe::Recipe;
pub use search::{Generated, generate};
pub use symmetry::Symmetry;
