//! Listing the hypotheses, likeliest first, until what is left could change no claim.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::fmt;
use std::rc::Rc;

use super::cells::{Digits, wrong_majority};
use super::clues::Clue;
use super::hypothesis::{Cause, Form, Frame, Hypothesis};
use super::layout;
use super::weights::*;
use crate::options::Options;
use crate::puzzle::{Cell, Puzzle};
use crate::read::evidence::Evidence;
use crate::solve::{Solver, Verdict};

/// The search ends once the readings left hold this share of the probability.
const NEGLIGIBLE: f64 = (1.0 - STATED) / 8.0;
const STEPS_FOR_A_SOLVE: usize = 25;
/// The solver's limits, for a reading that more givens will narrow or that supposes a misprint, and for a rival.
const HASTY_GUESSES: u64 = 2000;
const RIVAL_GUESSES: u64 = 60_000;

/// How many readings may be put to the solver.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    None = 0,
    /// Enough for a picture that is plain.
    Glance = 100,
    Full = 1500,
}

pub struct Posterior<'a> {
    pub evidence: &'a Evidence,
    pub digits: &'a Digits,
    /// Likeliest first. One is the first reading, with something else as its cause.
    pub hypotheses: Vec<Hypothesis>,
    /// The likeliest value of every clue, whether or not they fit together.
    pub first: Rc<Frame>,
    /// The chance of all that is not listed.
    unlisted: f64,
}

impl Posterior<'_> {
    pub fn best(&self) -> &Hypothesis {
        &self.hypotheses[0]
    }

    pub fn total(&self) -> f64 {
        self.unlisted + self.hypotheses.iter().map(|hypothesis| hypothesis.chance).sum::<f64>()
    }
}

/// The likeliest hypotheses, each with its share and where it differs from the first reading.
impl fmt::Display for Posterior<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "total {:.1e}, of which unlisted {:.4}", self.total(), self.unlisted / self.total())?;
        for hypothesis in self.hypotheses.iter().take(20) {
            let Hypothesis { frame, cause, verdict, chance, .. } = hypothesis;
            let is_repaired =
                |&(cell, digit): &(Cell, u8)| Clue::given(self.digits.at(cell)).likeliest() != u32::from(digit);
            let givens: Vec<_> = hypothesis.decided.iter().copied().filter(is_repaired).collect();
            let verdict = format!("{verdict:?}");
            write!(f, "{:.4} {cause:?} {verdict:.8} ink {:.1}", chance / self.total(), frame.form.layout.ink)?;
            writeln!(f, " sums {:?} givens {givens:?} diagonals {}", frame.changed(), frame.printed.diagonals())?;
        }
        Ok(())
    }
}

enum Step {
    /// A form with its first clues chosen.
    Clues(Rc<Form>, Vec<u32>),
    /// A frame in which a sum is misprinted.
    Misprints(Rc<Frame>),
    /// A puzzle that was meant, with its verdict if that is known, in which the first cells are decided.
    Givens(Rc<Puzzle>, Hypothesis, bool),
}

/// All the readings that a step leads to.
struct Branch {
    chance: f64,
    ink: f64,
    step: Step,
}

impl Ord for Branch {
    fn cmp(&self, other: &Branch) -> Ordering {
        self.chance.total_cmp(&other.chance)
    }
}

impl PartialOrd for Branch {
    fn partial_cmp(&self, other: &Branch) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Branch {
    fn eq(&self, other: &Branch) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Branch {}

struct Search<'a> {
    digits: &'a Digits,
    solver: &'a Solver,
    /// The cells that may hold a given, likeliest first.
    givens: Vec<(Cell, Clue)>,
    open: BinaryHeap<Branch>,
    /// Of those, and of the branches that were dropped as the budget could never reach them.
    open_chance: f64,
    dropped_chance: f64,
    /// No branch with less chance than this can be reached.
    out_of_reach: f64,
    listed: Vec<Hypothesis>,
    listed_chance: f64,
    steps: usize,
}

pub fn run<'a>(
    evidence: &'a Evidence,
    digits: &'a Digits,
    options: &Options,
    solver: &Solver,
    effort: Effort,
) -> Posterior<'a> {
    let mut givens: Vec<(Cell, Clue)> = Cell::all().map(|cell| (cell, Clue::given(digits.at(cell)))).collect();
    givens.retain(|(_, clue)| clue.choices().any(|(digit, ..)| digit > 0));
    givens.sort_by(|a, b| digits.at(b.0).given.total_cmp(&digits.at(a.0).given));
    let mut search = Search {
        digits,
        solver,
        givens,
        open: BinaryHeap::new(),
        open_chance: 0.0,
        dropped_chance: 0.0,
        out_of_reach: 0.0,
        listed: Vec::new(),
        listed_chance: 0.0,
        steps: 0,
    };

    let layouts = layout::likeliest(evidence, options.allow_repeats).into_iter();
    let forms: Vec<Rc<Form>> = layouts.map(|layout| Rc::new(Form::new(layout, evidence, digits, options))).collect();
    for form in &forms {
        search.push(form.chance(), form.layout.ink, || Step::Clues(form.clone(), Vec::new()));
    }
    search.run(effort as usize * STEPS_FOR_A_SOLVE);

    let first = Rc::new(Frame::new(forms[0].clone(), forms[0].clues.iter().map(Clue::likeliest).collect()));
    let is_first = forms[0].layout.chance * forms[0].clues.iter().map(|clue| 1.0 - clue.doubt()).product::<f64>();
    let (mut hypotheses, chance) = (search.listed, FITTED.something_else * is_first);
    let (frame, cause, decided) = (first.clone(), Cause::SomethingElse, Vec::new());
    hypotheses.push(Hypothesis { frame, cause, decided, verdict: Verdict::None, chance });
    hypotheses.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    let unreached = search.dropped_chance + search.open.iter().map(|branch| branch.chance).sum::<f64>();
    Posterior {
        evidence,
        digits,
        hypotheses,
        first,
        unlisted: FITTED.something_else - chance + unreached * FITTED.unreached_works,
    }
}

