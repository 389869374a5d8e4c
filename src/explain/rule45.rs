//! The rule of 45 on any houses that a player chooses.
//!
//! Each cell counts once for each chosen house that holds it. Taking a cage's sum from the houses' total lowers the
//! count of its cells by one, so every equation is a choice of how often to take each cage.

use std::collections::BTreeMap;

use serde::Serialize;

use super::technique::Technique;
use super::words::notation::{braced, houses_less_cages, less, rule_of_45, sentence};
use super::workings::{CellSum, Workings};
use crate::base::error::{Result, fail};
use crate::puzzle::House;
use crate::puzzle::digits::{combinations, possible_sums};
use crate::puzzle::house::{Region, all_differ, houses, peers};
use crate::puzzle::{Cage, Cell, Cells, Entries, Position, Puzzle};

/// More combinations than this are not worth reading.
const MOST_SETS_SHOWN: usize = 6;
/// The most differences to offer where every cage is best counted from the same side.
const MOST_NEAR_MISSES: usize = 4;

/// What the rule of 45 gives: each cell's digit times its factor adds up to the total.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Equation {
    /// `Innies`, `Outies`, `OutiesMinusInnies` or `Overlap`.
    pub kind: Technique,
    /// The cells, none of which holds a digit yet, and their total.
    #[serde(flatten)]
    pub sum: CellSum,
    /// The arithmetic, and whether a digit may repeat.
    pub text: String,
    /// Whether two of the cells could hold the same digit.
    pub may_repeat: bool,
    /// The cages whose sums it uses.
    pub cages: Vec<Cage>,
}

/// How often to take a cage from the houses.
#[derive(Clone, Copy)]
enum Side {
    /// So seldom that only cells inside are left.
    Inside,
    /// So often that only cells outside are left.
    Outside,
    /// So as to leave the fewest open cells, and where that is a tie, those outside or not.
    Fewest { prefers_outside: bool },
}

struct Area<'a> {
    puzzle: &'a Puzzle,
    region: Region,
    /// For each cell, how many of the houses hold it.
    counts: [i32; 81],
    placed: Entries,
    open: Cells,
    /// The cages that have a sum and meet the houses.
    cages: Vec<(Cells, i32)>,
    /// The player's split cages that only add, largest first, over their open cells.
    splits: Vec<(Cells, i32)>,
}

