//! SudokuWiki. A killer is a colour for each cell, then two digits of sum for each.

use super::classic;
use super::regions::{cages_of_regions, sum_at_head};
use super::tokens::number;
use crate::base::error::{Result, fail};
use crate::puzzle::Puzzle;
use crate::puzzle::{Cell, Cells};

pub fn read(board: &str) -> Result<Puzzle> {
    let parts = board.split_once(',').filter(|(colours, sums)| colours.len() == 81 && sums.len() == 162);
    let Some((colours, sums)) = parts.filter(|_| board.is_ascii()) else {
        fail!(Parse, "a SudokuWiki killer link needs 81 colours, a comma and 162 digits after \"bd=\"");
    };
    let sums = (0..81).map(|index| number(&sums[index * 2..][..2])).collect::<Result<Vec<u32>>>()?;
    let colour = |cell: Cell| colours.as_bytes()[cell.index()];
    cages_of_regions(Cells::ALL.regions(|a, b| colour(a) == colour(b)), &sums)
}

/// Gives the cages four colours, always taking next the cage that has fewest left.
fn colour(cages: &[(Cells, Cells)], painted: [Cells; 4]) -> Option<[Cells; 4]> {
    let done: Cells = painted.into_iter().collect();
    let free = |border: Cells| (0..4).filter(move |&colour| !painted[colour].meets(border));
    let open = cages.iter().filter(|(cells, _)| !done.meets(*cells));
    let Some(&(cells, border)) = open.min_by_key(|(_, border)| free(*border).count()) else {
        return Some(painted);
    };
    free(border).find_map(|choice| {
        let mut painted = painted;
        painted[choice] |= cells;
        colour(cages, painted)
    })
}

pub fn write(puzzle: &Puzzle) -> String {
    let with_border = |cells: Cells| (cells, cells.iter().flat_map(Cell::neighbours).collect());
    let cages: Vec<(Cells, Cells)> = puzzle.cages().iter().map(|cage| with_border(cage.set())).collect();
    let painted = colour(&cages, [Cells::NONE; 4]).unwrap_or_default();
    let colour_of = |cell| painted.iter().position(|cells| cells.contains(cell)).unwrap_or(0) + 1;
    let colours: String = Cell::all().map(|cell| colour_of(cell).to_string()).collect();
    let sums: String = Cell::all().map(|cell| format!("{:02}", sum_at_head(puzzle, cell))).collect();
    format!("https://www.sudokuwiki.org/killersudoku.htm?bd={colours},{sums}")
}

pub fn write_classic(puzzle: &Puzzle) -> String {
    format!("https://www.sudokuwiki.org/sudoku.htm?bd={}", classic::write(puzzle))
}
