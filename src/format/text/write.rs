//! Writing a puzzle to be read and corrected by hand.

use std::fmt::Write;

use super::lines::NO_CAGE;
use crate::format::tokens::{one_line, run_together};
use crate::puzzle::{Cage, Cell, Cells, Position, Puzzle, Solution};

/// A to Z, then AA, AB and so on.
fn cage_name(number: usize) -> String {
    let letter = |index: usize| char::from(b'A' + index as u8);
    (number / 26).checked_sub(1).map(letter).into_iter().chain([letter(number % 26)]).collect()
}

pub fn write(position: &Position, solution: Option<&Solution>) -> String {
    let puzzle = &position.puzzle;
    let name_at =
        |cell| puzzle.cages().iter().position(|cage| cage.set().contains(cell)).map_or(NO_CAGE.into(), cage_name);
    let width = if puzzle.cages().len() > 26 { 2 } else { 1 };
    let mut text = puzzle.title().map(|title| format!("title: {}\n", one_line(title))).unwrap_or_default();
    for y in 0..9 {
        let row: Vec<String> = (0..9).map(|x| format!("{:width$}", name_at(Cell::at(x, y)))).collect();
        _ = writeln!(text, "{}", row.join(" ").trim_end());
    }
    let sum = |(number, cage): (usize, &Cage)| {
        format!("{}={}", cage_name(number), cage.sum().map_or("?".into(), |sum| sum.to_string()))
    };
    let sums: Vec<String> = puzzle.cages().iter().enumerate().map(sum).collect();
    let givens: Vec<String> = puzzle.givens().map(|(cell, digit)| format!("{cell}={digit}")).collect();
    let entries = position.entries.iter().map(|(cell, digit)| format!("{cell}={digit}")).collect();
    let marks = position.marks.iter().filter(|(_, marks)| !marks.is_empty());
    let marks = marks.map(|(cell, marks)| format!("{cell}={}", run_together(marks))).collect();
    for (heading, items) in [("sums", sums), ("givens", givens), ("entries", entries), ("marks", marks)] {
        for line in items.chunks(10) {
            _ = write!(text, "\n{heading}: {}", line.join(" "));
        }
    }
    _ = write!(text, "\ndiagonals: {}", if puzzle.diagonals() { "yes" } else { "no" });
    if puzzle.allow_repeats() {
        text += "\nrepeats: yes";
    }
    if let Some(solution) = solution {
        _ = write!(text, "\nsolution: {solution}");
    }
    text
}

/// A line of comment that says what to check, and names the cages as the grid above it does.
pub fn doubt(puzzle: &Puzzle, cells: Cells, message: &str) -> String {
    let numbers = (0..puzzle.cages().len()).filter(|&number| puzzle.cages()[number].set().meets(cells));
    let cages = match &numbers.map(cage_name).collect::<Vec<_>>()[..] {
        [] => String::new(),
        [name] => format!(" (cage {name})"),
        names => format!(" (cages {})", names.join(" ")),
    };
    let place = format!("# check {}{cages}", cells.join(" "));
    format!("{}: {}\n", place.trim_end(), one_line(message))
}
