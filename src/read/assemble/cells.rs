//! The chance of each cell's role and digit before any solution is known, with setters' habits as priors.

use super::weights::{BROKEN_HABIT, CLEAR, GIVEN_SHARE, LONE_WRITING};
use crate::puzzle::{Cell, Solution};
use crate::read::calibration::CALIBRATION;
use crate::read::evidence::{Evidence, Role};
use crate::read::odds::chance;

/// No killer has this many givens.
const FULL_GRID: f64 = 70.0;
/// How often handwriting passes for clear print.
const NEAT: f64 = 0.003;

/// Its roles add to one, and so do its values.
#[derive(Clone, Copy)]
pub struct Digit {
    pub given: f64,
    pub typed: f64,
    pub written: f64,
    pub nothing: f64,
    /// Struck out, or hidden and no given.
    pub other: f64,
    /// Of 1 to 9, beside the grid's other digits as they look.
    pub values: [f64; 9],
}

/// The likeliest of 1 to 9, and its chance.
pub fn likeliest(chances: [f64; 9]) -> (u8, f64) {
    (1..).zip(chances).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

impl Digit {
    pub fn entry(&self) -> f64 {
        self.typed + self.written
    }

    pub fn best(&self) -> (u8, f64) {
        likeliest(self.values)
    }

    pub fn value(&self, digit: u8) -> f64 {
        self.values[usize::from(digit - 1)]
    }

    /// Against its being a player's digit. No habit puts ink in an empty cell.
    fn weigh_given(&mut self, weight: f64) {
        let scale = (self.given + self.entry()) / (self.given * weight + self.entry() + f64::MIN_POSITIVE);
        self.given *= weight * scale;
        self.typed *= scale;
        self.written *= scale;
    }
}

/// How many of the digits in a role contradict the solution, if most do. Otherwise 0.
pub fn wrong_majority(digits: &[Digit], role: fn(&Digit) -> f64, solution: &Solution) -> usize {
    let those = Cell::all().zip(digits).filter(|(_, digit)| role(digit) > 0.5);
    let wrong = those.clone().filter(|(cell, digit)| digit.best().0 != solution.digit(*cell)).count();
    if wrong * 2 > those.count() { wrong } else { 0 }
}

pub struct Digits {
    pub cells: Vec<Digit>,
    /// Whether the givens are themselves handwriting, as the grid shows no print.
    pub are_copied: bool,
    /// Whether one type fills a killer, which then has no givens.
    pub are_an_answer: bool,
}

/// The chance of each value of a cell's digit, beside the others of its role, which are samples of these values.
pub fn compared(evidence: &Evidence, cell: Cell, sample_of: impl Fn(Cell) -> [f32; 9]) -> [f64; 9] {
    let digit = evidence.digit(cell);
    let role = digit.kind();
    let samples = Cell::all().filter(|&other| other != cell).map(|other| {
        let (sample, same_role) = (evidence.digit(other), evidence.digit(other).roles[role as usize].exp());
        (sample.shape, sample_of(other).map(|weight| weight * same_role))
    });
    let weights = if role == Role::Written { &CALIBRATION.writing } else { &CALIBRATION.print };
    weights.weigh(digit.values, digit.shape.likeness(samples)).map(|odds| f64::from(odds).exp())
}

impl Digits {
    pub fn of(evidence: &Evidence) -> Digits {
        let as_they_look: Vec<[f32; 9]> = evidence.digits.iter().map(|digit| digit.values.map(f32::exp)).collect();
        // A hidden cell holds a given as often as those in view do.
        let givens = evidence.digits.iter().map(|digit| f64::from(digit.odds(&[Role::Given])).exp()).sum::<f64>();
        let given_share = (givens + 1.0) / 83.0;
        let digit = |cell: Cell| {
            // A cell whose digit can be seen is seldom covered, however it is coloured.
            let no_digit = 1.0 - f64::from(evidence.digit(cell).odds(&Role::DIGITS)).exp();
            let covered = chance(evidence.covered.at(cell) + no_digit.max(BROKEN_HABIT).ln() as f32);
            let in_view = |roles: &[Role]| f64::from(evidence.digit(cell).odds(roles)).exp() * (1.0 - covered);
            let hidden = in_view(&[Role::Other]) + covered;
            let (seen, unseen) = (in_view(&Role::DIGITS), hidden * given_share);
            let values = compared(evidence, cell, |other| as_they_look[other.index()]);
            Digit {
                given: in_view(&[Role::Given]) + unseen,
                typed: in_view(&[Role::Typed]),
                written: in_view(&[Role::Written]),
                nothing: in_view(&Role::NOTHING),
                other: hidden - unseen,
                values: values.map(|value| (value * seen + unseen / 9.0) / (seen + unseen)),
            }
        };
        let mut digits = Digits { cells: Cell::all().map(digit).collect(), are_copied: false, are_an_answer: false };
        digits.weigh_lone_writing();
        if evidence.is_killer() {
            digits.weigh_as_a_killers()
        } else {
            digits.weigh_as_a_classics()
        }
        digits
    }

    pub fn at(&self, cell: Cell) -> &Digit {
        &self.cells[cell.index()]
    }

    fn expected(&self, role: impl Fn(&Digit) -> f64) -> f64 {
        self.cells.iter().map(role).sum()
    }

    /// That the digits are all no part of this puzzle, by their looks. Errors in one picture go together, so each cell's
    /// doubt counts for all. A full grid of one type is as likely to be another puzzle's answer as this one's, and
    /// so is one in which most of the 81 cells are `wrong`.
    pub fn chance_of_strays(&self, wrong: usize) -> f64 {
        let ink = |digit: &Digit| digit.given + digit.entry();
        let doubted = self.expected(|digit| ink(digit) * digit.nothing) / (self.expected(ink) + f64::MIN_POSITIVE);
        if self.are_an_answer || wrong * 2 > self.cells.len() { 1.0 } else { doubted }
    }

    /// Few players stop after one digit, so a mark in a grid with no other writing is likelier a smudge.
    fn weigh_lone_writing(&mut self) {
        let written = self.expected(|digit| digit.written);
        for digit in &mut self.cells {
            let weight = (LONE_WRITING + written - digit.written).min(1.0);
            let scale = (digit.written + digit.nothing) / (digit.written * weight + digit.nothing + f64::MIN_POSITIVE);
            digit.written *= weight * scale;
            digit.nothing *= scale;
        }
    }

    fn show_clear_print(&self) -> bool {
        self.cells.iter().any(|digit| digit.given > CLEAR)
    }

    /// Most killers have no givens. A grid full of one type is an answer, and one with writing and no clear print is
    /// all the player's.
    fn weigh_as_a_killers(&mut self) {
        let has_two_types = self.show_clear_print() && self.cells.iter().any(|digit| digit.typed > CLEAR);
        // A game that is nearly done has gaps, and may have givens that only its type tells from the rest.
        let has_gaps = self.cells.iter().any(|digit| digit.nothing > CLEAR);
        let of_one_type = self.expected(|digit| digit.given + if has_gaps { 0.0 } else { digit.typed });
        self.are_an_answer = of_one_type >= FULL_GRID && !has_two_types;
        let is_written_in = self.expected(|digit| digit.written) > 1.0;
        let lacks_print = !self.show_clear_print() && (is_written_in || self.expected(|digit| digit.given) < 0.5);
        for digit in &mut self.cells {
            if self.are_an_answer {
                digit.typed += std::mem::take(&mut digit.given);
            } else if lacks_print {
                digit.weigh_given(BROKEN_HABIT);
            }
        }
    }

    /// With no print at all, the writing is the puzzle. Most givens look the same upside down; if these do, each cell
    /// vouches for the one opposite.
    fn weigh_as_a_classics(&mut self) {
        self.are_copied = self.cells.iter().all(|digit| digit.given + digit.typed < 0.5);
        if self.are_copied {
            for digit in &mut self.cells {
                digit.given += std::mem::take(&mut digit.written);
            }
        }
        let opposite: Vec<f64> = self.cells.iter().rev().map(|digit| digit.given).collect();
        let ratios = |there: f64| [there / GIVEN_SHARE, (1.0 - there) / (1.0 - GIVEN_SHARE)];
        let kept = |ratio: f64| ratio * (1.0 - BROKEN_HABIT) + BROKEN_HABIT;
        let agreement = |(digit, &there): (&Digit, &f64)| {
            let [if_given, if_not] = ratios(there);
            kept(digit.given * if_given + (1.0 - digit.given) * if_not)
        };
        let odds: f64 = self.cells.iter().zip(&opposite).take(40).map(agreement).product();
        let symmetric = odds / (odds + 1.0 / BROKEN_HABIT);
        let is_played = self.expected(Digit::entry) > 0.5;
        for (index, digit) in self.cells.iter_mut().enumerate().filter(|&(index, _)| index != 40) {
            if is_played && symmetric > CLEAR && opposite[index] < 1.0 - CLEAR {
                // However like print it looks, neat writing can too.
                let neat = digit.given * NEAT;
                (digit.given, digit.written) = (digit.given - neat, digit.written + neat);
            }
            let [if_given, if_not] = ratios(opposite[index]).map(|ratio| kept(ratio) * symmetric + 1.0 - symmetric);
            digit.weigh_given(if_given / if_not);
        }
    }
}
