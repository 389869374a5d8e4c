//! The order in which a book's grids are meant: across each page, or down its columns.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::fit::{Expected, Guesses};
use super::matching::{Fit, Match, assign};
use super::roles::on_one_page;
use crate::report::record::Record;

/// Two puzzles may share most of a solution. An answer belongs to the worse fit only if a misprint explains the gap.
const MISSES_OF_A_MISPRINT: usize = 3;
/// Of many copies of one puzzle, only the nearest are considered, which keeps the matching linear in memory.
const MOST_CANDIDATES: usize = 64;
/// Two swapped answers on a page of four look like columns, so columns must explain more than one fault.
const FEWEST_FAULTS_EXPLAINED: usize = 2;

/// The puzzles and the answers as indexes of their records, and the match of each answer among those puzzles.
pub struct Pairing {
    pub puzzles: Vec<usize>,
    pub answers: Vec<usize>,
    pub matches: Vec<Match>,
}

impl Pairing {
    /// The records of each answer that has a puzzle, and of that puzzle.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.answers
            .iter()
            .zip(&self.matches)
            .filter_map(|(&answer, found)| Some((answer, self.puzzles[found.puzzle()?])))
    }

    fn out_of_order(&self) -> usize {
        self.matches.iter().filter(|found| matches!(found, Match::OutOfOrder(_))).count()
    }
}

pub fn likeliest(records: &[Record], puzzles: &[usize], answers: &[usize]) -> Pairing {
    let fits = fits(records, puzzles, answers);
    let (puzzle_orders, answer_orders) = (orders(records, puzzles), orders(records, answers));
    let mut best = matched(puzzle_orders[0].clone(), answer_orders[0].clone(), &fits);
    // Of the other orders, those in which the answers run down the columns are the likelier.
    for answers in answer_orders.iter().rev() {
        for puzzles in &puzzle_orders {
            if best.out_of_order() < FEWEST_FAULTS_EXPLAINED {
                return best;
            }
            let other = matched(puzzles.clone(), answers.clone(), &fits);
            if other.out_of_order() + FEWEST_FAULTS_EXPLAINED <= best.out_of_order() {
                best = other;
            }
        }
    }
    best
}

pub fn in_this_order(records: &[Record], puzzles: Vec<usize>, answers: Vec<usize>) -> Pairing {
    let fits = fits(records, &puzzles, &answers);
    matched(puzzles, answers, &fits)
}

/// Across the pages and then down their columns, or only the one of these that the printed numbers favour.
fn orders(records: &[Record], grids: &[usize]) -> Vec<Vec<usize>> {
    let steps = |order: &[usize]| {
        let numbers: Vec<usize> = order.iter().filter_map(|&at| records[at].printed_number).collect();
        numbers.windows(2).filter(|pair| pair[0].checked_add(1) == Some(pair[1])).count()
    };
    let (across, down) = (grids.to_vec(), by_columns(records, grids));
    match steps(&across).cmp(&steps(&down)) {
        Ordering::Greater => vec![across],
        Ordering::Less => vec![down],
        Ordering::Equal => vec![across, down],
    }
}

/// For each answer's record, the puzzles that it fits, by their records.
type Fits = HashMap<usize, Vec<Fit>>;

fn fits(records: &[Record], puzzles: &[usize], answers: &[usize]) -> Fits {
    let targets: Vec<Expected> = puzzles.iter().map(|&at| Expected::of(&records[at])).collect();
    let mut fits = Fits::new();
    for (place, &at) in answers.iter().enumerate() {
        let guesses = Guesses::of(&records[at]);
        let fit = |(puzzle, target): (usize, &Expected)| Some(Fit { puzzle, misses: target.misses(&guesses)? });
        let mut found: Vec<Fit> = targets.iter().enumerate().filter_map(fit).collect();

        let fewest = found.iter().map(|candidate| candidate.misses).min().unwrap_or(0);
        found.retain(|candidate| candidate.misses <= fewest + MISSES_OF_A_MISPRINT);
        let expected = place * puzzles.len() / answers.len();
        found.sort_by_key(|candidate| candidate.puzzle.abs_diff(expected));

        let nearest = found.into_iter().take(MOST_CANDIDATES);
        fits.insert(at, nearest.map(|fit| Fit { puzzle: puzzles[fit.puzzle], ..fit }).collect());
    }
    fits
}

fn matched(puzzles: Vec<usize>, answers: Vec<usize>, fits: &Fits) -> Pairing {
    let places: HashMap<usize, usize> = puzzles.iter().copied().zip(0..).collect();
    let by_place = |fit: &Fit| Fit { puzzle: places[&fit.puzzle], ..*fit };
    let candidates: Vec<Vec<Fit>> = answers.iter().map(|at| fits[at].iter().map(by_place).collect()).collect();
    Pairing { matches: assign(&candidates, puzzles.len()), puzzles, answers }
}

/// The same grids, taken down each column of their pages.
fn by_columns(records: &[Record], grids: &[usize]) -> Vec<usize> {
    let mut grids = grids.to_vec();
    for page in grids.chunk_by_mut(|&a, &b| on_one_page(&records[a], &records[b])) {
        let Some([origin, top_right, ..]) = records[page[0]].corners else { continue };
        let rightwards = [top_right[0] - origin[0], top_right[1] - origin[1]];
        // Measured in widths of the first grid. The sort is stable, so a column stays in order from the top.
        let left_of = |at: usize| {
            let [x, y] = records[at].corners.map_or(origin, |corners| corners[0]);
            let along = (x - origin[0]) * rightwards[0] + (y - origin[1]) * rightwards[1];
            along / (rightwards[0].powi(2) + rightwards[1].powi(2))
        };
        let lefts: Vec<f32> = page.iter().map(|&at| left_of(at)).collect();
        page.sort_by_key(|&at| lefts.iter().filter(|&&left| left < left_of(at) - 0.5).count());
    }
    grids
}
