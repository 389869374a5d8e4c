//! Moving the walls of a typed puzzle, whose cages are lists of cells.

use super::{Cage, Cell, Cells, Puzzle};
use crate::base::error::{Result, fail};

/// Two neighbouring cells, and whether there is a wall between them.
type Wall = (Cell, Cell, bool);

/// As [`cut_and_joined`], but a wall that divides nothing is refused.
pub fn with_walls(puzzle: &Puzzle, walls: &[Wall]) -> Result<Puzzle> {
    let walled = cut_and_joined(puzzle, walls)?;
    if let Some((a, b, cage)) = loose_walls(&walled, walls).next() {
        fail!(Usage, "a wall between {a} and {b} does not divide {}; give its other walls too", cage.name());
    }
    Ok(walled)
}

/// The added walls that divide nothing in the puzzle that they gave, each with the cage that it stands in.
pub fn loose_walls<'a>(walled: &'a Puzzle, walls: &[Wall]) -> impl Iterator<Item = (Cell, Cell, &'a Cage)> {
    let added = walls.iter().filter(|&&(a, b, _)| asked(walls, a, b) == Some(true));
    added.filter_map(|&(a, b, _)| Some((a, b, walled.cage_of(a).filter(|cage| cage.set().contains(b))?)))
}

/// The puzzle with a wall added or removed between each pair of neighbours. Cages that are joined add their sums.
pub fn cut_and_joined(puzzle: &Puzzle, walls: &[Wall]) -> Result<Puzzle> {
    if walls.is_empty() {
        return Ok(puzzle.clone());
    }
    let mut cages = Vec::new();
    for cage in puzzle.cages() {
        cages.extend(pieces(cage, |a, b| asked(walls, a, b) == Some(true)));
    }
    for &(a, b, _) in walls.iter().filter(|&&(a, b, _)| asked(walls, a, b) == Some(false)) {
        join(&mut cages, Cells::of(a) | Cells::of(b));
    }
    puzzle.clone().with_cages(cages)
}

/// Of two words on one wall, the last counts.
fn asked(walls: &[Wall], a: Cell, b: Cell) -> Option<bool> {
    let last = walls.iter().rfind(|&&(first, second, _)| [first, second] == [a, b] || [first, second] == [b, a]);
    last.map(|&(_, _, is_wall)| is_wall)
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
