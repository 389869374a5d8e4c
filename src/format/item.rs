//! One thing that a text holds.

use crate::base::error::Result;
use crate::puzzle::Position;

pub struct Item {
    /// The puzzle, or why it cannot be read.
    pub position: Result<Position>,
    /// If the item is one of our own records, its JSON.
    pub record: Option<String>,
}

impl From<Result<Position>> for Item {
    fn from(position: Result<Position>) -> Item {
        Item { position, record: None }
    }
}
