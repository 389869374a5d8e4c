//! What each cell holds, over all the hypotheses that share a frame, and how much of that can be stated.

use super::cells::{Digit, likeliest, wrong_majority};
use super::corrections::is_digit_set;
use super::hypothesis::{Cause, Hypothesis};
use super::play::{Entry, Play};
use super::search::Posterior;
use super::weights::*;
use crate::puzzle::{Cell, Cells, Entries, Marks, Puzzle, Solution};
use crate::read::evidence::Role;
use crate::read::odds::chance;
use crate::solve::Verdict;

/// Hypotheses this much less likely than the best are counted against every claim, which spares weighing their cells.
const SLIGHT: f64 = 1e-6;

#[derive(Clone, Copy, PartialEq)]
enum Holding {
    Given(u8),
    Entry(u8),
    Nothing,
    Unclear { may_be_given: bool },
}

/// The chance of each thing that one cell could hold. What they leave is that it is struck out or hidden.
#[derive(Clone, Copy, Default)]
struct Chances {
    given: [f64; 9],
    entry: [f64; 9],
    nothing: f64,
    /// That it holds a given, legible or not.
    any_given: f64,
}

impl Chances {
    /// `solved` is `None` unless there is one solution.
    fn of(digit: &Digit, decided: Option<u8>, solved: Option<Entry>) -> Chances {
        if let Some(value @ 1..) = decided {
            return Chances {
                given: std::array::from_fn(|at| f64::from(at + 1 == usize::from(value))),
                any_given: 1.0,
                ..Chances::default()
            };
        }
        let (given, entry) = (if decided.is_some() { 0.0 } else { digit.given }, digit.entry());
        let (mut as_given, mut as_entry) =
            (digit.values.map(|value| value * given), digit.values.map(|value| value * entry));
        // Most ink that reads as a digit is one.
        let mut agreement = if given + entry > 0.5 { (FITTED.agreement * digit.best().1).max(1.0) } else { 1.0 };
        // One digit in nine of those imagined in a smudge is the right one, so the solution does not make it legible.
        let mut legibility = digit.best().1 / (2.0 * FITTED.illegible);
        if let Some(Entry { right, looks, prior }) = solved {
            let overruled = |chance: f64| if chance < (-FITTED.most_ink).exp() { 0.0 } else { chance };
            for at in 0..9 {
                as_given[at] =
                    if at == right { given * overruled(digit.values[at]) } else { as_given[at] * WRONG_GIVEN };
                as_entry[at] = overruled(entry) * looks[at] * prior[at];
            }
            // A note or a ghost is any of the nine, and a player's digit is mostly the right one.
            let as_played: f64 = (0..9).map(|at| looks[at] * prior[at]).sum();
            agreement = (9.0 * as_played).clamp(1.0 / FITTED.agreement, FITTED.agreement);
            legibility = legibility.max(digit.written * looks[right] / FITTED.illegible);
        }
        let present = (given + entry) * agreement;
        let total = present + digit.nothing + digit.other + f64::MIN_POSITIVE;
        let scale = present / total / (as_given.iter().chain(&as_entry).sum::<f64>() + f64::MIN_POSITIVE);
        let any_given = as_given.iter().sum::<f64>() * scale;
        let if_legible = |chance: f64| chance * scale * legibility.min(1.0);
        let [given, entry] = [as_given, as_entry].map(|chances| chances.map(if_legible));
        Chances { given, entry, nothing: digit.nothing / total, any_given }
    }

    fn add(&mut self, other: &Chances, weight: f64) {
        for at in 0..9 {
            self.given[at] += other.given[at] * weight;
            self.entry[at] += other.entry[at] * weight;
        }
        self.nothing += other.nothing * weight;
        self.any_given += other.any_given * weight;
    }

    /// The chance that the cell holds this given, or none.
    fn of_given(&self, given: Option<u8>) -> f64 {
        given.map_or(1.0 - self.given.iter().sum::<f64>(), |digit| self.given[usize::from(digit - 1)])
    }

    /// The chance that it does not show what it most seems to, whoever put that there.
    fn doubt(&self) -> f64 {
        1.0 - (0..9).map(|at| self.given[at] + self.entry[at]).fold(self.nothing, f64::max)
    }

