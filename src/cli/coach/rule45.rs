//! `rule45`: innies, outies and overlaps for the houses that the player chooses.

use std::sync::OnceLock;

use clap::Args;
use serde_json::json;

use super::{Subject, json_about, sound_position};
use crate::cli::answers::Answer;
use crate::cli::{Exit, print};
use crate::{Annotations, Equation, House, Record, Result, Status, Workings};

/// Under a name of its own, since clap takes a `Vec` for an argument that repeats.
type Houses = Vec<House>;

#[derive(Args)]
pub struct Rule45Arguments {
    #[command(flatten)]
    puzzle: Subject,
    /// Rows, columns and boxes, as in r1, c4, and b3 or n3; several at once as in c89 or r1-3
    #[arg(value_name = "HOUSE", required = true, value_parser = House::parse_list)]
    houses: Vec<Houses>,
}

/// The arithmetic needs no solution, but it does need a reading that we are sure of.
fn equations_of(record: &Record, houses: &[House]) -> Result<Option<Vec<Equation>>> {
    let is_read = record.status.is_fact() || record.status == Status::Timeout && record.medium.is_none();
    let position = if is_read { sound_position(record) } else { None };
    position.map(|position| crate::rule45(&position, &Workings::default(), houses)).transpose()
}

fn as_text(record: &Record, equations: &[Equation]) -> String {
    let mut text: String = equations.iter().map(|equation| equation.text.clone() + "\n").collect();
    if equations.is_empty() {
        text += "The cages and digits of these houses leave no cell over.\n";
    }
    if record.status == Status::Unique {
        text + &print::caveats(record)
    } else {
        print::headline(record) + &text + &print::notes(record)
    }
}

pub fn run(arguments: &Rule45Arguments) -> Result<Exit> {
    let (houses, failure) = (arguments.houses.concat(), OnceLock::new());
    let exit = arguments.puzzle.request().answer_each(|record, _| {
        let text = match equations_of(record, &houses) {
            Ok(equations) if arguments.puzzle.json => {
                let equations = equations.unwrap_or_default();
                json_about(
                    record,
                    json!({"status": record.status, "equations": equations, "problems": record.problems}),
                )
            }
            Ok(Some(equations)) => as_text(record, &equations),
            Ok(None) => print::grid(record),
            Err(error) => {
                _ = failure.set(error);
                String::new()
            }
        };
        Answer { text, marks: Annotations::default() }
    })?;
    failure.into_inner().map_or(Ok(exit), Err)
}
