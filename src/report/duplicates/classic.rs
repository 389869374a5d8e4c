//! The one form that a classic sudoku shares with all its disguises.
//!
//! A disguise renames the digits, transposes the grid, and reorders the bands, the stacks, and the lines within them.
//! There are three million ways to move the cells, so the form is built a row at a time, from the ways that still lead.

use crate::puzzle::Puzzle;

/// Rows of givens, with 0 for an empty cell.
pub type Grid = [[u8; 9]; 9];

const ORDERS_OF_THREE: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// New names for digits, handed out in the order in which they are met.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Renaming {
    names: [u8; 10],
    used: u8,
}

impl Renaming {
    pub fn of(&mut self, digit: u8) -> u8 {
        let name = &mut self.names[usize::from(digit)];
        if digit != 0 && *name == 0 {
            self.used += 1;
            *name = self.used;
        }
        *name
    }
}

/// A disguise whose columns are in place, and whose first rows are in place and renamed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Draft {
    grid: Grid,
    renaming: Renaming,
}

impl Draft {
    /// The same with row `from`, and its band, moved up to be row `to`.
    fn with_row(mut self, from: usize, to: usize) -> Draft {
        let (old_band, new_band) = (from / 3 * 3, to / 3 * 3);
        for line in 0..3 {
            self.grid.swap(old_band + line, new_band + line);
        }
        self.grid.swap(new_band + from % 3, to);
        self.grid[to] = self.grid[to].map(|digit| self.renaming.of(digit));
        self
    }
}

/// The disguise that reads greatest, among those whose columns ascend in their numbers of givens.
pub fn standard_form(puzzle: &Puzzle) -> Grid {
    let mut sides = [Grid::default(); 2];
    for (cell, digit) in puzzle.givens() {
        sides[0][cell.y()][cell.x()] = digit;
        sides[1][cell.x()][cell.y()] = digit;
    }
    let grids = sides.iter().flat_map(with_ascending_columns);
    let mut leaders: Vec<Draft> = grids.map(|grid| Draft { grid, renaming: Renaming::default() }).collect();
    for row in 0..9 {
        // Empty lines can change places in thousands of ways, which all come to the same.
        leaders.sort_unstable();
        leaders.dedup();
        leaders = with_greatest_row(&leaders, row);
    }
    leaders[0].grid
}

fn with_greatest_row(drafts: &[Draft], row: usize) -> Vec<Draft> {
    // A band's first row may come from any band that is left, and brings the other two with it.
    let choices = if row.is_multiple_of(3) { row..9 } else { row..row.next_multiple_of(3) };
    let (mut leaders, mut greatest) = (Vec::new(), [0; 9]);
    for draft in drafts {
        for longer in choices.clone().map(|from| draft.with_row(from, row)) {
            if longer.grid[row] > greatest {
                greatest = longer.grid[row];
                leaders.clear();
            }
            if longer.grid[row] == greatest {
                leaders.push(longer);
            }
        }
    }
    leaders
}

/// Each way to put the stacks, and the columns of each, in order of their numbers of givens.
fn with_ascending_columns(grid: &Grid) -> Vec<Grid> {
    let givens_in = |column: usize| grid.iter().filter(|row| row[column] != 0).count();
    let counts = [0, 3, 6].map(|first| [first, first + 1, first + 2].map(givens_in));
    let mut grids = Vec::new();
    for stacks in ascending(counts.map(|stack| stack.iter().sum())) {
        let [lefts, middles, rights] = stacks.map(|stack| ascending(counts[stack]));
        for left in &lefts {
            for middle in &middles {
                for right in &rights {
                    let column = |at: usize| stacks[at / 3] * 3 + [left, middle, right][at / 3][at % 3];
                    grids.push(grid.map(|row| std::array::from_fn(|at| row[column(at)])));
                }
            }
        }
    }
    grids
}

fn ascending(counts: [usize; 3]) -> Vec<[usize; 3]> {
    ORDERS_OF_THREE.into_iter().filter(|order| order.is_sorted_by_key(|&at| counts[at])).collect()
}
