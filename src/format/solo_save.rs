//! A saved game of Simon Tatham's Solo: lines of `KEY :LENGTH:VALUE`, with a game ID and every move.

use super::solo;
use super::tokens::{excerpt, number};
use crate::base::error::{ErrorKind, Result, fail};
use crate::puzzle::{Cell, Position};

pub fn starts_here(line: &str) -> bool {
    line.starts_with("SAVEFILE:")
}

pub fn read<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Position> {
    let field = |line: &'a str| {
        let (key, rest) = line.split_once(':')?;
        Some((key.trim(), rest.split_once(':')?.1))
    };
    let fields: Vec<(&str, &str)> = lines.filter_map(field).collect();
    let value_of = |key: &str| match fields.iter().find(|field| field.0 == key) {
        Some(field) => Ok(field.1),
        None => fail!(Parse, "the saved game has no {key}; it may be cut short"),
    };
    if value_of("GAME")? != "Solo" {
        fail!(Unsupported, "this is a saved game of {}, and only Solo's are sudokus", excerpt(value_of("GAME")?));
    }
    let mut position = Position::from(solo::read(&format!("{}:{}", value_of("CPARAMS")?, value_of("DESC")?))?);
    // The moves after the current state were undone.
    let made = number::<usize>(value_of("STATEPOS")?)?.saturating_sub(1);
    let moves: Vec<_> =
        fields.iter().filter(|field| ["MOVE", "SOLVE", "RESTART"].contains(&field.0)).take(made).collect();
    if moves.len() < made {
        fail!(Parse, "the saved game has {} of its {made} moves; it is cut short", moves.len());
    }
    for &(key, value) in moves {
        if key == "RESTART" {
            position = position.puzzle.into();
        } else if play(&mut position, value).is_none() {
            return Err(ErrorKind::Parse.because(format_args!("{:?} is not a move of Solo", excerpt(value))));
        }
    }
    Position::new(position.puzzle, position.entries, position.marks)
}

/// `Rx,y,digit` writes a digit, `Px,y,digit` toggles a mark, 0 clears, `M` marks every digit, and `S` fills the grid.
fn play(position: &mut Position, text: &str) -> Option<()> {
    let Position { puzzle, entries, marks, .. } = position;
    let (kind, numbers) = text.split_at_checked(1)?;
    let numbers = numbers.split_terminator(',').map(|number| number.parse().ok().filter(|&number| number <= 9));
    let numbers: Vec<u8> = numbers.collect::<Option<_>>()?;
    let is_open = |cell: &Cell| puzzle.given(*cell).is_none();
    match (kind, &numbers[..]) {
        ("R" | "P", &[x, y, digit]) => {
            let cell = Cell::new(usize::from(y) + 1, usize::from(x) + 1).filter(is_open)?;
            if kind == "P" && digit > 0 {
                let digits = marks.entry(cell).or_default();
                match digits.iter().position(|&mark| mark == digit) {
                    Some(at) => _ = digits.remove(at),
                    None => digits.push(digit),
                }
            } else {
                marks.remove(&cell);
                entries.remove(&cell);
                entries.extend((digit > 0).then_some((cell, digit)));
            }
        }
        ("M", []) => {
            let empty = Cell::all().filter(|cell| is_open(cell) && !entries.contains_key(cell));
            *marks = empty.map(|cell| (cell, (1..=9).collect())).collect();
        }
        ("S", digits) if digits.len() == 81 => {
            *entries = Cell::all().zip(digits.iter().copied()).filter(|(cell, _)| is_open(cell)).collect();
            marks.clear();
        }
        _ => return None,
    }
    Some(())
}
