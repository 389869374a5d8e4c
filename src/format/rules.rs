//! Stating our rules, and refusing puzzles that have others.

use crate::base::error::{Result, fail};
use crate::base::prose;
use crate::puzzle::Puzzle;

pub const JIGSAW: &str = "jigsaw regions";
pub const NO_BOXES: &str = "a grid on which no boxes are drawn";
pub const GIVEN_MARKS: &str = "given pencil marks";

/// Refuses a puzzle that has any of these rules.
pub fn refuse_rules(mut rules: Vec<String>) -> Result<()> {
    rules.sort();
    rules.dedup();
    match rules.is_empty() {
        true => Ok(()),
        false => fail!(Unsupported, "the puzzle has rules that cagescan does not know: {}", prose::list(rules, "and")),
    }
}

/// Killer X needs both diagonals.
pub fn both_diagonals(diagonals: [bool; 2], unknown_rules: &mut Vec<String>) -> bool {
    if diagonals[0] != diagonals[1] {
        unknown_rules.push("one diagonal without the other".to_owned());
    }
    diagonals[0]
}

pub fn require_9x9(columns: usize, rows: usize) -> Result<()> {
    match (columns, rows) {
        (9, 9) => Ok(()),
        _ => fail!(Unsupported, "this is a {columns}x{rows} grid; only 9x9 is supported"),
    }
}

/// The rules for a player who follows a link: the setter's, or else ours.
pub fn for_players(puzzle: &Puzzle) -> String {
    puzzle.rules().map_or_else(|| in_words(puzzle), str::to_owned)
}

/// The rules in our own words.
pub fn in_words(puzzle: &Puzzle) -> String {
    let diagonals = if puzzle.diagonals() { " Digits do not repeat on the two long diagonals." } else { "" };
    format!("Normal sudoku rules apply. Digits in a cage do not repeat, and add to its sum.{diagonals}")
}
