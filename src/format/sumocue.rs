//! SumoCue: `=SUM` at each cage's first cell, and `+INDEX` of that cell in the rest.

use super::regions::{are_the_boxes, group_cells};
use super::rules::{JIGSAW, refuse_rules};
use super::tokens::number;
use crate::base::error::{Result, fail};
use crate::puzzle::Cell;
use crate::puzzle::{Cage, Puzzle};

pub fn read(string: &str) -> Result<Puzzle> {
    let string = string.to_ascii_uppercase();
    let Some(body) = string.strip_prefix("SUMOCUEV1") else {
        fail!(Unsupported, "only version 1 of the SumoCue format is known");
    };
    let marks: Vec<&str> = body.matches(['=', '+']).collect();
    let fields: Vec<&str> = body.split(['=', '+']).collect();
    refuse_rules(fields[0].chars().filter(|&c| c != 'D').map(|c| format!("the SumoCue flag \"{c}\"")).collect())?;
    if marks.len() != 81 {
        fail!(Parse, "the SumoCue string has {} cells; it needs 81", marks.len());
    }
    let split = fields[1..].iter().map(|field| field.split_once('J').unwrap_or((field, "")));
    let regions = group_cells(Cell::all().zip(split.clone().map(|(_, region)| region)));
    if body.contains('J') && !are_the_boxes(regions.into_values()) {
        refuse_rules(vec![JIGSAW.into()])?;
    }
    let values = split.map(|(value, _)| number::<u16>(value)).collect::<Result<Vec<_>>>()?;
    let mut heads = Vec::new();
    for cell in Cell::all() {
        let is_head = marks[cell.index()] == "=";
        let head = if is_head { cell.index() } else { values[cell.index()].into() };
        if marks.get(head) == Some(&"=") && values[head] > 0 {
            heads.push((cell, head));
        } else if !is_head {
            fail!(Parse, "{cell} points at cell number {head}, which holds no sum");
        }
    }
    let cages = group_cells(heads).into_iter().map(|(head, cells)| Cage::over(Some(values[head].into()), cells));
    Ok(Puzzle::new(cages)?.with_diagonals(!fields[0].is_empty()))
}

pub fn write(puzzle: &Puzzle) -> String {
    let entry = |cell| match puzzle.cage_of(cell) {
        Some(cage) if cage.head() != cell => format!("+{}", cage.head().index()),
        cage => format!("={}", cage.and_then(Cage::sum).unwrap_or(0)),
    };
    format!("SumoCueV1{}{}", if puzzle.diagonals() { "D" } else { "" }, Cell::all().map(entry).collect::<String>())
}
