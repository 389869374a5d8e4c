use super::*;
use crate::puzzle::testing::unique_puzzles;
use crate::puzzle::{Cage, Solution};
use crate::read::evidence::{DigitEvidence, Ink, SumEvidence};

const SURE: f32 = 14.0;
const BLACK: Ink = Ink { colour: [20.0; 3], paper: [250.0; 3] };

fn sum(choices: &[(u32, f32)]) -> SumEvidence {
    let odds =
        |value: usize| choices.iter().find(|choice| choice.0 as usize == value).map_or(-20.0, |choice| choice.1.ln());
    SumEvidence { present: SURE, other_mark: -SURE, values: std::array::from_fn(odds), ink: BLACK }
}

fn digit(value: u8, handwritten: f32, ink: Ink) -> DigitEvidence {
    let values = std::array::from_fn(|index| if index + 1 == usize::from(value) { 0.0 } else { -20.0 });
    DigitEvidence { present: SURE, values, handwritten, ink }
}

/// What a perfect reader would see.
fn clear(puzzle: &Puzzle) -> Evidence {
    let sure = |holds: bool| if holds { SURE } else { -SURE };
    let per_cell = |holds: &dyn Fn(Cell) -> bool| std::array::from_fn(|index| sure(holds(Cell::from_index(index))));
    let wall = |right, down| {
        per_cell(&|cell| cell.step(right, down).is_some_and(|next| puzzle.cage_of(next) != puzzle.cage_of(cell)))
    };
    let label = |cell| puzzle.cage_of(cell).filter(|cage| cage.head() == cell).and_then(Cage::sum);
    Evidence {
        walls: [wall(1, 0), wall(0, 1)],
        caged: per_cell(&|cell| puzzle.cage_of(cell).is_some()),
        sums: Cell::all()
            .map(|cell| label(cell).map_or(SumEvidence::unread(-SURE), |value| sum(&[(value, 1.0)])))
            .collect(),
        digits: Cell::all()
            .map(|cell| puzzle.given(cell).map_or(DigitEvidence::unread(-SURE), |value| digit(value, -SURE, BLACK)))
            .collect(),
        diagonals: [sure(puzzle.diagonals()); 2],
        signs: Cells::NONE,
        covered: Cells::NONE,
        sum_height_px: Some(12.0),
        cell_px: 60.0,
    }
}

