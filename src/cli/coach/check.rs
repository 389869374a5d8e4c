//! `check`: the player's digits as they were read, and which of them are wrong.

use std::fmt::Write;

use serde_json::json;

use super::{answer_player, json_about, omissions_as_text};
use crate::cli::arguments::Play;
use crate::cli::print::count;
use crate::cli::solve::Answer;
use crate::cli::{Exit, print};
use crate::{Annotations, Cell, Record, Result, Status};

pub fn run(arguments: &Play) -> Result<Exit> {
    answer_player(arguments, |record, _| {
        let text = if arguments.puzzle.json { as_json(record) } else { as_text(record) };
        let mut marks = Annotations::default();
        marks.wrong = record.wrong_entries();
        marks.in_doubt = record.unclear;
        Answer { text, marks }
    })
}

fn as_json(record: &Record) -> String {
    let mut answer = json!({"status": record.status, "entries": record.entries, "unclear": record.unclear});
    answer["problems"] = json!(record.problems);
    if record.status == Status::Unique {
        answer["checked"] = json!(record.entries.len());
        answer["wrong"] = json!(record.wrong_entries());
    }
    json_about(record, answer)
}

fn as_text(record: &Record) -> String {
    let (wrong, entered) = (record.wrong_entries(), record.entries.len());
    let mut text = match (entered, wrong.len()) {
        (0, _) => "No entries were found to check.\n".to_owned(),
        (_, 0) => format!("Nothing is wrong in your {}.\n", count(entered, "digit")),
        (_, mistakes) => format!("Wrong: {} ({mistakes} of your {}).\n", wrong.join(", "), count(entered, "digit")),
    };
    if let Some(cell) = record.unclear.first() {
        let cells = record.unclear.join(", ");
        _ = writeln!(text, "Unclear, and not checked: {cells}. Give a digit as in --entry {cell}=5, or 0 for none.");
    }
    text += &omissions_as_text(record);
    // Typed digits need no reading back.
    if record.medium.is_some() && (entered > 0 || !record.unclear.is_empty()) {
        text += &as_read(record);
        text += &print::repairs(record);
    }
    text
}

/// The digits that were read, so that the player can see that they are theirs. It gives nothing away.
fn as_read(record: &Record) -> String {
    let shown =
        |cell: Cell| match (record.entries.get(&cell), record.puzzle.as_ref().and_then(|puzzle| puzzle.given(cell))) {
            (Some(digit), _) if record.wrong_entries().contains(cell) => format!(" {digit}!"),
            (Some(digit), _) => format!(" {digit} "),
            (None, Some(given)) => format!("[{given}]"),
            (None, None) if record.unclear.contains(cell) => " ? ".to_owned(),
            (None, None) => " . ".to_owned(),
        };
    let mut text = "As read, with givens in brackets and ! after a wrong digit:\n".to_owned();
    text += "    c1 c2 c3   c4 c5 c6   c7 c8 c9\n";
    let cells: Vec<String> = Cell::all().map(shown).collect();
    for (row, number) in cells.chunks(9).zip(1..) {
        let boxes: Vec<String> = row.chunks(3).map(<[String]>::concat).collect();
        _ = writeln!(text, "r{number}  {}", boxes.join("| ").trim_end());
        if number == 3 || number == 6 {
            text += "    ---------+----------+----------\n";
        }
    }
    text
}
