//! Each technique on a position that needs it, and the ladder on seeded puzzles.

use std::collections::BTreeSet;

use super::*;
use crate::explain::Technique::*;
use crate::explain::logic::candidates::Candidates;
use crate::explain::logic::ladder::Ladder;
use crate::explain::logic::route::Deduction;
use crate::explain::logic::sums::Facts;
use crate::explain::words::narrate::narrate;
use crate::puzzle::digits::only;

const ROW_1: &str = "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9";

/// A position of some cages, in which the cells named hold only the digits after "=", or lack those after "-".
struct Case {
    cages: &'static [(u32, &'static str)],
    candidates: &'static [&'static str],
    technique: Technique,
    /// A cell that is then given ("=") or loses ("-") a digit.
    outcome: &'static str,
}

/// The ladder's steps from a position, each with the position after it.
fn climbed(mut facts: Facts, mut position: Candidates) -> impl Iterator<Item = (Step, Candidates)> {
    let mut ladder = Ladder::default();
    std::iter::from_fn(move || {
        let (found, effect) = ladder.simplest(&mut facts, &position)?;
        let told = narrate(&facts, &position, &[], &[Deduction { found, wanted: effect.clone() }], None).pop()?;
        position.apply(&facts.peers, &effect);
        Some((told.step, position.clone()))
    })
}

impl Case {
    /// The first step that brings the outcome about. Since the simplest goes first, nothing simpler does.
    fn deciding_step(&self, diagonals: bool) -> Step {
        let facts = Facts::new(&caged(self.cages).with_diagonals(diagonals));
        let mut position = Candidates::new(&facts.peers, []);
        for entry in self.candidates {
            let (names, digits) = entry.split_once(['=', '-']).unwrap();
            let digits: u16 = digits.bytes().map(|digit| only(digit - b'0')).sum();
            let kept = if entry.contains('=') { digits } else { !digits };
            cells(names).for_each(|cell| position.digits[cell.index()] &= kept);
        }
        let (cell, digit) = (self.outcome[..4].parse::<Cell>().unwrap(), self.outcome.as_bytes()[5] - b'0');
        let decides = |(step, after): &(Step, Candidates)| match self.outcome.contains('=') {
            true => step.placed.get(&cell) == Some(&digit),
            false => after.digits[cell.index()] & only(digit) == 0,
        };
        climbed(facts, position).find(decides).expect(self.outcome).0
    }
}

#[rustfmt::skip]
const CASES: &[Case] = &[
    Case { technique: NakedSingle, cages: &[], candidates: &["r1c1=4"], outcome: "r1c1=4" },
    Case { technique: HiddenSingle, cages: &[], candidates: &["r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9-4"], outcome: "r1c1=4" },
    Case { technique: CageRemainder, cages: &[(11, "r1c1 r1c2")], candidates: &["r1c1=4"], outcome: "r1c2=7" },
    Case { technique: ForcedCage, cages: &[(4, "r1c1 r1c2")], candidates: &[], outcome: "r1c1-2" },
    Case { technique: CageCombinations, cages: &[(8, "r1c1 r1c2")], candidates: &[], outcome: "r1c1-4" },
    Case { technique: CageComplement, cages: &[(41, "r1c1 r1c2 r1c3 r1c4 r2c1 r2c2 r2c3 r2c4")], candidates: &[], outcome: "r1c1-4" },
    Case { technique: RequiredDigit, cages: &[(8, "r1c1 r1c2 r1c3")], candidates: &[], outcome: "r1c9-1" },
    Case { technique: CageHiddenSingle, cages: &[(8, "r1c1 r1c2 r1c3")], candidates: &["r1c2 r1c3-1"], outcome: "r1c1=1" },
    Case { technique: CagePlacement, cages: &[(10, "r1c1 r1c2")], candidates: &["r1c1=12"], outcome: "r1c2-1" },
    Case { technique: Intersection, cages: &[], candidates: &["r1c4 r1c5 r1c6 r1c7 r1c8 r1c9-4"], outcome: "r2c1-4" },
    Case { technique: CageIntersection, cages: &[(10, "r1c1 r1c2")], candidates: &["r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9-4"], outcome: "r1c1-9" },
    Case { technique: NakedSubset, cages: &[], candidates: &["r1c1 r1c5=12"], outcome: "r1c9-1" },
    Case { technique: HiddenSubset, cages: &[], candidates: &["r1c2 r1c3 r1c4 r1c6 r1c7 r1c8 r1c9-12"], outcome: "r1c1-3" },
    Case { technique: ConflictingCombination, cages: &[(5, "r1c1 r1c2"), (7, "r1c4 r1c5")], candidates: &[], outcome: "r1c4-3" },
    Case { technique: CageSubset, cages: &[(15, "r1c1 r1c2")], candidates: &["r1c5=89"], outcome: "r1c9-9" },
    Case { technique: CageBlocker, cages: &[(18, "r1c2 r1c3 r2c1 r2c2"), (18, "r1c4 r1c5 r2c3 r2c4"), (18, "r1c6 r1c7 r2c5 r2c6"), (19, "r1c8 r1c9 r2c7 r2c8")], candidates: &[], outcome: "r2c1-9" },
    Case { technique: Innies, cages: &[(17, "r1c7 r1c8 r1c9"), (17, "r2c7 r2c8 r2c9"), (9, "r3c8 r3c9")], candidates: &[], outcome: "r3c7=2" },
    Case { technique: Outies, cages: &[(15, "r1c1 r1c2 r1c3"), (15, "r2c1 r2c2 r2c3"), (20, "r3c1 r3c2 r3c3 r4c3")], candidates: &[], outcome: "r4c3=5" },
    Case { technique: Innies, cages: &[(20, "r1c1 r1c2 r2c1 r2c2"), (20, "r1c3 r1c4 r2c3 r2c4"), (20, "r1c5 r1c6 r2c5 r2c6"), (25, "r1c7 r1c8 r1c9 r2c7 r2c8")], candidates: &[], outcome: "r2c9=5" },
    Case { technique: SplitCage, cages: &[(24, "r1c1 r1c2 r1c3 r2c1 r2c2"), (25, "r3c4 r3c5 r3c6 r3c7 r3c8 r3c9")], candidates: &[], outcome: "r2c3=1" },
    Case { technique: OutiesMinusInnies, cages: &[(15, "r1c1 r1c2 r1c3"), (14, "r2c1 r2c2 r2c3"), (11, "r3c1 r3c2 r4c1")], candidates: &[], outcome: "r3c3-5" },
    Case { technique: Overlap, cages: &[(21, "r1c2 r1c3 r4c1 r5c1"), (21, "r1c4 r1c5 r2c1 r3c1"), (21, "r1c6 r1c7 r6c1 r7c1"), (21, "r1c8 r1c9 r8c1 r9c1")], candidates: &[], outcome: "r1c1-4" },
    Case { technique: Fish, cages: &[], candidates: &["r1c2 r1c3 r1c4 r1c6 r1c7 r1c8 r1c9 r5c2 r5c3 r5c4 r5c6 r5c7 r5c8 r5c9-4"], outcome: "r9c1-4" },
    Case { technique: Wing, cages: &[], candidates: &["r1c1=12", "r1c5=13", "r5c1=23"], outcome: "r5c5-3" },
    Case { technique: Chain, cages: &[], candidates: &["r1c1=12", "r1c5=23", "r5c5=34", "r5c9=14"], outcome: "r1c9-1" },
];

