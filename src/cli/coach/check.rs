//! `check`: the player's digits as they were read, and which of them are wrong.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::{answer_player, json_about};
use crate::cli::answers::{Answer, Request};
use crate::cli::arguments::ReadingFlags;
use crate::cli::print::count;
use crate::cli::{Exit, print};
use crate::{Annotations, Cell, Record, Result, Status};

#[derive(Args)]
pub struct CheckArguments {
    /// Pictures, PDFs, puzzle files or links; - is standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<OsString>,
    /// Also name the cells whose pencil marks lack the right digit
    #[arg(long)]
    marks: bool,
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    /// Mark the cells on the picture and save it here; several pages are numbered, and - is a PNG on standard output
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(arguments: &CheckArguments) -> Result<Exit> {
    let CheckArguments { inputs, reading, json, output, .. } = arguments;
    let request = Request { inputs, reading, reads_headings: false, json: *json, picture: output.as_deref() };
    answer_player(&request, |record, _| {
        let text = if *json { as_json(record, arguments.marks) } else { as_text(record, arguments.marks) };
        let mut marks = Annotations::checked(record);
        if arguments.marks {
            marks.highlighted = record.wrong_marks();
        }
        Answer { text, marks }
    })
}

fn as_json(record: &Record, with_marks: bool) -> String {
    let mut answer = json!({"status": record.status, "entries": record.entries, "unclear": record.unclear});
    answer["problems"] = json!(record.problems);
    if record.status == Status::Unique {
        answer["checked"] = json!(record.entries.len());
        answer["wrong"] = json!(record.wrong_entries());
        if with_marks {
            answer["marks"] = json!(record.marks);
            answer["wrong_marks"] = json!(record.wrong_marks());
        }
    }
    json_about(record, answer)
}

fn as_text(record: &Record, with_marks: bool) -> String {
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
    if with_marks {
        text += &on_marks(record);
    }
    text += &print::caveats(record);
    // Typed digits need no reading back.
    if record.medium.is_some() && (entered > 0 || !record.unclear.is_empty()) {
        text += &as_read(record);
        text += &print::repairs(record);
    }
    text
}

fn on_marks(record: &Record) -> String {
    let (wrong, marked) = (record.wrong_marks(), count(record.marks.len(), "cell"));
    if record.marks.is_empty() {
        return "No pencil marks were found to check.\n".to_owned();
    }
    if wrong.is_empty() {
        return format!("No right digit is missing from your marks in {marked}.\n");
    }
    let mut text = format!("Marks that lack the right digit: {} ({} of {marked}).\n", wrong.join(", "), wrong.len());
    if record.medium.is_some() {
        let read = |cell: Cell| format!("{cell} {}", record.marks[&cell].iter().map(u8::to_string).collect::<String>());
        _ = writeln!(text, "  They were read as: {}.", wrong.iter().map(read).collect::<Vec<_>>().join(", "));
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
