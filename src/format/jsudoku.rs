//! Perfect Sudoku and JSudoku: `3x3::k:`, then 256 times the sum plus a label for each cell.

use super::iss;
use super::regions::group_cells;
use super::rules::refuse_rules;
use super::tokens::number;
use crate::base::error::{Result, fail};
use crate::puzzle::Cell;
use crate::puzzle::{Cage, Puzzle};

pub fn read(string: &str) -> Result<Puzzle> {
    if let Some(rules) = string.find('.') {
        iss::read(&string[rules..])?;
        fail!(Unsupported, "ISS rules follow the JSudoku string; write the whole puzzle in one format");
    }
    let fields: Vec<&str> = string.trim_end_matches(':').split(':').collect();
    let ["3x3", flag, "k", ref cells @ ..] = fields[..] else {
        fail!(Unsupported, "only 9x9 JSudoku strings, which start \"3x3::k:\" or \"3x3:d:k:\", are supported");
    };
    refuse_rules(flag.chars().filter(|&c| c != 'd').map(|c| format!("the JSudoku flag \"{c}\"")).collect())?;
    if cells.len() != 81 {
        fail!(Parse, "the JSudoku string has {} cells; it needs 81", cells.len());
    }
    let codes = cells.iter().map(|field| number::<u32>(field)).collect::<Result<Vec<_>>>()?;
    let cages = group_cells(Cell::all().zip(codes).filter(|&(_, code)| code >= 256));
    let cages = cages.into_iter().map(|(code, cells)| Cage::over(Some(code / 256), cells));
    Ok(Puzzle::new(cages)?.with_diagonals(!flag.is_empty()))
}

pub fn write(puzzle: &Puzzle) -> String {
    let code = |cell: Cell| match puzzle.cage_of(cell) {
        Some(cage) => cage.sum().unwrap_or(0) as usize * 256 + cage.head().index(),
        None => cell.index(),
    };
    let codes: String = Cell::all().map(|cell| format!("{}:", code(cell))).collect();
    format!("3x3:{}:k:{codes}", if puzzle.diagonals() { "d" } else { "" })
}
