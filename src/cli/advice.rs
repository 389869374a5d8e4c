//! The flag or command that answers a problem. The library's messages name none.

use crate::{Cell, ChoiceKind, Mend, Problem, ProblemKind, Record, RepairKind};

/// A problem's message, with what to type next.
pub fn worded(problem: &Problem, record: &Record) -> String {
    match advice(problem, record) {
        Some(advice) => format!("{} {advice}", problem.message),
        None => problem.message.clone(),
    }
}

fn advice(problem: &Problem, record: &Record) -> Option<String> {
    let is_killer_x = record.puzzle.as_ref().is_some_and(|puzzle| puzzle.diagonals());
    let advice = match problem.kind() {
        ProblemKind::SuggestedSum
        | ProblemKind::SuggestedSwap
        | ProblemKind::SuggestedGiven
        | ProblemKind::MissingWall => {
            let flags: Option<Vec<String>> = problem.mend.iter().map(flag).collect();
            format!("Try {}.", flags?.join(" "))
        }
        ProblemKind::MultipleSolutions if !is_killer_x => "Pass --diagonals for a Killer X.".to_owned(),
        ProblemKind::UnclearDiagonals => "Pass --diagonals if it is.".to_owned(),
        ProblemKind::NeedsRepeats => "Pass --allow-repeats if it is.".to_owned(),
        ProblemKind::UnknownRule => "Pass --confirm to do so.".to_owned(),
        ProblemKind::TimeLimit => "Raise --time-limit.".to_owned(),
        ProblemKind::UnreadableSum | ProblemKind::TwoReadings | ProblemKind::HardToRead => correction(problem, record)?,
        ProblemKind::UnclearCages => "Add a wall as in --wall r4c1-r5c1=1, or remove one with 0.".to_owned(),
        ProblemKind::PossibleGivens if record.has(ProblemKind::UnclearDigits) => return None,
        ProblemKind::UnclearDigits | ProblemKind::PossibleGivens | ProblemKind::GivenOrEntry => {
            let cell = problem.cells.first()?;
            format!("Say what is there as in --entry {cell}=5 or --given {cell}=5, or 0 for nothing.")
        }
        _ => return None,
    };
    Some(advice)
}

fn flag(mend: &Mend) -> Option<String> {
    match mend.kind {
        RepairKind::Sum => Some(format!("--set {}={}", mend.cells.first()?, mend.to)),
        RepairKind::Given => Some(format!("--given {}={}", mend.cells.first()?, mend.to)),
        RepairKind::Wall => Some(format!("--wall {}={}", mend.cells.join("-"), mend.to)),
        _ => None,
    }
}

/// The flags for the kinds of clue that stand in the problem's cells.
fn correction(problem: &Problem, record: &Record) -> Option<String> {
    let puzzle = record.puzzle.as_ref()?;
    let first = |holds: &dyn Fn(Cell) -> bool| problem.cells.iter().copied().find(|&cell| holds(cell));
    let sum = first(&|cell| puzzle.cage_of(cell).is_some_and(|cage| cage.head() == cell));
    let given = first(&|cell| puzzle.given(cell).is_some() || puzzle.cage_of(cell).is_none());
    let wall = problem.choices.iter().find(|choice| choice.kind == ChoiceKind::Wall);
    let examples = [
        sum.map(|cell| format!("a sum as in --set {cell}=17")),
        given.map(|cell| format!("a given as in --given {cell}=5")),
        wall.map(|wall| format!("a wall as in --wall {}=1", wall.cells.join("-"))),
    ];
    let examples: Vec<String> = examples.into_iter().flatten().collect();
    (!examples.is_empty()).then(|| format!("Set {}.", examples.join(", or ")))
}
