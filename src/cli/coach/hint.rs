//! `hint`: the way to one more digit.

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::{answer_player, defined, json_about, limits, numbered, omissions, omissions_as_text};
use crate::cli::Exit;
use crate::cli::arguments::Play;
use crate::cli::solve::Answer;
use crate::{Annotations, Hint, HintOutcome, Level, Options, Problem, Record, Result, Status, Workings};

#[derive(Args)]
pub struct HintArguments {
    /// How much to give away
    #[arg(short, long, value_enum, default_value = "where")]
    level: LevelName,
    #[command(flatten)]
    play: Play,
}

#[derive(Clone, Copy, ValueEnum)]
enum LevelName {
    /// The idea, and where to look
    #[value(alias = "1")]
    Where,
    /// And which technique to use
    #[value(alias = "2")]
    Technique,
    /// And the steps to one digit
    #[value(alias = "3")]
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
            return crate::hint(&position, &Workings::default(), level, &limits(options));
        }
        (Status::Timeout, _) => HintOutcome::Timeout,
        _ => HintOutcome::NoSingleSolution,
    };
    Hint::saying(outcome, record.cause(), record.cells_at_fault())
}

pub fn run(arguments: &HintArguments) -> Result<Exit> {
    answer_player(&arguments.play, |record, options| {
        let hint = hint_for(record, arguments.level.into(), options);
        if hint.outcome == HintOutcome::Timeout && record.status == Status::Unique {
            record.time_out();
        }
        let mut marks = Annotations::default();
        marks.digits = hint.steps.iter().flat_map(|step| step.placed.clone()).collect();
        marks.highlighted = hint.cells.iter().copied().collect();
        let text = if arguments.play.puzzle.json {
            json_about(record, Hinted { status: record.status, hint: &hint, problems: omissions(record) })
        } else {
            format!("{}\n{}{}", hint.text, numbered(&hint.steps), defined(&hint.glossary)) + &omissions_as_text(record)
        };
        Answer { text, marks }
    })
}
