//! The routes that coach a player.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;

use super::puzzle::{Game, only_solution};
use crate::explain::combinations_with_repeats;
use crate::web::message::{Reply, Request};
use crate::{
    Cell, CellSum, ErrorKind, Hint, HintOutcome, House, Level, Obstacle, Position, Result, Status, Workings,
    combinations, diagnose,
};

/// Far more than fit on a board. Every pair of them is tried against each other.
const MOST_SPLITS: usize = 200;

/// What a request may hold beside its position.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Notes {
    splits: Vec<CellSum>,
    /// By a cell of their cage, each spelled as "1237".
    struck: BTreeMap<Cell, Vec<String>>,
    /// Cells whose digit was not read for sure, and so count as empty.
    unclear: Vec<Cell>,
    houses: Vec<House>,
}

fn check_digits(digits: &[u8]) -> Result<()> {
    match digits.iter().all(|digit| (1..=9).contains(digit)) {
        true => Ok(()),
        false => Err(ErrorKind::Parse.because("digits run from 1 to 9")),
    }
}

fn player(request: &Request) -> Result<(Position, Workings, Vec<House>)> {
    let (mut position, notes) = (request.json::<Game>()?.position()?, request.json::<Notes>()?);
    if notes.splits.len() > MOST_SPLITS {
        return Err(ErrorKind::TooLarge.because(format_args!("there are more than {MOST_SPLITS} split cages")));
    }
    position.entries.retain(|cell, _| !notes.unclear.contains(cell));
    let mut workings = Workings::default();
    workings.splits.extend(notes.splits);
    for (cell, sets) in notes.struck {
        for set in sets {
            let digits: Vec<u8> = set.bytes().map(|character| character.wrapping_sub(b'0')).collect();
            check_digits(&digits)?;
            workings.struck.push((cell, digits));
        }
    }
    Ok((position, workings, notes.houses))
}

pub fn hint(request: &Request) -> Result<Reply> {
    let (position, workings, _) = player(request)?;
    let level = request.parameter("level")?.unwrap_or(Level::Where);
    let mut hint = crate::hint(&position, &workings, level, request.options);
    let status = match hint.outcome {
        HintOutcome::Timeout => Status::Timeout,
        HintOutcome::NoSingleSolution => {
            let record = diagnose(position, request.options)?;
            hint = Hint::saying(hint.outcome, record.cause(), record.cells_at_fault());
            record.status
        }
        _ => Status::Unique,
    };
    let mut answer = json!(hint);
    answer["status"] = json!(status);
    Reply::json(&answer)
}

pub fn grade(request: &Request) -> Result<Reply> {
    let puzzle = request.json::<Game>()?.position()?.puzzle;
    only_solution(&puzzle, request.options, "there is no grade")?;
    let graded = crate::grade(&puzzle, request.options);
    Reply::json(&graded.ok_or_else(|| ErrorKind::Usage.because(Obstacle::Timeout))?)
}

pub fn lesson(request: &Request) -> Result<Reply> {
    let (position, workings, _) = player(request)?;
    let lesson = crate::lesson(&position, &workings, request.options);
    Reply::json(&lesson.map_err(|obstacle| ErrorKind::Usage.because(obstacle))?)
}

pub fn rule45(request: &Request) -> Result<Reply> {
    let (position, workings, houses) = player(request)?;
    let equations = crate::rule45(&position, &workings, &houses)?;
    let mut answer = json!({"equations": equations});
    if equations.is_empty() {
        answer["note"] = json!("The cages and digits of these houses leave no cell over.");
    }
    Reply::json(&answer)
}

pub fn combos(request: &Request) -> Result<Reply> {
    #[derive(Deserialize)]
    struct CoachQuestion {
        sum: i32,
        cells: usize,
        #[serde(default)]
        with: Vec<u8>,
        #[serde(default)]
        without: Vec<u8>,
        #[serde(default)]
        repeats: bool,
    }
    let cage: CoachQuestion = request.json()?;
    check_digits(&cage.with)?;
    check_digits(&cage.without)?;
    let find = if cage.repeats { combinations_with_repeats } else { combinations };
    let sets = find(cage.sum.try_into().unwrap_or(u32::MAX), cage.cells, &cage.with, &cage.without);
    let spelled = |set: &Vec<u8>| set.iter().map(u8::to_string).collect::<String>();
    Reply::json(&json!({"sets": sets.iter().map(spelled).collect::<Vec<_>>()}))
}
