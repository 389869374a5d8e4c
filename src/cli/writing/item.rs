//! A puzzle on its way out.

use crate::{Origin, Puzzle, Record};

pub struct Item {
    /// Its input's place among the inputs.
    pub input: usize,
    /// Where it is in that input, for messages.
    pub place: String,
    pub record: Record,
    /// Its number in its book or collection.
    pub number: Option<usize>,
}

impl Item {
    pub fn new(input: usize, place: String, record: Record) -> Item {
        let number = record.number.or(record.printed_number).or(record.puzzle.as_ref().and_then(Puzzle::number));
        Item { input, place, record, number }
    }

    /// Its own title, or else the heading that was printed with it.
    pub fn title(&self) -> Option<&str> {
        self.record.puzzle.as_ref().and_then(Puzzle::title).or(self.record.caption.as_deref())
    }

    /// Where it was first found, through any number of conversions.
    pub fn origin(&self) -> &Origin {
        self.record.puzzle.as_ref().and_then(Puzzle::origin).unwrap_or(&self.record.origin)
    }
}