impl Area<'_> {
    fn open_cells_left(&self, cage: Cells, times: i32) -> usize {
        (cage & self.open).iter().filter(|cell| self.counts[cell.index()] != times).count()
    }

    /// How often the cage can usefully be taken. Placed cells can be counted from any side.
    fn choices(&self, cage: Cells) -> std::ops::RangeInclusive<i32> {
        let cells = if cage.meets(self.open) { cage & self.open } else { cage };
        let counts = || cells.iter().map(|cell| self.counts[cell.index()]);
        let least = counts().min().unwrap_or(0);
        least..=if cage.meets(self.open) { counts().max().unwrap_or(0) } else { least }
    }

    fn taken(&self, side: Side) -> Vec<i32> {
        let times = |&(cage, _): &(Cells, i32)| {
            let choices = self.choices(cage);
            let left = |&times: &i32| self.open_cells_left(cage, times);
            match side {
                Side::Inside => *choices.start(),
                Side::Outside => *choices.end(),
                Side::Fewest { prefers_outside: true } => choices.rev().min_by_key(left).unwrap_or(0),
                Side::Fewest { prefers_outside: false } => choices.min_by_key(left).unwrap_or(0),
            }
        };
        self.cages.iter().map(times).collect()
    }

    /// The choices that count one crossing cage from its other side, those that add the fewest cells first.
    fn near_misses(&self) -> Vec<Vec<i32>> {
        let best = self.taken(Side::Fewest { prefers_outside: true });
        let mut misses = Vec::new();
        for (at, &(cage, _)) in self.cages.iter().enumerate() {
            for times in self.choices(cage).filter(|&times| times != best[at]) {
                let mut taken = best.clone();
                taken[at] = times;
                misses.push((self.open_cells_left(cage, times) - self.open_cells_left(cage, best[at]), taken));
            }
        }
        misses.sort_by_key(|&(added, _)| added);
        misses.into_iter().map(|(_, taken)| taken).collect()
    }

    fn equation(&self, taken: &[i32]) -> Option<Equation> {
        let (mut factors, mut totals, mut cages) = (self.counts, Vec::new(), Vec::new());
        for (&(cage, total), &times) in self.cages.iter().zip(taken).filter(|&(_, &times)| times > 0) {
            cage.iter().for_each(|cell| factors[cell.index()] -= times);
            totals.extend(std::iter::repeat_n(total, times as usize));
            cages.push(Cage::over(Some(total as u32), cage));
        }
        let splits = self.take_splits(&mut factors);
        let has = |sign: i32| self.open.iter().any(|cell| factors[cell.index()].signum() == sign);
        let kind = match (has(1), has(-1)) {
            (false, false) => return None,
            _ if !self.region.twice.is_empty() => Technique::Overlap,
            (true, false) => Technique::Innies,
            (false, true) => Technique::Outies,
            (true, true) => Technique::OutiesMinusInnies,
        };
        let reversed = if kind == Technique::Overlap { !has(1) } else { has(-1) };
        let sign = if reversed { -1 } else { 1 };
        let factor = |cell: Cell| factors[cell.index()] * sign;
        let placed: Vec<i32> = self.placed.iter().map(|(&cell, &digit)| factor(cell) * i32::from(digit)).collect();
        let splits: Vec<i32> = splits.into_iter().map(|total| total * sign).collect();
        let taken_away: i32 = placed.iter().chain(&splits).sum();
        let total = (self.region.sum() - totals.iter().sum::<i32>()) * sign - taken_away;
        let terms = self.open.iter().filter(|&cell| factor(cell) != 0).map(|cell| (cell, factor(cell)));
        let sum = CellSum::new(terms, total);
        let arithmetic =
            houses_less_cages(self.region, &totals, reversed) + &less("split", &splits) + &less("placed", &placed);
        let may_repeat = !all_differ(sum.terms.keys().copied().collect(), &peers(self.puzzle));
        let text = sentence(&rule_of_45(kind, self.region, &sum, &arithmetic)) + &on_repeats(&sum, may_repeat);
        Some(Equation { kind, sum, text, may_repeat, cages })
    }

    /// Takes away each split cage that lies within one side and leaves something, and returns what they come to.
    fn take_splits(&self, factors: &mut [i32; 81]) -> Vec<i32> {
        let mut totals = Vec::new();
        for &(cells, total) in &self.splits {
            let leaves_something = (self.open - cells).iter().any(|cell| factors[cell.index()] != 0);
            let lies_within = |sign: &i32| cells.iter().all(|cell| factors[cell.index()].signum() == *sign);
            if let Some(sign) = [1, -1].into_iter().find(lies_within).filter(|_| leaves_something) {
                cells.iter().for_each(|cell| factors[cell.index()] -= sign);
                totals.push(total * sign);
            }
        }
        totals
    }
}

fn on_repeats(sum: &CellSum, may_repeat: bool) -> String {
    let is_plain = sum.terms.values().all(|&factor| factor == 1);
    let sets = if is_plain { combinations(sum.terms.len(), sum.total) } else { &[] };
    match (sum.terms.len(), may_repeat) {
        (1, _) => String::new(),
        (_, true) => " A digit may repeat.".to_owned(),
        _ if (1..=MOST_SETS_SHOWN).contains(&sets.len()) => format!(" No digit repeats: {}.", braced(sets.to_vec())),
        _ => " No digit repeats.".to_owned(),
    }
}

