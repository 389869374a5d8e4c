//! Whole readings of the picture, cheapest first, among those whose sums fit their cages and add to 405.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::costs::{BUDGET, CLEAR_INK, CLEAR_SUM, RIVAL_MARGIN};
use super::digits::Givens;
use super::layout::{Layout, SumPlace};
use crate::options::Options;
use crate::puzzle::digits::possible_sums;
use crate::puzzle::house::GRID_SUM;
use crate::puzzle::{Cage, Puzzle};
use crate::puzzle::{Cell, Cells};
use crate::read::evidence::{CERTAIN, Evidence};

/// A sum is illegible if even its likeliest value is less likely than this.
const ILLEGIBLE: f32 = 0.5;
/// A mark is in doubt if it has at least this probability of being misread.
const IN_DOUBT: f32 = 0.01;
/// The dearest single change that can matter: one at the edge of the budget, or its rival.
const DEAREST_CHOICE: f32 = BUDGET + RIVAL_MARGIN / 2.0;
/// Diagonals fainter than this logit are not drawn, and are never assumed.
const FAINTEST_DIAGONALS: f32 = -2.5;
/// A grid that was crossed out looks like a Killer X, so the reading without diagonals is always tried.
const CLEAREST_DIAGONALS: f32 = BUDGET - 1.0;
/// A misprinted sum has about so many likely values.
const MISPRINTS_OF_A_SUM: f32 = 12.0;
const MOST_PARTIALS: usize = 50_000;

#[derive(Clone)]
pub struct Reading {
    pub puzzle: Puzzle,
    pub cost: f32,
    /// Whether it changes a sum, a given or the diagonals against clear ink.
    pub overrules_ink: bool,
    /// The expected number of clues that the pixels alone would have us misread.
    pub doubt: f32,
    /// That doubt, at each given and at the first cell of each cage.
    doubts: Vec<(Cells, f32)>,
    /// The part of it that lies in the sums.
    pub doubt_in_sums: f32,
    /// How much of a misprint its sums could be hiding, where a covered sum counts as 1.
    pub cover: f32,
    /// The first cells of cages whose sums could not be seen.
    pub inferred: Cells,
    /// Where the cages go against a clear wall or a clear sum.
    pub layout_faults: Cells,
    /// The clues that are hard to read.
    pub doubtful: Cells,
    /// Where each cage's sum stands.
    pub labels: Vec<(Cells, SumPlace)>,
}

impl Reading {
    pub fn doubt_at(&self, cells: Cells) -> f32 {
        self.doubts.iter().filter(|(place, _)| place.meets(cells)).map(|(_, doubt)| doubt).sum()
    }
}

#[derive(Clone, Copy)]
enum Clue {
    Sum(Cells),
    Given(Cell),
    Diagonals,
}

/// One clue and its possible values, cheapest first. A value of 0 means that it is absent.
struct Question {
    clue: Clue,
    choices: Vec<(u32, f32)>,
    is_inferred: bool,
}

impl Question {
    fn new(clue: Clue, odds: impl Iterator<Item = (u32, f32)>) -> Question {
        let mut choices: Vec<(u32, f32)> = odds.collect();
        choices.sort_by(|a, b| b.1.total_cmp(&a.1));
        let best = choices[0].1;
        choices = choices
            .into_iter()
            .map(|(value, odds)| (value, best - odds))
            .take_while(|&(_, cost)| cost < DEAREST_CHOICE)
            .collect();
        Question { clue, choices, is_inferred: false }
    }

    fn is_sum(&self) -> bool {
        matches!(self.clue, Clue::Sum(_))
    }

    /// The probability that the likeliest value is wrong.
    fn doubt(&self) -> f32 {
        1.0 - 1.0 / self.choices.iter().map(|(_, cost)| (-cost).exp()).sum::<f32>()
    }

    /// For a sum that is taken at this cost: how well the picture would suit a misprint of it, against the sum itself.
    fn cover(&self, cost: f32) -> f32 {
        let Clue::Sum(_) = self.clue else { return 0.0 };
        let against = self.choices.iter().map(|(_, other)| (cost - other).exp()).sum::<f32>() - 1.0;
        // What little an illegible sum favours one value comes of training, not of the picture.
        let likeliest_other = if self.is_inferred { 1.0 } else { cost.exp() };
        (against / MISPRINTS_OF_A_SUM).min(likeliest_other)
    }

    /// The cost from which another value would overrule clear ink.
    fn clear_at(&self) -> f32 {
        if self.is_sum() { CLEAR_SUM } else { CLEAR_INK }
    }

