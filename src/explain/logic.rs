//! What follows from a position, with no words for it. Each file uses only those above it.

pub mod candidates;

pub mod sums;

pub mod derive;
pub mod view;

pub mod cages;
pub mod chains;
pub mod fit;
pub mod houses;
pub mod linear;

pub mod impasse;

pub mod moves;

pub mod needs;
pub mod patterns;

pub mod trial;

pub mod contradiction;

pub mod ladder;

pub mod route;
