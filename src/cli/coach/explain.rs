//! `explain`: a whole solution as steps, as a summary, or as a page with diagrams.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::{Subject, defined, json_about, numbered, sound_position};
use crate::cli::answers::Answer;
use crate::cli::arguments::sources;
use crate::cli::failure::fail;
use crate::cli::files::check_writable;
use crate::cli::outputs::InputFiles;
use crate::cli::{Exit, outputs, print};
use crate::draw::lesson_page;
use crate::{Annotations, Explanation, Lesson, Obstacle, Options, Origin, Position, Record, Result, Status, Workings};

#[derive(Args)]
pub struct ExplainArguments {
    #[command(flatten)]
    puzzle: Subject,
    /// Group the steps into passages, and name the key ones
    #[arg(long)]
    summary: bool,
    /// Start from the player's digits and pencil marks
    #[arg(long)]
    from_here: bool,
    /// Write the passages as one page, with a diagram for each
    #[arg(short, long, value_name = "FILE.html")]
    output: Option<PathBuf>,
}

#[derive(Serialize)]
struct WithStatus<T> {
    status: Status,
    #[serde(flatten)]
    answer: T,
}

fn verdict(explanation: &Explanation) -> String {
    let outcome = match explanation.solved_by_logic {
        true => "Solved by logic alone.",
        false => "Logic runs out here: no technique that cagescan knows finds another digit.",
    };
    format!("{outcome} Grade {:.1}: {}.\n", explanation.grade, explanation.difficulty)
}

fn summary(lesson: &Lesson) -> String {
    let mut text = lesson.overview.clone() + "\n";
    for (passage, number) in lesson.passages.iter().zip(1..) {
        let number = if passage.is_key { format!("*{number}") } else { number.to_string() };
        _ = write!(text, "{number:>4}. {}\n{}", passage.text, defined(&passage.glossary));
    }
    text
}

fn taught(record: &Record, lesson: &Lesson, arguments: &ExplainArguments) -> String {
    let (status, explanation) = (record.status, &lesson.explanation);
    let body = match (arguments.puzzle.json, arguments.summary) {
        (true, true) => return json_about(record, WithStatus { status, answer: lesson }),
        (true, false) => return json_about(record, WithStatus { status, answer: explanation }),
        (false, true) => summary(lesson),
        (false, false) if arguments.output.is_some() => String::new(),
        (false, false) => numbered(&explanation.steps, 1),
    };
    print::headline(record) + &body + &verdict(explanation) + &print::notes(record)
}

fn untaught(record: &Record, arguments: &ExplainArguments) -> String {
    if !arguments.puzzle.json {
        return print::grid(record);
    }
    let mut answer = json!({"solved_by_logic": false, "grade": null, "steps": [], "problems": record.problems});
    if arguments.summary {
        answer["passages"] = json!([]);
    }
    json_about(record, WithStatus { status: record.status, answer })
}

/// The player's position without its wrong digits, or else the bare puzzle.
fn start_of(record: &Record, from_here: bool) -> Option<Position> {
    match (record.status, from_here) {
        (Status::Unique, true) => sound_position(record),
        (Status::Unique, false) => record.puzzle.clone().map(Position::from),
        _ => None,
    }
}

fn lesson_for(record: &mut Record, from_here: bool, options: &Options) -> Option<Lesson> {
    let lesson = crate::lesson(&start_of(record, from_here)?, &Workings::default(), &options.limits());
    if lesson == Err(Obstacle::Timeout) {
        record.time_out();
    }
    lesson.ok()
}

/// "lesson.html" for the first puzzle, then "lesson-2.html", and "lesson-3-1.html" on a later page.
fn path_for(path: &Path, origin: &Origin) -> PathBuf {
    match (origin.page, origin.index) {
        (1, 1) => path.to_owned(),
        (1, index) => outputs::numbered(path, index),
        (page, index) => outputs::numbered(&outputs::numbered(path, page), index),
    }
}

pub fn run(arguments: &ExplainArguments) -> Result<Exit> {
    let request = arguments.puzzle.request();
    let (input_files, selection) = (InputFiles::of(&sources(request.inputs)), request.reading.selection());
    if let Some(path) = &arguments.output {
        input_files.refuse(path)?;
        check_writable(path)?;
        if !path.extension().is_some_and(|ending| ["html", "htm"].iter().any(|html| ending.eq_ignore_ascii_case(html)))
        {
            fail!(Usage, "{} must end in .html", path.display());
        }
    }
    let save = |lesson: &Lesson, origin: &Origin, path: &Path| {
        let mut origin = origin.clone();
        origin.page = if selection.page.is_some() { 1 } else { origin.page };
        origin.index = if selection.index.is_some() { 1 } else { origin.index };
        let path = path_for(path, &origin);
        input_files.save(&path, lesson_page(lesson)?.as_bytes())?;
        print::message(format_args!("wrote {}", path.display()));
        Ok(())
    };
    let failure = OnceLock::new();
    let exit = request.answer_each(|record, options| {
        let from_here = arguments.from_here || !options.entries.is_empty();
        let Some(lesson) = lesson_for(record, from_here, options) else {
            return Answer { text: untaught(record, arguments), marks: Annotations::default() };
        };
        if let Some(Err(error)) = arguments.output.as_deref().map(|path| save(&lesson, &record.origin, path)) {
            _ = failure.set(error);
        }
        Answer { text: taught(record, &lesson, arguments), marks: Annotations::default() }
    })?;
    failure.into_inner().map_or(Ok(exit), Err)
}
