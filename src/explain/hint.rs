//! A nudge from the player's position that gives away only as much as was asked for.

use serde::{Deserialize, Serialize};

use super::easiest::to_next_digit;
use super::logic::candidates::Effect;
use super::logic::route::{deductions, end};
use super::logic::trial::Trial;
use super::logic::view::View;
use super::stages::{Stage, staged};
use super::start::{Obstacle, Start};
use super::step::Step;
use super::technique::Technique;
use super::words::glossary::{self, Term};
use super::words::narrate::{Told, hardest, is_routine, leading, narrate};
use super::workings::Workings;
use crate::options::Options;
use crate::puzzle::House;
use crate::puzzle::{Cage, Cell, Cells, Entries, Position, Solution};

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Level {
    /// The idea, and where to look.
    Where,
    /// And which technique to use.
    Technique,
    /// And the steps to one digit.
    Step,
}

/// What a hint comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HintOutcome {
    /// It leads to a digit.
    Digit,
    /// An entry is wrong, and must be corrected first.
    Mistake,
    /// The grid is full, and right.
    Finished,
    /// No technique finds another digit, so the hint offers to give one away.
    Stuck,
    /// The time limit passed first.
    Timeout,
    /// The puzzle has no solution or several, or is malformed or unsure.
    NoSingleSolution,
}

/// A nudge towards the next digit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// What it comes to.
    pub outcome: HintOutcome,
    /// What to tell the player.
    pub text: String,
    /// Where to look.
    pub cells: Vec<Cell>,
    /// The houses that the idea is about.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub houses: Vec<House>,
    /// The cages that the idea is about.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cages: Vec<Cage>,
    /// The technique that unlocks it: the hardest on the way, beyond routine work on cages if there is any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub technique: Option<Technique>,
    /// The steps to one digit, which the last one places.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    /// The steps in stages, if they are more than five.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<Stage>,
    /// A digit of the solution, where no technique finds one and the steps were asked for.
    #[serde(skip_serializing_if = "Entries::is_empty")]
    pub reveal: Entries,
    /// The terms that the text and the steps use.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub glossary: Vec<Term>,
}

impl Hint {
    /// A hint that has only words and cells.
    pub fn saying(outcome: HintOutcome, text: impl Into<String>, cells: Cells) -> Hint {
        Hint {
            outcome,
            text: text.into(),
            cells: cells.to_vec(),
            houses: Vec::new(),
            cages: Vec::new(),
            technique: None,
            steps: Vec::new(),
            stages: Vec::new(),
            reveal: Entries::new(),
            glossary: Vec::new(),
        }
    }
}

fn leading_to(target: Cell, told: Vec<Told>, level: Level, passed_over: Cells) -> Option<Hint> {
    let lead = leading(&told)?;
    let cells = lead.step.cells.iter().copied().chain([target]).collect();
    let mut hint = Hint::saying(HintOutcome::Digit, &lead.idea, cells);
    (hint.houses, hint.cages) = (lead.step.houses.clone(), lead.step.cages.clone());
    let technique = if is_routine(lead) { hardest(told.iter())?.step.kind } else { lead.step.kind };
    let mut terms = Vec::new();
    if level >= Level::Technique {
        hint.text += &format!(" Technique: {technique}.");
        hint.technique = Some(technique);
        terms.extend(glossary::name_of(technique));
    }
    // The idea of a difference cannot be put without these words.
    if level >= Level::Technique || technique == Technique::OutiesMinusInnies {
        terms.extend(glossary::used_by(technique));
    }
    if level >= Level::Step {
        let shown: Cells = told.iter().flat_map(|told| told.step.candidates.keys().copied()).collect();
        if shown.meets(passed_over) {
            let cells = (shown & passed_over).named();
            hint.text +=
                &format!(" Your pencil marks in {cells} are set aside: they leave out digits not yet ruled out.");
        }
        terms.extend(told.iter().flat_map(|told| &told.terms));
        hint.steps = told.into_iter().map(|told| told.step).collect();
        hint.stages = staged(&hint.steps);
    }
    hint.glossary = glossary::first_met(&mut Vec::new(), terms);
    Some(hint)
}

/// Offers the cell from whose digit the most follows.
fn offer(view: &View, solution: &Solution, level: Level) -> Hint {
    let gain = |&cell: &Cell| {
        let mut trial = Trial::new(view, &[], &Effect::placing(cell, solution.digit(cell)));
        trial.follow();
        trial.gain()
    };
    let cell = view.position.open.iter().max_by_key(gain);
    let stuck = "No technique that cagescan knows finds another digit from here.";
    let mut hint = Hint::saying(HintOutcome::Stuck, stuck, cell.into_iter().collect());
    match cell {
        Some(cell) if level >= Level::Step => {
            hint.text += &format!(" To get you going: {cell} is {}.", solution.digit(cell));
            hint.reveal.insert(cell, solution.digit(cell));
        }
        Some(cell) => hint.text += &format!(" Ask for the step, and it will tell you the digit of {cell}."),
        None => {}
    }
    hint
}

fn next(position: &Position, workings: &Workings, level: Level, options: &Options) -> Result<Hint, Obstacle> {
    let Start { mut facts, candidates, passed_over, solution, solver, .. } = Start::new(position, workings, options)?;
    if candidates.open.is_empty() {
        return Ok(Hint::saying(HintOutcome::Finished, "The puzzle is finished, and right.", Cells::NONE));
    }
    let moves = to_next_digit(&mut facts, &candidates, &solver)?;
    let target = (candidates.open - end(&facts, &candidates, &moves).open).first();
    let told = narrate(&facts, &candidates, &facts.known, &deductions(&facts, &candidates, &moves), target);
    let hint = target.and_then(|target| leading_to(target, told, level, passed_over));
    Ok(hint.unwrap_or_else(|| offer(&View { facts: &facts, position: &candidates }, &solution, level)))
}

/// The easiest way to one more digit from a player's position, or why there is none.
///
/// It builds on the pencil marks and workings that logic bears out, and passes over the others, true or not.
///
/// ```
/// use cagescan::{HintOutcome, Level, Options, Position, Puzzle, Workings};
///
/// let line = include_str!("../../fixtures/puzzles/unique.jsonl").lines().next().unwrap();
/// let position = Position::from(line.parse::<Puzzle>()?);
/// let hint = cagescan::hint(&position, &Workings::default(), Level::Step, &Options::default());
/// assert_eq!(hint.outcome, HintOutcome::Digit);
/// assert_eq!(hint.steps.last().unwrap().placed.len(), 1);
/// # Ok::<(), cagescan::Error>(())
/// ```
pub fn hint(position: &Position, workings: &Workings, level: Level, options: &Options) -> Hint {
    next(position, workings, level, options).unwrap_or_else(|obstacle| {
        let cause = super::words::notation::sentence(&obstacle.to_string());
        match obstacle {
            Obstacle::Mistakes(wrong) => {
                let text = format!("First correct what you entered in {}.", wrong.named());
                Hint::saying(HintOutcome::Mistake, text, wrong)
            }
            Obstacle::Timeout => Hint::saying(HintOutcome::Timeout, cause, Cells::NONE),
            Obstacle::Malformed(_) | Obstacle::Unsure | Obstacle::NoSingleSolution => {
                Hint::saying(HintOutcome::NoSingleSolution, cause, Cells::NONE)
            }
        }
    })
}
