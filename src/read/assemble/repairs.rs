//! Listing where a reading differs from what the pixels alone said.

use super::layout::SumPlace;
use super::readings::Reading;
use crate::options::Options;
use crate::puzzle::house::GRID_SUM;
use crate::puzzle::{Cell, Cells};
use crate::read::evidence::{Evidence, edges};
use crate::report::{Repair, RepairKind};

fn shown(value: Option<u32>) -> String {
    value.map_or("blank".to_owned(), |value| value.to_string())
}

fn sums(evidence: &Evidence, reading: &Reading, options: &Options) -> Vec<Repair> {
    let changed = |&(cage, label): &(Cells, SumPlace)| {
        let head = cage.first()?;
        let to = reading.puzzle.cage_of(head)?.sum()?;
        let seen = if let SumPlace::Sum(cell) = label { Some(&evidence.sums[cell.index()]) } else { None };
        let from = seen.filter(|sum| sum.present > 0.0).map(|sum| sum.best().0);
        if options.sums.iter().any(|&(cell, _)| cage.contains(cell)) {
            return (from != Some(to)).then(|| Repair::by_user(RepairKind::Sum, cage, from, Some(to)));
        }
        let reason = match reading.inferred.contains(head) {
            true if reading.puzzle.total() != Some(GRID_SUM) => return None,
            true => format!("The sum at {head} cannot be read; {to} is inferred from the total of 405."),
            false if from == Some(to) => return None,
            false => format!(
                "The sum at {head} looked like {}, but could be {to}, which alone fits the puzzle.",
                shown(from)
            ),
        };
        Some(Repair::new(RepairKind::Sum, cage, from, Some(to), reason))
    };
    reading.labels.iter().filter_map(changed).collect()
}

fn walls(evidence: &Evidence, reading: &Reading) -> Vec<Repair> {
    let seen = evidence.walls.regions();
    let changed = |(a, b): (Cell, Cell)| {
        let pair = Cells::of(a) | Cells::of(b);
        let is_wall = reading.puzzle.cage_of(a) != reading.puzzle.cage_of(b);
        // A stray mark inside a cage that was read whole changes nothing.
        let was_wall =
            evidence.walls.between(a, b) >= 0.0 && (is_wall || !seen.iter().any(|region| region.covers(pair)));
        let is_caged = reading.puzzle.caged().meets(pair);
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

pub fn list(evidence: &Evidence, reading: &Reading, first: &Reading, options: &Options) -> Vec<Repair> {
    let mut repairs = walls(evidence, reading);
    repairs.extend(sums(evidence, reading, options));
    for cell in Cell::all() {
        let [from, to] = [first, reading].map(|reading| reading.puzzle.given(cell).map(u32::from));
        if from != to {
            let reason = format!(
                "{cell} looked {}, but could be {}, which alone fits the puzzle.",
                from.map_or("blank".into(), |digit| format!("like {digit}")),
                shown(to)
            );
            repairs.push(Repair::new(RepairKind::Given, Cells::of(cell), from, to, reason));
        }
    }
    let [from, to] = [first, reading].map(|reading| reading.puzzle.diagonals());
    if from != to {
        let reason = format!(
            "The diagonals are in doubt; the puzzle has one solution only {} them.",
            if to { "with" } else { "without" }
        );
        repairs.push(Repair::new(RepairKind::Diagonals, Cells::NONE, Some(from.into()), Some(to.into()), reason));
    }
    repairs
}
