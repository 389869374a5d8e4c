//! What the picture may show, and why.

use std::rc::Rc;

use super::cells::Digits;
use super::clues::Clue;
use super::layout::Layout;
use super::weights::FITTED;
use crate::options::Options;
use crate::puzzle::digits::possible_sums;
use crate::puzzle::house::GRID_SUM;
use crate::puzzle::{Cage, Cell, Cells, Puzzle};
use crate::read::evidence::Evidence;
use crate::solve::Verdict;

/// One layout's clues: a sum for each cage, in order, and then the diagonals.
pub struct Form {
    pub layout: Layout,
    pub clues: Vec<Clue>,
    allow_repeats: bool,
}

impl Form {
    pub fn new(mut layout: Layout, evidence: &Evidence, digits: &Digits, options: &Options) -> Form {
        let sum = |&(cage, label): &(Cells, Cell)| Clue::sum(evidence, digits, cage, label, options);
        // With the clearest first, the search passes through them once and not for each doubt.
        let mut cages: Vec<_> = layout.cages.iter().map(|cage| (*cage, sum(cage))).collect();
        cages.sort_by(|a, b| a.1.doubt().total_cmp(&b.1.doubt()));
        let mut clues: Vec<Clue>;
        (layout.cages, clues) = cages.into_iter().unzip();
        clues.push(Clue::diagonals(evidence, options));
        Form { layout, clues, allow_repeats: options.allow_repeats }
    }

    pub fn chance(&self) -> f64 {
        self.layout.chance * self.clues.iter().map(|clue| clue.weight).product::<f64>()
    }

    /// Each cage, the cell of its sum, and what that could be.
    pub fn sums(&self) -> impl Iterator<Item = (Cells, Cell, &Clue)> {
        self.layout.cages.iter().zip(&self.clues).map(|(&(cage, label), clue)| (cage, label, clue))
    }

    pub fn puzzle(&self, values: &[u32]) -> Puzzle {
        let cages = self.sums().zip(values).map(|((cage, ..), &sum)| Cage::over((sum > 0).then_some(sum), cage));
        let puzzle = Puzzle::new(cages).unwrap_or_default();
        puzzle.with_diagonals(values.last() == Some(&1)).with_repeats(self.allow_repeats)
    }

    fn sum_values<'a>(&self, values: &'a [u32]) -> &'a [u32] {
        &values[..self.layout.cages.len()]
    }

    /// How far the sums are from 405, if they cover the grid.
    pub fn excess(&self, values: &[u32]) -> Option<i64> {
        let sums = self.sum_values(values);
        let is_covered = self.layout.caged() == Cells::ALL && !sums.contains(&0);
        is_covered.then(|| sums.iter().map(|&sum| i64::from(sum)).sum::<i64>() - i64::from(GRID_SUM))
    }

    /// How many of the sums their cages cannot make.
    pub fn misfits(&self, values: &[u32]) -> usize {
        let fits = |cage: Cells, sum: u32| sum == 0 || possible_sums(cage.len(), self.allow_repeats).contains(&sum);
        self.sums().zip(values).filter(|&((cage, ..), &sum)| !fits(cage, sum)).count()
    }

    /// The values that were meant, if one sum is misprinted.
    pub fn with_a_sum_mended(&self, values: &[u32]) -> Vec<Vec<u32>> {
        let Some(excess) = self.excess(values) else { return Vec::new() };
        let mended = |at: usize| {
            let mut meant = values.to_vec();
            meant[at] = u32::try_from(i64::from(values[at]) - excess).ok().filter(|&sum| sum > 0)?;
            Some(meant)
        };
        (0..self.layout.cages.len()).filter_map(mended).collect()
    }

    /// The same, if two are swapped.
    pub fn with_sums_swapped(&self, values: &[u32]) -> Vec<Vec<u32>> {
        let pairs = (0..self.layout.cages.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let swapped = |(first, second): (usize, usize)| {
            let mut meant = values.to_vec();
            meant.swap(first, second);
            meant
        };
        pairs.filter(|&(first, second)| values[first] != values[second]).map(swapped).collect()
    }
}

/// The cages, sums and diagonals of a reading.
pub struct Frame {
    pub form: Rc<Form>,
    pub values: Vec<u32>,
    pub printed: Puzzle,
}

impl Frame {
    pub fn new(form: Rc<Form>, values: Vec<u32>) -> Frame {
        let walled = form.puzzle(&values);
        let printed = match &form.layout.open_cage {
            Some(open_cage) => open_cage.as_printed(walled),
            None => walled,
        };
        Frame { form, values, printed }
    }

    /// The first cells of the cages whose sums it infers, as they cannot be read.
    pub fn inferred(&self) -> Cells {
        let sums = self.form.sums().zip(&self.values);
        sums.filter(|&((.., clue), &sum)| sum > 0 && clue.doubt() > 1.0 - FITTED.illegible)
            .filter_map(|((cage, ..), _)| cage.first())
            .collect()
    }

    /// The first cells of those whose sums are not what they look most like.
    pub fn changed(&self) -> Cells {
        let sums = self.form.sums().zip(&self.values);
        sums.filter(|&((.., clue), &sum)| sum != clue.likeliest()).filter_map(|((cage, ..), _)| cage.first()).collect()
    }
}

/// Why a reading is as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// It is what the setter meant, but perhaps for a given that the solution does not need.
    AsMeant,
    /// A sum, a wall or a needed given is wrong.
    Misprint,
    /// It is as meant, and has no givens: what looks like them is a player's.
    Doodles,
    SomethingElse,
}

/// A frame, with as many of the givens as it takes to reach a verdict. The other cells are left open.
#[derive(Clone)]
pub struct Hypothesis {
    pub frame: Rc<Frame>,
    pub cause: Cause,
    /// 0 is no given.
    pub decided: Vec<(Cell, u8)>,
    /// Of the puzzle that was meant.
    pub verdict: Verdict,
    pub chance: f64,
}

impl Hypothesis {
    /// Whether the puzzle that was meant is the one that is printed.
    pub fn is_sound(&self) -> bool {
        matches!(self.cause, Cause::AsMeant | Cause::Doodles)
    }

    /// The cells of the printed sums that are not those of the puzzle that was meant.
    pub fn misprinted_sums(&self) -> Cells {
        let Verdict::Unique(solution) = &self.verdict else { return Cells::NONE };
        let sums = self.frame.form.sums().zip(&self.frame.values);
        sums.filter(|&((cage, ..), &sum)| sum > 0 && sum != solution.sum(cage))
            .map(|((_, label, _), _)| label)
            .collect()
    }

    pub fn givens(&self) -> impl Iterator<Item = (Cell, u8)> + Clone {
        self.decided.iter().copied().filter(|&(_, digit)| digit > 0)
    }

    /// The verdict on its frame with some givens, if that follows from its own.
    pub fn verdict_of(&self, puzzle: &Puzzle) -> Option<Verdict> {
        let has_ours = self.givens().all(|(cell, digit)| puzzle.given(cell) == Some(digit));
        let is_as_meant = self.is_sound() && has_ours;
        match &self.verdict {
            Verdict::Unique(solution) if is_as_meant => {
                let is_right = puzzle.givens().all(|(cell, digit)| solution.digit(cell) == digit);
                Some(if is_right { self.verdict.clone() } else { Verdict::None })
            }
            _ => (is_as_meant && puzzle.givens().count() == self.givens().count()).then(|| self.verdict.clone()),
        }
    }
}
