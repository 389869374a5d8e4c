//! Whatever the player's notes say, a hint follows from the clues and the placed digits.

use super::*;
use crate::explain::logic::candidates::Candidates;
use crate::explain::logic::sums::Facts;
use crate::explain::notes::Check;
use crate::explain::words::narrate::narrate;
use crate::puzzle::digits::{each, only, set_of};

fn checked(position: &Position, workings: &Workings) -> (Facts, Candidates, Check) {
    let mut facts = Facts::new(&position.puzzle);
    let blank = Candidates::new(&facts.peers, position.puzzle.givens().chain(position.entries.clone()));
    let mut check = Check::new(&facts, &blank, &position.marks, workings);
    assert!(check.run(&mut facts, &Solver::of(&unhurried())).is_ok());
    (facts, blank, check)
}

/// The position with the marks that a hint starts from.
pub fn as_built_on(position: &Position) -> Position {
    let (facts, _, check) = checked(position, &Workings::default());
    let candidates = check.candidates(&facts);
    let marks = candidates.open.iter().map(|cell| (cell, each(candidates.digits[cell.index()]).collect())).collect();
    Position { marks, ..position.clone() }
}

/// Marks of every kind: none, any digits, one digit, the true one with others, and what a careful player would have.
fn any_marks(rng: &mut Rng, position: &Position, solution: &Solution) -> Marks {
    let mut marks = Marks::new();
    for cage in position.puzzle.cages() {
        let sets = combinations(cage.sum().unwrap_or(0), cage.set().len(), &[], &[]);
        let (kind, noted) = (rng.u8(..6), rng.u8(1..=9));
        for cell in cage.cells() {
            let truth = only(solution.digit(cell));
            let digits = match kind {
                0 => 0,
                1 => rng.u16(..512),
                2 => only(noted),
                3 => truth | rng.u16(..512) & rng.u16(..512),
                4 => truth,
                _ => set_of(&sets.concat()),
            };
            marks.insert(cell, each(digits).collect());
        }
    }
    marks
}

#[test]
fn for_any_marks_a_hint_can_be_checked_from_the_clues_and_the_placed_digits() {
    let mut spared = 0;
    for seed in 0..24 {
        let (mut rng, (puzzle, solution)) = (Rng::with_seed(seed), seeded_puzzle(seed));
        let filled = rng.choose_multiple(Cell::all().filter(|&cell| puzzle.given(cell).is_none()), seed as usize % 12);
        let entries = filled.into_iter().map(|cell| (cell, solution.digit(cell))).collect();
        let unmarked = Position::new(puzzle, entries, Marks::new()).unwrap();
        let position = Position { marks: any_marks(&mut rng, &unmarked, &solution), ..unmarked.clone() };

        // The reader, who starts with no marks, is first taken through the steps that the marks spare.
        let (facts, blank, check) = checked(&position, &Workings::default());
        let proof: Vec<Step> =
            narrate(&facts, &blank, &[], &check.proof, None).into_iter().map(|told| told.step).collect();
        let proved = followed(&unmarked, &proof, &solution).marks;
        let built_on = as_built_on(&position);
        for (cell, marks) in &built_on.marks {
            let unseen = blank.digits[cell.index()];
            assert_eq!(proved.get(cell).map_or(unseen, |left| set_of(left) & unseen) & !set_of(marks), 0, "{cell}");
            assert!(marks.len() > 1 || set_of(marks) == unseen, "a mark alone settles {cell}");
            spared += usize::from(set_of(marks) != unseen);
        }
        followed(&built_on, &full_hint(&position, &Workings::default()).steps, &solution);
    }
    assert!(spared >= 100, "{spared}");
}