    fn place(&self) -> Cells {
        match self.clue {
            Clue::Sum(cage) => cage.first().map_or(Cells::NONE, Cells::of),
            Clue::Given(cell) => Cells::of(cell),
            Clue::Diagonals => Cells::NONE,
        }
    }
}

fn sum_question(evidence: &Evidence, cage: Cells, label: SumPlace, options: &Options) -> Question {
    let clue = Clue::Sum(cage);
    if let Some(&(_, sum)) = options.sums.iter().rfind(|(cell, _)| cage.contains(*cell)) {
        return Question::new(clue, [(sum, 0.0)].into_iter());
    }
    let seen = match label {
        SumPlace::Sum(cell) => Some(&evidence.sums[cell.index()]).filter(|sum| sum.present > 0.0),
        _ => None,
    };
    match seen {
        Some(sum) => Question {
            is_inferred: sum.best().1.exp() < ILLEGIBLE,
            ..Question::new(clue, (1..).zip(sum.values[1..].iter().copied()))
        },
        None => {
            let any = possible_sums(cage.len().min(9), options.allow_repeats).map(|sum| (sum, 0.0));
            Question { is_inferred: true, ..Question::new(clue, [(0, 0.01)].into_iter().chain(any)) }
        }
    }
}

fn diagonals_question(evidence: &Evidence, options: &Options) -> Question {
    let marked = match evidence.crossed() {
        _ if options.diagonals => CERTAIN,
        marked if marked < FAINTEST_DIAGONALS => -CERTAIN,
        marked => marked.min(CLEAREST_DIAGONALS),
    };
    Question::new(Clue::Diagonals, [(0, 0.0), (1, marked)].into_iter())
}

fn questions(evidence: &Evidence, layout: &Layout, givens: Givens, options: &Options) -> Vec<Question> {
    let mut questions: Vec<Question> =
        layout.cages().map(|(cage, label)| sum_question(evidence, cage, label, options)).collect();
    for cell in Cell::all() {
        let digit = evidence.digit(cell);
        if let Some(logit) = givens.logit(digit) {
            questions.push(Question::new(Clue::Given(cell), (1..).zip(digit.values).chain([(0, -logit)])));
        }
    }
    questions.push(diagonals_question(evidence, options));
    questions
}

/// One layout's questions, with what the search needs to answer them in order of cost.
struct Form<'a> {
    layout: &'a Layout,
    questions: Vec<Question>,
    /// By question and by the sum still to be made: the least cost of answering the rest.
    least_to_go: Vec<Vec<f32>>,
    /// What the sums must add to. Where the cages leave cells out, they all count as 0.
    total: u32,
    allow_repeats: bool,
}

impl Form<'_> {
    /// What a choice adds to the total, unless it is impossible.
    fn share(&self, question: &Question, value: u32) -> Option<u32> {
        match question.clue {
            Clue::Sum(_) if value == 0 => (self.total == 0).then_some(0),
            Clue::Sum(_) if self.total == 0 && question.choices[0].0 == 0 => None,
            Clue::Sum(cage) => {
                possible_sums(cage.len(), self.allow_repeats).contains(&value).then_some(value.min(self.total))
            }
            _ => Some(0),
        }
    }

    fn tabulate(&mut self) {
        let mut row = vec![f32::INFINITY; self.total as usize + 1];
        row[0] = 0.0;
        let mut rows = vec![row];
        for question in self.questions.iter().rev() {
            let (later, mut row) = (&rows[rows.len() - 1], vec![f32::INFINITY; self.total as usize + 1]);
            for &(value, cost) in &question.choices {
                let Some(share) = self.share(question, value) else { continue };
                for (least, later) in row[share as usize..].iter_mut().zip(later) {
                    *least = least.min(cost + later);
                }
            }
            rows.push(row);
        }
        rows.reverse();
        self.least_to_go = rows;
    }

    fn reading(&self, evidence: &Evidence, answers: &[u8], other_layouts: f32) -> Reading {
        let chosen = || {
            self.questions
                .iter()
                .zip(answers)
                .map(|(question, &answer)| (question, question.choices[usize::from(answer)]))
        };
        let (mut cages, mut givens, mut diagonals) = (Vec::new(), Vec::new(), false);
        for (question, (value, _)) in chosen() {
            match question.clue {
                Clue::Sum(cage) => cages.push(Cage::over((value > 0).then_some(value), cage)),
                Clue::Given(cell) => givens.extend((value > 0).then_some((cell, value as u8))),
                Clue::Diagonals => diagonals = value == 1,
            }
        }
        let overruled = self.layout.overruled(evidence);
        let places = |test: &dyn Fn(&Question) -> bool| {
            self.questions.iter().filter(|question| test(question)).map(Question::place).collect::<Cells>()
        };
        let walls = |dearer_than: f32| {
            overruled.iter().filter(|(_, cost)| *cost > dearer_than).map(|&(cells, _)| cells).collect::<Cells>()
        };
        Reading {
            puzzle: Puzzle::new(cages)
                .and_then(|puzzle| puzzle.with_givens(givens))
                .unwrap_or_default()
                .with_diagonals(diagonals)
                .with_repeats(self.allow_repeats),
            cost: self.layout.cost + chosen().map(|(_, (_, cost))| cost).sum::<f32>(),
            overrules_ink: chosen().any(|(question, (_, cost))| cost >= question.clear_at()),
            doubt: other_layouts + self.questions.iter().map(Question::doubt).sum::<f32>(),
            doubts: self.questions.iter().map(|question| (question.place(), question.doubt())).collect(),
            doubt_in_sums: self.questions.iter().filter(|question| question.is_sum()).map(Question::doubt).sum(),
            cover: chosen().map(|(question, (_, cost))| question.cover(cost)).sum(),
            inferred: places(&|question| question.is_inferred),
            layout_faults: walls(CLEAR_INK) | self.layout.stray_sums(evidence),
            doubtful: places(&|question| question.doubt() > IN_DOUBT) | walls(0.0),
            labels: self.layout.regions.clone(),
        }
    }
}