    /// `shared` is the doubt that the grid's other cells cast on it.
    fn holding(&self, digit: &Digit, right: Option<u8>, shared: f64) -> Holding {
        let ((given, as_given), (entry, as_entry)) = (likeliest(self.given), likeliest(self.entry));
        let as_mistake = right.map_or(0.0, |right| self.entry.iter().sum::<f64>() - self.entry[usize::from(right - 1)]);
        let is_no_mistake = as_mistake + shared <= FITTED.unseen_mistake;
        let is_no_given = 1.0 - self.of_given(None) <= FITTED.unseen_given;
        let limit_of_a_mistake = if digit.written > digit.typed { 1.0 - FITTED.written_mistake } else { STATED };
        let is_mistake = as_mistake >= limit_of_a_mistake;
        let is_judged = if right.is_some_and(|right| right != entry) { is_mistake } else { is_no_mistake };
        if as_given >= STATED {
            Holding::Given(given)
        } else if 1.0 - as_entry <= FITTED.entry && is_judged && is_no_given {
            Holding::Entry(entry)
        } else if 1.0 - self.nothing <= FITTED.empty && is_no_mistake && is_no_given {
            Holding::Nothing
        } else {
            Holding::Unclear { may_be_given: self.any_given > FITTED.unseen_given }
        }
    }
}

fn solution_of(hypothesis: &Hypothesis) -> Option<Solution> {
    if let Verdict::Unique(solution) = hypothesis.verdict { Some(solution) } else { None }
}

fn chances_under(posterior: &Posterior, hypothesis: Option<&Hypothesis>) -> Vec<Chances> {
    let is_doodled = hypothesis.is_some_and(|one| one.cause == Cause::Doodles);
    let digit = |cell: Cell| {
        let digit = *posterior.digits.at(cell);
        if is_doodled { Digit { given: 0.0, typed: digit.typed + digit.given, ..digit } } else { digit }
    };
    let mut digits: Vec<Digit> = Cell::all().map(digit).collect();
    // Few players get most digits wrong. Show-through and large sums nearly always do.
    let wrong = hypothesis.and_then(solution_of).map_or(0, |solution| wrong_majority(&digits, Digit::entry, &solution));
    if wrong > 2 {
        let odds = posterior.digits.chance_of_strays(wrong) / DOODLES;
        digits.iter_mut().for_each(|digit| digit.other += odds * digit.entry());
    }
    let entries = hypothesis.and_then(|one| {
        let (evidence, puzzle) = (posterior.evidence, &one.frame.printed);
        Some(Play { evidence, digits: &digits, puzzle, solution: solution_of(one)?, is_doodled }.entries())
    });
    let decided = hypothesis.map_or(&[][..], |one| &one.decided);
    let chances = |cell: Cell| {
        let decided = decided.iter().find(|&&(other, _)| other == cell).map(|&(_, value)| value);
        Chances::of(&digits[cell.index()], decided, entries.as_ref().map(|entries| entries[cell.index()]))
    };
    Cell::all().map(chances).collect()
}

/// The doubt that the grid's cells together cast on each, unless the user has set it.
fn shared_doubts(posterior: &Posterior, cells: &[Chances]) -> Vec<f64> {
    let shared = FITTED.shared_doubt * cells.iter().map(Chances::doubt).sum::<f64>().powi(2);
    Cell::all().map(|cell| if is_digit_set(posterior.evidence, cell) { 0.0 } else { shared }).collect()
}

pub struct Holdings<'a> {
    posterior: &'a Posterior<'a>,
    /// The hypotheses with the frame, and each cell's chances under them.
    weighed: Vec<(&'a Hypothesis, Vec<Chances>)>,
    cells: Vec<Holding>,
}

