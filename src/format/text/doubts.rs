//! A doubt as one line: `hard_to_read r1c1 (cage A) [sum r1c1 = 17 11]: The sum could be 17 or 11.`

use serde::Deserialize;
use serde_json::{Value, json};

use super::names::place;
use crate::format::tokens::one_line;
use crate::format::value::plain;
use crate::puzzle::{Cell, Cells, Choice, ChoiceKind, Problem, ProblemKind, Puzzle};

/// Release 0.1.0 wrote doubts and inferences alike as "# check" comments. Each inference has one of these phrases.
const INFERENCES: [&str; 4] =
    ["is inferred from", "alone fits the puzzle", "the cages fit their sums", "has one solution only"];

pub fn write(puzzle: &Puzzle, doubt: &Problem) -> String {
    let choice = |choice: &Choice| {
        let values: Vec<String> = choice.values.iter().map(u32::to_string).collect();
        format!(" [{} {} = {}]", plain(&json!(choice.kind)), choice.cells.join(" "), values.join(" "))
    };
    let (place, choices) = (place(puzzle, doubt.cells.iter().copied().collect()), doubt.choices.iter().map(choice));
    format!("{}{place}{}: {}", doubt.kind(), choices.collect::<String>(), one_line(&doubt.message))
}

/// A line of comment on some cells, which is no doubt.
pub fn note(puzzle: &Puzzle, cells: Cells, message: &str) -> String {
    format!("# note{}: {}\n", place(puzzle, cells), one_line(message))
}

/// A line in any other form is a doubt too, with the whole of it for its message.
pub fn read(line: &str) -> Problem {
    let (head, message) = line.split_once(':').unwrap_or((line, line));
    let mut parts = head.split('[');
    let place = parts.next().unwrap_or_default();
    match ProblemKind::deserialize(first_word(place)) {
        Ok(kind) => {
            Problem::new(kind, cells_in(place), message.trim()).with_choices(parts.filter_map(read_choice).collect())
        }
        Err(_) => Problem::new(ProblemKind::Other, cells_in(place), line),
    }
}

/// The doubt in a comment of release 0.1.0, such as `# check r1c3 (cage B): …`.
pub fn in_comment(line: &str) -> Option<Problem> {
    let (place, message) = line.strip_prefix("# check")?.split_once(": ")?;
    let is_place = place.split('(').next()?.split_whitespace().all(|word| word.parse::<Cell>().is_ok());
    let is_doubt = is_place && !INFERENCES.iter().any(|phrase| message.contains(phrase));
    is_doubt.then(|| Problem::new(ProblemKind::Other, cells_in(place), message))
}

fn read_choice(text: &str) -> Option<Choice> {
    let (place, values) = text.trim().trim_end_matches(']').split_once('=')?;
    let values = values.split_whitespace().filter_map(|value| value.parse().ok()).collect();
    Some(Choice { kind: ChoiceKind::deserialize(first_word(place)).ok()?, cells: cells_in(place), values })
}

fn first_word(text: &str) -> Value {
    text.split_whitespace().next().unwrap_or_default().to_ascii_lowercase().into()
}

fn cells_in(text: &str) -> Cells {
    text.split(|c: char| !c.is_alphanumeric()).filter_map(|word| word.parse::<Cell>().ok()).collect()
}