/// A form with its first questions answered.
struct Partial {
    /// The cost of the cheapest way to complete it.
    bound: f32,
    spent: f32,
    form: usize,
    to_make: u32,
    answers: Vec<u8>,
}

impl Ord for Partial {
    /// The heap yields the lowest bound, and among equals the one nearest completion.
    fn cmp(&self, other: &Partial) -> Ordering {
        other.bound.total_cmp(&self.bound).then(self.answers.len().cmp(&other.answers.len()))
    }
}

impl PartialOrd for Partial {
    fn partial_cmp(&self, other: &Partial) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Partial {
    fn eq(&self, other: &Partial) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Partial {}

pub struct Readings<'a> {
    evidence: &'a Evidence,
    forms: Vec<Form<'a>>,
    open: BinaryHeap<Partial>,
    /// The probability that the cheapest layout is not the true one.
    other_layouts: f32,
}

impl<'a> Readings<'a> {
    pub fn new(evidence: &'a Evidence, layouts: &'a [Layout], givens: Givens, options: &Options) -> Readings<'a> {
        let (mut forms, mut open) = (Vec::new(), BinaryHeap::new());
        for (index, layout) in layouts.iter().enumerate() {
            let is_covered = layout.cages().count() == layout.regions.len();
            let (questions, total) =
                (questions(evidence, layout, givens, options), if is_covered { GRID_SUM } else { 0 });
            let mut form =
                Form { layout, questions, least_to_go: Vec::new(), total, allow_repeats: options.allow_repeats };
            form.tabulate();
            let bound = layout.cost + form.least_to_go[0][total as usize];
            open.push(Partial { bound, spent: layout.cost, form: index, to_make: total, answers: Vec::new() });
            forms.push(form);
        }
        let other_layouts = 1.0 - 1.0 / layouts.iter().map(|layout| (-layout.cost).exp()).sum::<f32>();
        Readings { evidence, forms, open, other_layouts }
    }

    /// The likeliest value of every clue, whether or not they fit together.
    pub fn first(&self) -> Reading {
        self.forms[0].reading(self.evidence, &vec![0; self.forms[0].questions.len()], self.other_layouts)
    }

    /// Whether so many readings are equally likely that the search for the next was given up.
    pub fn is_swamped(&self) -> bool {
        self.open.len() > MOST_PARTIALS
    }

    pub fn next_within(&mut self, limit: f32) -> Option<Reading> {
        while let Some(partial) =
            self.open.pop().filter(|partial| partial.bound < limit && self.open.len() <= MOST_PARTIALS + 1)
        {
            let (form, done) = (&self.forms[partial.form], partial.answers.len());
            let Some(question) = form.questions.get(done) else {
                return Some(form.reading(self.evidence, &partial.answers, self.other_layouts));
            };
            for (answer, &(value, cost)) in question.choices.iter().enumerate() {
                let Some(to_make) = form.share(question, value).and_then(|share| partial.to_make.checked_sub(share))
                else {
                    continue;
                };
                let spent = partial.spent + cost;
                let bound = spent + form.least_to_go[done + 1][to_make as usize];
                if bound < BUDGET + RIVAL_MARGIN {
                    self.open.push(Partial {
                        bound,
                        spent,
                        to_make,
                        answers: [&partial.answers[..], &[answer as u8]].concat(),
                        ..partial
                    });
                }
            }
        }
        None
    }
}
