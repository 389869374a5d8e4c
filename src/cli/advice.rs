//! The flag or command that answers a problem. The library's messages name none.

use crate::{Problem, ProblemKind, Record};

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
        ProblemKind::SuggestedSum | ProblemKind::SuggestedSwap => return try_sums(problem),
        ProblemKind::MultipleSolutions if !is_killer_x => "Pass --diagonals for a Killer X.",
        ProblemKind::UnclearDiagonals => "Pass --diagonals if it is.",
        ProblemKind::NeedsRepeats => "Pass --allow-repeats if it is.",
        ProblemKind::TimeLimit => "Raise --time-limit.",
        ProblemKind::UnreadableSum | ProblemKind::TwoReadings | ProblemKind::HardToRead => {
            "Set a sum as in --set r1c1=17."
        }
        ProblemKind::UnclearCages => "`cagescan serve` can mend walls.",
        _ => return None,
    };
    Some(advice.to_owned())
}

fn try_sums(problem: &Problem) -> Option<String> {
    let mut sums = Vec::new();
    for mend in &problem.mend {
        sums.push(format!("{}={}", mend.cells.first()?, mend.to));
    }
    Some(format!("Try --set {}.", sums.join(",")))
}
