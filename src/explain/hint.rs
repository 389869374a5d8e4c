//! A nudge from the player's position that gives away only as much as was asked for.

use serde::{Deserialize, Serialize};

use super::{Step, next_digit};
use crate::puzzle::house::regions;
use crate::puzzle::{Cell, Cells, Position};
use crate::solve::{Options, Verdict};

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Level {
    /// Where to look.
    Where,
    /// And which technique to use.
    Technique,
    /// And the steps to one digit.
    Step,
}

/// A nudge towards the next digit.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// What to tell the player.
    pub text: String,
    /// Where to look.
    pub cells: Vec<Cell>,
    /// The hardest technique on the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub technique: Option<String>,
    /// The steps to one digit.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
}

/// The cells by the name of the region that they make up, or by their own.
fn place(cells: Cells) -> String {
    let is_most_of = |region: Cells| cells.covers(region) && (cells - region).len() <= 4;
    match regions().iter().rfind(|region| is_most_of(region.cells)) {
        Some(region) if region.cells == cells => region.name(),
        Some(region) => format!("{}, and {}", region.name(), (cells - region.cells).join(", ")),
        None => cells.join(", "),
    }
}

/// The next step from a player's position. `None` unless the puzzle is found to have exactly one solution.
pub fn hint(position: &Position, level: Level, options: &Options) -> Option<Hint> {
    let say = |text: String, cells: Cells| Hint { text, cells: cells.to_vec(), technique: None, steps: Vec::new() };
    let (position, solver) = (options.correct(position).ok()?, options.solver());
    let Verdict::Unique(solution) = solver.solve(&position.puzzle) else { return None };
    let wrong = position.wrong_entries(&solution);
    if !wrong.is_empty() {
        return Some(say(format!("First correct what you entered in {}.", wrong.named()), wrong));
    }
    if position.is_filled() {
        return Some(say("The puzzle is finished, and right.".to_owned(), Cells::NONE));
    }
    let Some(next) = next_digit(&position.puzzle, &position.entries, &solver) else {
        let text =
            "None of the techniques that cagescan knows finds another digit from here; it may take trial and error.";
        return Some(say(text.to_owned(), Cells::NONE));
    };
    let mut hint = say(format!("Look at {}.", place(next.cells)), next.cells);
    if level >= Level::Technique {
        hint.text += &format!(" The technique is: {}.", next.technique.replace('_', " "));
        hint.technique = Some(next.technique);
    }
    if level >= Level::Step {
        hint.steps = next.steps;
    }
    Some(hint)
}
