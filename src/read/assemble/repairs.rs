//! Listing where a reading differs from what the pixels alone said.

use super::hypothesis::Frame;
use super::search::Posterior;
use crate::options::Options;
use crate::puzzle::{Cell, Cells, Puzzle};
use crate::read::evidence::{Evidence, edges};
use crate::report::{Repair, RepairKind};

fn shown(value: Option<u32>) -> String {
    value.map_or("blank".to_owned(), |value| value.to_string())
}

fn sums(evidence: &Evidence, frame: &Frame, options: &Options) -> Vec<Repair> {
    let inferred = frame.inferred();
    let changed = |(&(cage, label), &to): (&(Cells, Cell), &u32)| {
        let (head, seen) = (cage.first()?, evidence.sum(label));
        let from = (seen.present > 0.0).then(|| seen.best().0);
        let to = (to > 0).then_some(to);
        if options.sums.iter().any(|&(cell, _)| cage.contains(cell)) {
            return (from != to).then(|| Repair::by_user(RepairKind::Sum, cage, from, to));
        }
        let reason = if inferred.contains(head) {
            frame.form.excess(&frame.values).filter(|&excess| excess == 0)?;
            format!("The sum at {head} cannot be read; {} is inferred from the total of 405.", shown(to))
        } else if from != to {
            format!("The sum at {head} looked like {}, but could be {}, which fits the puzzle.", shown(from), shown(to))
        } else {
            return None;
        };
        Some(Repair::new(RepairKind::Sum, cage, from, to, reason))
    };
    let mut repairs: Vec<Repair> = frame.form.layout.cages.iter().zip(&frame.values).filter_map(changed).collect();
    repairs.sort_by_key(|repair| repair.cells.first().copied());
    repairs
}

fn walls(evidence: &Evidence, puzzle: &Puzzle) -> Vec<Repair> {
    let seen = evidence.walls.regions();
    let changed = |(a, b): (Cell, Cell)| {
        let pair = Cells::of(a) | Cells::of(b);
        let is_wall = puzzle.cage_of(a) != puzzle.cage_of(b);
        // A stray mark inside a cage that was read whole changes nothing.
        let was_wall =
            evidence.walls.between(a, b) >= 0.0 && (is_wall || !seen.iter().any(|region| region.covers(pair)));
        let is_caged = puzzle.caged().meets(pair);
        (is_wall != was_wall && is_caged).then(|| {
            let change = if is_wall { "A faint wall was added" } else { "A doubtful wall was removed" };
            Repair::new(
                RepairKind::Wall,
                pair,
                Some(was_wall.into()),
                Some(is_wall.into()),
                format!("{change} between {a} and {b}, so that the cages fit their sums."),
            )
        })
    };
    edges().filter_map(changed).collect()
}

pub fn list(posterior: &Posterior, frame: &Frame, puzzle: &Puzzle, options: &Options) -> Vec<Repair> {
    let mut repairs = walls(posterior.evidence, puzzle);
    repairs.extend(sums(posterior.evidence, frame, options));
    for (cell, to) in puzzle.givens() {
        let digit = posterior.digits.at(cell);
        let from = (digit.given > 0.5).then(|| u32::from(digit.best().0));
        if from != Some(to.into()) {
            let looked = from.map_or("no given".to_owned(), |digit| digit.to_string());
            let reason = format!("{cell} looked like {looked}, but could be {to}, which alone fits the puzzle.");
            repairs.push(Repair::new(RepairKind::Given, Cells::of(cell), from, Some(to.into()), reason));
        }
    }
    let [from, to] = [posterior.first.printed.diagonals(), puzzle.diagonals()];
    if from != to {
        let with = if to { "with" } else { "without" };
        let reason = format!("The diagonals are in doubt; the puzzle has one solution only {with} them.");
        repairs.push(Repair::new(RepairKind::Diagonals, Cells::NONE, Some(from.into()), Some(to.into()), reason));
    }
    repairs
}
