//! The ways in which a position can be seen to be impossible.

use super::candidates::SumId;
use super::fit;
use super::view::View;
use crate::puzzle::Cell;
use crate::puzzle::digits::{ALL_DIGITS, lowest};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Impasse {
    /// It has no candidate.
    Cell(Cell),
    /// It has no place in the house.
    Digit { house: usize, digit: u8 },
    /// It cannot be made.
    Sum(SumId),
}

impl Impasse {
    pub fn holds(self, view: &View) -> bool {
        match self {
            Impasse::Cell(cell) => view.digits(cell) == 0,
            Impasse::Digit { house, digit } => view.places(view.facts.houses[house], digit).is_empty(),
            Impasse::Sum(id) => !fit::is_possible(view, id),
        }
    }

    /// One that needs no arithmetic.
    pub fn of_candidates(view: &View) -> Option<Impasse> {
        let lacking = |(house, &cells)| {
            let missing = ALL_DIGITS & !view.union(cells);
            (missing != 0).then(|| Impasse::Digit { house, digit: lowest(missing) })
        };
        let empty = view.position.open.iter().find(|&cell| view.digits(cell) == 0);
        empty.map(Impasse::Cell).or_else(|| view.facts.houses.iter().enumerate().find_map(lacking))
    }
}
