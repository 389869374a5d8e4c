//! Each puzzle's number, from the numbers that are printed, and the faults in their run.

use std::collections::{HashMap, HashSet};

use super::order::Pairing;
use crate::puzzle::Cells;
use crate::report::record::{Record, Status};
use crate::report::{Problem, ProblemKind};

/// Signs that a page may hold a numbered puzzle that has no record of its own.
const UNSEEN: [ProblemKind; 4] =
    [ProblemKind::NotDrawn, ProblemKind::BlankGrid, ProblemKind::OtherGrid, ProblemKind::Kenken];

/// Grids are named by the indexes of their records.
#[derive(Default)]
pub struct Numbering {
    pub is_printed: bool,
    pub examples: Vec<usize>,
    /// Puzzles that have each other's numbers.
    pub swaps: Vec<(usize, usize)>,
    /// What a puzzle's answer may be headed: the number that the puzzle bears, or the one that it should.
    pub headings: HashMap<usize, [usize; 2]>,
}

/// Gives each puzzle its `number`, and each that breaks the run a problem.
pub fn assign(records: &mut [Record], pairing: &Pairing, first_number: Option<usize>) -> Numbering {
    let grids = &pairing.puzzles;
    let known = |&at: &usize| records[at].number.filter(|_| first_number.is_none()).or(own_number(&records[at]));
    let mut numbers: Vec<Option<usize>> = grids.iter().map(known).collect();
    let printed = grids.iter().filter(|&&at| own_number(&records[at]).is_some()).count();
    let is_sparse = 2 * printed < grids.len();
    if printed == 0 || is_sparse && !any_keep_step(&numbers) {
        count(records, grids, first_number.unwrap_or(1));
        return Numbering::default();
    }

    fill_gaps(&mut numbers, |place| is_sparse || !is_headed_as_an_example(&records[grids[place]]), is_sparse);
    take_from_answers(&mut numbers, records, pairing);
    let run: Vec<(usize, usize)> =
        grids.iter().zip(&numbers).filter_map(|(&at, &number)| Some((at, number?))).collect();
    let mut numbering = check_run(records, &run);
    numbering.examples = grids.iter().zip(&numbers).filter(|pair| pair.1.is_none()).map(|pair| *pair.0).collect();
    numbering.headings.retain(|&at, _| !is_sparse || records[at].printed_number.is_some());
    match first_number {
        Some(first) => count(records, &run.iter().map(|pair| pair.0).collect::<Vec<_>>(), first),
        None => run.iter().for_each(|&(at, number)| records[at].number = Some(number)),
    }
    numbering
}

/// By place. A record that has a number keeps it, and the count goes on from there.
fn count(records: &mut [Record], puzzles: &[usize], first_number: usize) {
    let mut next = first_number;
    for &at in puzzles {
        next = records[at].number.get_or_insert(next).saturating_add(1);
    }
}

fn is_called_an_example(record: &Record) -> bool {
    record.caption.as_ref().is_some_and(|caption| caption.to_lowercase().starts_with("example"))
}

/// The 1 of "Example 1" is no part of the run.
fn own_number(record: &Record) -> Option<usize> {
    record.printed_number.filter(|_| !is_called_an_example(record))
}

/// A heading that we read, and that has no number, is not one whose number we missed.
fn is_headed_as_an_example(record: &Record) -> bool {
    let lacks_digits = |caption: &String| !caption.contains(|character: char| character.is_ascii_digit());
    is_called_an_example(record) || record.caption.as_ref().is_some_and(lacks_digits)
}

/// Whether two numbers differ by their distance. A few that do not are parts of titles, and no numbering.
fn any_keep_step(numbers: &[Option<usize>]) -> bool {
    let known: Vec<(usize, usize)> = (0..).zip(numbers).filter_map(|(place, &number)| Some((place, number?))).collect();
    known.windows(2).any(|pair| pair[1].1.checked_sub(pair[0].1) == Some(pair[1].0 - pair[0].0))
}

