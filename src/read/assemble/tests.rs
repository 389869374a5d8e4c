mod digits;
mod mistakes;
mod problems;
mod roles;
mod sums;

use super::*;
use crate::base::Medium;
use crate::puzzle::testing::unique_puzzles;
use crate::puzzle::{Cage, Cell, Cells, Solution};
use crate::read::evidence::{CellLogits, DigitEvidence, Role, SumEvidence, Walls, edges};

const SURE: f32 = 14.0;

fn sum(choices: &[(u32, f32)]) -> SumEvidence {
    let odds =
        |value: usize| choices.iter().find(|choice| choice.0 as usize == value).map_or(-20.0, |choice| choice.1.ln());
    SumEvidence { present: SURE, other_mark: -SURE, values: std::array::from_fn(odds) }
}

/// What a perfect reader would see.
pub fn clear(puzzle: &Puzzle) -> Evidence {
    let sure = |holds: bool| if holds { SURE } else { -SURE };
    let per_cell =
        |holds: &dyn Fn(Cell) -> bool| CellLogits(std::array::from_fn(|index| sure(holds(Cell::from_index(index)))));
    let wall = |right, down| {
        per_cell(&|cell| cell.step(right, down).is_some_and(|next| puzzle.cage_of(next) != puzzle.cage_of(cell)))
    };
    let label = |cell| puzzle.cage_of(cell).filter(|cage| cage.head() == cell).and_then(Cage::sum);
    Evidence {
        walls: Walls([wall(1, 0), wall(0, 1)]),
        caged: per_cell(&|cell| puzzle.cage_of(cell).is_some()),
        sums: Cell::all()
            .map(|cell| label(cell).map_or(SumEvidence::unread(-SURE), |value| sum(&[(value, 1.0)])))
            .collect(),
        digits: Cell::all()
            .map(|cell| {
                puzzle.given(cell).map_or(DigitEvidence::blank(), |value| DigitEvidence::certain(Role::Given, value))
            })
            .collect(),
        diagonals: [sure(puzzle.diagonals()); 2],
        variant: -SURE,
        signs: per_cell(&|_| false),
        marks: per_cell(&|_| false),
        other_regions: per_cell(&|_| false),
        covered: per_cell(&|_| false),
        medium: Medium::Photo,
        is_one_bit: false,
        is_blurred: false,
        is_cut_off: false,
        not_drawn: None,
        doubts: Vec::new(),
        sum_height_px: Some(16.0),
        cell_px: 60.0,
    }
}

fn read(evidence: &Evidence, options: &Options) -> Record {
    assemble(evidence, options, &Solver::of(options), Effort::Full, &Dump::default())
}

fn codes(record: &Record) -> Vec<&str> {
    record.problems.iter().map(|problem| &problem.code[..]).collect()
}

/// A killer, and one of its cages with that cage's first cell and sum.
fn killer() -> (Puzzle, Cell, u32) {
    let puzzle = unique_puzzles().swap_remove(0).0;
    let cage = *puzzle.cages().iter().find(|cage| cage.set().len() == 3 && cage.sum() < Some(20)).unwrap();
    (puzzle, cage.head(), cage.sum().unwrap())
}

/// The cages alone solve it, so only the digits' looks can say that they are givens.
fn killer_with_spare_givens() -> (Puzzle, Solution) {
    let (bare, solution) = unique_puzzles().swap_remove(0);
    let puzzle = bare.with_givens(Cell::all().step_by(7).map(|cell| (cell, solution.digit(cell)))).unwrap();
    (puzzle, solution)
}

#[test]
fn clear_evidence_is_read_as_it_is() {
    for (puzzle, solution) in unique_puzzles() {
        let record = read(&clear(&puzzle), &Options::default());
        assert_eq!((record.status, record.solution, record.puzzle), (Status::Unique, Some(solution), Some(puzzle)));
        assert!(record.repairs.is_empty() && record.problems.is_empty() && record.entries.is_empty());
    }
}

#[test]
fn any_one_faint_or_false_wall_is_recovered() {
    let (puzzle, ..) = killer();
    for (direction, index) in (0..2).flat_map(|direction| (0..71).step_by(5).map(move |index| (direction, index))) {
        let mut evidence = clear(&puzzle);
        evidence.walls.0[direction].0[index] *= -1.5 / SURE;
        let record = read(&evidence, &Options::default());
        assert_eq!(
            (record.status, record.puzzle.as_ref()),
            (Status::Unique, Some(&puzzle)),
            "wall {direction} {index}"
        );
        assert!(record.repairs.iter().all(|repair| repair.kind == "wall"));
        assert!(!record.repairs.is_empty() || evidence.walls.regions().len() == puzzle.cages().len());
    }
}

