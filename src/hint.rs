//! A nudge from the player's position that gives away only as much as was asked for.

use serde::{Deserialize, Serialize};

use crate::cell::{Cell, Cells};
use crate::diagnose::named;
use crate::explain::{Step, next_digit};
use crate::house::regions;
use crate::options::Options;
use crate::record::{Record, Status};

#[derive(Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Level {
    /// Where to look
    #[value(alias = "1")]
    Where,
    /// And which technique to use
    #[value(alias = "2")]
    Technique,
    /// And the steps to one digit
    #[value(alias = "3")]
    Step,
}

#[derive(Serialize)]
pub(crate) struct Hint {
    pub status: Status,
    pub text: String,
    pub cells: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub technique: Option<String>,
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

pub(crate) fn hint(record: &Record, level: Level, options: &Options) -> Hint {
    let say = |text: String, cells: Cells| Hint {
        status: record.status,
        text,
        cells: cells.to_vec(),
        technique: None,
        steps: Vec::new(),
    };
    let Some(puzzle) = record.puzzle.as_ref().filter(|_| record.status == Status::Unique) else {
        return say(record.cause(), record.cells_at_fault());
    };
    let wrong = record.wrong_entries();
    if !wrong.is_empty() {
        return say(format!("First correct what you entered in {}.", named(wrong)), wrong);
    }
    if record.is_filled() {
        return say("The puzzle is finished, and right.".to_owned(), Cells::NONE);
    }
    let Some(next) = next_digit(puzzle, &record.entries, &options.solver()) else {
        return say(
            "None of the techniques that cagescan knows finds another digit from here; it may take trial and error."
                .to_owned(),
            Cells::NONE,
        );
    };
    let mut hint = say(format!("Look at {}.", place(next.cells)), next.cells);
    if level >= Level::Technique {
        hint.text += &format!(" The technique is: {}.", next.technique.replace('_', " "));
        hint.technique = Some(next.technique);
    }
    if level >= Level::Step {
        hint.steps = next.steps;
    }
    hint
}
