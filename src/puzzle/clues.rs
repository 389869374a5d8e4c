//! The puzzle as printed: its clues, its rules and its title.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use super::cage::Cage;
use super::cell::Cell;
use super::cells::Cells;
use super::details::Details;
use super::origin::Origin;
use super::problem::{Problem, ProblemKind};
use crate::base::error::{Error, fail};

/// A 9x9 killer sudoku as printed. Its cages never overlap, but it may break the rules or have no solution.
///
/// A classic sudoku is a puzzle with no cages. With serde, it is a puzzle file. The doubts of an unsure
/// reading go with it. Two puzzles are equal if their cages, givens, diagonals and rule on repeats are.
#[derive(Clone, Debug, Default)]
pub struct Puzzle {
    cages: Vec<Cage>,
    givens: BTreeMap<Cell, u8>,
    diagonals: bool,
    allow_repeats: bool,
    details: Box<Details>,
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Puzzle) -> bool {
        self.clues_and_rules() == other.clues_and_rules()
    }
}

impl Eq for Puzzle {}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.clues_and_rules().hash(state);
    }
}

impl Puzzle {
    /// Far above any true sum, yet it keeps all arithmetic on misprints in range.
    const LARGEST_SUM: u32 = 9999;

    /// A puzzle of these cages, with no givens and no diagonals.
    ///
    /// # Errors
    /// If a cage is empty, two cages overlap, or a sum has more than four digits.
    pub fn new(cages: impl IntoIterator<Item = Cage>) -> Result<Puzzle, Error> {
        let mut cages: Vec<Cage> = cages.into_iter().collect();
        let mut caged = Cells::NONE;
        for cage in &cages {
            if cage.cells.is_empty() {
                fail!(Parse, "a cage has no cells");
            }
            if let Some(cell) = (caged & cage.cells).first() {
                fail!(Unsupported, "overlapping cages are not supported: {cell} is in two cages");
            }
            if cage.sum > Some(Self::LARGEST_SUM) {
                fail!(Parse, "{} has a sum that no cage can have", cage.name());
            }
            caged |= cage.cells;
        }
        cages.sort_by_cached_key(Cage::head);
        Ok(Puzzle { cages, ..Puzzle::default() })
    }

    /// The same puzzle with these digits given as well.
    ///
    /// # Errors
    /// If a digit is not 1 to 9.
    pub fn with_givens(mut self, givens: impl IntoIterator<Item = (Cell, u8)>) -> Result<Puzzle, Error> {
        for (cell, digit) in givens {
            if !(1..=9).contains(&digit) {
                fail!(Parse, "the given at {cell} is {digit}; givens run from 1 to 9");
            }
            self.givens.insert(cell, digit);
        }
        Ok(self)
    }

    /// The same puzzle, as a Killer X or not.
    #[must_use]
    pub fn with_diagonals(mut self, diagonals: bool) -> Puzzle {
        self.diagonals = diagonals;
        self.with_rules_reviewed()
    }

    /// The same puzzle, in which a digit may repeat in a cage, or not.
    #[must_use]
    pub fn with_repeats(mut self, allow_repeats: bool) -> Puzzle {
        self.allow_repeats = allow_repeats;
        self.with_rules_reviewed()
    }

    /// The same puzzle under another title. A blank title is none.
    #[must_use]
    pub fn with_title(mut self, title: Option<String>) -> Puzzle {
        self.details.title = title.filter(|title| !title.trim().is_empty());
        self
    }

    /// The same puzzle by another author. A blank name is none.
    #[must_use]
    pub fn with_author(mut self, author: Option<String>) -> Puzzle {
        self.details.author = author.filter(|author| !author.trim().is_empty());
        self
    }

    /// The same puzzle with its rules in prose. Prose that says more than the rules that we know is a doubt.
    #[must_use]
    pub fn with_rules(mut self, rules: Option<String>) -> Puzzle {
        self.details.rules = rules.filter(|rules| !rules.trim().is_empty());
        self.details.doubt_rules(self.diagonals, self.allow_repeats);
        self
    }

    /// A rule that the prose states is no longer unknown once the puzzle has it.
    fn with_rules_reviewed(mut self) -> Puzzle {
        if self.doubts().iter().any(|doubt| doubt.kind() == ProblemKind::UnknownRule) {
            self.details.doubt_rules(self.diagonals, self.allow_repeats);
        }
        self
    }

    /// The same puzzle, as first found there.
    #[must_use]
    pub fn with_origin(mut self, origin: Option<Origin>) -> Puzzle {
        self.details.origin = origin;
        self
    }

