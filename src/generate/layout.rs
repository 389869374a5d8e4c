//! Cages for a filled grid, made by joining neighbours, each together with its image.

use super::dice::Dice;
use super::symmetry::Symmetry;
use crate::puzzle::{Cage, Cell, Cells, Solution};

const MOST_ONE_CELL_CAGES: usize = 2;

/// How coarse a layout is to be.
#[derive(Clone, Copy)]
pub struct Grain {
    /// Joining stops at this many cages.
    pub cages: usize,
    /// The most cells in a cage.
    pub largest: usize,
}

struct Layout<'a> {
    grid: &'a Solution,
    symmetry: Symmetry,
    largest: usize,
    /// For each cell, the cells of its cage.
    cage_of: [Cells; 81],
}

impl Layout<'_> {
    fn cages(&self) -> impl Iterator<Item = Cells> {
        Cell::all()
            .filter(|&cell| self.cage_of[cell.index()].first() == Some(cell))
            .map(|cell| self.cage_of[cell.index()])
    }

    fn can_be_a_cage(&self, cells: Cells) -> bool {
        cells.len() <= self.largest && self.grid.all_differ(cells)
    }

    /// The cage that two cells would be in with no wall between them, if it and its image are allowed.
    fn joined(&self, cell: Cell, other: Cell) -> Option<Cells> {
        let mut cells = self.cage_of[cell.index()] | self.cage_of[other.index()];
        if cells.meets(self.symmetry.image(cells)) {
            cells |= self.symmetry.image(cells);
        }
        let is_new = cells != self.cage_of[cell.index()];
        (is_new && self.can_be_a_cage(cells) && self.can_be_a_cage(self.symmetry.image(cells))).then_some(cells)
    }

    fn enclose(&mut self, cage: Cells) {
        for cells in [cage, self.symmetry.image(cage)] {
            cells.iter().for_each(|cell| self.cage_of[cell.index()] = cells);
        }
    }

    /// Joins each lone cell to the neighbour with which it makes the smallest cage.
    fn join_lone_cells(&mut self, dice: &mut Dice) {
        for cell in dice.shuffled(Cell::all()) {
            if self.cage_of[cell.index()].len() == 1 {
                let choices = dice.shuffled(cell.neighbours().filter_map(|other| self.joined(cell, other)));
                choices.into_iter().min_by_key(|cage| cage.len()).into_iter().for_each(|cage| self.enclose(cage));
            }
        }
    }

    fn join_down_to(&mut self, count: usize, dice: &mut Dice) {
        let walls = Cell::all().flat_map(|cell| cell.neighbours().map(move |other| (cell, other)));
        for (cell, other) in dice.shuffled(walls) {
            if self.cages().count() <= count {
                break;
            }
            self.joined(cell, other).into_iter().for_each(|cage| self.enclose(cage));
        }
    }
}

/// Joined cages that cover the grid and hold no digit twice, unless too many cells were left alone.
pub fn random_cages(dice: &mut Dice, grid: &Solution, symmetry: Symmetry, grain: Grain) -> Option<Vec<Cage>> {
    let cage_of = std::array::from_fn(|index| Cells::of(Cell::from_index(index)));
    let mut layout = Layout { grid, symmetry, largest: grain.largest, cage_of };
    layout.join_lone_cells(dice);
    layout.join_down_to(grain.cages, dice);
    let summed = |cells: Cells| Cage::over(Some(grid.sum(cells)), cells);
    let lone_cells = layout.cages().filter(|cage| cage.len() == 1).count();
    (lone_cells <= MOST_ONE_CELL_CAGES).then(|| layout.cages().map(summed).collect())
}
