//! The grid and its cages in box-drawing characters.

use std::fmt::Write;

use crate::puzzle::Cell;
use crate::puzzle::Puzzle;
use crate::report::Record;

/// Indexed by up + 2 right + 4 down + 8 left.
const JUNCTIONS: [char; 16] = [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

/// A record's grid in box-drawing characters, with the solution or else the givens. Empty if it has no puzzle.
pub fn text_grid(record: &Record) -> String {
    let Some(puzzle) = &record.puzzle else { return String::new() };
    grid(puzzle, |cell| record.solution.map(|solution| solution.digit(cell)).or(puzzle.given(cell)))
}

/// Each sum stands in the top wall of its cage. A puzzle with no cages shows its boxes instead.
fn grid(puzzle: &Puzzle, digit_at: impl Fn(Cell) -> Option<u8>) -> String {
    // Rows and columns count from 1 here, so that 0 and 10 are outside.
    let region = |row: usize, column: usize| {
        let cell = Cell::new(row, column)?;
        Some(if puzzle.cages().is_empty() {
            Some(Cell::at(cell.x() / 3, cell.y() / 3))
        } else {
            puzzle.cage_of(cell).map(|cage| cage.head())
        })
    };
    let wall_left = |row: usize, column: usize| region(row, column - 1) != region(row, column);
    let wall_above = |row: usize, column: usize| region(row - 1, column) != region(row, column);
    let mut text = format!("  {}\n", (1..=9).map(|column| format!("  c{column} ")).collect::<String>().trim_end());
    for row in 1..=10 {
        let (mut walls, mut digits) = ("  ".to_owned(), format!("r{row}"));
        for column in 1..=10 {
            let arms = [
                wall_left(row - 1, column),
                wall_above(row, column),
                wall_left(row, column),
                wall_above(row, column - 1),
            ];
            let junction = arms.iter().rev().fold(0, |bits, &arm| bits * 2 + usize::from(arm));
            walls.push(if junction == 0 { '·' } else { JUNCTIONS[junction] });
            let cell = Cell::new(row, column);
            let label = cell.and_then(|cell| puzzle.cage_of(cell).filter(|cage| cage.head() == cell));
            let label = label.map_or(String::new(), |cage| cage.sum().map_or("?".to_owned(), |sum| sum.to_string()));
            _ = if wall_above(row, column) { write!(walls, "{label:─<4}") } else { write!(walls, "    ") };
            let digit = cell.and_then(&digit_at).map_or(' ', |digit| char::from(b'0' + digit));
            _ = write!(digits, "{}  {digit} ", if wall_left(row, column) { '│' } else { ' ' });
        }
        _ = writeln!(text, "{}", walls.trim_end());
        if row < 10 {
            _ = writeln!(text, "{}", digits.trim_end());
        }
    }
    text
}