fn plain_splits(workings: &Workings, placed: &Entries) -> Vec<(Cells, i32)> {
    let mut splits = Vec::new();
    for CellSum { terms, total } in &workings.splits {
        let is_possible = u32::try_from(*total).is_ok_and(|total| possible_sums(terms.len(), true).contains(&total));
        let open: Cells = terms.keys().copied().filter(|cell| !placed.contains_key(cell)).collect();
        if is_possible && !open.is_empty() && terms.values().all(|&factor| factor == 1) {
            let known: i32 = terms.keys().filter_map(|cell| placed.get(cell)).map(|&digit| i32::from(digit)).sum();
            splits.push((open, total - known));
        }
    }
    splits.sort_by_key(|(cells, _)| std::cmp::Reverse(cells.len()));
    splits
}

/// The innies, outies and differences of some houses, or their overlaps if they cross.
///
/// It takes the givens, the entries and the split cages as they are written, and does not solve the puzzle. There are
/// no equations if the cages and digits leave no cell over.
///
/// ```
/// use cagescan::{House, Position, Puzzle, Workings};
///
/// let puzzle: Puzzle = r#"{"cages": [{"sum": 17, "cells": ["r1c7", "r1c8", "r1c9"]},
///     {"sum": 17, "cells": ["r2c7", "r2c8", "r2c9"]}, {"sum": 9, "cells": ["r3c8", "r3c9"]}]}"#.parse()?;
/// let equations = cagescan::rule45(&Position::from(puzzle), &Workings::default(), &House::parse_list("b3")?)?;
/// assert_eq!(equations[0].text, "Innie of box 3: r3c7 = 45 - (17+17+9) = 2.");
/// # Ok::<(), cagescan::Error>(())
/// ```
///
/// # Errors
/// If no house is given, a diagonal is given for a puzzle without them, or a digit is not 1 to 9.
pub fn rule45(position: &Position, workings: &Workings, chosen: &[House]) -> Result<Vec<Equation>> {
    position.check_digits()?;
    let puzzle = &position.puzzle;
    if chosen.is_empty() {
        fail!(Usage, "the rule of 45 needs at least one house");
    }
    if let Some(house) = chosen.iter().find(|house| house.0 >= houses(puzzle.diagonals()).len()) {
        fail!(Usage, "{house} is a diagonal, and this puzzle's diagonals are not houses");
    }
    let region = Region::of_houses(chosen.iter().fold(0, |bits, house| bits | 1 << house.0));
    let mut counts = [0; 81];
    for cell in House::each_of(region.houses()).into_iter().flat_map(|house| house.cells().iter()) {
        counts[cell.index()] += 1;
    }
    let placed: BTreeMap<Cell, u8> = position.entries.clone().into_iter().chain(puzzle.givens()).collect();
    let area = Area {
        puzzle,
        region,
        counts,
        open: Cell::all().filter(|cell| !placed.contains_key(cell)).collect(),
        cages: puzzle.sums().filter(|(cage, _)| cage.meets(region.cells)).collect(),
        splits: plain_splits(workings, &placed),
        placed,
    };
    let fewest = [true, false].map(|prefers_outside| Side::Fewest { prefers_outside });
    let sides = [Side::Inside, Side::Outside].into_iter().chain(fewest);
    let mut equations: Vec<Equation> = sides.filter_map(|side| area.equation(&area.taken(side))).collect();
    let is_difference = |equation: &Equation| equation.kind == Technique::OutiesMinusInnies;
    if !equations.iter().any(is_difference) {
        let misses = area.near_misses().into_iter().filter_map(|taken| area.equation(&taken));
        equations.extend(misses.filter(is_difference).take(MOST_NEAR_MISSES));
    }
    // A cell that counts three times, or twice against, is past what anyone works with.
    let is_usable = |equation: &Equation| equation.sum.terms.values().all(|factor| (-1..=2).contains(factor));
    if equations.iter().any(is_usable) {
        equations.retain(is_usable);
    }
    let mut distinct: Vec<Equation> = Vec::new();
    for equation in equations {
        if distinct.iter().all(|earlier| earlier.sum != equation.sum) {
            distinct.push(equation);
        }
    }
    Ok(distinct)
}
