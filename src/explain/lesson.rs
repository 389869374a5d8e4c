//! A solution as a teacher would give it: the easiest digit at each turn, in passages.

use std::ops::Range;

use serde::Serialize;

use super::easiest::to_next_digit;
use super::explanation::{Explanation, graded};
use super::logic::candidates::Candidates;
use super::logic::ladder::Reach;
use super::logic::moves::Found;
use super::logic::route::{self, OutOfTime};
use super::logic::sums::Facts;
use super::logic::view::in_any;
use super::start::{Obstacle, Start};
use super::technique::Technique;
use super::words::glossary::{self, Term};
use super::words::narrate::{Told, is_routine, leading, narrate};
use super::workings::Workings;
use crate::base::prose::{count, list};
use crate::options::Options;
use crate::puzzle::digits::{ALL_DIGITS, combinations, each};
use crate::puzzle::{Cell, Cells, Marks, Position, Puzzle};
use crate::solve::Solver;

/// One diagram can show no more steps than this.
const MOST_STEPS_IN_A_PASSAGE: usize = 3;
/// A longer run of singles is shared among passages of its own.
const MOST_SINGLES_IN_A_PASSAGE: usize = 8;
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
    /// For each cell, the digits of its cage's combinations. Nobody pencils in another, so a diagram need show no other.
    pub cage_digits: Marks,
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

/// The size of the first of the fewest equal parts that have at most `most` each.
fn even_share(count: usize, most: usize) -> usize {
    count.div_ceil(count.div_ceil(most))
}

/// The steps of each passage. One ends at a digit and its singles, or where it is full.
fn grouped(told: &[Told]) -> Vec<Range<usize>> {
    let (mut groups, mut at) = (Vec::new(), 0);
    while at < told.len() {
        let from = at;
        if told[at].as_single.is_none() {
            let to_digit = told[at..].iter().position(|told| !told.step.placed.is_empty()).map_or(1, |last| last + 1);
            at += even_share(to_digit, MOST_STEPS_IN_A_PASSAGE);
            // A contradiction needs a diagram to itself.
            let contradiction = told[from..at].iter().position(|told| !told.step.supposed.is_empty());
            at = contradiction.map_or(at, |place| from + place.max(1));
        }
        let singles = told[at..].iter().take_while(|told| told.as_single.is_some()).count();
        if singles <= MOST_SINGLES_IN_A_PASSAGE {
            at += singles;
        } else if at == from {
            at += even_share(singles, MOST_SINGLES_IN_A_PASSAGE);
        }
        groups.push(from..at);
    }
    groups
}

fn title(reasoned: &[Told], singles: &[Told]) -> String {
    let only_prepares = reasoned.iter().all(|told| is_routine(told) && told.step.placed.is_empty());
    match leading(reasoned) {
        None => format!("Fill in {}. {}", count(singles.len(), "single"), singles[0].idea),
        Some(_) if only_prepares && reasoned.len() > 1 => "Pencil in what these cages can hold.".to_owned(),
        Some(lead) => lead.idea.clone(),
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
        title: title(reasoned, run),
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

fn cage_digits(puzzle: &Puzzle) -> Marks {
    let digits_of = |cell: Cell| {
        let cage = puzzle.sums().find(|(cells, _)| cells.contains(cell) && !puzzle.allow_repeats());
        cage.map_or(ALL_DIGITS, |(cells, sum)| in_any(combinations(cells.len(), sum)))
    };
    Cell::all().map(|cell| (cell, each(digits_of(cell)).collect())).collect()
}

/// The steps from a position, and whether they fill the grid.
fn taught(facts: &mut Facts, start: &Candidates, solver: &Solver) -> Result<(Vec<Told>, bool), OutOfTime> {
    let known = facts.known.clone();
    let moves = easiest_moves(facts, start, solver)?;
    let told = narrate(facts, start, &known, &route::deductions(facts, start, &moves), None);
    Ok((told, route::end(facts, start, &moves).open.is_empty()))
}

/// Whether the lesson on a puzzle with one solution has a step of this technique.
pub fn lesson_uses(puzzle: &Puzzle, technique: Technique, solver: &Solver) -> Result<bool, OutOfTime> {
    let mut facts = Facts::new(puzzle);
    let start = Candidates::new(&facts.peers, puzzle.givens());
    Ok(taught(&mut facts, &start, solver)?.0.iter().any(|told| told.step.kind == technique))
}

/// Solves a puzzle from a position by the easiest digit at each turn, and groups the steps into passages.
///
/// It builds on the pencil marks and workings that logic bears out, and passes over the others, true or not.
///
/// # Errors
/// If the puzzle is unsure or lacks a single solution, an entry is wrong, or the time limit passes.
pub fn lesson(position: &Position, workings: &Workings, options: &Options) -> Result<Lesson, Obstacle> {
    let Start { mut position, mut facts, candidates, passed_over, solver, .. } =
        Start::new(position, workings, options)?;
    let (told, solved_by_logic) = taught(&mut facts, &candidates, &solver)?;
    let mut explanation = Explanation { solved_by_logic, ..graded(&position.puzzle, Reach::Contradictions, &solver)? };
    let mut explained = Vec::new();
    let mut passages: Vec<Passage> =
        grouped(&told).into_iter().map(|steps| passage(&told, steps, &mut explained)).collect();
    let overview = overview(&told, &mut passages);
    explanation.steps = told.into_iter().map(|told| told.step).collect();
    position.marks.retain(|&cell, _| (candidates.open - passed_over).contains(cell));
    position.marks.iter_mut().for_each(|(cell, marks)| *marks = each(candidates.digits[cell.index()]).collect());
    Ok(Lesson { explanation, overview, passages, cage_digits: cage_digits(&position.puzzle), start: position })
}
