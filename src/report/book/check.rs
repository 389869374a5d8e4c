//! What the matches mean: answers that are wrong, missing, unmatched, out of order or misnumbered.

use std::collections::HashSet;
use std::ops::Range;

use super::answer::AnswerGrid;
use super::digits;
use super::matching::Match;
use super::numbers::Numbering;
use super::order::Pairing;
use crate::options::Options;
use crate::puzzle::Cells;
use crate::report::problem::{Problem, ProblemKind};
use crate::report::record::{Record, Status};

/// Signs that a page may hold a grid that has no record.
const UNREAD: [ProblemKind; 2] = [ProblemKind::NotDrawn, ProblemKind::BlankGrid];

/// Returns the records of the answers that are swapped, in pairs.
pub fn answers(
    records: &mut [Record],
    layout: &Pairing,
    numbering: &Numbering,
    options: &Options,
) -> Vec<(usize, usize)> {
    let (mut findings, swaps) = out_of_order(records, layout);
    let misplaced: HashSet<usize> = findings.iter().map(|fault| fault.record).collect();
    let in_place = layout.pairs().filter(|(answer, _)| !misplaced.contains(answer));
    findings
        .extend(in_place.filter_map(|(answer, puzzle)| misnumbered(records, answer, numbering.headings.get(&puzzle)?)));
    let mut is_answered = vec![false; layout.puzzles.len()];
    for puzzle in layout.matches.iter().filter_map(|found| found.puzzle()) {
        is_answered[puzzle] = true;
    }
    for gap in gaps(layout) {
        findings.extend(unpaired(records, layout, &gap, &is_answered));
    }

    for (&at, found) in layout.answers.iter().zip(&layout.matches) {
        let puzzle = found.puzzle().map(|place| layout.puzzles[place]);
        match puzzle.map(|puzzle| records.get_disjoint_mut([at, puzzle])) {
            Some(Ok([answer, puzzle])) => {
                answer.answer_to = puzzle.number;
                digits::check(answer, Some(puzzle), options);
                digits::place_misprint(puzzle, answer);
            }
            _ => digits::check(&mut records[at], None, options),
        }
    }
    for AnswerFault { record, kind, message } in findings {
        records[record].problems.push(Problem::new(kind, Cells::NONE, message));
    }
    swaps
}

struct AnswerFault {
    record: usize,
    kind: ProblemKind,
    message: String,
}

fn number_of(records: &[Record], layout: &Pairing, puzzle: usize) -> usize {
    records[layout.puzzles[puzzle]].number.unwrap_or_default()
}

fn misnumbered(records: &[Record], answer: usize, allowed: &[usize; 2]) -> Option<AnswerFault> {
    let printed = records[answer].printed_number.filter(|printed| !allowed.contains(printed))?;
    let message = format!("The answer to puzzle {} is numbered {printed}.", allowed[0]);
    Some(AnswerFault { record: answer, kind: ProblemKind::WrongNumber, message })
}

fn out_of_order(records: &[Record], layout: &Pairing) -> (Vec<AnswerFault>, Vec<(usize, usize)>) {
    // Each matched answer as its place among the answers and its puzzle's among the puzzles.
    let printed: Vec<(usize, usize)> =
        layout.matches.iter().enumerate().filter_map(|(answer, found)| Some((answer, found.puzzle()?))).collect();
    let mut sorted: Vec<usize> = printed.iter().map(|pair| pair.1).collect();
    sorted.sort_unstable();
    let number = |puzzle: usize| number_of(records, layout, puzzle);

    let (mut findings, mut swaps) = (Vec::new(), Vec::new());
    for (slot, &(answer, puzzle)) in printed.iter().enumerate() {
        let own_slot = sorted.partition_point(|&other| other < puzzle);
        let (other_answer, other_puzzle) = printed[own_slot];
        let is_moved = |answer: usize| matches!(layout.matches[answer], Match::OutOfOrder(_));
        let is_swapped = own_slot != slot && sorted[slot] == other_puzzle;
        let place = if is_swapped && (is_moved(answer) || is_moved(other_answer)) {
            swaps.extend((answer < other_answer).then_some((layout.answers[answer], layout.answers[other_answer])));
            format!("is swapped with the answer to puzzle {}", number(other_puzzle))
        } else if !is_moved(answer) {
            continue;
        } else if slot == 0 {
            "stands first among the answers".to_owned()
        } else {
            format!("stands after the answer to puzzle {}", number(printed[slot - 1].1))
        };
        let message = format!("The answer to puzzle {} {place}.", number(puzzle));
        findings.push(AnswerFault { record: layout.answers[answer], kind: ProblemKind::AnswerOutOfOrder, message });
    }
    (findings, swaps)
}

