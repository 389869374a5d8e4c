//! Interactive Sudoku Solver's constraint strings: `.Cage~15~R1C3~R1C4`.

use std::fmt::Write;

use super::rules::{both_diagonals, refuse_rules};
use super::tokens::{excerpt, number};
use crate::base::error::{Result, fail};
use crate::puzzle::Cell;
use crate::puzzle::{Cage, Puzzle};

pub const SHAPE: &str = ".Shape~";

pub fn starts_here(line: &str) -> bool {
    let name = line.strip_prefix('.').and_then(|item| item.split_once(['~', '%']));
    name.is_some_and(|(name, _)| name.chars().all(|c| c.is_ascii_alphabetic() || c == '.'))
}

/// A rule with no arguments, such as ".AntiKing".
pub fn is_bare_rule(line: &str) -> bool {
    line.strip_prefix('.').is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))
}

pub fn read(string: &str) -> Result<Puzzle> {
    let (mut cages, mut givens, mut diagonals, mut unknown) = (Vec::new(), Vec::new(), [false; 2], Vec::new());
    for item in string.split('.').filter(|item| !item.is_empty()) {
        let fields: Vec<&str> = item.split('~').collect();
        match (&fields[0].to_ascii_lowercase()[..], &fields[1..]) {
            ("cage", [sum, cells @ ..]) => {
                let cells = cells.iter().map(|cell| cell.parse()).collect::<Result<Vec<Cell>>>()?;
                cages.push(Cage::new(Some(number(sum)?).filter(|&sum| sum > 0), cells));
            }
            ("" | "given", values) => {
                for value in values {
                    match value.split('_').collect::<Vec<_>>()[..] {
                        [cell, digit] => givens.push((cell.parse::<Cell>()?, number(digit)?)),
                        [_] => fail!(Parse, "the given {:?} has no digit", excerpt(value)),
                        _ => unknown.push("lists of candidates".to_owned()),
                    }
                }
            }
            ("diagonal", ["-1"]) => diagonals[0] = true,
            ("diagonal", ["1"]) => diagonals[1] = true,
            ("shape", [shape]) if shape.eq_ignore_ascii_case("9x9") => {}
            ("shape", shape) => {
                fail!(Unsupported, "this is a {} grid; only 9x9 is supported", excerpt(&shape.join(" ")))
            }
            _ => unknown.push(excerpt(fields[0])),
        }
    }
    let diagonals = both_diagonals(diagonals, &mut unknown);
    refuse_rules(unknown)?;
    let puzzle = Puzzle::new(cages)?.with_givens(givens.iter().copied())?;
    if let Some((cell, _)) = givens.iter().find(|&&(cell, digit)| puzzle.given(cell) != Some(digit)) {
        fail!(Parse, "{cell} is given two different digits");
    }
    Ok(puzzle.with_diagonals(diagonals))
}

pub fn write(puzzle: &Puzzle) -> String {
    let mut string = format!("{SHAPE}9x9");
    if puzzle.diagonals() {
        string += ".Diagonal~1.Diagonal~-1";
    }
    for cage in puzzle.cages() {
        _ = write!(string, ".Cage~{}~{}", cage.sum().unwrap_or(0), cage.set().join("~").to_uppercase());
    }
    for (cell, digit) in puzzle.givens() {
        _ = write!(string, ".~{}_{digit}", cell.to_string().to_uppercase());
    }
    string
}
