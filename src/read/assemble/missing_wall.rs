//! A misprint that looks like a misreading: one clear outline round two clear sums.

use super::costs::{CLEAR_INK, CLEAR_SUM};
use crate::puzzle::digits::possible_sums;
use crate::puzzle::{Cage, Cell, Cells};
use crate::read::evidence::{Evidence, edges};
use crate::report::{Mend, Problem, ProblemKind, Record, RepairKind, Status};

/// Two cages of nine cells.
const MOST_CELLS: usize = 18;
/// A longer wall is no slip of the typesetter's.
const LONGEST_WALL: usize = 4;
const MOST_CUTS: usize = 24;
/// A picture with any wall nearer to even odds than this could as well have lost one.
const CLEAR_PICTURE: f32 = 2.0;

type Wall = Vec<(Cell, Cell)>;

/// The one region with more than one sum, and its two sums.
fn doubled(evidence: &Evidence) -> Option<(Cells, [Cell; 2])> {
    let sums = evidence.sum_cells();
    let regions: Vec<Cells> =
        evidence.walls.regions().into_iter().filter(|&region| (region & sums).len() > 1).collect();
    let [region] = regions[..] else { return None };
    let pair: [Cell; 2] = (region & sums).to_vec().try_into().ok()?;
    let is_clear = pair.iter().all(|&cell| evidence.sum(cell).present > CLEAR_SUM);
    (is_clear && region.len() <= MOST_CELLS).then_some((region, pair))
}

/// The walls that would make two cages of the region, each fit for its sum. The shortest come first.
fn cuts(evidence: &Evidence, region: Cells, [first, second]: [Cell; 2]) -> Vec<Wall> {
    let free = region.without(first).without(second).to_vec();
    let fits = |part: Cells, head: Cell| {
        possible_sums(part.len(), false).contains(&evidence.sum(head).best().0) && part.is_connected()
    };
    let mut walls = Vec::new();
    for choice in 0..1u32 << free.len() {
        let chosen = free.iter().enumerate().filter(|(bit, _)| choice >> bit & 1 == 1).map(|(_, &cell)| cell);
        let part: Cells = chosen.chain([second]).collect();
        if fits(part, second) && fits(region - part, first) {
            let parts = |&(a, b): &(Cell, Cell)| {
                region.contains(a) && region.contains(b) && part.contains(a) != part.contains(b)
            };
            walls.push(edges().filter(parts).collect::<Wall>());
        }
    }
    walls.retain(|wall| wall.len() <= LONGEST_WALL);
    walls.sort_by_key(Vec::len);
    walls.truncate(MOST_CUTS);
    walls
}

/// The `invalid` record, if a wall would mend the puzzle and it is clearly not there.
///
/// `read` gives the record of evidence in which a wall has been put.
pub fn find(evidence: &Evidence, read: impl Fn(&Evidence) -> Record) -> Option<Record> {
    let (region, sums) = doubled(evidence)?;
    let is_clear = edges().all(|(a, b)| evidence.walls.between(a, b).abs() > CLEAR_PICTURE);
    if !is_clear || !super::digits::hidden(evidence).is_empty() {
        return None;
    }
    let mut mending = cuts(evidence, region, sums).into_iter().filter_map(|wall| {
        let mut walled = evidence.clone();
        for &(a, b) in &wall {
            walled.walls.set(a, b, true);
        }
        let record = read(&walled);
        (record.status == Status::Unique && record.repairs.is_empty()).then_some((wall, record))
    });
    let (wall, mended) = mending.next()?;
    if wall.iter().any(|&(a, b)| evidence.walls.between(a, b) > -CLEAR_INK) {
        return None;
    }

    let puzzle = mended.puzzle?;
    let [first, second] = sums.map(|cell| evidence.sum(cell).best().0);
    let others = puzzle.cages().iter().copied().filter(|cage| !region.meets(cage.set()));
    let as_printed = puzzle.clone().with_cages(others.chain([Cage::over(Some(first), region)])).ok()?;
    let places: Vec<String> = wall.iter().map(|(a, b)| format!("{a} and {b}")).collect();
    let message = format!(
        "One outline holds two sums, {first} at {} and {second} at {}. It has one solution with a wall between {}.",
        sums[0],
        sums[1],
        places.join(", and between ")
    );
    let pairs = || wall.iter().map(|&(a, b)| Cells::of(a) | Cells::of(b));
    let problem = Problem::new(ProblemKind::MissingWall, pairs().collect(), message)
        .with_mend(pairs().map(|pair| Mend::new(RepairKind::Wall, pair, 1)));
    let record = Record::new(Status::Invalid, Some(as_printed), vec![problem]);
    Some(Record { entries: mended.entries, unclear: mended.unclear, ..record })
}
