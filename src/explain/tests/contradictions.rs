//! Where the patterns run out.

use super::*;
use crate::explain::logic::candidates::Candidates;
use crate::explain::logic::contradiction::{refutations, shortened};
use crate::explain::logic::ladder::Ladder;
use crate::explain::logic::moves::Found;
use crate::explain::logic::route::Deduction;
use crate::explain::logic::sums::Facts;
use crate::explain::logic::view::View;
use crate::explain::words::narrate::narrate;
use crate::puzzle::digits::{ALL_DIGITS, each};

/// A classic sudoku, by Arto Inkala, in which no single supposition leads anywhere.
const BEYOND_LOGIC: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Makes every removal that the cages' own sums give, and places no digit.
fn pencilled_in(facts: &mut Facts, ladder: &mut Ladder, position: &mut Candidates) {
    loop {
        let moves = ladder.all_within(facts, position, 1.2, Cells::ALL);
        let removals: Vec<_> = moves.into_iter().filter(|(_, effect)| effect.placed.is_none()).collect();
        if removals.is_empty() {
            return;
        }
        removals.iter().for_each(|(_, effect)| position.narrow(effect));
    }
}

#[test]
fn a_contradiction_can_be_followed_line_by_line() {
    let mut with_several_lines = 0;
    for seed in 0..6 {
        let (puzzle, solution) = seeded_puzzle(seed);
        let (mut facts, mut ladder) = (Facts::new(&puzzle), Ladder::default());
        let mut position = Candidates::new(&facts.peers, puzzle.givens());
        pencilled_in(&mut facts, &mut ladder, &mut position);
        // The shortest lines here have one move, so take the longest for the first row.
        let sums = ladder.sums_for_trials(&mut facts, position.open);
        let view = View { facts: &facts, position: &position };
        let suspects = std::array::from_fn(|index| if index < 9 { ALL_DIGITS } else { 0 });
        let lines = refutations(&view, &sums, &suspects).into_iter().filter(|line| line.moves.len() <= 30);
        let longest = lines.max_by_key(|line| line.moves.len()).and_then(|line| shortened(&view, line));
        let Some(line) = longest else { continue };
        let (wanted, found) = (line.denial(), Found::contradiction(line));
        let told = narrate(&facts, &position, &[], &[Deduction { found, wanted }], None);
        let steps: Vec<Step> = told.into_iter().map(|told| told.step).collect();
        let marks = position.open.iter().map(|cell| (cell, each(position.digits[cell.index()]).collect())).collect();
        followed(&Position::new(puzzle, Entries::new(), marks).unwrap(), &steps, &solution);

        let step = steps.last().unwrap();
        let (cell, digit) = step.supposed.first_key_value().unwrap();
        assert_eq!(step.kind(), Technique::Contradiction);
        assert_eq!(step.lines[0], format!("If {cell} were {digit}, then:"));
        assert_eq!(step.lines.last(), Some(&format!("So {cell} is not {digit}.")));
        with_several_lines += usize::from(step.lines.len() > 3);
    }
    assert!(with_several_lines >= 1, "{with_several_lines}");
}

#[test]
fn where_nothing_helps_a_hint_offers_a_digit_and_gives_it_only_when_asked() {
    let givens = Cell::all().zip(BEYOND_LOGIC.bytes()).filter(|&(_, digit)| digit != b'.');
    let puzzle = Puzzle::default().with_givens(givens.map(|(cell, digit)| (cell, digit - b'0'))).unwrap();
    let Verdict::Unique(solution) = Solver::of(&unhurried()).solve(&puzzle) else { panic!() };
    let position = Position::from(puzzle);

    let offer = hint(&position, &Workings::default(), Level::Technique, &unhurried());
    let (cell, digit) = (offer.cells[0], solution.digit(offer.cells[0]));
    assert_eq!(offer.outcome, HintOutcome::Stuck);
    assert!(offer.reveal.is_empty() && !offer.text.contains(&format!("is {digit}")), "{}", offer.text);

    let given = full_hint(&position, &Workings::default());
    assert_eq!((given.outcome, given.reveal), (HintOutcome::Stuck, Entries::from([(cell, digit)])));
    assert!(given.steps.is_empty() && position.puzzle.given(cell).is_none());
}