fn read(evidence: &Evidence, options: &Options) -> Record {
    assemble(evidence, options, &options.solver())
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
fn a_smudged_sum_is_repaired_unless_strict() {
    let (puzzle, head, true_sum) = killer();
    let mut evidence = clear(&puzzle);
    evidence.sums[head.index()] = sum(&[(true_sum + 2, 0.8), (true_sum, 0.2)]);
    let record = read(&evidence, &Options::default());
    assert_eq!((record.status, record.puzzle), (Status::Unique, Some(puzzle)));
    assert_eq!(
        record.repairs.iter().map(|repair| (repair.from, repair.to)).collect::<Vec<_>>(),
        [(Some(true_sum + 2), Some(true_sum))]
    );
    let strict = read(&evidence, &Options { strict: true, ..Options::default() });
    assert_eq!(strict.status, Status::Uncertain);
    assert!(strict.cells_at_fault().contains(head) && strict.solution.is_none());
}

#[test]
fn clear_ink_is_never_overruled() {
    let (puzzle, head, true_sum) = killer();
    let misprint = puzzle.with_sum(head, Some(true_sum + 2));
    let mut evidence = clear(&misprint);
    let record = read(&evidence, &Options::default());
    assert_eq!((record.status, record.puzzle.as_ref()), (Status::Invalid, Some(&misprint)));
    assert!(codes(&record).contains(&"wrong_total") && record.cells_at_fault().contains(head));
    // Nearly clear ink is neither repaired nor blamed.
    evidence.sums[head.index()] = sum(&[(true_sum + 2, 0.999), (true_sum, 0.001)]);
    assert_eq!(read(&evidence, &Options::default()).status, Status::Uncertain);
    let corrected = read(&evidence, &Options { sums: vec![(head, true_sum)], strict: true, ..Options::default() });
    assert_eq!((corrected.status, corrected.repairs.len()), (Status::Unique, 1));
}

#[test]
fn one_hidden_sum_is_inferred_but_not_two() {
    let (puzzle, head, true_sum) = killer();
    let mut evidence = clear(&puzzle);
    evidence.sums[head.index()] = SumEvidence::unread(-8.0);
    let record = read(&evidence, &Options::default());
    assert_eq!((record.status, record.repairs[0].from, record.repairs[0].to), (Status::Unique, None, Some(true_sum)));
    evidence.sums[puzzle.cages().last().unwrap().head().index()] = SumEvidence::unread(3.0);
    let record = read(&evidence, &Options::default());
    assert_eq!(record.status, Status::Uncertain);
    assert!(codes(&record).contains(&"unreadable_sum"));
}

#[test]
fn any_one_faint_or_false_wall_is_recovered() {
    let (puzzle, ..) = killer();
    for (direction, index) in (0..2).flat_map(|direction| (0..71).step_by(5).map(move |index| (direction, index))) {
        let mut evidence = clear(&puzzle);
        evidence.walls[direction][index] *= -1.5 / SURE;
        let record = read(&evidence, &Options::default());
        assert_eq!(
            (record.status, record.puzzle.as_ref()),
            (Status::Unique, Some(&puzzle)),
            "wall {direction} {index}"
        );
        assert!(record.repairs.iter().all(|repair| repair.kind == "wall"));
        assert!(!record.repairs.is_empty() || evidence.regions().len() == puzzle.cages().len());
    }
}

#[test]
fn two_readings_that_both_work_are_uncertain() {
    let (puzzle, solution) = unique_puzzles().swap_remove(8);
    let cell = Cell::all().find(|&cell| puzzle.given(cell).is_none()).unwrap();
    let mut evidence = clear(&puzzle);
    evidence.digits[cell.index()] = DigitEvidence { present: 0.5, ..digit(solution.digit(cell), -SURE, BLACK) };
    let record = read(&evidence, &Options::default());
    assert_eq!(
        (record.status, codes(&record)[0], record.cells_at_fault()),
        (Status::Uncertain, "two_readings", Cells::of(cell))
    );
}

#[test]
fn a_wrong_entry_never_makes_a_puzzle_invalid() {
    let blue = Ink { colour: [20.0, 60.0, 220.0], ..BLACK };
    for (puzzle, solution) in unique_puzzles() {
        for (handwritten, ink) in [(SURE, BLACK), (-SURE, blue)] {
            let mut evidence = clear(&puzzle);
            let cells: Vec<Cell> = Cell::all().filter(|&cell| puzzle.given(cell).is_none()).take(6).collect();
            for (order, &cell) in cells.iter().enumerate() {
                let value = if order == 0 { solution.digit(cell) % 9 + 1 } else { solution.digit(cell) };
                evidence.digits[cell.index()] = digit(value, handwritten, ink);
            }
            let record = read(&evidence, &Options::default());
            assert_eq!(
                (record.status, record.puzzle.as_ref(), record.entries.len()),
                (Status::Unique, Some(&puzzle), 6)
            );
            assert_eq!(record.wrong_entries(), Cells::of(cells[0]));
        }
    }
}

#[test]
fn a_given_in_other_light_is_still_a_given() {
    let (puzzle, _) = unique_puzzles().swap_remove(8);
    let mut evidence = clear(&puzzle);
    for (order, (cell, value)) in puzzle.givens().enumerate() {
        let light = if order < 4 { [0.4, 0.7, 1.0] } else { [1.0, 0.9, 0.6] };
        let ink = Ink { colour: light.map(|level| level * 120.0), paper: light.map(|level| level * 220.0) };
        evidence.digits[cell.index()] = digit(value, -SURE, ink);
    }
    assert_eq!(read(&evidence, &Options::default()).puzzle, Some(puzzle));
}

#[test]
fn diagonals_that_a_scan_lost_are_inferred_and_listed() {
    let killers = (0..).map(|seed| crate::puzzle::testing::random_killer(&mut fastrand::Rng::with_seed(seed), 5).0);
    let verdict = |puzzle: &Puzzle| Options::default().solver().solve(puzzle);
    let needs_them = |puzzle: &Puzzle| {
        matches!(
            (verdict(puzzle), verdict(&puzzle.clone().with_diagonals(false))),
            (Verdict::Unique(_), Verdict::Multiple(..))
        )
    };
    let puzzle = killers.filter(Puzzle::diagonals).find(needs_them).unwrap();
    let record = read(&clear(&puzzle.clone().with_diagonals(false)), &Options::default());
    assert_eq!(
        (record.status, record.puzzle, &record.repairs[0].kind[..]),
        (Status::Unique, Some(puzzle), "diagonals")
    );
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
    let (layouts, options) = (layout::likeliest(&evidence, false), Options::default());
    let mut readings = Readings::new(&evidence, &layouts, &Roles::default(), &options);
    assert!(
        std::iter::from_fn(|| readings.next_within(BUDGET)).take(100_000).count() < 100_000 && readings.is_swamped()
    );
    assert_eq!(read(&evidence, &options).status, Status::Uncertain);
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
fn a_sum_struck_by_a_diagonal_is_less_clear() {
    let (puzzle, _) = unique_puzzles().swap_remove(6);
    for (is_struck, status) in [(true, Status::Unique), (false, Status::Uncertain)] {
        let cage = puzzle.cages().iter().find(|cage| (cage.head().x() == cage.head().y()) == is_struck).unwrap();
        let (mut evidence, true_sum) = (clear(&puzzle), cage.sum().unwrap());
        evidence.sums[cage.head().index()] = sum(&[(true_sum + 6, 0.97), (true_sum, 0.03)]);
        assert_eq!(read(&evidence, &Options::default()).status, status);
    }
}

#[test]
fn a_stained_given_is_not_an_entry() {
    let (puzzle, _) = unique_puzzles().swap_remove(7);
    let (mut evidence, (cell, value)) = (clear(&puzzle), puzzle.givens().next().unwrap());
    evidence.digits[cell.index()] = digit(value, -SURE, Ink { colour: [20.0, 20.0, 200.0], ..BLACK });
    assert_eq!(read(&evidence, &Options::default()).puzzle, Some(puzzle));
}

#[test]
fn a_scribble_does_not_turn_givens_into_entries() {
    let (puzzle, solution) = killer_with_spare_givens();
    let mut evidence = clear(&puzzle);
    for ((cell, value), handwritten) in puzzle.givens().zip([7.0, 1.0, -2.0, -4.0]) {
        evidence.digits[cell.index()] = digit(value, handwritten, BLACK);
    }
    let scribbled = Cell::all().find(|&cell| puzzle.given(cell).is_none()).unwrap();
    evidence.digits[scribbled.index()] = digit(solution.digit(scribbled) % 9 + 1, SURE, BLACK);
    let record = read(&evidence, &Options::default());
    assert_eq!((record.status, record.entries.len(), record.puzzle), (Status::Unique, 1, Some(puzzle)));
}

#[test]
fn a_rubbed_out_digit_does_not_turn_slanted_givens_into_entries() {
    let (puzzle, solution) = killer_with_spare_givens();
    let mut evidence = clear(&puzzle);
    for ((cell, value), handwritten) in puzzle.givens().zip([-4.0, -1.0, 1.5].into_iter().cycle()) {
        evidence.digits[cell.index()] = digit(value, handwritten, BLACK);
    }
    for ghost in [1, 2].map(Cell::from_index) {
        evidence.digits[ghost.index()] =
            digit(solution.digit(ghost) % 9 + 1, SURE, Ink { colour: [200.0; 3], ..BLACK });
    }
    assert_eq!(read(&evidence, &Options::default()).puzzle, Some(puzzle));
}

#[test]
fn a_killers_only_digit_is_a_given_unless_it_is_a_ghost() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let (mut evidence, cell) = (clear(&puzzle), Cell::from_index(40));
    for (level, givens) in [(20.0, 1), (130.0, 1), (205.0, 0)] {
        evidence.digits[cell.index()] = digit(solution.digit(cell), -SURE, Ink { colour: [level; 3], ..BLACK });
        let record = read(&evidence, &Options::default());
        assert_eq!((record.status, record.puzzle.unwrap().givens().count()), (Status::Unique, givens));
    }
}

#[test]
fn a_well_filled_killer_is_not_condemned_by_its_digits() {
    // One cage to a row needs the digits, so the cages alone cannot show which of them is wrong.
    let solution = unique_puzzles().swap_remove(0).1;
    let rows = (0..9).map(|row| Cage::over(Some(45), Cell::all().filter(|cell| cell.y() == row).collect()));
    let givens = Cell::all().skip(1).take(60).map(|cell| (cell, solution.digit(cell)));
    let mut evidence = clear(&Puzzle::new(rows.collect::<Vec<_>>()).unwrap().with_givens(givens).unwrap());
    evidence.digits[0] = digit(solution.digit(Cell::from_index(1)), -SURE, BLACK);
    assert_eq!(read(&evidence, &Options::default()).status, Status::Uncertain);
}

#[test]
fn tints_that_show_through_givens_are_not_a_second_ink() {
    let (puzzle, _) = killer_with_spare_givens();
    let mut evidence = clear(&puzzle);
    let tints = [[230.0, 220.0, 130.0], [220.0, 160.0, 240.0], [140.0, 240.0, 220.0]];
    for ((cell, value), paper) in puzzle.givens().zip(tints.into_iter().cycle()) {
        let colour = [0, 1, 2].map(|channel| [70.0, 70.0, 120.0][channel] * 0.65 + paper[channel] * 0.35);
        evidence.digits[cell.index()] = digit(value, -SURE, Ink { colour, paper });
    }
    assert_eq!(read(&evidence, &Options::default()).puzzle, Some(puzzle));
}

#[test]
fn clashing_givens_in_a_played_grid_may_be_entries() {
    let (puzzle, solution) = unique_puzzles().swap_remove(8);
    let empty: Vec<Cell> = Cell::all().filter(|&cell| puzzle.given(cell).is_none()).collect();
    let mut evidence = clear(&puzzle);
    evidence.digits[empty[0].index()] = digit(solution.digit(empty[0]) % 9 + 1, -SURE, BLACK);
    for &cell in &empty[1..6] {
        evidence.digits[cell.index()] = digit(solution.digit(cell), SURE, BLACK);
    }
    assert_eq!(read(&evidence, &Options::default()).status, Status::Uncertain);
}

#[test]
fn a_well_filled_classic_that_clashes_may_have_been_played() {
    let (puzzle, solution) = unique_puzzles().swap_remove(8);
    let entries = Cell::all().take(30).map(|cell| (cell, solution.digit(cell)));
    let mistake = (Cell::at(0, 0), solution.digit(Cell::at(1, 0)));
    let played = puzzle.with_givens(entries.chain([mistake])).unwrap();
    assert_eq!(read(&clear(&played), &Options::default()).status, Status::Uncertain);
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
