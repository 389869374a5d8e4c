//! Whether a sum follows from the houses, the cages and the placed digits by adding and subtracting alone.

use super::view::View;
use crate::explain::workings::CellSum;
use crate::puzzle::digits::lowest;
use crate::puzzle::house::HOUSE_SUM;
use crate::puzzle::{Cell, Cells};

/// Far above rounding errors, and far below any true remainder of such small whole numbers.
const ROUNDING: f64 = 1e-6;

/// A factor for each cell, and then the total.
type Row = [f64; 82];

fn row(terms: impl Iterator<Item = (Cell, i32)>, total: i32) -> Row {
    let mut row = [0.0; 82];
    terms.for_each(|(cell, factor)| row[cell.index()] = f64::from(factor));
    row[81] = f64::from(total);
    row
}

/// What is known, as rows that each have 1 in a column where the later ones have 0.
pub struct KnownSums(Vec<(usize, Row)>);

impl KnownSums {
    pub fn new(view: &View) -> KnownSums {
        let placed = Cells::ALL - view.position.open;
        let placed = placed.iter().map(|cell| (Cells::of(cell), i32::from(lowest(view.digits(cell)))));
        let houses = view.facts.houses.iter().map(|&house| (house, HOUSE_SUM));
        let cages = view.facts.cages().iter().map(|cage| (cage.plus, cage.total));
        let mut known = KnownSums(Vec::new());
        for (cells, total) in placed.chain(houses).chain(cages) {
            let rest = known.remainder(row(cells.iter().map(|cell| (cell, 1)), total));
            let largest = (0..81).max_by(|&a, &b| rest[a].abs().total_cmp(&rest[b].abs()));
            if let Some(column) = largest.filter(|&column| rest[column].abs() > ROUNDING) {
                known.0.push((column, rest.map(|value| value / rest[column])));
            }
        }
        known
    }

    fn remainder(&self, mut row: Row) -> Row {
        for (column, known) in &self.0 {
            let times = row[*column];
            row.iter_mut().zip(known).for_each(|(value, known)| *value -= times * known);
        }
        row
    }

    pub fn imply(&self, sum: &CellSum) -> bool {
        let rest = self.remainder(row(sum.terms.iter().map(|(&cell, &factor)| (cell, factor)), sum.total));
        rest.iter().all(|value| value.abs() <= ROUNDING)
    }
}
