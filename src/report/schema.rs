//! JSON Schemas, derived from the types that are written.

use schemars::schema_for;
use serde_json::Value;

use super::record::Record;
use crate::puzzle::Puzzle;

/// The schema of a line of `--json`.
pub fn record() -> Value {
    schema_for!(Record).to_value()
}

/// The schema of a puzzle file.
pub fn puzzle() -> Value {
    schema_for!(Puzzle).to_value()
}