impl<'a> Holdings<'a> {
    pub fn of(posterior: &'a Posterior, frame: &Puzzle) -> Holdings<'a> {
        let likely = posterior.hypotheses.iter().take_while(|other| other.chance >= posterior.best().chance * SLIGHT);
        let weigh = |one: &'a Hypothesis| (one, chances_under(posterior, Some(one)));
        let weighed: Vec<_> = likely.filter(|hypothesis| hypothesis.frame.printed == *frame).map(weigh).collect();
        let total: f64 = weighed.iter().map(|(hypothesis, _)| hypothesis.chance).sum();
        let mean = |cell: Cell| {
            let mut mean = Chances::default();
            for (hypothesis, chances) in &weighed {
                mean.add(&chances[cell.index()], hypothesis.chance / total);
            }
            mean
        };
        let means: Vec<Chances> = Cell::all().map(mean).collect();
        let shared = shared_doubts(posterior, &means);
        let solution = solution_of(posterior.best()).filter(|_| posterior.best().is_sound());
        let holding = |(cell, mean): (Cell, Chances)| {
            let right = solution.map(|solution| solution.digit(cell));
            mean.holding(posterior.digits.at(cell), right, shared[cell.index()])
        };
        Holdings { posterior, cells: Cell::all().zip(means).map(holding).collect(), weighed }
    }

    /// For a reading that is not stated. It leans on no solution, and keeps faint print but never handwriting.
    pub fn guessed(posterior: &'a Posterior, decided: &[(Cell, u8)]) -> Holdings<'a> {
        let chances = chances_under(posterior, None);
        let shared = shared_doubts(posterior, &chances);
        let holding = |(cell, chances): (Cell, Chances)| {
            let digit = posterior.digits.at(cell);
            let is_print = digit.given > 0.5 && digit.written < 1.0 - CLEAR;
            let chosen = decided.iter().find(|&&(other, value)| other == cell && value > 0).map(|&(_, value)| value);
            if is_print {
                Holding::Given(chosen.unwrap_or(digit.best().0))
            } else {
                chances.holding(digit, None, shared[cell.index()])
            }
        };
        let cells = Cell::all().zip(chances).map(holding).collect();
        Holdings { posterior, weighed: Vec::new(), cells }
    }

    /// The chance that the frame is printed, and that the verdict is right of it and of these givens.
    ///
    /// One solution stands whatever spare givens an unclear cell holds. Any other verdict is true only of these.
    /// Doubts of whose the digits are go together, so the least sure cell stands for all.
    pub fn chance_of(&self, puzzle: &Puzzle, verdict: &Verdict) -> f64 {
        let agreement = |hypothesis: &Hypothesis, cell: Cell, chances: &Chances| match verdict {
            Verdict::Unique(solution) if hypothesis.is_sound() && hypothesis.verdict == *verdict => {
                chances.of_given(None) + chances.of_given(Some(solution.digit(cell)))
            }
            Verdict::Unique(_) => 0.0,
            _ => chances.of_given(puzzle.given(cell)),
        };
        let chance = |(hypothesis, chances): &(&Hypothesis, Vec<Chances>)| {
            let agreements = Cell::all().zip(chances).map(|(cell, chances)| agreement(hypothesis, cell, chances));
            hypothesis.chance * agreements.fold(1.0, f64::min)
        };
        self.weighed.iter().map(chance).sum()
    }

    fn each(&self) -> impl Iterator<Item = (Cell, Holding)> {
        Cell::all().zip(self.cells.iter().copied())
    }

    pub fn with_givens(&self, frame: &Puzzle) -> Puzzle {
        let given = |(cell, holding)| if let Holding::Given(digit) = holding { Some((cell, digit)) } else { None };
        frame.clone().with_givens(self.each().filter_map(given)).unwrap_or_default()
    }

    pub fn entries(&self) -> Entries {
        let entry = |(cell, holding)| if let Holding::Entry(digit) = holding { Some((cell, digit)) } else { None };
        self.each().filter_map(entry).collect()
    }

    pub fn unclear(&self) -> Cells {
        self.each().filter(|(_, holding)| matches!(holding, Holding::Unclear { .. })).map(|(cell, _)| cell).collect()
    }

    /// The unclear cells that may hold a given.
    pub fn possible_givens(&self) -> Cells {
        let is_possible = |holding| holding == Holding::Unclear { may_be_given: true };
        self.each().filter(|&(_, holding)| is_possible(holding)).map(|(cell, _)| cell).collect()
    }

    /// Those of each empty cell in which we are sure of them all.
    pub fn marks(&self) -> Marks {
        let marks = |(cell, holding): (Cell, Holding)| {
            let digit = self.posterior.evidence.digit(cell);
            let logits = digit.marks.filter(|_| holding == Holding::Nothing)?;
            let are_notes = f64::from(digit.odds(&[Role::Notes])).exp();
            let are_right: f64 = logits.iter().map(|logit| chance(logit.abs())).product();
            let marks: Vec<u8> = (1..).zip(logits).filter(|&(_, logit)| logit > 0.0).map(|(mark, _)| mark).collect();
            (are_notes * are_right >= MARKS && !marks.is_empty()).then_some((cell, marks))
        };
        self.each().filter_map(marks).collect()
    }
}