impl Search<'_> {
    fn push(&mut self, chance: f64, ink: f64, step: impl FnOnce() -> Step) {
        if ink >= FITTED.most_ink {
            return;
        }
        self.open_chance += chance;
        if chance < self.out_of_reach {
            self.dropped_chance += chance;
        } else {
            self.open.push(Branch { chance, ink, step: step() });
        }
    }

    /// Bounds the memory, where illegible sums give each step dozens of branches.
    fn keep_the_likeliest(&mut self, count: usize) {
        let mut open = std::mem::take(&mut self.open).into_vec();
        self.out_of_reach = open.select_nth_unstable_by(count, |a, b| b.cmp(a)).1.chance;
        self.dropped_chance += open.drain(count..).map(|branch| branch.chance).sum::<f64>();
        self.open = open.into();
    }

    fn run(&mut self, most_steps: usize) {
        while self.steps < most_steps
            && self.open_chance * FITTED.unreached_works > NEGLIGIBLE * (self.listed_chance + FITTED.something_else)
            && (self.listed.is_empty() || !self.solver.is_late())
            && let Some(Branch { chance, ink, step }) = self.open.pop()
        {
            self.open_chance -= chance;
            self.steps += 1;
            match step {
                Step::Clues(form, values) => self.choose_a_clue(chance, ink, form, values),
                Step::Misprints(frame) => self.suppose_misprints(chance, ink, &frame),
                Step::Givens(meant, hypothesis, is_solved) => {
                    self.choose_a_given(ink, meant, Hypothesis { chance, ..hypothesis }, is_solved);
                }
            }
            let steps_left = most_steps.saturating_sub(self.steps);
            if self.open.len() > steps_left + most_steps / 2 {
                self.keep_the_likeliest(steps_left);
            }
        }
    }

    fn choose_a_clue(&mut self, chance: f64, ink: f64, form: Rc<Form>, values: Vec<u32>) {
        if let Some(clue) = form.clues.get(values.len()) {
            for (value, likelihood, more_ink) in clue.choices().take_while(|choice| ink + choice.2 < FITTED.most_ink) {
                let step = || Step::Clues(form.clone(), [&values[..], &[value]].concat());
                self.push(chance * likelihood, ink + more_ink, step);
            }
            return;
        }
        let (excess, cages) = (form.excess(&values), form.layout.cages.len() as f64);
        let frame = Rc::new(Frame::new(form.clone(), values));
        let is_whole = form.layout.open_cage.is_none();
        if excess.is_none_or(|excess| excess == 0) {
            self.try_meant(chance, ink, &frame, &frame.values, if is_whole { Cause::AsMeant } else { Cause::Misprint });
        }
        if let Some(excess) = excess.filter(|_| is_whole) {
            let prior = if excess == 0 { FITTED.swapped_sums * cages * cages / 2.0 } else { FITTED.wrong_sum * cages };
            self.push(chance * prior, ink, || Step::Misprints(frame));
        }
    }

    fn suppose_misprints(&mut self, chance: f64, ink: f64, frame: &Rc<Frame>) {
        let (form, values) = (&frame.form, &frame.values);
        let mends = match form.excess(values) {
            Some(0) => form.with_sums_swapped(values),
            _ => form.with_a_sum_mended(values),
        };
        for meant in &mends {
            self.try_meant(chance / mends.len().max(values.len()) as f64, ink, frame, meant, Cause::Misprint);
        }
    }

    fn try_meant(&mut self, chance: f64, ink: f64, frame: &Rc<Frame>, meant: &[u32], cause: Cause) {
        if frame.form.misfits(meant) == 0 {
            let (frame, decided) = (frame.clone(), Vec::new());
            let meant = Rc::new(frame.form.puzzle(meant));
            let hypothesis = Hypothesis { frame, cause, decided, verdict: Verdict::GaveUp, chance };
            self.push(chance, ink, || Step::Givens(meant, hypothesis, false));
        }
    }

    /// Givens are added only until there is a verdict, so that doubts about spare ones do not multiply the readings.
    fn choose_a_given(&mut self, ink: f64, meant: Rc<Puzzle>, mut hypothesis: Hypothesis, is_solved: bool) {
        let next = self.givens.get(hypothesis.decided.len()).cloned();
        if !is_solved {
            let is_more_to_come = next.as_ref().is_some_and(|(_, clue)| clue.likeliest() > 0);
            hypothesis.verdict = self.solve(&meant, &hypothesis, is_more_to_come, ink);
        }
        let (Some((cell, clue)), Verdict::Multiple(..) | Verdict::GaveUp) = (next, &hypothesis.verdict) else {
            return self.list(hypothesis);
        };
        for (digit, likelihood, more_ink) in clue.choices() {
            let digit = digit as u8;
            let is_solved = match &hypothesis.verdict {
                Verdict::Multiple(one, other) => digit == 0 || [one.digit(cell), other.digit(cell)] == [digit; 2],
                _ => digit == 0 && clue.likeliest() == 0,
            };
            let mut narrower = hypothesis.clone();
            narrower.decided.push((cell, digit));
            self.push(hypothesis.chance * likelihood, ink + more_ink, || {
                Step::Givens(meant.clone(), narrower, is_solved)
            });
        }
    }

    fn solve(&mut self, meant: &Puzzle, hypothesis: &Hypothesis, is_more_to_come: bool, ink: f64) -> Verdict {
        self.steps += STEPS_FOR_A_SOLVE;
        let guesses = match hypothesis.cause {
            Cause::AsMeant if !is_more_to_come && ink == 0.0 => u64::MAX,
            Cause::AsMeant if !is_more_to_come => RIVAL_GUESSES,
            _ => HASTY_GUESSES,
        };
        let puzzle = meant.clone().with_givens(hypothesis.givens()).unwrap_or_default();
        self.solver.within(guesses).solve(&puzzle)
    }

    /// Whether the cages have one solution by themselves, and several seeming givens contradict it, and most.
    fn may_be_doodled(&self, hypothesis: &Hypothesis) -> bool {
        let Verdict::Unique(solution) = hypothesis.verdict else { return false };
        let needs_no_given = hypothesis.cause == Cause::AsMeant && hypothesis.decided.is_empty();
        needs_no_given && wrong_majority(&self.digits.cells, |digit| digit.given, &solution) > 1
    }

    /// Weighs a hypothesis by its verdict, and by how its solution suits the cells that are left open.
    fn list(&mut self, mut hypothesis: Hypothesis) {
        if self.may_be_doodled(&hypothesis) {
            self.listed_chance += hypothesis.chance * DOODLES;
            self.listed.push(Hypothesis {
                cause: Cause::Doodles,
                chance: hypothesis.chance * DOODLES,
                ..hypothesis.clone()
            });
        }
        let is_as_meant = hypothesis.cause == Cause::AsMeant;
        hypothesis.chance *= match &hypothesis.verdict {
            Verdict::Unique(solution) => {
                let suits = |&(cell, _): &(Cell, Clue)| {
                    let digit = self.digits.at(cell);
                    1.0 - digit.given * (1.0 - digit.value(solution.digit(cell))) * (1.0 - WRONG_GIVEN)
                };
                // One grid in 100,000 meets the diagonals by chance, and a setter who wants them draws them.
                let lacks_its_diagonals = !hypothesis.frame.printed.diagonals() && solution.meets_the_diagonals();
                let suits_the_givens: f64 = self.givens[hypothesis.decided.len()..].iter().map(suits).product();
                suits_the_givens * if lacks_its_diagonals { BROKEN_HABIT } else { 1.0 }
            }
            Verdict::Multiple(..) => SEVERAL_SOLUTIONS,
            Verdict::GaveUp if is_as_meant => 1.0,
            Verdict::GaveUp => FITTED.unreached_works,
            Verdict::None if is_as_meant && hypothesis.givens().next().is_some() => {
                hypothesis.cause = Cause::Misprint;
                WRONG_GIVEN
            }
            Verdict::None => return,
        };
        self.listed_chance += hypothesis.chance;
        self.listed.push(hypothesis);
    }
}