#[test]
fn two_readings_that_both_work_are_uncertain() {
    let (puzzle, _) = unique_puzzles().swap_remove(8);
    let is_unique = |puzzle: Puzzle| matches!(Solver::of(&Options::default()).solve(&puzzle), Verdict::Unique(_));
    let changes = puzzle
        .givens()
        .flat_map(|(cell, value)| (1..=9).filter(move |&other| other != value).map(move |other| (cell, other)));
    let (cell, other) =
        changes.into_iter().find(|&change| is_unique(puzzle.clone().with_givens([change]).unwrap())).unwrap();
    let mut evidence = clear(&puzzle);
    evidence.digits[cell.index()].values[usize::from(other - 1)] = -1.0;
    let record = read(&evidence, &Options::default());
    assert_eq!(
        (record.status, codes(&record)[0], record.cells_at_fault()),
        (Status::Uncertain, "two_readings", Cells::of(cell))
    );
}

#[test]
fn a_wall_that_is_clearly_absent_is_missing_and_the_user_can_add_it() {
    let (puzzle, ..) = killer();
    let cages = |(a, b): (Cell, Cell)| [a, b].map(|cell| puzzle.cage_of(cell).map(|cage| cage.head()));
    let is_whole_border = |&edge: &(Cell, Cell)| {
        let [first, second] = cages(edge);
        first != second
            && edges().filter(|&other| [[first, second], [second, first]].contains(&cages(other))).count() == 1
    };
    for (a, b) in edges().filter(is_whole_border).step_by(6) {
        let mut evidence = clear(&puzzle);
        evidence.walls.0[usize::from(a.x() == b.x())].0[a.index()] = -7.0;
        let record = read(&evidence, &Options::default());
        assert_eq!((record.status, codes(&record)), (Status::Invalid, vec!["missing_wall"]));
        assert_eq!(record.problems[0].cells, [a, b]);
        let mended = read(&evidence, &Options { walls: vec![(a, b, true)], ..Options::default() });
        assert_eq!((mended.status, mended.puzzle.as_ref()), (Status::Unique, Some(&puzzle)));
    }
}

#[test]
fn undrawn_diagonals_are_never_assumed() {
    let killers = (0..).map(|seed| crate::puzzle::testing::random_killer(&mut fastrand::Rng::with_seed(seed), 5).0);
    let verdict = |puzzle: &Puzzle| Solver::of(&Options::default()).solve(puzzle);
    let needs_them = |puzzle: &Puzzle| {
        matches!(
            (verdict(puzzle), verdict(&puzzle.clone().with_diagonals(false))),
            (Verdict::Unique(_), Verdict::Multiple(..))
        )
    };
    let puzzle = killers.filter(Puzzle::diagonals).find(needs_them).unwrap();
    let mut evidence = clear(&puzzle.clone().with_diagonals(false));
    assert_eq!(read(&evidence, &Options::default()).status, Status::Multiple);
    let faintly_crossed = Evidence { diagonals: [-3.5; 2], ..evidence.clone() };
    assert_eq!(read(&faintly_crossed, &Options::default()).status, Status::Uncertain);
    evidence.is_one_bit = true;
    let record = read(&evidence, &Options::default());
    assert!(record.status == Status::Uncertain && codes(&record).contains(&"unclear_diagonals"));
}

#[test]
fn a_grid_of_illegible_sums_is_given_up_on() {
    let (puzzle, ..) = killer();
    let mut evidence = clear(&puzzle);
    let mut rng = fastrand::Rng::with_seed(1);
    for cage in puzzle.cages() {
        let values = std::array::from_fn(|_| -4.6 + rng.f32() * 0.1);
        evidence.sums[cage.head().index()] = SumEvidence { values, ..SumEvidence::unread(5.0) };
    }
    let record = read(&evidence, &Options::default());
    // The total and the cages' ranges fail only on our own guesses.
    assert_eq!((record.status, codes(&record)), (Status::Uncertain, vec!["unreadable_sum"]));
}

#[test]
fn several_impossible_cages_are_not_blamed_on_the_print() {
    let (puzzle, ..) = killer();
    let pairs: Vec<Cell> = puzzle.cages().iter().filter(|cage| cage.set().len() == 2).map(Cage::head).collect();
    let one = puzzle.with_sum(pairs[0], Some(25));
    assert_eq!(read(&clear(&one), &Options::default()).status, Status::Invalid);
    assert_eq!(read(&clear(&one.with_sum(pairs[1], Some(26))), &Options::default()).status, Status::Uncertain);
}

#[test]
fn a_grid_that_was_crossed_out_is_not_blamed() {
    let mut evidence = clear(&killer().0);
    evidence.diagonals = [2.0 * SURE; 2];
    let record = read(&evidence, &Options::default());
    assert!(record.status == Status::Uncertain && codes(&record).contains(&"unclear_diagonals"));
}

#[test]
fn a_sum_whose_outline_is_lost_is_not_ignored() {
    let (puzzle, ..) = killer();
    let lost = &puzzle.cages()[..5];
    let mut evidence = clear(&Puzzle::new(puzzle.cages()[5..].iter().copied()).unwrap());
    evidence.sums[lost[0].head().index()] = SumEvidence { present: 3.0, ..sum(&[(lost[0].sum().unwrap(), 1.0)]) };
    let record = read(&evidence, &Options::default());
    assert!(record.status == Status::Uncertain && codes(&record).contains(&"unclear_cages"));
}
