//! The routes that take a typed puzzle.

use serde::Deserialize;

use crate::web::message::{Reply, Request};
use crate::{Entries, Marks, Position, Puzzle, Result};

/// A position, as the routes take it. Other keys are ignored.
#[derive(Deserialize)]
pub struct Game {
    puzzle: Puzzle,
    #[serde(default)]
    entries: Entries,
    #[serde(default)]
    marks: Marks,
    /// As the puzzle's own key of that name.
    #[serde(default)]
    allow_repeats: bool,
}

impl Game {
    pub fn position(self) -> Result<Position> {
        let puzzle = if self.allow_repeats { self.puzzle.with_repeats(true) } else { self.puzzle };
        Position::new(puzzle, self.entries, self.marks)
    }
}

pub fn solve(request: &Request) -> Result<Reply> {
    Reply::json(&crate::diagnose(request.json::<Game>()?.position()?, request.options)?)
}