/// Unnumbered grids take the numbers that the run leaves free for them, since those may have been too faint to read.
/// Where few were read at all, the run also goes on before its first number and after its last.
fn fill_gaps(numbers: &mut [Option<usize>], may_be_a_puzzle: impl Fn(usize) -> bool, is_sparse: bool) {
    let places: Vec<usize> = (0..numbers.len()).filter(|&place| numbers[place].is_none()).collect();
    for gap in places.chunk_by(|a, b| a + 1 == *b) {
        let before = gap[0].checked_sub(1).and_then(|place| numbers[place]);
        let after = numbers.get(gap[gap.len() - 1] + 1).copied().flatten();
        let mut open: Vec<usize> = gap.iter().copied().filter(|&place| may_be_a_puzzle(place)).collect();
        let free: Vec<usize> = match (before, after) {
            (Some(before), Some(after)) => (before..after).skip(1).take(open.len()).collect(),
            (Some(before), None) if is_sparse => (before..usize::MAX).skip(1).take(open.len()).collect(),
            (None, Some(after)) if is_sparse || after <= open.len() + 1 => {
                open.reverse();
                (1..after).rev().take(open.len()).collect()
            }
            _ => Vec::new(),
        };
        for (place, number) in open.into_iter().zip(free) {
            numbers[place] = Some(number);
        }
    }
}

/// A grid whose answer has a number of its own is a puzzle.
fn take_from_answers(numbers: &mut [Option<usize>], records: &[Record], pairing: &Pairing) {
    let mut taken: HashSet<usize> = numbers.iter().flatten().copied().collect();
    for (&answer, found) in pairing.answers.iter().zip(&pairing.matches) {
        let Some((place, number)) = found.puzzle().zip(own_number(&records[answer])) else { continue };
        if numbers[place].is_none() && !is_called_an_example(&records[pairing.puzzles[place]]) && taken.insert(number) {
            numbers[place] = Some(number);
        }
    }
}

/// The run is each puzzle's record and number. One misprinted number is one fault: the next may follow what was due.
fn check_run(records: &mut [Record], run: &[(usize, usize)]) -> Numbering {
    let mut numbering = Numbering { is_printed: true, ..Numbering::default() };
    // The puzzles at fault, by the number that each bears and the one that was due.
    let mut faults: HashMap<[usize; 2], usize> = HashMap::new();
    let mut last_due = 0_usize;
    for (place, &(at, number)) in run.iter().enumerate() {
        let next = run.get(place + 1).map(|pair| pair.1);
        let mut due = number;
        if let Some(&(last_at, last)) = run[..place].last().filter(|_| records[at].printed_number == Some(number)) {
            let follows = [last, last_due].map(|before| before.saturating_add(1)).contains(&number);
            let starts_a_part = number == 1 && last > 1 && next == Some(2);
            let may_follow_unseen = number > last && hides_a_puzzle(&records[last_at.min(at)..=at.max(last_at)]);
            if !follows && !starts_a_part && !may_follow_unseen {
                due = last_due.saturating_add(1);
                let message = break_in_words(last, number, due, next);
                records[at].problems.push(Problem::new(ProblemKind::WrongNumber, Cells::NONE, message));
                numbering.swaps.extend(faults.remove(&[due, number]).map(|other| (other, at)));
                faults.insert([number, due], at);
            }
        }
        numbering.headings.insert(at, [number, due]);
        last_due = due;
    }
    for &(first, second) in &numbering.swaps {
        for (at, other) in [(first, second), (second, first)] {
            let [number, other] = [at, other].map(|at| numbering.headings[&at][0]);
            if let Some(problem) = records[at].problems.last_mut() {
                problem.message = format!("Puzzle {number} stands where puzzle {other} belongs.");
            }
        }
    }
    numbering
}

fn hides_a_puzzle(records: &[Record]) -> bool {
    records.iter().any(|record| record.status == Status::Error || UNSEEN.iter().any(|&kind| record.has(kind)))
}

fn break_in_words(last: usize, number: usize, due: usize, next: Option<usize>) -> String {
    match number.checked_sub(last) {
        _ if next == due.checked_add(1) => format!("It is numbered {number}, and should be {due}."),
        Some(0) => format!("The puzzle before it is numbered {number} too."),
        Some(2) => format!("Number {number} follows {last}: {} is skipped.", last + 1),
        Some(_) => format!("Number {number} follows {last}: {} to {} are skipped.", last + 1, number - 1),
        None => format!("Number {number} follows {last}."),
    }
}
