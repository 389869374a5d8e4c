//! Telling a book's answer grids from its puzzles.

use super::answer::AnswerGrid;
use super::fit::{Expected, Guesses};
use crate::report::record::{Record, Status};

#[derive(Clone, Copy, PartialEq)]
pub enum GridRole {
    Puzzle,
    Answer,
}

/// The role of each record; `None` where it has no grid.
pub fn of(records: &[Record]) -> Vec<Option<GridRole>> {
    let mut roles: Vec<Option<GridRole>> = records.iter().map(by_digits).collect();
    if is_played_in(records, &roles) {
        return roles.into_iter().map(|role| role.and(Some(GridRole::Puzzle))).collect();
    }
    let mut start = 0;
    for page in records.chunk_by(on_one_page) {
        claim_unread_answers(page, &mut roles[start..start + page.len()]);
        start += page.len();
    }
    roles
}

pub fn on_one_page(a: &Record, b: &Record) -> bool {
    a.origin.source == b.origin.source && a.origin.page == b.origin.page
}

fn by_digits(record: &Record) -> Option<GridRole> {
    match record.status {
        Status::NoPuzzle | Status::Error => None,
        _ if record.number.is_none() && AnswerGrid::of(record).is_nearly_full() => Some(GridRole::Answer),
        _ => Some(GridRole::Puzzle),
    }
}

/// Filled grids that have cages, and of which none answers a puzzle, are puzzles that someone has solved.
fn is_played_in(records: &[Record], roles: &[Option<GridRole>]) -> bool {
    let with_role = |role| records.iter().zip(roles).filter(move |pair| *pair.1 == Some(role)).map(|pair| pair.0);
    let has_cages = |record: &Record| record.puzzle.as_ref().is_some_and(|puzzle| !puzzle.cages().is_empty());
    let targets: Vec<Expected> = with_role(GridRole::Puzzle).map(Expected::of).collect();
    with_role(GridRole::Answer).all(|record| {
        let guesses = Guesses::of(record);
        has_cages(record) && targets.iter().all(|target| target.misses(&guesses).is_none())
    })
}

/// A grid that cannot be read, on a page of answers, must not shift the numbers of the puzzles after it.
fn claim_unread_answers(page: &[Record], roles: &mut [Option<GridRole>]) {
    let answers = roles.iter().filter(|&&role| role == Some(GridRole::Answer)).count();
    let others: Vec<usize> = (0..page.len()).filter(|&at| roles[at] == Some(GridRole::Puzzle)).collect();
    let are_unread = others.iter().all(|&at| page[at].status == Status::Uncertain && page[at].number.is_none());
    if are_unread && answers > others.len() {
        for at in others {
            roles[at] = Some(GridRole::Answer);
        }
    }
}
