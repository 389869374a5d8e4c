//! Moving the walls of a typed puzzle, whose cages are lists of cells.

use super::{Cage, Cell, Cells, Puzzle};
use crate::base::error::{Result, fail};

/// The puzzle with a wall added or removed between each pair of neighbours. Of two words on one wall, the last counts.
pub fn with_walls(puzzle: &Puzzle, walls: &[(Cell, Cell, bool)]) -> Result<Puzzle> {
    if walls.is_empty() {
        return Ok(puzzle.clone());
    }
    let asked = |a: Cell, b: Cell| {
        let last = walls.iter().rfind(|&&(first, second, _)| [first, second] == [a, b] || [first, second] == [b, a]);
        last.map(|&(_, _, is_wall)| is_wall)
    };
    let mut cages = Vec::new();
    for cage in puzzle.cages() {
        cages.extend(pieces(cage, |a, b| asked(a, b) == Some(true)));
    }
    for &(a, b, _) in walls.iter().filter(|&&(a, b, _)| asked(a, b) == Some(false)) {
        join(&mut cages, Cells::of(a) | Cells::of(b));
    }
    let walled = puzzle.clone().with_cages(cages)?;
    for &(a, b, _) in walls.iter().filter(|&&(a, b, _)| asked(a, b) == Some(true)) {
        if let Some(cage) = walled.cage_of(a).filter(|cage| cage.set().contains(b)) {
            fail!(Usage, "a wall between {a} and {b} does not divide {}; give its other walls too", cage.name());
        }
    }
    Ok(walled)
}

/// What new walls cut a cage into. The sum stays with its first cell, as do parts that already lay apart from it.
fn pieces(cage: &Cage, is_wall: impl Fn(Cell, Cell) -> bool) -> Vec<Cage> {
    let mut kept = cage.set();
    let mut pieces = Vec::new();
    for part in cage.set().regions(|_, _| true) {
        for piece in part.regions(|a, b| !is_wall(a, b)).into_iter().skip(1) {
            kept = kept - piece;
            pieces.push(Cage::over(None, piece));
        }
    }
    pieces.push(Cage::over(cage.sum(), kept));
    pieces
}

/// Makes one cage of these cells and of the cages that hold them.
fn join(cages: &mut Vec<Cage>, pair: Cells) {
    let joined: Vec<Cage> = cages.extract_if(.., |cage| cage.set().meets(pair)).collect();
    let sum = joined.iter().filter_map(Cage::sum).reduce(|first, second| first + second);
    let cells: Cells = joined.iter().map(Cage::set).collect();
    cages.push(Cage::over(sum, cells | pair));
}
