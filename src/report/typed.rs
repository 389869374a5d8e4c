//! One item of a text: a typed puzzle, or the record of an earlier run.

use super::diagnose::diagnose;
use super::record::Record;
use crate::base::error::{ErrorKind, Result};
use crate::format::{self, Item};
use crate::options::Options;
use crate::puzzle::Position;

pub(crate) struct Typed {
    position: Result<Position>,
    stored: Option<Box<Record>>,
}

impl Typed {
    /// Every item of a text. Never empty.
    pub fn read_all(text: &str) -> Vec<Typed> {
        format::parse_items(text).into_iter().map(Typed::of).collect()
    }

    fn of(item: Item) -> Typed {
        // What is left of a record that was cut down by hand still opens as a puzzle, with its doubts.
        let Some(mut stored) = item.record.and_then(|json| serde_json::from_str::<Record>(&json).ok()) else {
            return Typed { position: item.position, stored: None };
        };
        stored.attach_doubts();
        let no_puzzle = || ErrorKind::Usage.because(format_args!("the record has no puzzle. {}", stored.cause()));
        Typed { position: stored.position().ok_or_else(no_puzzle), stored: Some(Box::new(stored)) }
    }

    pub fn position(&self) -> Result<&Position> {
        self.position.as_ref().map_err(Clone::clone)
    }

    /// Its record as the item at `index`, from 1. A stored record is judged again, and keeps its own origin.
    pub fn record(&self, index: usize, options: &Options) -> Result<Record> {
        match &self.stored {
            Some(stored) => stored.corrected(options),
            None => Ok(at(index, diagnose(self.position()?.clone(), options)?)),
        }
    }

    /// The same without a search, unless it takes one to settle doubts. A puzzle that is not searched is a `Timeout`.
    pub fn unsolved(&self, index: usize, options: &Options) -> Result<Record> {
        let sure = self.position.as_ref().ok().filter(|position| position.puzzle.is_sure());
        match (sure, &self.stored) {
            (Some(position), None) => Ok(at(index, Record::unsolved(options.correct(position)?))),
            (Some(position), Some(stored)) if !options.has_corrections() && !options.confirm => {
                Ok(stored.placed(Record::unsolved(options.correct(position)?)))
            }
            _ => self.record(index, options),
        }
    }
}

fn at(index: usize, mut record: Record) -> Record {
    record.origin.index = index;
    record
}
