//! Moves in words. Each file uses only those above it.

pub mod glossary;
pub mod notation;

pub mod grounds;

pub mod writer;

pub mod on_cells;
pub mod on_impasses;
pub mod on_sums;
pub mod outline;

pub mod placement;

pub mod narrate;
