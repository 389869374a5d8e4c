//! Writing a Penpa+ link.

use serde_json::{Map, Value, json};

use super::packing::{AUTHOR_LABEL, TITLE_LABEL, pack, pack_field};
use super::points::{Points, Segment};
use crate::base::error::Result;
use crate::format::rules::for_players;
use crate::format::tokens::{one_line, run_together};
use crate::puzzle::{Cage, Cell, Position, Puzzle, Solution};

const SITE: &str = "https://swaroopg92.github.io/penpa-edit/";
const POINTS: Points = Points::PLAIN;

const BOX_LINE: u8 = 2;
const DIAGONAL_LINE: u8 = 12;
const CAGE_LINE: u8 = 10;
const BLACK: u8 = 1;
const PLAYERS_BLUE: u8 = 9;
const NORMAL_SIZE: &str = "1";
const SMALL_SIZE: &str = "5";

/// With this tag Penpa+ marks digits that clash, whatever the title.
const TAGS: &str = r#"["classic"]"#;
const TAGS_LINE: usize = 17;
/// Otherwise a player's shading and lines would count against the answer.
const CHECK_NUMBERS_ONLY: &str = r#"{"sol_number":true}"#;

pub fn write(position: &Position, solution: Option<&Solution>) -> Result<String> {
    let puzzle = &position.puzzle;
    let centres = Cell::all().map(|cell| POINTS.centre(cell));
    let steps: Value = centres.scan(0, |last, centre| Some(centre - std::mem::replace(last, centre))).collect();
    let mut lines = vec![String::new(); TAGS_LINE + 1];
    lines[0] = header(puzzle);
    lines[1] = "[0,0,0,0]".into();
    lines[3] = puzzle_layer(puzzle).to_string();
    lines[5] = steps.to_string();
    lines[TAGS_LINE] = TAGS.into();
    let link = if position.entries.is_empty() && position.marks.is_empty() {
        lines[2] = r#"["1","2","1"]~"sudoku"~["1",9]"#.into();
        lines[7] = CHECK_NUMBERS_ONLY.into();
        format!("{SITE}#m=solve&p={}", pack(&lines.join("\n"))?)
    } else {
        // A link to solve loses the player's layer. This is the form of a game that is resumed.
        lines[2] = r#"{"grid":["1","2","1"],"pu_a":{"edit_mode":"sudoku"}}"#.into();
        lines[4] = players_layer(position).to_string();
        lines[7] = "00:00:00:00:0".into();
        lines[8] = CHECK_NUMBERS_ONLY.into();
        format!("{SITE}#m=edit&p={}&l=solvedup", pack(&lines.join("\n"))?)
    };
    match solution {
        Some(solution) => Ok(format!("{link}&a={}", pack(&answer(puzzle, solution).to_string())?)),
        None => Ok(link),
    }
}

fn header(puzzle: &Puzzle) -> String {
    let flag = u8::from(puzzle.diagonals());
    let title = pack_field(TITLE_LABEL, &one_line(puzzle.title().unwrap_or_default()));
    let author = pack_field(AUTHOR_LABEL, &one_line(puzzle.author().unwrap_or_default()));
    let rules = pack_field("", &for_players(puzzle));
    format!("sudoku,9,9,38,0,1,1,380,380,84,84,{flag},0,0,{flag},{title},{author},,{rules}")
}

/// Penpa+ needs every key of a layer.
fn empty_layer() -> Value {
    json!({
        "number": {}, "numberS": {}, "cage": {}, "lineE": {}, "surface": {}, "symbol": {}, "line": {}, "wall": {},
        "deletelineE": {}, "killercages": [], "thermo": [], "arrows": [], "direction": [], "squareframe": [],
        "polygon": [], "nobulbthermo": [],
    })
}

fn number(cell: Cell, digits: &[u8], colour: u8, size: &str) -> (String, Value) {
    (POINTS.centre(cell).to_string(), json!([run_together(digits), colour, size]))
}

fn puzzle_layer(puzzle: &Puzzle) -> Value {
    let styled = |style: u8| move |(a, b): Segment| (format!("{a},{b}"), Value::from(style));
    let diagonals = POINTS.diagonals().into_iter().flatten().filter(|_| puzzle.diagonals()).map(styled(DIAGONAL_LINE));
    let cages = puzzle.cages().iter();
    let centres = |cage: &Cage| cage.cells().map(|cell| POINTS.centre(cell)).collect::<Value>();
    let label = |cage: &Cage| {
        let text = cage.sum().map(|sum| if sum > 9 { format!(" {sum}") } else { sum.to_string() })?;
        Some((POINTS.inner_corner(cage.head(), 0).to_string(), json!([text, BLACK])))
    };
    let mut layer = empty_layer();
    layer["killercages"] = cages.clone().map(centres).collect();
    layer["numberS"] = cages.clone().filter_map(label).collect();
    layer["number"] = puzzle.givens().map(|(cell, digit)| number(cell, &[digit], BLACK, NORMAL_SIZE)).collect();
    layer["cage"] = cages.flat_map(|cage| POINTS.outline(cage.set())).map(styled(CAGE_LINE)).collect();
    layer["lineE"] = POINTS.grid_lines(&[3, 6]).into_iter().map(styled(BOX_LINE)).chain(diagonals).collect();
    layer
}

fn players_layer(position: &Position) -> Value {
    let marks = position.marks.iter().map(|(&cell, marks)| number(cell, marks, PLAYERS_BLUE, SMALL_SIZE));
    let entries = position.entries.iter().map(|(&cell, &digit)| number(cell, &[digit], PLAYERS_BLUE, NORMAL_SIZE));
    let mut layer = empty_layer();
    layer["number"] = marks.chain(entries).collect::<Map<_, _>>().into();
    layer
}

/// Penpa+ compares this text with one that it makes of the player's layer: six lists, each sorted as strings.
fn answer(puzzle: &Puzzle, solution: &Solution) -> Value {
    let open = Cell::all().filter(|&cell| puzzle.given(cell).is_none());
    let mut numbers: Vec<String> =
        open.map(|cell| format!("{},{}", POINTS.centre(cell), solution.digit(cell))).collect();
    numbers.sort();
    json!([[], [], [], [], numbers, []])
}
