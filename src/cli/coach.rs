//! The commands that coach a player, and what they share.

pub mod check;
pub mod combos;
pub mod explain;
pub mod hint;
pub mod rule45;

use serde::Serialize;

use super::arguments::{Explain, Play};
use super::solve::{Answer, answer_each};
use super::{Exit, print};
use crate::{Annotations, Options, Origin, Position, Problem, ProblemKind, Record, Result, Status, Step, Term};

/// A line of JSON that says which puzzle it is about.
fn json_about(record: &Record, answer: impl Serialize) -> String {
    #[derive(Serialize)]
    struct JsonLine<'a, T> {
        #[serde(flatten)]
        origin: &'a Origin,
        #[serde(flatten)]
        answer: T,
    }
    print::json_line(&JsonLine { origin: &record.origin, answer })
}

/// The time limit alone: a record already has the options' corrections.
pub fn limits(options: &Options) -> Options {
    let mut limits = Options::default();
    limits.time_limit = options.time_limit;
    limits
}

/// The player's position without the digits that are known to be wrong, which would make the reasoning false.
fn sound_position(record: &Record) -> Option<Position> {
    let (mut position, wrong) = (record.position()?, record.wrong_entries());
    if !wrong.is_empty() {
        print::message(format_args!("what you entered in {} is wrong, and is left out", wrong.named()));
    }
    position.entries.retain(|&cell, _| !wrong.contains(cell));
    Some(position)
}

/// The problems that mean that some of the player's digits may be missing. The others would give too much away.
fn omissions(record: &Record) -> Vec<&Problem> {
    record.problems.iter().filter(|problem| problem.kind() == ProblemKind::NotDrawn).collect()
}

fn omissions_as_text(record: &Record) -> String {
    omissions(record).iter().map(|problem| format!("  {}\n", print::harmless(&problem.message))).collect()
}

fn numbered(steps: &[Step]) -> String {
    steps.iter().zip(1..).map(|(step, number)| format!("{number:4}. {}\n", step.text)).collect()
}

fn defined(terms: &[Term]) -> String {
    terms.iter().map(|term| format!("      [{}: {}]\n", term.term, term.meaning)).collect()
}

fn answer_player(play: &Play, answer: impl Fn(&mut Record, &Options) -> Answer + Sync) -> Result<Exit> {
    let Explain { input, json, reading } = &play.puzzle;
    answer_each(std::slice::from_ref(input), reading, *json, play.output.as_deref(), |record, options| {
        let mut answer = answer(record, options);
        if record.status != Status::Unique {
            answer.marks = Annotations::of(record);
            if !json {
                answer.text = print::grid(record);
            }
        }
        answer
    })
}