/// The answers and the puzzles between two matches that are in order, by their places.
struct Gap {
    answers: Range<usize>,
    puzzles: Range<usize>,
}

fn gaps(layout: &Pairing) -> Vec<Gap> {
    let anchors = layout.matches.iter().enumerate().filter_map(|(answer, found)| match found {
        Match::InOrder(puzzle) => Some((answer, *puzzle)),
        _ => None,
    });
    let mut gaps = Vec::new();
    let (mut first_answer, mut first_puzzle) = (0, 0);
    for (answer, puzzle) in anchors.chain([(layout.answers.len(), layout.puzzles.len())]) {
        gaps.push(Gap { answers: first_answer..answer, puzzles: first_puzzle..puzzle });
        (first_answer, first_puzzle) = (answer + 1, puzzle + 1);
    }
    gaps.retain(|gap| !gap.answers.is_empty() || !gap.puzzles.is_empty());
    gaps
}

/// Whether a page that could not be read lies where these grids would be.
fn has_lost_page(records: &[Record], grids: &[usize], places: &Range<usize>) -> bool {
    let start = places.start.checked_sub(1).map_or(0, |before| grids[before]);
    let end = grids.get(places.end).copied().unwrap_or(records.len());
    let is_lost = |record: &Record| record.status == Status::Error || UNREAD.iter().any(|&kind| record.has(kind));
    records[start.min(end)..end].iter().any(is_lost)
}

/// A puzzle or an answer with no partner is the book's fault only if we read all that could have been its partner.
fn unpaired(records: &[Record], layout: &Pairing, gap: &Gap, is_answered: &[bool]) -> Vec<AnswerFault> {
    let puzzles: Vec<usize> = gap.puzzles.clone().filter(|&puzzle| !is_answered[puzzle]).collect();
    let answers = gap.answers.clone().filter(|&answer| layout.matches[answer] == Match::None);
    let answers: Vec<usize> = answers.map(|answer| layout.answers[answer]).collect();

    let is_illegible = |answer: usize| !AnswerGrid::of(&records[answer]).is_legible;
    let is_doubtful = |puzzle: usize| {
        let record = &records[layout.puzzles[puzzle]];
        record.status == Status::Uncertain || record.status == Status::Timeout
    };
    let answer_may_hide =
        answers.iter().any(|&answer| is_illegible(answer)) || has_lost_page(records, &layout.answers, &gap.answers);
    let puzzle_may_hide =
        puzzles.iter().any(|&puzzle| is_doubtful(puzzle)) || has_lost_page(records, &layout.puzzles, &gap.puzzles);

    let mut findings = Vec::new();
    for &puzzle in &puzzles {
        let number = number_of(records, layout, puzzle);
        let (kind, message) = if answer_may_hide || is_doubtful(puzzle) && !answers.is_empty() {
            let message = format!("No answer could be matched to puzzle {number}, but not everything could be read.");
            (ProblemKind::AnswerUnchecked, message)
        } else {
            (ProblemKind::AnswerMissing, format!("No answer to puzzle {number} was found in the book."))
        };
        findings.push(AnswerFault { record: layout.puzzles[puzzle], kind, message });
    }
    for (place, &answer) in answers.iter().enumerate() {
        let (kind, mut message) = if puzzle_may_hide || is_illegible(answer) {
            let message = "This answer could not be matched to a puzzle, but not everything could be read.";
            (ProblemKind::AnswerUnchecked, message.to_owned())
        } else {
            (ProblemKind::AnswerUnmatched, "This answer fits no puzzle that lacks one.".to_owned())
        };
        if answers.len() == puzzles.len() {
            let number = number_of(records, layout, puzzles[place]);
            message += &format!(" It stands where the answer to puzzle {number} belongs.");
        }
        findings.push(AnswerFault { record: answer, kind, message });
    }
    findings
}
