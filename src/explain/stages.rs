//! A long hint as a few stages, each with a goal of its own.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use super::step::Step;
use super::words::notation::{Remark, left_side, remarks};
use crate::base::prose::list;
use crate::puzzle::digits::{Digits, set_of};
use crate::puzzle::{Cell, Cells};

/// A player loses the thread of a hint with more steps than this.
pub const FEW_STEPS: usize = 5;
const MOST_STEPS_IN_A_STAGE: usize = 4;
// The costs of a way to cut the steps up.
const FOR_A_STAGE: usize = 3;
const FOR_A_FURTHER_RESULT: usize = 2;
/// A goal that says more things than this only names its cells.
const MOST_REMARKS: usize = 2;

/// Some steps of a long hint that reach one goal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stage {
    /// What to find out, such as "Show that r3c4 is not 5." It never gives away the hint's digit.
    pub goal: String,
    /// The places of its steps in the hint, from 0.
    pub steps: Range<usize>,
    /// The cells that the goal is about.
    pub cells: Vec<Cell>,
}

fn rests_on(step: &Step, earlier: &Step) -> bool {
    earlier.removed.keys().any(|cell| step.candidates.contains_key(cell))
        || earlier.sums.iter().any(|sum| step.sums.contains(sum))
        || earlier.removed.is_empty() && earlier.cages.iter().any(|cage| step.cages.contains(cage))
}

/// The steps that no later one among them rests on.
fn results(steps: &[Step]) -> impl Iterator<Item = &Step> {
    let is_result = |&(at, step): &(usize, &Step)| !steps[at + 1..].iter().any(|later| rests_on(later, step));
    steps.iter().enumerate().filter(is_result).map(|(_, step)| step)
}

/// The cuts that give few stages, each with few results. A contradiction is long enough to end its stage.
fn cut_up(steps: &[Step]) -> Vec<Range<usize>> {
    // For the first so many steps, the least cost, and where the last stage then starts.
    let mut best = vec![(0, 0)];
    for end in 1..=steps.len() {
        let starts = end.saturating_sub(MOST_STEPS_IN_A_STAGE)..end;
        let allowed = starts.filter(|&start| steps[start..end - 1].iter().all(|step| step.supposed.is_empty()));
        let cost = |start: usize| FOR_A_STAGE + FOR_A_FURTHER_RESULT * (results(&steps[start..end]).count() - 1);
        best.push(allowed.map(|start| (best[start].0 + cost(start), start)).min().unwrap_or_default());
    }
    let (mut stages, mut end) = (Vec::new(), steps.len());
    while end > 0 {
        stages.insert(0, best[end].1..end);
        end = best[end].1;
    }
    stages
}

/// What a step leaves in a cell or takes from it, whichever is less to read. A last candidate is the hint's answer.
fn outcome(step: &Step, cell: Cell, lost: Digits) -> Remark {
    let kept = step.candidates.get(&cell).map_or(0, |before| set_of(before)) & !lost;
    if (2..=lost.count_ones()).contains(&kept.count_ones()) { Remark::Is(kept) } else { Remark::IsNot(lost) }
}

fn goal(stage: &[Step], later: &[Step]) -> (String, Cells) {
    let last = &stage[stage.len() - 1];
    if let Some(&cell) = last.placed.keys().next() {
        return (format!("Find the digit of {cell}."), Cells::of(cell));
    }
    let mut outcomes = BTreeMap::new();
    for step in results(stage) {
        let is_read_later = |cell: &Cell| later.iter().any(|step| step.candidates.contains_key(cell));
        let losses = step.removed.iter().filter(|(cell, _)| is_read_later(cell));
        outcomes.extend(losses.map(|(&cell, lost)| (cell, outcome(step, cell, set_of(lost)))));
    }
    let cells: Cells = outcomes.keys().copied().collect();
    let mut said: Vec<Remark> = outcomes.values().copied().collect();
    said.sort_by_key(|remark| remark.denied());
    said.dedup();
    match (said.len(), last.sums.first(), last.cages.first()) {
        (0, Some(sum), _) => (format!("Work out {}.", left_side(sum)), sum.terms.keys().copied().collect()),
        (0, None, Some(cage)) => (format!("Narrow down the combinations of {}.", cage.name()), cage.set()),
        (0, None, None) => {
            (format!("Narrow down {}.", list(last.removed.keys(), "and")), last.removed.keys().copied().collect())
        }
        (..=MOST_REMARKS, ..) => (format!("Show that {}.", remarks(outcomes)), cells),
        _ => (format!("Narrow down {}.", list(cells.iter(), "and")), cells),
    }
}

/// The stages of a hint's steps, or none if they are few.
pub fn staged(steps: &[Step]) -> Vec<Stage> {
    if steps.len() <= FEW_STEPS {
        return Vec::new();
    }
    let stage = |range: Range<usize>| {
        let (goal, cells) = goal(&steps[range.clone()], &steps[range.end..]);
        Stage { goal, steps: range, cells: cells.to_vec() }
    };
    cut_up(steps).into_iter().map(stage).collect()
}