#[test]
fn notes_that_only_one_of_two_solutions_bears_out_are_passed_over() {
    let mut ambiguous = 0;
    for seed in 0..12 {
        let puzzle = random_killer(&mut Rng::with_seed(seed), 5).0;
        let Verdict::Multiple(one, other) = Solver::of(&unhurried()).solve(&puzzle) else { continue };
        let truth = |cage: &Cage| cage.cells().map(|cell| other.digit(cell)).collect::<Vec<u8>>();
        let struck = puzzle.cages().iter().map(|cage| (cage.head(), truth(cage))).collect();
        let marks = Cell::all().map(|cell| (cell, vec![one.digit(cell), one.digit(cell) % 9 + 1])).collect();
        let position = Position::new(puzzle, Entries::new(), marks).unwrap();
        let (facts, _, check) = checked(&position, &Workings { struck, ..Workings::default() });
        let candidates = check.candidates(&facts);
        assert!(Cell::all().all(|cell| candidates.digits[cell.index()] & only(other.digit(cell)) != 0), "seed {seed}");
        assert!(candidates.ruled_out.is_empty(), "seed {seed}");
        ambiguous += 1;
    }
    assert!(ambiguous >= 3, "{ambiguous}");
}

#[test]
fn one_digit_in_both_cells_of_a_cage_does_not_say_which_has_it() {
    let mut tried = 0;
    for (puzzle, solution) in unique_puzzles() {
        let Some(&cage) = puzzle.cages().iter().find(|cage| cage.sum() == Some(16) && cage.set().len() == 2) else {
            continue;
        };
        let marks = cage.cells().map(|cell| (cell, vec![9])).collect();
        let position = Position::new(puzzle, Entries::new(), marks).unwrap();
        let steps = full_hint(&position, &Workings::default()).steps;
        assert!(steps.iter().all(|step| !step.text.contains("has only 9 left")), "{steps:?}");
        followed(&as_built_on(&position), &steps, &solution);
        tried += 1;
    }
    assert!(tried > 0);
}

#[test]
fn false_and_lucky_workings_are_passed_over() {
    for seed in 0..8 {
        let (mut rng, (puzzle, solution)) = (Rng::with_seed(seed), seeded_puzzle(seed));
        let position = Position::from(puzzle);
        let mut workings = Workings::default();
        for cage in position.puzzle.cages() {
            let digits: Vec<u8> = cage.cells().map(|cell| solution.digit(cell)).collect();
            workings.splits.push(CellSum::new([(cage.head(), 1)], i32::from(digits[0]) + rng.i32(1..5)));
            workings.struck.push((cage.head(), digits));
        }
        workings.splits.push(CellSum::new(Cell::all().map(|cell| (cell, i32::MIN)), i32::MAX));
        let far_apart = [Cell::at(0, 0), Cell::at(4, 4), Cell::at(7, 8)];
        let lucky = far_apart.iter().map(|&cell| i32::from(solution.digit(cell))).sum();
        workings.splits.push(CellSum::new(far_apart.map(|cell| (cell, 1)), lucky));
        let start = start::Start::new(&position, &workings, &unhurried()).ok().unwrap();
        assert!(start.facts.known.is_empty() && start.candidates.ruled_out.is_empty(), "seed {seed}");
    }
}

#[test]
fn kept_split_cages_and_struck_combinations_that_follow_are_built_on() {
    let (puzzle, _) = unique_puzzles().swap_remove(0);
    let position = Position::from(puzzle);
    let equations = rule45(&position, &Workings::default(), &House::parse_list("b1").unwrap()).unwrap();
    let workings = Workings { splits: vec![equations[0].sum.clone()], ..Workings::default() };
    assert_eq!(start::Start::new(&position, &workings, &unhurried()).ok().unwrap().facts.known.len(), 1);

    let position = Position::from(caged(&[(5, "r1c1 r1c2"), (7, "r1c4 r1c5")]));
    let struck = [[3, 4], [2, 5]].map(|set| (Cell::at(3, 0), set.to_vec())).to_vec();
    let (facts, _, check) = checked(&position, &Workings { struck, ..Workings::default() });
    assert_eq!(check.candidates(&facts).ruled_out, [(1, set_of(&[3, 4]))]);
}
