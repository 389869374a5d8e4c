//! `hint`: the way to one more digit.

use std::fmt::Write;
use std::num::NonZero;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::{Subject, answer_player, defined, json_about, numbered};
use crate::cli::answers::{Answer, Request};
use crate::cli::{Exit, print};
use crate::{Annotations, Hint, HintOutcome, Level, Options, Problem, Record, Result, Status, Workings};

#[derive(Args)]
pub struct HintArguments {
    /// How much to give away
    #[arg(short, long, value_enum, default_value = "where")]
    level: LevelName,
    /// Give the steps, but of a long hint only up to this stage, and then the next one's goal
    #[arg(long, value_name = "N", conflicts_with_all = ["level", "json"])]
    stage: Option<NonZero<usize>>,
    /// Mark the cells on the picture and save it here; - is a PNG on standard output
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    puzzle: Subject,
}

#[derive(Clone, Copy, ValueEnum)]
enum LevelName {
    /// The idea, and where to look
    Where,
    /// And which technique to use
    Technique,
    /// And the steps to one digit
    Step,
}

impl From<LevelName> for Level {
    fn from(name: LevelName) -> Level {
        match name {
            LevelName::Where => Level::Where,
            LevelName::Technique => Level::Technique,
            LevelName::Step => Level::Step,
        }
    }
}

#[derive(Serialize)]
struct Hinted<'a> {
    status: Status,
    #[serde(flatten)]
    hint: &'a Hint,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    problems: Vec<&'a Problem>,
}

fn hint_for(record: &Record, level: Level, options: &Options) -> Hint {
    let outcome = match (record.status, record.position()) {
        (Status::Unique, Some(position)) => {
            return crate::hint(&position, &Workings::default(), level, &options.limits());
        }
        (Status::Timeout, _) => HintOutcome::Timeout,
        _ => HintOutcome::NoSingleSolution,
    };
    Hint::saying(outcome, record.cause(), record.cells_at_fault())
}

/// The steps of the first `shown` stages under their goals, and the goal of the next.
fn in_stages(hint: &Hint, shown: usize) -> String {
    let mut text = String::new();
    for (stage, number) in hint.stages.iter().zip(1..) {
        _ = writeln!(text, "Stage {number} of {}. {}", hint.stages.len(), stage.goal);
        if number > shown {
            _ = writeln!(text, "      Try it yourself, or pass --stage {number} for its steps.");
            break;
        }
        text += &numbered(&hint.steps[stage.steps.clone()], stage.steps.start + 1);
    }
    text
}

fn as_text(hint: &Hint, stages_shown: usize) -> String {
    let steps = if hint.stages.is_empty() { numbered(&hint.steps, 1) } else { in_stages(hint, stages_shown) };
    format!("{}\n{steps}{}", hint.text, defined(&hint.glossary))
}

fn marks_for(hint: &Hint, stages_shown: usize) -> Annotations {
    let mut marks = Annotations { highlighted: hint.cells.iter().copied().collect(), ..Annotations::default() };
    if stages_shown >= hint.stages.len() {
        marks.digits = hint.steps.iter().flat_map(|step| step.placed.clone()).chain(hint.reveal.clone()).collect();
    }
    marks
}

pub fn run(arguments: &HintArguments) -> Result<Exit> {
    let request = Request { picture: arguments.output.as_deref(), ..arguments.puzzle.request() };
    let level = if arguments.stage.is_some() { Level::Step } else { arguments.level.into() };
    let stages_shown = arguments.stage.map_or(usize::MAX, NonZero::get);
    answer_player(&request, |record, options| {
        let hint = hint_for(record, level, options);
        if hint.outcome == HintOutcome::Timeout && record.status == Status::Unique {
            record.time_out();
        }
        let text = if request.json {
            let problems = match record.status {
                Status::Uncertain => record.problems.iter().collect(),
                _ => print::omissions(record).collect(),
            };
            json_about(record, Hinted { status: record.status, hint: &hint, problems })
        } else {
            as_text(&hint, stages_shown) + &print::caveats(record)
        };
        Answer { text, marks: marks_for(&hint, stages_shown) }
    })
}
