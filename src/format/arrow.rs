//! The arrow format: one cell of each cage holds its sum, and the others point towards it.

use super::regions::group_cells;
use super::tokens::is_caption;
use crate::base::error::{Result, fail};
use crate::puzzle::{Cage, Puzzle};
use crate::puzzle::{Cell, Cells};

const SUMS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
/// Each with its step right and down. "." is last, since other readers take it for an empty cell.
const POINTERS: [(u8, isize, isize); 8] = [
    (b'<', -1, 0),
    (b'^', 0, -1),
    (b'>', 1, 0),
    (b'v', 0, 1),
    (b'`', -1, -1),
    (b'\'', 1, -1),
    (b',', -1, 1),
    (b'.', 1, 1),
];

/// The cell and sum that the pointers lead to.
fn follow(grid: &[u8], start: Cell) -> Result<(Cell, usize)> {
    let mut cell = start;
    for _ in 0..81 {
        let symbol = grid[cell.index()];
        if let Some(sum) = SUMS.iter().position(|&known| known == symbol) {
            return Ok((cell, sum));
        }
        let Some(&(_, right, down)) = POINTERS.iter().find(|pointer| pointer.0 == symbol) else {
            fail!(Parse, "{:?} at {cell} is neither a sum nor a pointer", char::from(symbol));
        };
        let Some(next) = cell.step(right, down) else {
            fail!(Parse, "the pointer at {cell} leaves the grid");
        };
        cell = next;
    }
    fail!(Parse, "the pointers from {start} go round in a circle")
}

/// Runs of 81 sums and pointers, if the lines hold nothing else but titles.
pub fn grids<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Option<Vec<Vec<u8>>> {
    let is_title = |line: &&str| is_caption(line) || (line.len() < 30 && line.chars().all(char::is_alphabetic));
    let rows = lines.filter(|line| !is_title(line));
    if !rows.clone().any(|row| row.contains(['<', '^', '`'])) {
        return None;
    }
    let all: String = rows.flat_map(str::split_whitespace).collect();
    let fits = all.is_ascii() && !all.contains('=') && all.len().is_multiple_of(81);
    fits.then(|| all.as_bytes().chunks(81).map(<[u8]>::to_vec).collect())
}

pub fn read(grid: &[u8]) -> Result<Puzzle> {
    let ends = Cell::all().map(|cell| Ok((cell, follow(grid, cell)?))).collect::<Result<Vec<_>>>()?;
    let cages = group_cells(ends).into_iter();
    Puzzle::new(cages.map(|((_, sum), cells)| Cage::over((sum > 0).then_some(sum as u32), cells)))
}

pub fn write(puzzle: &Puzzle) -> String {
    let mut grid = [b'0'; 81];
    for cage in puzzle.cages() {
        grid[cage.head().index()] = SUMS.get(cage.sum().unwrap_or(0) as usize).copied().unwrap_or(b'?');
        let mut reached = Cells::of(cage.head());
        let next_link = |reached: Cells| {
            POINTERS.iter().find_map(|&(symbol, right, down)| {
                let leads_in = |cell: &Cell| cell.step(right, down).is_some_and(|target| reached.contains(target));
                Some(((cage.set() - reached).iter().find(leads_in)?, symbol))
            })
        };
        while let Some((cell, symbol)) = next_link(reached) {
            grid[cell.index()] = symbol;
            reached.insert(cell);
        }
    }
    grid.map(char::from).iter().collect()
}
