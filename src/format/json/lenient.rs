//! The values of a puzzle file, as people and spreadsheets also write them.

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use crate::format::tokens::digits;
use crate::format::value::{digit, is_blank, plain};
use crate::puzzle::{Cells, Problem, ProblemKind};

/// A whole number, also as "17" or 17.0.
#[derive(Clone, Copy)]
pub struct Whole(pub u32);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Whole, D::Error> {
        let value = Value::deserialize(deserializer)?;
        whole(&value).map(Whole).ok_or_else(|| de::Error::custom(format_args!("{value} is not a whole number")))
    }
}

pub fn whole(value: &Value) -> Option<u32> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (f64::from(number as u32) == number).then_some(number as u32)
}

/// True or false, also as "true", "yes" or 1. A blank is false.
pub fn flag(value: &Value) -> Option<bool> {
    match plain(value).trim().to_ascii_lowercase().as_str() {
        "true" | "yes" | "1" | "1.0" => Some(true),
        "false" | "no" | "0" | "0.0" | "null" | "" => Some(false),
        _ => None,
    }
}

/// A string, a number, or a list of lines. A blank is empty.
pub fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(_) | Value::Number(_) => Some(plain(value)),
        Value::Array(lines) => Some(lines.iter().map(Value::as_str).collect::<Option<Vec<_>>>()?.join("\n")),
        _ => is_blank(value).then(String::new),
    }
}

/// One cell's pencil marks: `[1, 2]`, `["1", "2"]`, `"12"`, `"1, 2"` or `12`.
pub fn marks(value: &Value) -> Option<Vec<u8>> {
    match value {
        Value::Null => Some(Vec::new()),
        Value::Array(list) => list.iter().map(|mark| digit(&whole(mark)?.into())).collect(),
        _ => digits(&plain(value).replace([' ', ','], "")),
    }
}

/// A doubt that is malformed is a doubt still.
pub fn doubts(value: &Value) -> Vec<Problem> {
    match value {
        _ if is_blank(value) => Vec::new(),
        Value::Array(list) => list.iter().map(doubt).collect(),
        _ => vec![doubt(value)],
    }
}

fn doubt(value: &Value) -> Problem {
    Problem::deserialize(value).unwrap_or_else(|_| {
        let kind = ProblemKind::deserialize(&value["code"]).unwrap_or(ProblemKind::Other);
        let cells = Cells::deserialize(&value["cells"]).unwrap_or_default();
        let message = value.as_str().or(value["message"].as_str());
        Problem::new(kind, cells, message.map_or(Problem::unconfirmed().message, str::to_owned))
    })
}
