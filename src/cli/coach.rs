//! `explain`, `hint`, `check` and `combos`.

use std::fmt::Write;

use serde::Serialize;
use serde_json::json;

use super::arguments::{Combos, Explain, Hint, Play};
use super::print::count;
use super::solve::{Answer, answer_each};
use super::{Exit, print};
use crate::{Annotations, Cells, Explanation, Options, Origin, Record, Result, Status, Step, combinations};

/// A line of JSON that says which puzzle it is about.
fn json_about(record: &Record, answer: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Line<'a, T> {
        #[serde(flatten)]
        origin: &'a Origin,
        #[serde(flatten)]
        answer: T,
    }
    print::json_line(&Line { origin: &record.origin, answer })
}

/// The time limit alone: a record already has the options' corrections.
pub fn limits(options: &Options) -> Options {
    let mut limits = Options::default();
    limits.time_limit = options.time_limit;
    limits
}

fn numbered(steps: &[Step]) -> String {
    steps.iter().zip(1..).map(|(step, number)| format!("{number:4}. {}\n", step.text)).collect()
}

fn narrate(record: &Record, explanation: &Explanation) -> String {
    let mut text = print::headline(record) + &numbered(&explanation.steps);
    if explanation.solved_by_logic {
        _ = writeln!(text, "Solved by logic alone. Grade {:.1}: {}.", explanation.grade, explanation.difficulty);
    } else if record.status == Status::Unique {
        _ = writeln!(
            text,
            "Logic runs out here: no technique that cagescan knows finds another digit. Grade {:.1}: {}.",
            explanation.grade, explanation.difficulty
        );
    }
    text + &print::notes(record)
}

pub fn explain(arguments: &Explain) -> Result<Exit> {
    #[derive(Serialize)]
    struct Explained<'a> {
        status: Status,
        #[serde(flatten)]
        explanation: &'a Explanation,
    }
    answer_each(std::slice::from_ref(&arguments.input), &arguments.reading, arguments.json, None, |record, options| {
        let solvable = record.puzzle.as_ref().filter(|_| record.status == Status::Unique);
        let text = match (solvable.and_then(|puzzle| crate::explain(puzzle, &limits(options))), arguments.json) {
            (Some(explanation), true) => {
                json_about(record, Explained { status: record.status, explanation: &explanation })
            }
            (Some(explanation), false) => narrate(record, &explanation),
            (None, true) => json_about(
                record,
                json!({"status": record.status, "solved_by_logic": false, "grade": null, "steps": [], "problems": record.problems}),
            ),
            (None, false) => print::grid(record),
        };
        Answer { text, marks: Annotations::default() }
    })
}

fn answer_player(play: &Play, answer: impl Fn(&Record, &Options) -> Answer + Sync) -> Result<Exit> {
    let Explain { input, json, reading } = &play.puzzle;
    answer_each(std::slice::from_ref(input), reading, *json, play.output.as_deref(), |record, options| {
        record.entries.extend(play.entry.iter().map(|&(cell, digit)| (cell, digit as u8)));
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

pub fn hint(arguments: &Hint) -> Result<Exit> {
    #[derive(Serialize)]
    struct Hinted<'a> {
        status: Status,
        #[serde(flatten)]
        hint: &'a crate::Hint,
    }
    answer_player(&arguments.play, |record, options| {
        let position = record.position().filter(|_| record.status == Status::Unique);
        let mut marks = Annotations::default();
        let Some(hint) = position.and_then(|position| crate::hint(&position, arguments.level(), &limits(options)))
        else {
            let why_not = json!({"status": record.status, "text": record.cause(), "cells": record.cells_at_fault()});
            return Answer { text: json_about(record, why_not), marks };
        };
        marks.digits = hint.steps.iter().flat_map(|step| step.placed.clone()).collect();
        marks.highlighted = hint.cells.iter().copied().collect();
        let text = if arguments.play.puzzle.json {
            json_about(record, Hinted { status: record.status, hint: &hint })
        } else {
            format!("{}\n{}", hint.text, numbered(&hint.steps))
        };
        Answer { text, marks }
    })
}

pub fn check(arguments: &Play) -> Result<Exit> {
    answer_player(arguments, |record, _| {
        let (wrong, entered) = (record.wrong_entries(), record.entries.len());
        let text = match (entered, wrong) {
            _ if arguments.puzzle.json && record.status != Status::Unique => {
                json_about(record, json!({"status": record.status, "problems": record.problems}))
            }
            _ if arguments.puzzle.json => {
                json_about(record, json!({"status": record.status, "checked": entered, "wrong": wrong}))
            }
            (0, _) => "No entries were found to check.\n".to_owned(),
            (_, Cells::NONE) => format!("Nothing is wrong in your {}.\n", count(entered, "digit")),
            _ => format!("Wrong: {} ({} of your {}).\n", wrong.join(", "), wrong.len(), count(entered, "digit")),
        };
        let mut marks = Annotations::default();
        marks.wrong = wrong;
        Answer { text, marks }
    })
}

pub fn combos(arguments: &Combos) -> Result<Exit> {
    let (with, without) = (arguments.with.as_deref(), arguments.without.as_deref());
    let cells = usize::from(arguments.cells);
    let sets = combinations(arguments.sum.into(), cells, with.unwrap_or_default(), without.unwrap_or_default());
    if sets.is_empty() {
        print::message(format_args!("no such set of {} adds to {}", count(cells, "different digit"), arguments.sum));
        return Ok(Exit::NotUnique);
    }
    let line = |set: &Vec<u8>| set.iter().map(u8::to_string).collect::<String>() + "\n";
    print::result(sets.iter().map(line).collect::<String>())?;
    let shared = (1..=9).filter(|digit| sets.iter().all(|set| set.contains(digit)));
    match &shared.map(|digit| digit.to_string()).collect::<Vec<_>>()[..] {
        [] => print::message("no digit is in every set"),
        [only] => print::message(format_args!("every set holds {only}")),
        [most @ .., last] => print::message(format_args!("every set holds {} and {last}", most.join(", "))),
    }
    Ok(Exit::Success)
}
