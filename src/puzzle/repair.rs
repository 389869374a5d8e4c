//! Where a puzzle differs from its first reading.

use std::fmt;

use schemars::JsonSchema;
use serde::de::value::{Error as UnknownName, StrDeserializer};
use serde::{Deserialize, Serialize};

use crate::puzzle::{Cell, Cells};

/// What a [`Repair`] changed. Each displays as its stable name, such as `sum`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RepairKind {
    /// A cage's sum.
    Sum,
    /// The wall between two cells.
    Wall,
    /// A printed digit.
    Given,
    /// Whether it is a Killer X.
    Diagonals,
    /// A player's digit.
    Entry,
    /// Nothing: a person found the whole reading to be what the page shows.
    Confirmed,
    /// A kind from a later release.
    #[serde(other)]
    Other,
}

impl fmt::Display for RepairKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A place where the puzzle differs from the first reading of the picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Repair {
    /// A stable name for what was changed.
    pub(crate) kind: String,
    /// The cage, the two cells beside the wall, or the digit's cell.
    pub cells: Vec<Cell>,
    /// The first reading: a number, 1 or 0 for a wall or diagonals that are there or not, `None` for nothing seen.
    pub from: Option<u32>,
    /// What it was changed to, in the same terms.
    pub to: Option<u32>,
    /// The change and its reason, in words.
    pub reason: String,
    /// Whether the options asked for it. If not, it is our own inference.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_user: bool,
}

impl Repair {
    /// What was changed.
    pub fn kind(&self) -> RepairKind {
        RepairKind::deserialize(StrDeserializer::<UnknownName>::new(&self.kind)).unwrap_or(RepairKind::Other)
    }

    pub(crate) fn new(kind: RepairKind, cells: Cells, from: Option<u32>, to: Option<u32>, reason: String) -> Repair {
        Repair { kind: kind.to_string(), cells: cells.to_vec(), from, to, reason, by_user: false }
    }

    /// A person's word that the whole reading is right.
    pub(crate) fn confirmation() -> Repair {
        let reason = "The reading is what the page shows, as confirmed by the user.".to_owned();
        Repair { by_user: true, ..Repair::new(RepairKind::Confirmed, Cells::NONE, None, None, reason) }
    }

    /// A change that the options asked for.
    pub(crate) fn by_user(kind: RepairKind, cells: Cells, from: Option<u32>, to: Option<u32>) -> Repair {
        let head = cells.first().map(|cell| cell.to_string()).unwrap_or_default();
        let change = match (kind, to) {
            (RepairKind::Wall, Some(1)) => format!("There is a wall between {}", cells.join(" and ")),
            (RepairKind::Wall, _) => format!("There is no wall between {}", cells.join(" and ")),
            (_, Some(value)) => format!("The {kind} at {head} is {value}"),
            (_, None) => format!("There is no {kind} at {head}"),
        };
        Repair { by_user: true, ..Repair::new(kind, cells, from, to, format!("{change}, as set by the user.")) }
    }
}