#[test]
fn each_technique_decides_a_position_that_needs_it() {
    let decided_by: Vec<_> = CASES.iter().map(|case| (case.outcome, case.deciding_step(false).kind())).collect();
    assert_eq!(decided_by, CASES.iter().map(|case| (case.outcome, case.technique)).collect::<Vec<_>>());
}

#[test]
fn a_step_shows_its_arithmetic_and_the_candidates_that_it_needs() {
    let text = |technique| CASES.iter().find(|case| case.technique == technique).unwrap().deciding_step(false).text;
    assert_eq!(text(Innies), "Innie of box 3: r3c7 = 45 - (17+17+9) = 2.");
    assert_eq!(text(CagePlacement), "In the 10 cage at r1c1: r1c1 is {12}, so r1c2 is {89}.");
    assert_eq!(text(CageHiddenSingle), "The 8 cage at r1c1 holds {125/134}. It needs 1, which fits only in r1c1.");
    assert_eq!(
        text(ConflictingCombination),
        "The 7 cage at r1c4 holds {16/25/34}. The 5 cage at r1c1 holds {14/23}. \
         {34} in the 7 cage at r1c4 would leave nothing for the 5 cage at r1c1. So the 7 cage at r1c4 holds {16/25}."
    );
}

#[test]
fn the_diagonals_are_houses_in_killer_x() {
    let candidates = &["r2c2 r3c3 r4c4 r5c5 r6c6 r7c7 r8c8 r9c9-4"];
    let step = Case { technique: HiddenSingle, cages: &[], candidates, outcome: "r1c1=4" }.deciding_step(true);
    assert_eq!(step.text, "In the diagonal r1c1-r9c9, 4 fits only in r1c1.");
    assert_eq!(step.houses, House::parse_list("d1").unwrap());
}

#[test]
fn no_move_ever_removes_a_true_digit() {
    let mut techniques = BTreeSet::new();
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let killer = random_killer(&mut rng, 3 + seed as usize % 5);
        let puzzle = if seed % 3 == 0 { loosened(&mut rng, &killer, 6) } else { killer.0 };
        let facts = Facts::new(&puzzle.clone().with_repeats(seed % 10 == 0));
        let start = Candidates::new(&facts.peers, puzzle.givens());
        for (step, after) in climbed(facts, start) {
            let holds = |cell: Cell| after.digits[cell.index()] & only(killer.1.digit(cell)) != 0;
            assert!(Cell::all().all(holds), "seed {seed}: {}", step.text);
            assert_sound(&step, &killer.1);
            techniques.insert(step.kind());
        }
    }
    assert!(techniques.len() >= 21, "most techniques are exercised: {techniques:?}");
}

#[test]
fn the_steps_kept_still_solve_the_puzzle() {
    for (puzzle, solution) in unique_puzzles() {
        let explanation = explain(&puzzle, &unhurried()).unwrap();
        assert!(explanation.solved_by_logic && explanation.grade < 10.0);
        let end = followed(&Position::from(puzzle), &explanation.steps, &solution);
        assert!(end.is_filled());
    }
}

#[test]
fn steps_that_lead_nowhere_are_left_out() {
    let cages = [Cage::new(Some(4), cells("r9c1 r9c2")), Cage::new(Some(40), cells(ROW_1).take(8))];
    let explanation = explain(&Puzzle::new(cages).unwrap(), &unhurried()).unwrap();
    assert!(!explanation.solved_by_logic);
    assert_eq!(explanation.steps.last().unwrap().placed, Entries::from([(Cell::at(8, 0), 5)]));
    assert!(explanation.steps.iter().all(|step| !step.text.contains("r9c1")));
}

#[test]
fn every_technique_is_documented() {
    let manual = include_str!("../../../docs/techniques.md");
    assert!(Technique::ALL.iter().all(|technique| manual.contains(&format!("`{}`", technique.code()))));
}
