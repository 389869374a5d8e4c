//! Writing a puzzle to be read and corrected by hand.

use std::fmt::Write;

use super::doubts;
use super::lines::NO_CAGE;
use super::names::cage_name;
use crate::format::tokens::{one_line, run_together};
use crate::puzzle::{Cage, Cell, Position, Solution};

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
    if let Some(author) = puzzle.author() {
        _ = write!(text, "\nauthor: {}", one_line(author));
    }
    for line in puzzle.rules().into_iter().flat_map(str::lines) {
        text += format!("\nrules: {}", one_line(line)).trim_end();
    }
    for doubt in puzzle.doubts() {
        _ = write!(text, "\ndoubt: {}", doubts::write(puzzle, doubt));
    }
    text
}
