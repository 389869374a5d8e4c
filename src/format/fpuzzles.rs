//! f-puzzles JSON, which SudokuPad reads too. Keys arrive in lower case.

use serde_json::{Value, json};

use super::{JIGSAW, are_the_boxes, both_diagonals, excerpt, group_cells, number, refuse_rules, require_9x9};
use crate::base::error::{Result, fail};
use crate::puzzle::Cell;
use crate::puzzle::{Cage, Puzzle, Solution};

const KNOWN_KEYS: [&str; 11] = [
    "size",
    "grid",
    "killercage",
    "diagonal-",
    "diagonal+",
    "title",
    "author",
    "ruleset",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
];

pub fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(list) => list.is_empty(),
        Value::Object(map) => map.is_empty(),
        Value::Bool(true) | Value::Number(_) => false,
    }
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A string's content, or any other value as JSON.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The sum in a cage's label. Any other text is a rule that we don't know.
pub fn label_sum(label: &Value, unknown_rules: &mut Vec<String>) -> Option<u32> {
    let sum = number(&plain(label)).ok();
    if sum.is_none() && !is_blank(label) {
        unknown_rules.push(format!("the cage label {:?}", excerpt(&plain(label))));
    }
    sum
}

/// The 81 cell objects of a list of rows.
pub fn cell_objects(rows: &Value) -> Result<impl Iterator<Item = (Cell, &Value)> + Clone> {
    let widths = items(rows).iter().map(|row| items(row).len());
    require_9x9(widths.clone().find(|&width| width != 9).unwrap_or(9), widths.len())?;
    Ok(Cell::all().zip(items(rows).iter().flat_map(items)))
}

pub fn read(file: &Value) -> Result<Puzzle> {
    let Some(keys) = file.as_object().filter(|keys| keys.contains_key("grid")) else {
        fail!(Unsupported, "this is not an f-puzzles puzzle: it has no \"grid\"");
    };
    let cells = cell_objects(&file["grid"])?;
    let extra = keys.iter().filter(|(key, value)| !KNOWN_KEYS.contains(&&key[..]) && !is_blank(value));
    let mut unknown: Vec<String> =
        extra.map(|(key, _)| if key == "cage" { "cosmetic cages".into() } else { excerpt(key) }).collect();
    let region = |(cell, object): (Cell, &Value)| {
        (cell, object.get("region").map_or(Some((cell.y() / 3 * 3 + cell.x() / 3) as u64), Value::as_u64))
    };
    if !are_the_boxes(group_cells(cells.clone().map(region)).into_values()) {
        unknown.push(JIGSAW.into());
    }
    if cells.clone().any(|(_, object)| !is_blank(&object["givenpencilmarks"])) {
        unknown.push("given pencil marks".into());
    }
    let diagonals = both_diagonals(["diagonal-", "diagonal+"].map(|key| !is_blank(&file[key])), &mut unknown);
    let mut cages = Vec::new();
    for cage in items(&file["killercage"]) {
        let cells = items(&cage["cells"]).iter().map(|name| plain(name).parse()).collect::<Result<Vec<Cell>>>()?;
        cages.push(Cage::new(label_sum(&cage["value"], &mut unknown), cells));
    }
    refuse_rules(unknown)?;
    let givens = cells.filter(|(_, object)| object["given"] == true && !is_blank(&object["value"]));
    let givens =
        givens.map(|(cell, object)| Ok((cell, number(&plain(&object["value"]))?))).collect::<Result<Vec<_>>>()?;
    Ok(Puzzle::new(cages)?.with_givens(givens)?.with_diagonals(diagonals))
}

/// The compressed JSON that a link carries.
pub fn payload(puzzle: &Puzzle, solution: Option<&Solution>) -> String {
    let object = |cell| puzzle.given(cell).map_or(json!({}), |digit| json!({"value": digit, "given": true}));
    let grid: Vec<Vec<Value>> = (0..9).map(|y| (0..9).map(|x| object(Cell::at(x, y))).collect()).collect();
    let cage = |cage: &Cage| {
        let cells: Vec<String> = cage.cells().map(|cell| cell.to_string().to_uppercase()).collect();
        cage.sum().map_or(json!({"cells": cells}), |sum| json!({"cells": cells, "value": sum.to_string()}))
    };
    let mut rules = "Normal sudoku rules apply. Digits in a cage do not repeat, and add to its sum.".to_owned();
    let mut file = json!({"grid": grid, "killercage": puzzle.cages().iter().map(cage).collect::<Vec<_>>()});
    if puzzle.diagonals() {
        (file["diagonal-"], file["diagonal+"]) = (true.into(), true.into());
        rules += " Digits do not repeat on the two long diagonals.";
    }
    file["ruleset"] = rules.into();
    if let Some(solution) = solution {
        file["solution"] = solution.0.to_vec().into();
    }
    // Other programs know the format by its opening, so "size" goes first.
    lz_str::compress_to_base64(&format!("{{\"size\":9,{}", &file.to_string()[1..]))
}
