//! `schema`: the JSON Schemas of what is printed and stored.

use clap::ValueEnum;

use super::{Exit, print};
use crate::Result;
use crate::report::schema;

#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    /// A line of solve --json or validate --json
    Record,
    /// A puzzle file
    Puzzle,
}

pub fn run(kind: Kind) -> Result<Exit> {
    let schema = match kind {
        Kind::Record => schema::record(),
        Kind::Puzzle => schema::puzzle(),
    };
    print::result(format!("{schema:#}\n"))?;
    Ok(Exit::Success)
}
