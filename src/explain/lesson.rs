//! A solution as a teacher would give it: the easiest digit at each turn, in passages.

use std::ops::Range;

use serde::Serialize;

use super::easiest::to_next_digit;
use super::explanation::{Climb, Explanation};
use super::logic::candidates::Candidates;
use super::logic::moves::Found;
use super::logic::route::{self, OutOfTime};
use super::logic::sums::Facts;
use super::start::{Obstacle, Start};
use super::words::glossary::{self, Term};
use super::words::narrate::{Told, is_routine, leading, narrate};
use super::workings::Workings;
use crate::base::prose::list;
use crate::options::Options;
use crate::puzzle::{Cell, Cells, Position};
use crate::solve::Solver;

/// One diagram can show no more steps than this.
const MOST_STEPS_IN_A_PASSAGE: usize = 3;
/// A longer run of singles is a passage of its own.
const MOST_CLOSING_SINGLES: usize = 8;
const MOST_KEY_PASSAGES: usize = 3;

/// A few steps that belong together, and the singles that follow from them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Passage {
    /// The idea that leads to it, such as "Add up the cages of box 3."
    pub title: String,
    /// The steps, and then the singles in a line.
    pub text: String,
    /// The cells that it rests on or fills.
    pub cells: Vec<Cell>,
    /// Whether it is one of those that unlock the puzzle.
    pub is_key: bool,
    /// The places of its steps in the explanation, from 0.
    pub steps: Range<usize>,
    /// How many of those, at its end, are singles.
    pub singles: usize,
    /// The terms that first appear in it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub glossary: Vec<Term>,
}

/// A solution in passages.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Lesson {
    /// The steps from where the lesson starts. The grade is that of the whole puzzle.
    #[serde(flatten)]
    pub explanation: Explanation,
    /// A sentence that names the key passages.
    pub overview: String,
    /// The steps, grouped.
    pub passages: Vec<Passage>,
    /// Where it starts, with only the pencil marks that it builds on.
    #[serde(skip)]
    pub start: Position,
}

fn easiest_moves(facts: &mut Facts, start: &Candidates, solver: &Solver) -> Result<Vec<Found>, OutOfTime> {
    let (mut position, mut moves) = (start.clone(), Vec::new());
    while !position.open.is_empty() {
        let next = to_next_digit(facts, &position, solver)?;
        if next.is_empty() {
            break;
        }
        position = route::end(facts, &position, &next);
        next.iter().flat_map(|found| found.pattern.sums()).for_each(|id| facts.learn(id));
        moves.extend(next);
    }
    Ok(moves)
}

/// The steps of each passage. One ends at a digit and its singles, or where it is full.
fn grouped(told: &[Told]) -> Vec<Range<usize>> {
    let (mut groups, mut at) = (Vec::new(), 0);
    while at < told.len() {
        let from = at;
        if told[at].as_single.is_none() {
            let to_digit = told[at..].iter().position(|told| !told.step.placed.is_empty()).map_or(1, |last| last + 1);
            at += to_digit.div_ceil(to_digit.div_ceil(MOST_STEPS_IN_A_PASSAGE));
        }
        let singles = told[at..].iter().take_while(|told| told.as_single.is_some()).count();
        if at == from || singles <= MOST_CLOSING_SINGLES {
            at += singles;
        }
        groups.push(from..at);
    }
    groups
}

fn title(reasoned: &[Told]) -> &str {
    let only_prepares = reasoned.iter().all(|told| is_routine(told) && told.step.placed.is_empty());
    match leading(reasoned) {
        None => "Fill in the singles.",
        Some(_) if only_prepares && reasoned.len() > 1 => "Pencil in what these cages can hold.",
        Some(lead) => &lead.idea,
    }
}