    /// The same puzzle, with the number that it had where it was first found.
    #[must_use]
    pub fn with_number(mut self, number: Option<usize>) -> Puzzle {
        self.details.number = number;
        self
    }

    /// The same puzzle with these doubts, in place of any that it had.
    #[must_use]
    pub fn with_doubts(mut self, doubts: Vec<Problem>) -> Puzzle {
        self.details.doubts = doubts;
        self
    }

    /// The same puzzle once a person has checked it. It has no doubts.
    #[must_use]
    pub fn confirmed(self) -> Puzzle {
        self.with_doubts(Vec::new())
    }

    /// The cages, in the reading order of their first cells.
    pub fn cages(&self) -> &[Cage] {
        &self.cages
    }

    /// The printed digits, in reading order.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, u8)> + Clone {
        self.givens.iter().map(|(&cell, &digit)| (cell, digit))
    }

    /// Whether both long diagonals hold each digit once (Killer X).
    pub fn diagonals(&self) -> bool {
        self.diagonals
    }

    /// Whether a digit may repeat in a cage, where no house forbids it.
    pub fn allow_repeats(&self) -> bool {
        self.allow_repeats
    }

    /// The title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.details.title.as_deref()
    }

    /// Who set it.
    pub fn author(&self) -> Option<&str> {
        self.details.author.as_deref()
    }

    /// The rules in the setter's words.
    pub fn rules(&self) -> Option<&str> {
        self.details.rules.as_deref()
    }

    /// Where it was found before it was converted.
    pub fn origin(&self) -> Option<&Origin> {
        self.details.origin.as_ref()
    }

    /// The number that it had there.
    pub fn number(&self) -> Option<usize> {
        self.details.number
    }

    /// Why these clues and rules may not be the setter's. A puzzle that has any is `Uncertain`.
    pub fn doubts(&self) -> &[Problem] {
        &self.details.doubts
    }

    /// Whether it has no doubts.
    pub fn is_sure(&self) -> bool {
        self.details.doubts.is_empty()
    }

    /// The digit printed in a cell.
    pub fn given(&self, cell: Cell) -> Option<u8> {
        self.givens.get(&cell).copied()
    }

    /// The cage that holds a cell.
    pub fn cage_of(&self, cell: Cell) -> Option<&Cage> {
        self.cages.iter().find(|cage| cage.cells.contains(cell))
    }

    pub(crate) fn caged(&self) -> Cells {
        self.cages.iter().map(Cage::set).collect()
    }

    /// The cells and sum of each cage that has a sum.
    pub(crate) fn sums(&self) -> impl Iterator<Item = (Cells, i32)> + Clone {
        self.cages.iter().filter_map(|cage| Some((cage.cells, cage.sum? as i32)))
    }

    /// What the sums add to, if they cover the whole grid.
    pub(crate) fn total(&self) -> Option<u32> {
        let covered: Cells = self.sums().map(|(cells, _)| cells).collect();
        (covered == Cells::ALL).then(|| self.cages.iter().filter_map(Cage::sum).sum())
    }

    /// The same puzzle with another sum in the cage that holds `cell`.
    #[must_use]
    pub fn with_sum(mut self, cell: Cell, sum: Option<u32>) -> Puzzle {
        for cage in self.cages.iter_mut().filter(|cage| cage.cells.contains(cell)) {
            cage.sum = sum.map(|sum| sum.min(Self::LARGEST_SUM));
        }
        self
    }

    /// The same puzzle with no given in `cell`.
    #[must_use]
    pub fn without_given(mut self, cell: Cell) -> Puzzle {
        self.givens.remove(&cell);
        self
    }

    /// The same in all but its cages.
    pub(crate) fn with_cages(self, cages: impl IntoIterator<Item = Cage>) -> Result<Puzzle, Error> {
        Ok(Puzzle { cages: Puzzle::new(cages)?.cages, ..self })
    }

    fn clues_and_rules(&self) -> (&[Cage], &BTreeMap<Cell, u8>, bool, bool) {
        (&self.cages, &self.givens, self.diagonals, self.allow_repeats)
    }

    /// The puzzle under one of the square's eight symmetries.
    pub(crate) fn transformed(&self, symmetry: usize) -> Puzzle {
        let moved = |cage: &Cage| Cage::new(cage.sum, cage.cells().map(|cell| cell.transformed(symmetry)));
        let mut cages: Vec<Cage> = self.cages.iter().map(moved).collect();
        cages.sort_by_key(Cage::head);
        let givens = self.givens().map(|(cell, digit)| (cell.transformed(symmetry), digit)).collect();
        Puzzle { cages, givens, details: self.details.clone(), ..*self }
    }
}
