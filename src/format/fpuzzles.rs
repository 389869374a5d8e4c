//! f-puzzles JSON, which SudokuPad reads too. Keys arrive in lower case.

use serde_json::{Value, json};

use super::regions::{are_the_boxes, boxes, group_cells};
use super::rules::{GIVEN_MARKS, JIGSAW, both_diagonals, for_players, refuse_rules};
use super::value::{self, cell_objects, cell_values, digit, is_blank, items, label_sum, plain};
use super::{lz, notes};
use crate::base::error::{Result, fail};
use crate::puzzle::house::diagonals;
use crate::puzzle::{Cage, Cell, Cells, Marks, Position, Puzzle, Solution};

const DRAWING_KEYS: [&str; 6] = ["size", "grid", "killercage", "cage", "diagonal-", "diagonal+"];

pub fn read_payload(payload: &str) -> Result<Position> {
    read(&value::parse(&lz::decompress(payload)?)?)
}

pub fn read(file: &Value) -> Result<Position> {
    if file.get("grid").is_none() {
        fail!(Unsupported, "this is not an f-puzzles puzzle: it has no \"grid\"");
    }
    let cells = cell_objects(&file["grid"])?;
    let mut unknown = Vec::new();
    let notes = notes::read(file, &DRAWING_KEYS, &file["cage"], &mut unknown);
    if items(&file["cage"]).iter().any(|cage| notes::in_label(cage).is_none()) {
        unknown.push("cosmetic cages".into());
    }
    let region = |(cell, object): (Cell, &Value)| {
        (cell, object.get("region").map_or(Some((cell.y() / 3 * 3 + cell.x() / 3) as u64), Value::as_u64))
    };
    if !are_the_boxes(group_cells(cells.clone().map(region)).into_values()) {
        unknown.push(JIGSAW.into());
    }
    if cells.clone().any(|(_, object)| !is_blank(&object["givenpencilmarks"])) {
        unknown.push(GIVEN_MARKS.into());
    }
    let diagonals = both_diagonals(["diagonal-", "diagonal+"].map(|key| !is_blank(&file[key])), &mut unknown);
    let mut cages = Vec::new();
    for cage in items(&file["killercage"]).iter().filter(|cage| notes::in_label(cage).is_none()) {
        let cells = items(&cage["cells"]).iter().map(|name| plain(name).parse()).collect::<Result<Vec<Cell>>>()?;
        cages.push(Cage::new(label_sum(&cage["value"], &mut unknown), cells));
    }
    let shades: Vec<Cells> =
        group_cells(cells.clone().map(|(cell, object)| (cell, shade(object)))).into_values().collect();
    if !is_decoration(&shades, &cages, diagonals) {
        unknown.push("shaded cells".into());
    }
    refuse_rules(unknown)?;
    let givens = cell_values(cells.clone().filter(|(_, object)| object["given"] == true))?;
    let puzzle = notes.put_on(Puzzle::new(cages)?.with_givens(givens)?.with_diagonals(diagonals));
    let open = cells.filter(|(_, object)| object["given"] != true);
    let entries = open.clone().filter_map(|(cell, object)| Some((cell, digit(&object["value"])?)));
    let unfilled = open.filter(|(_, object)| digit(&object["value"]).is_none());
    let marks: Marks = unfilled.map(|(cell, object)| (cell, pencil_marks(object))).collect();
    Position::new(puzzle, entries.collect(), marks)
}

fn pencil_marks(cell: &Value) -> Vec<u8> {
    ["centerpencilmarks", "cornerpencilmarks"].iter().flat_map(|key| items(&cell[key])).filter_map(digit).collect()
}

/// The setter's colour for a cell. A player's is `highlight`.
fn shade(cell: &Value) -> String {
    let colours = [&cell["c"], &cell["carray"]].into_iter().filter(|colour| !is_blank(colour));
    colours.map(plain).filter(|colour| colour != "#ffffff").collect()
}

/// Whether shading only picks out the boxes, the cages or the diagonals. Any other may stand for a rule.
fn is_decoration(shades: &[Cells], cages: &[Cage], has_diagonals: bool) -> bool {
    let is_one_shade = |cells: Cells| shades.iter().any(|shade| shade.covers(cells));
    let caged: Cells = cages.iter().map(Cage::set).collect();
    let cross: Cells = diagonals().iter().copied().collect();
    boxes().iter().all(|&cells| is_one_shade(cells))
        || caged == Cells::ALL && cages.iter().all(|cage| is_one_shade(cage.set()))
        || has_diagonals && is_one_shade(cross) && is_one_shade(Cells::ALL - cross)
}

pub fn write(position: &Position, solution: Option<&Solution>) -> String {
    format!("https://www.f-puzzles.com/?load={}", payload(position, solution))
}

/// The compressed JSON that a link carries.
pub fn payload(position: &Position, solution: Option<&Solution>) -> String {
    let puzzle = &position.puzzle;
    let row = |y| (0..9).map(|x| cell_object(position, Cell::at(x, y))).collect();
    let grid: Vec<Vec<Value>> = (0..9).map(row).collect();
    let cage = |cage: &Cage| {
        let cells: Vec<String> = cage.cells().map(|cell| cell.to_string().to_uppercase()).collect();
        cage.sum().map_or(json!({"cells": cells}), |sum| json!({"cells": cells, "value": sum.to_string()}))
    };
    let cages: Vec<Value> = puzzle.cages().iter().map(cage).collect();
    let mut file = json!({"grid": grid, "killercage": cages, "ruleset": for_players(puzzle)});
    if puzzle.diagonals() {
        (file["diagonal-"], file["diagonal+"]) = (true.into(), true.into());
    }
    if let Some(title) = puzzle.title() {
        file["title"] = title.into();
    }
    if let Some(author) = puzzle.author() {
        file["author"] = author.into();
    }
    if let Some(solution) = solution {
        file["solution"] = solution.0.to_vec().into();
    }
    // Other programs know the format by its opening, so "size" goes first.
    lz_str::compress_to_base64(&format!("{{\"size\":9,{}", &file.to_string()[1..]))
}

fn cell_object(position: &Position, cell: Cell) -> Value {
    match (position.puzzle.given(cell), position.entries.get(&cell), position.marks.get(&cell)) {
        (Some(digit), ..) => json!({"value": digit, "given": true}),
        // SudokuPad ignores a value that is not given, but shows the mark.
        (_, Some(digit), _) => json!({"value": digit, "centerPencilMarks": [digit]}),
        (.., Some(marks)) => json!({"centerPencilMarks": marks}),
        _ => json!({}),
    }
}