fn passage(all: &[Told], steps: Range<usize>, explained: &mut Vec<Term>) -> Passage {
    let told = &all[steps.clone()];
    // The single that earlier steps lead up to is their point, so it gets a sentence.
    let is_led_up_to = |at: usize| at > 0 && all[at - 1].step.placed.is_empty();
    let singles = steps.clone().rev().take_while(|&at| all[at].as_single.is_some() && !is_led_up_to(at)).count();
    let (reasoned, run) = told.split_at(told.len() - singles);
    let mut sentences: Vec<String> = reasoned.iter().map(|told| told.step.text.clone()).collect();
    let mut terms = vec![glossary::CELL];
    terms.extend(reasoned.iter().flat_map(|told| &told.terms));
    if !run.is_empty() {
        let line: Vec<&str> = run.iter().filter_map(|told| told.as_single.as_deref()).collect();
        sentences.push(format!("{}: {}.", if singles == 1 { "Single" } else { "Singles" }, line.join(", ")));
        terms.push(glossary::SINGLES);
    }
    let mut cells: Cells = reasoned.iter().flat_map(|told| told.step.cells.iter().copied()).collect();
    cells |= told.iter().flat_map(|told| told.step.placed.keys().copied()).collect();
    Passage {
        title: title(reasoned).to_owned(),
        text: sentences.join(" "),
        cells: cells.to_vec(),
        is_key: false,
        steps,
        singles,
        glossary: glossary::first_met(explained, terms),
    }
}

/// Marks the passages with the hardest ideas, and names them.
fn overview(told: &[Told], passages: &mut [Passage]) -> String {
    let mut leads: Vec<(usize, &Told)> = Vec::new();
    for (index, passage) in passages.iter().enumerate() {
        leads.extend(leading(&told[passage.steps.clone()]).filter(|lead| !is_routine(lead)).map(|lead| (index, lead)));
    }
    leads.sort_by(|a, b| b.1.effort.total_cmp(&a.1.effort));
    leads.truncate(MOST_KEY_PASSAGES);
    leads.sort_by_key(|&(index, _)| index);
    let mut names = Vec::new();
    for (index, lead) in leads {
        passages[index].is_key = true;
        let houses = lead.step.houses.iter().fold(0, |bits, house| bits | 1 << house.0);
        let place = match houses {
            0 => String::new(),
            _ => format!(" in {}", crate::puzzle::house::Region::of_houses(houses).name()),
        };
        names.push(format!("{} ({}{place})", index + 1, lead.step.kind));
    }
    match names.len() {
        0 if told.is_empty() => "There are no steps to take.".to_owned(),
        0 => "Cage combinations and singles are all that these steps need.".to_owned(),
        1 => format!("The key passage is {}.", names[0]),
        _ => format!("The key passages are {}.", list(names, "and")),
    }
}

/// Solves a puzzle from a position by the easiest digit at each turn, and groups the steps into passages.
///
/// It builds on the pencil marks and workings that are true, and passes over the others.
///
/// # Errors
/// If the puzzle lacks a single solution, an entry is wrong, or the time limit passes.
pub fn lesson(position: &Position, workings: &Workings, options: &Options) -> Result<Lesson, Obstacle> {
    let Start { mut position, mut facts, candidates, mismarked, solver } = Start::new(position, workings, options)?;
    let mut explanation = Climb::new(&position.puzzle, &solver)?.graded();
    let known = facts.known.clone();
    let moves = easiest_moves(&mut facts, &candidates, &solver)?;
    explanation.solved_by_logic = route::end(&facts, &candidates, &moves).open.is_empty();
    let told = narrate(&facts, &candidates, &known, &route::deductions(&facts, &candidates, &moves), None);
    let mut explained = Vec::new();
    let mut passages: Vec<Passage> =
        grouped(&told).into_iter().map(|steps| passage(&told, steps, &mut explained)).collect();
    let overview = overview(&told, &mut passages);
    explanation.steps = told.into_iter().map(|told| told.step).collect();
    position.marks.retain(|&cell, _| (candidates.open - mismarked).contains(cell));
    Ok(Lesson { explanation, overview, passages, start: position })
}
