//! The JSON Schemas of the values that serde writes by hand.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::{Cell, Cells, Solution};

/// Stands for a `u8` from 1 to 9.
pub enum Digit {}

pub type DigitsByCell = BTreeMap<Cell, Digit>;
pub type MarksByCell = BTreeMap<Cell, Vec<Digit>>;

macro_rules! schema {
    ($kind:ident, $json:tt) => {
        impl JsonSchema for $kind {
            fn schema_name() -> Cow<'static, str> {
                stringify!($kind).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($json)
            }
        }
    };
}

const CELL: &str = "^r[1-9]c[1-9]$";

schema!(Digit, {"type": "integer", "minimum": 1, "maximum": 9});
schema!(Cell, {"type": "string", "pattern": CELL});
schema!(Cells, {"type": "array", "items": {"type": "string", "pattern": CELL}, "uniqueItems": true});
schema!(Solution, {"type": "string", "pattern": "^[1-9]{81}$"});
