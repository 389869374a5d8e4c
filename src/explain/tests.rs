use std::time::Duration;

use fastrand::Rng;

use super::*;
use crate::puzzle::Cage;
use crate::puzzle::digits::only;
use crate::puzzle::testing::{loosened, random_killer, unique_puzzles};

fn solver() -> Solver {
    Solver::new(Duration::MAX)
}

fn cells(names: &str) -> impl Iterator<Item = Cell> {
    names.split(' ').map(|name| name.parse().unwrap())
}

const ROW_1: &str = "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9";

/// A position of some cages, in which the cells named hold only the digits after "=", or lack those after "-".
struct Case {
    cages: &'static [(u32, &'static str)],
    candidates: &'static [&'static str],
    technique: &'static str,
    /// A cell that is then given ("=") or loses ("-") a digit.
    outcome: &'static str,
}

impl Case {
    /// The first step that brings the outcome about. Since the simplest goes first, nothing simpler does.
    fn deciding_step(&self, diagonals: bool) -> (&'static str, String) {
        let puzzle = Puzzle::new(self.cages.iter().map(|&(sum, names)| Cage::new(Some(sum), cells(names))))
            .unwrap()
            .with_diagonals(diagonals);
        let mut facts = Facts::new(&puzzle);
        let mut position = Candidates::new(&facts, [].into_iter());
        for entry in self.candidates {
            let (names, digits) = entry.split_once(['=', '-']).unwrap();
            let digits: u16 = digits.bytes().map(|digit| only(digit - b'0')).sum();
            cells(names)
                .for_each(|cell| position.digits[cell.index()] &= if entry.contains('=') { digits } else { !digits });
        }
        let (cell, digit) = (self.outcome[..4].parse::<Cell>().unwrap(), self.outcome.as_bytes()[5] - b'0');
        let mut ladder = Ladder::default();
        while let Some(((step, _), effect)) = ladder.simplest(&mut facts, &position) {
            let sentence =
                step.try_on(&View { facts: &facts, position: &position, explains: true }).unwrap().sentence();
            position.apply(&facts, &effect);
            let is_placed = effect.placed == Some((cell, digit));
            if if self.outcome.contains('=') { is_placed } else { position.digits[cell.index()] & only(digit) == 0 } {
                return (effect.technique, sentence);
            }
        }
        ("none", String::new())
    }
}

#[rustfmt::skip]
const CASES: &[Case] = &[
    Case { technique: "naked_single", cages: &[], candidates: &["r1c1=4"], outcome: "r1c1=4" },
    Case { technique: "hidden_single", cages: &[], candidates: &["r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9-4"], outcome: "r1c1=4" },
    Case { technique: "cage_remainder", cages: &[(11, "r1c1 r1c2")], candidates: &["r1c1=4"], outcome: "r1c2=7" },
    Case { technique: "forced_cage", cages: &[(4, "r1c1 r1c2")], candidates: &[], outcome: "r1c1-2" },
    Case { technique: "cage_combinations", cages: &[(8, "r1c1 r1c2")], candidates: &[], outcome: "r1c1-4" },
    Case { technique: "cage_complement", cages: &[(41, "r1c1 r1c2 r1c3 r1c4 r2c1 r2c2 r2c3 r2c4")], candidates: &[], outcome: "r1c1-4" },
    Case { technique: "required_digit", cages: &[(8, "r1c1 r1c2 r1c3")], candidates: &[], outcome: "r1c9-1" },
    Case { technique: "cage_hidden_single", cages: &[(8, "r1c1 r1c2 r1c3")], candidates: &["r1c2 r1c3-1"], outcome: "r1c1=1" },
    Case { technique: "cage_placement", cages: &[(10, "r1c1 r1c2")], candidates: &["r1c1=12"], outcome: "r1c2-1" },
    Case { technique: "intersection", cages: &[], candidates: &["r1c4 r1c5 r1c6 r1c7 r1c8 r1c9-4"], outcome: "r2c1-4" },
    Case { technique: "cage_intersection", cages: &[(10, "r1c1 r1c2")], candidates: &["r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9-4"], outcome: "r1c1-9" },
    Case { technique: "naked_subset", cages: &[], candidates: &["r1c1 r1c5=12"], outcome: "r1c9-1" },
    Case { technique: "hidden_subset", cages: &[], candidates: &["r1c2 r1c3 r1c4 r1c6 r1c7 r1c8 r1c9-12"], outcome: "r1c1-3" },
    Case { technique: "conflicting_combination", cages: &[(5, "r1c1 r1c2"), (7, "r1c4 r1c5")], candidates: &[], outcome: "r1c4-3" },
    Case { technique: "cage_subset", cages: &[(15, "r1c1 r1c2")], candidates: &["r1c5=89"], outcome: "r1c9-9" },
    Case { technique: "cage_blocker", cages: &[(18, "r1c2 r1c3 r2c1 r2c2"), (18, "r1c4 r1c5 r2c3 r2c4"), (18, "r1c6 r1c7 r2c5 r2c6"), (19, "r1c8 r1c9 r2c7 r2c8")], candidates: &[], outcome: "r2c1-9" },
    Case { technique: "innies", cages: &[(17, "r1c7 r1c8 r1c9"), (17, "r2c7 r2c8 r2c9"), (9, "r3c8 r3c9")], candidates: &[], outcome: "r3c7=2" },
    Case { technique: "outies", cages: &[(15, "r1c1 r1c2 r1c3"), (15, "r2c1 r2c2 r2c3"), (20, "r3c1 r3c2 r3c3 r4c3")], candidates: &[], outcome: "r4c3=5" },
    Case { technique: "innies", cages: &[(20, "r1c1 r1c2 r2c1 r2c2"), (20, "r1c3 r1c4 r2c3 r2c4"), (20, "r1c5 r1c6 r2c5 r2c6"), (25, "r1c7 r1c8 r1c9 r2c7 r2c8")], candidates: &[], outcome: "r2c9=5" },
    Case { technique: "split_cage", cages: &[(24, "r1c1 r1c2 r1c3 r2c1 r2c2"), (25, "r3c4 r3c5 r3c6 r3c7 r3c8 r3c9")], candidates: &[], outcome: "r2c3=1" },
    Case { technique: "outies_minus_innies", cages: &[(15, "r1c1 r1c2 r1c3"), (14, "r2c1 r2c2 r2c3"), (11, "r3c1 r3c2 r4c1")], candidates: &[], outcome: "r3c3-5" },
    Case { technique: "overlap", cages: &[(21, "r1c2 r1c3 r4c1 r5c1"), (21, "r1c4 r1c5 r2c1 r3c1"), (21, "r1c6 r1c7 r6c1 r7c1"), (21, "r1c8 r1c9 r8c1 r9c1")], candidates: &[], outcome: "r1c1-4" },
    Case { technique: "fish", cages: &[], candidates: &["r1c2 r1c3 r1c4 r1c6 r1c7 r1c8 r1c9 r5c2 r5c3 r5c4 r5c6 r5c7 r5c8 r5c9-4"], outcome: "r9c1-4" },
    Case { technique: "wing", cages: &[], candidates: &["r1c1=12", "r1c5=13", "r5c1=23"], outcome: "r5c5-3" },
    Case { technique: "chain", cages: &[], candidates: &["r1c1=12", "r1c5=23", "r5c5=34", "r5c9=14"], outcome: "r1c9-1" },
];

