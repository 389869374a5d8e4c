//! The names that we give to cages.

use crate::puzzle::{Cells, Puzzle};

/// A to Z, then AA, AB and so on.
pub fn cage_name(number: usize) -> String {
    let letter = |index: usize| char::from(b'A' + index as u8);
    (number / 26).checked_sub(1).map(letter).into_iter().chain([letter(number % 26)]).collect()
}

/// Cells and their cages, with a space before each part: " r1c1 r1c2 (cage A)".
pub fn place(puzzle: &Puzzle, cells: Cells) -> String {
    let numbers = (0..puzzle.cages().len()).filter(|&number| puzzle.cages()[number].set().meets(cells));
    let cages = match &numbers.map(cage_name).collect::<Vec<_>>()[..] {
        [] => String::new(),
        [name] => format!(" (cage {name})"),
        names => format!(" (cages {})", names.join(" ")),
    };
    cells.iter().map(|cell| format!(" {cell}")).chain([cages]).collect()
}
