//! `explain`, `hint`, `check` and `combos`.

use std::fmt::Write;

use serde::Serialize;
use serde_json::json;

use super::arguments::{Combos, Explain, Hint, Play};
use super::solve::{Answer, answer_each};
use super::{Exit, print};
use crate::cell::Cells;
use crate::digits::{ALL_DIGITS, combinations_with, each, spelled};
use crate::draw::overlay::Marks;
use crate::error::Result;
use crate::explain::{Explanation, Step};
use crate::options::Options;
use crate::prose::{count, list};
use crate::record::{Origin, Record, Status};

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
        let text = match (solvable.map(|puzzle| crate::explain::explain(puzzle, &options.solver())), arguments.json) {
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
        Answer { text, marks: Marks::default() }
    })
}

fn answer_player(play: &Play, answer: impl Fn(&Record, &Options) -> Answer + Sync) -> Result<Exit> {
    let Explain { input, json, reading } = &play.puzzle;
    answer_each(std::slice::from_ref(input), reading, *json, play.output.as_deref(), |record, options| {
        record.entries.extend(play.entry.iter().map(|&(cell, digit)| (cell, digit as u8)));
        let mut answer = answer(record, options);
        if record.status != Status::Unique {
            answer.marks = Marks::of(record);
            if !json {
                answer.text = print::grid(record);
            }
        }
        answer
    })
}

pub fn hint(arguments: &Hint) -> Result<Exit> {
    answer_player(&arguments.play, |record, options| {
        let hint = crate::hint::hint(record, arguments.level, options);
        let digits = hint.steps.iter().flat_map(|step| step.placed.clone()).collect();
        let marks = Marks { digits, highlighted: hint.cells.iter().copied().collect(), ..Marks::default() };
        let text = if arguments.play.puzzle.json {
            json_about(record, &hint)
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
        Answer { text, marks: Marks { wrong, ..Marks::default() } }
    })
}

pub fn combos(arguments: &Combos) -> Result<Exit> {
    let sets = combinations_with(
        arguments.cells.into(),
        arguments.sum.into(),
        arguments.with.unwrap_or(0),
        arguments.without.unwrap_or(0),
    );
    print::result(sets.iter().map(|&set| spelled(set) + "\n").collect::<String>())?;
    match sets.iter().fold(ALL_DIGITS, |shared, set| shared & set) {
        _ if sets.is_empty() => {
            print::message(format_args!(
                "no such set of {} adds to {}",
                count(arguments.cells.into(), "different digit"),
                arguments.sum
            ));
            return Ok(Exit::NotUnique);
        }
        0 => print::message("no digit is in every set"),
        shared => print::message(format_args!("every set holds {}", list(each(shared), "and"))),
    }
    Ok(Exit::Success)
}