#[test]
fn each_technique_decides_a_position_that_needs_it() {
    let decided_by: Vec<_> = CASES.iter().map(|case| (case.outcome, case.deciding_step(false).0)).collect();
    assert_eq!(decided_by, CASES.iter().map(|case| (case.outcome, case.technique)).collect::<Vec<_>>());
}

#[test]
fn a_step_shows_its_arithmetic() {
    let innies = CASES.iter().find(|case| case.technique == "innies").unwrap();
    assert_eq!(innies.deciding_step(false).1, "Innies of box 3: r3c7 = 45 - (17 + 17 + 9) = 2.");
}

#[test]
fn the_diagonals_are_houses_in_killer_x() {
    let candidates = &["r2c2 r3c3 r4c4 r5c5 r6c6 r7c7 r8c8 r9c9-4"];
    let (technique, sentence) = Case { technique: "", cages: &[], candidates, outcome: "r1c1=4" }.deciding_step(true);
    assert_eq!(
        (technique, &sentence[..]),
        ("hidden_single", "r1c1 is the only place for 4 in the diagonal r1c1-r9c9.")
    );
}

#[test]
fn no_move_ever_removes_a_true_digit() {
    let mut techniques = std::collections::BTreeSet::new();
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let killer = random_killer(&mut rng, 3 + seed as usize % 5);
        let puzzle = if seed % 3 == 0 { loosened(&mut rng, &killer, 6) } else { killer.0 };
        let puzzle = puzzle.with_repeats(seed % 10 == 0);
        let mut facts = Facts::new(&puzzle);
        let (mut position, mut ladder) = (Candidates::new(&facts, puzzle.givens()), Ladder::default());
        while let Some((_, effect)) = ladder.simplest(&mut facts, &position) {
            position.apply(&facts, &effect);
            techniques.insert(effect.technique);
            let holds = |cell: Cell| position.digits[cell.index()] & only(killer.1.digit(cell)) != 0;
            assert!(Cell::all().all(holds), "seed {seed}: {}", effect.technique);
        }
    }
    assert!(techniques.len() >= 21, "most techniques are exercised: {techniques:?}");
}

#[test]
fn the_steps_kept_still_solve_the_puzzle() {
    for (puzzle, solution) in unique_puzzles() {
        let explanation = explain_solvable(&puzzle, &solver());
        let placed: Entries =
            explanation.steps.iter().flat_map(|step| step.placed.clone()).chain(puzzle.givens()).collect();
        assert!(explanation.solved_by_logic && explanation.grade < 10.0);
        assert_eq!(placed.into_values().collect::<Vec<u8>>(), solution.0);
    }
}

#[test]
fn steps_that_lead_nowhere_are_left_out() {
    let cages = [Cage::new(Some(4), cells("r9c1 r9c2")), Cage::new(Some(40), cells(ROW_1).take(8))];
    let explanation = explain_solvable(&Puzzle::new(cages).unwrap(), &solver());
    assert!(!explanation.solved_by_logic);
    assert_eq!(explanation.steps.last().unwrap().placed, Entries::from([(Cell::at(8, 0), 5)]));
    assert!(explanation.steps.iter().all(|step| !step.text.contains("r9c1")));
}

#[test]
fn hints_lead_to_one_digit_at_a_time() {
    let (puzzle, solution) = unique_puzzles().swap_remove(0);
    let mut entries = Entries::new();
    while let Some(next) = next_digit(&puzzle, &entries, &solver()) {
        let placed: Vec<(Cell, u8)> = next.steps.iter().flat_map(|step| step.placed.clone()).collect();
        let [(cell, digit)] = placed[..] else { panic!("{placed:?}") };
        assert!(digit == solution.digit(cell) && next.cells.contains(cell) && entries.insert(cell, digit).is_none());
    }
    assert_eq!(entries.len(), 81);
}
