//! The routes that take a typed puzzle.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::json;

use crate::puzzle::{cut_and_joined, loose_walls};
use crate::web::message::{Reply, Request};
use crate::{Cell, Cells, Entries, ErrorKind, Marks, Options, Position, Puzzle, Result, Solution, Verdict};

/// Twice the grid's inner edges.
const MOST_WALLS: usize = 288;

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
    /// Whether the user has checked the reading, which settles its doubts.
    #[serde(default)]
    confirm: bool,
}

impl Game {
    pub fn position(self) -> Result<Position> {
        let puzzle = if self.allow_repeats { self.puzzle.with_repeats(true) } else { self.puzzle };
        let puzzle = if self.confirm { puzzle.confirmed() } else { puzzle };
        Position::new(puzzle, self.entries, self.marks)
    }
}

pub fn solve(request: &Request) -> Result<Reply> {
    Reply::json(&crate::diagnose(request.json::<Game>()?.position()?, request.options)?)
}

/// Names the wrong digits and marks, and gives no answer away.
pub fn check(request: &Request) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Unread {
        #[serde(default)]
        unclear: Cells,
    }
    let (mut position, Unread { unclear }) = (request.json::<Game>()?.position()?, request.json()?);
    position.entries.retain(|&cell, _| !unclear.contains(cell));
    position.marks.retain(|&cell, _| !unclear.contains(cell));
    let solution = only_solution(&position.puzzle, request.options, "the digits cannot be checked")?;
    Reply::json(&json!({
        "checked": position.entries.len(),
        "wrong": position.wrong_entries(&solution),
        "wrong_marks": position.wrong_marks(&solution),
    }))
}

/// The solution of a sure reading that has exactly one. The error begins with what cannot be done without it.
pub fn only_solution(puzzle: &Puzzle, options: &Options, hindered: &str) -> Result<Solution> {
    let cause = match puzzle.is_sure().then(|| crate::solve(puzzle, options)) {
        Some(Verdict::Unique(solution)) => return Ok(solution),
        Some(Verdict::Multiple(..)) => "the puzzle has several solutions",
        Some(Verdict::None) => "the puzzle has no solution",
        Some(_) => "the search ran out of time",
        None => "the reading is in doubt",
    };
    Err(ErrorKind::Usage.because(format_args!("{hindered}: {cause}")))
}

/// The cages once some walls are added or removed, and the added walls that do not yet divide their cage.
pub fn walls(request: &Request) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Changes {
        walls: Vec<(Cell, Cell, bool)>,
    }
    let (position, Changes { walls }) = (request.json::<Game>()?.position()?, request.json()?);
    if walls.len() > MOST_WALLS {
        return Err(ErrorKind::TooLarge.because(format_args!("there are more than {MOST_WALLS} walls")));
    }
    if let Some((a, b, _)) = walls.iter().find(|&&(a, b, _)| !a.neighbours().any(|neighbour| neighbour == b)) {
        return Err(ErrorKind::Usage.because(format_args!("{a} and {b} are not neighbours")));
    }
    let walled = cut_and_joined(&position.puzzle, &walls)?;
    let loose: BTreeSet<_> = loose_walls(&walled, &walls).map(|(a, b, _)| (a.min(b), a.max(b))).collect();
    Reply::json(&json!({"cages": walled.cages(), "loose": loose}))
}
