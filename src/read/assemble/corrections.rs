//! What the user says about a picture, put in place of what was seen.

use crate::options::Options;
use crate::puzzle::{Cell, Cells};
use crate::read::evidence::{CERTAIN, DigitEvidence, Evidence, Role, edges};
use crate::report::{Repair, RepairKind};

/// The evidence as corrected, and a repair for each wall and digit that changed. Sums are listed with their cages.
pub fn corrected(seen: &Evidence, options: &Options) -> (Evidence, Vec<Repair>) {
    let mut evidence = seen.clone();
    let mut repairs = correct_walls(&mut evidence, options);
    correct_sums(&mut evidence, options);
    repairs.extend(correct_digits(&mut evidence, &options.givens, RepairKind::Given));
    repairs.extend(correct_digits(&mut evidence, &options.entries, RepairKind::Entry));
    (evidence, repairs)
}

/// Whether the user has given the sum in this cell of corrected evidence.
pub fn is_sum_set(evidence: &Evidence, cell: Cell) -> bool {
    evidence.sum(cell).present > 0.0 && evidence.sum(cell).other_mark <= -CERTAIN
}

/// The same for its digit, or that it has none.
pub fn is_digit_set(evidence: &Evidence, cell: Cell) -> bool {
    evidence.covered.at(cell) <= -CERTAIN
}

fn region_of(regions: &[Cells], cell: Cell) -> Cells {
    regions.iter().copied().find(|region| region.contains(cell)).unwrap_or(Cells::NONE)
}

fn correct_walls(evidence: &mut Evidence, options: &Options) -> Vec<Repair> {
    let (seen, regions) = (evidence.clone(), evidence.walls.regions());
    // Two cages are joined along the whole of their border.
    for &(a, b, _) in options.walls.iter().filter(|&&(_, _, is_wall)| !is_wall) {
        let joined = region_of(&regions, a) | region_of(&regions, b);
        for (a, b) in edges().filter(|&(a, b)| joined.contains(a) && joined.contains(b)) {
            if seen.walls.between(a, b) >= 0.0 {
                evidence.walls.set(a, b, false);
            }
        }
    }
    for &(a, b, is_wall) in &options.walls {
        evidence.walls.set(a, b, is_wall);
    }
    let change = |(a, b): (Cell, Cell)| {
        let [from, to] = [&seen, &*evidence].map(|evidence| u32::from(evidence.walls.between(a, b) >= 0.0));
        (from != to).then(|| Repair::by_user(RepairKind::Wall, Cells::of(a) | Cells::of(b), Some(from), Some(to)))
    };
    edges().filter_map(change).collect()
}

/// A cage whose sum is set has one sum and no other mark, whatever it showed.
fn correct_sums(evidence: &mut Evidence, options: &Options) {
    let regions = evidence.walls.regions();
    for &(cell, _) in &options.sums {
        let region = region_of(&regions, cell);
        let sums = region & evidence.sum_cells();
        for cell in sums.iter() {
            evidence.sums[cell.index()].other_mark = -CERTAIN;
        }
        let was_joined = options.walls.iter().any(|&(a, _, is_wall)| !is_wall && region.contains(a));
        for spare in sums.iter().skip(1).filter(|_| was_joined) {
            evidence.sums[spare.index()].present = -CERTAIN;
        }
    }
}

fn correct_digits(evidence: &mut Evidence, digits: &[(Cell, u8)], kind: RepairKind) -> Vec<Repair> {
    let (role, roles) = match kind {
        RepairKind::Given => (Role::Given, &[Role::Given][..]),
        _ => (Role::Written, &[Role::Typed, Role::Written][..]),
    };
    let mut repairs = Vec::new();
    for &(cell, digit) in digits {
        let seen = evidence.digit(cell);
        // Erasing a given leaves an entry alone, and the other way round.
        if digit == 0 && seen.logit(&Role::DIGITS) > 0.0 && seen.logit(roles) < -CERTAIN / 4.0 {
            continue;
        }
        let from = (seen.logit(roles) > 0.0).then(|| u32::from(seen.best().0));
        let to = (digit > 0).then_some(u32::from(digit));
        if from != to {
            repairs.push(Repair::by_user(kind, Cells::of(cell), from, to));
        }
        evidence.digits[cell.index()] =
            if digit == 0 { DigitEvidence::blank() } else { DigitEvidence::certain(role, digit) };
        evidence.covered.0[cell.index()] = -CERTAIN;
    }
    repairs
}
