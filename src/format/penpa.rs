//! Penpa+ links: a deflated drawing, in which everything is placed by point number.

use std::collections::BTreeSet;
use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde_json::{Map, Value, json};

use super::fpuzzles::{is_blank, items, label_sum, plain};
use super::{both_diagonals, excerpt, json, number, refuse_rules, require_9x9};
use crate::base::error::{ErrorKind, Result, fail};
use crate::base::limits::MAX_INFLATED_BYTES;
use crate::puzzle::{Cage, Puzzle};
use crate::puzzle::{Cell, Cells};

/// What follows a "z", and the quoted word that the pair stands for.
const ABBREVIATIONS: &str = "9qa Qpu_q Apu_a Ggrid Medit_mode Ssurface Lline ElineE Wwall Ccage Nnumber Ysymbol \
    Pspecial Bboard Rcommand_redo Ucommand_undo 8command_replay 1numberS Ffreeline 2freelineE Tthermo 3arrows \
    Ddirection 0squareframe 5polygon 4deletelineE 6killercages 7nobulbthermo ___a";
const KNOWN_KEYS: [&str; 5] = ["killercages", "numbers", "number", "cage", "linee"];
const BOX_LINE: u8 = 2;
const DIAGONAL_LINE: u8 = 12;
const CAGE_LINE: u8 = 10;

/// Two point numbers, the lower first.
type Segment = (usize, usize);

fn segment(a: usize, b: usize) -> Segment {
    (a.min(b), a.max(b))
}

/// The numbering of points on a board with margins.
struct Points {
    width: usize,
    height: usize,
    top: usize,
    left: usize,
}

impl Points {
    const PLAIN: Points = Points { width: 13, height: 13, top: 0, left: 0 };

    fn centre(&self, cell: Cell) -> usize {
        (cell.y() + 2 + self.top) * self.width + cell.x() + 2 + self.left
    }

    fn cell(&self, centre: usize) -> Option<Cell> {
        Cell::all().find(|&cell| self.centre(cell) == centre)
    }

    /// The grid node `x` cells right of the top left corner and `y` cells down.
    fn node(&self, x: usize, y: usize) -> usize {
        self.width * self.height + (y + 1 + self.top) * self.width + x + 1 + self.left
    }

    /// Corners count 0 top left, 1 top right, 2 bottom left, 3 bottom right.
    fn inner_corner(&self, cell: Cell, corner: usize) -> usize {
        4 * (self.width * self.height + self.centre(cell)) + corner
    }

    fn cell_of_corner(&self, point: usize) -> Option<Cell> {
        self.cell((point / 4).checked_sub(self.width * self.height)?)
    }

    /// The lines `at` these distances from the top and from the left.
    fn grid_lines(&self, at: &[usize]) -> BTreeSet<Segment> {
        let steps = at.iter().flat_map(|&line| (0..9).map(move |step| (line, step)));
        steps
            .flat_map(|(line, step)| {
                [(self.node(line, step), self.node(line, step + 1)), (self.node(step, line), self.node(step + 1, line))]
            })
            .collect()
    }

    fn diagonals(&self) -> [BTreeSet<Segment>; 2] {
        [|x| x, |x| 9 - x].map(|across: fn(usize) -> usize| {
            (0..9).map(|y| segment(self.node(across(y), y), self.node(across(y + 1), y + 1))).collect()
        })
    }

    fn outline(&self, cage: Cells) -> Vec<Segment> {
        let mate = |cell: Cell, right, down| cell.step(right, down).filter(|&next| cage.contains(next));
        let mut segments = Vec::new();
        for cell in cage.iter() {
            for (right, down, a, b) in [(0, -1, 0, 1), (-1, 0, 0, 2), (1, 0, 1, 3), (0, 1, 2, 3)] {
                if mate(cell, right, down).is_none() {
                    segments.push((self.inner_corner(cell, a), self.inner_corner(cell, b)));
                }
            }
            // For the mates to the right and below: each flank, and the corners that face each other on it.
            for (step, flank, from, to) in
                [((1, 0), (0, -1), 1, 0), ((1, 0), (0, 1), 3, 2), ((0, 1), (-1, 0), 2, 0), ((0, 1), (1, 0), 3, 1)]
            {
                let Some(next) = mate(cell, step.0, step.1) else { continue };
                if mate(cell, flank.0, flank.1).and(mate(next, flank.0, flank.1)).is_none() {
                    segments.push((self.inner_corner(cell, from), self.inner_corner(next, to)));
                }
            }
        }
        segments
    }
}

fn unpack(payload: &str) -> Result<String> {
    let damaged = || ErrorKind::Parse.because("the Penpa+ link is damaged or cut short; copy all of it");
    let deflated = STANDARD_NO_PAD.decode(payload.trim_end_matches('=')).map_err(|_| damaged())?;
    let mut bytes = Vec::new();
    DeflateDecoder::new(&deflated[..])
        .take(MAX_INFLATED_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|_| damaged())?;
    if bytes.len() > MAX_INFLATED_BYTES {
        fail!(TooLarge, "the link expands to more than {MAX_INFLATED_BYTES} bytes, which no puzzle needs");
    }
    let short = String::from_utf8_lossy(&bytes);
    let (mut text, mut chars) = (String::new(), short.chars());
    while let Some(c) = chars.next() {
        match (c == 'z').then(|| chars.next()).flatten() {
            None | Some('Z') => text.push(c),
            Some('O') => text += "null",
            Some(code) => match ABBREVIATIONS.split(' ').find_map(|entry| entry.strip_prefix(code)) {
                Some(word) => text += &format!("\"{word}\""),
                None => text.extend([c, code]),
            },
        }
    }
    Ok(text)
}

fn read_points(header: &[&str], margins: &str) -> Result<Points> {
    let ["sudoku" | "square", columns, rows, _, turn, mirror_x, mirror_y, ..] = header else {
        fail!(Unsupported, "the Penpa+ grid is of type {:?}; only square grids are supported", excerpt(header[0]));
    };
    if [*turn, *mirror_x, *mirror_y] != ["0", "1", "1"] {
        fail!(Unsupported, "the Penpa+ grid is turned or mirrored; set it upright and share it again");
    }
    let Ok(margins) = serde_json::from_str::<[u8; 4]>(margins) else {
        fail!(Parse, "the Penpa+ link has no list of margins");
    };
    let [top, bottom, left, right] = margins.map(usize::from);
    let (columns, rows) = (usize::from(number::<u8>(columns)?), usize::from(number::<u8>(rows)?));
    require_9x9(columns.saturating_sub(left + right), rows.saturating_sub(top + bottom))?;
    Ok(Points { width: columns + 4, height: rows + 4, top, left })
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn segments(object: &Value) -> Result<BTreeSet<Segment>> {
    let ends = entries(object).map(|(key, _)| key.split_once(',').unwrap_or((key, "")));
    ends.map(|(a, b)| Ok(segment(number(a)?, number(b)?))).collect()
}

fn read_cages(drawing: &Value, points: &Points, unknown: &mut Vec<String>) -> Result<Vec<Cage>> {
    let mut cages = Vec::new();
    for list in items(&drawing["killercages"]).iter().filter(|list| !is_blank(list)) {
        match items(list).iter().map(|centre| points.cell(centre.as_u64()? as usize)).collect::<Option<Cells>>() {
            Some(cells) => cages.push(Cage::over(None, cells)),
            None => unknown.push("cages outside the grid".into()),
        }
    }
    for (point, label) in entries(&drawing["numbers"]).filter(|(_, label)| !is_blank(&label[0])) {
        let cell = points.cell_of_corner(number(point)?);
        match cages.iter_mut().find(|cage| cage.sum().is_none() && cell.is_some_and(|cell| cage.set().contains(cell))) {
            Some(cage) => *cage = Cage::over(label_sum(&label[0], unknown), cage.set()),
            None => unknown.push("corner numbers that belong to no cage".into()),
        }
    }
    let outlines: BTreeSet<Segment> = cages.iter().flat_map(|cage| points.outline(cage.set())).collect();
    if !segments(&drawing["cage"])?.is_subset(&outlines) {
        unknown.push("cages drawn freehand".into());
    }
    Ok(cages)
}

pub fn read(payload: &str) -> Result<Puzzle> {
    let text = unpack(payload)?;
    let [header, margins, _, drawing, ..] = text.split('\n').collect::<Vec<_>>()[..] else {
        fail!(Parse, "the Penpa+ link holds no drawing");
    };
    let header: Vec<&str> = header.split(',').collect();
    let (points, drawing) = (read_points(&header, margins)?, json::value(drawing)?);
    let is_content = |key: &str| !KNOWN_KEYS.contains(&key) && !key.starts_with("command_");
    let mut unknown: Vec<String> = entries(&drawing)
        .filter(|(key, value)| is_content(key) && !is_blank(value))
        .map(|(key, _)| excerpt(key))
        .collect();
    let cages = read_cages(&drawing, &points, &mut unknown)?;
    let mut givens = Vec::new();
    for (centre, label) in entries(&drawing["number"]).filter(|(_, label)| !is_blank(&label[0])) {
        match (points.cell(number(centre)?), number(&plain(&label[0]))) {
            (Some(cell), Ok(digit @ 1..=9)) if label[2] == "1" => givens.push((cell, digit)),
            _ => unknown.push("clues other than givens".into()),
        }
    }
    let (lines, drawn) = (segments(&drawing["linee"])?, points.diagonals());
    let diagonals =
        [(11, &drawn[0]), (14, &drawn[1])].map(|(flag, line)| header.get(flag) == Some(&"1") || line.is_subset(&lines));
    let diagonals = both_diagonals(diagonals, &mut unknown);
    let mut expected = points.grid_lines(&[0, 3, 6, 9]);
    expected.extend(drawn.into_iter().flatten().filter(|_| diagonals));
    if !lines.is_subset(&expected) {
        unknown.push("jigsaw regions or other drawn lines".into());
    }
    refuse_rules(unknown)?;
    Ok(Puzzle::new(cages)?.with_givens(givens)?.with_diagonals(diagonals))
}

pub fn write(puzzle: &Puzzle) -> Result<String> {
    let points = Points::PLAIN;
    let styled = |style: u8| move |(a, b): Segment| (format!("{a},{b}"), Value::from(style));
    let diagonals = points.diagonals().into_iter().flatten().filter(|_| puzzle.diagonals()).map(styled(DIAGONAL_LINE));
    let cages = puzzle.cages().iter();
    let label = |cage: &Cage| {
        let text = cage.sum().map(|sum| if sum > 9 { format!(" {sum}") } else { sum.to_string() })?;
        Some((points.inner_corner(cage.head(), 0).to_string(), json!([text, 1])))
    };
    let given = |(cell, digit): (Cell, u8)| (points.centre(cell).to_string(), json!([digit.to_string(), 1, "1"]));
    let drawing = json!({
        "killercages": cages.clone().map(|cage| cage.cells().map(|cell| points.centre(cell)).collect()).collect::<Vec<Vec<_>>>(),
        "numberS": cages.clone().filter_map(label).collect::<Map<_, _>>(),
        "number": puzzle.givens().map(given).collect::<Map<_, _>>(),
        "cage": cages.flat_map(|cage| points.outline(cage.set())).map(styled(CAGE_LINE)).collect::<Map<_, _>>(),
        "lineE": points.grid_lines(&[3, 6]).into_iter().map(styled(BOX_LINE)).chain(diagonals).collect::<Map<_, _>>(),
        "surface": {}, "symbol": {}, "line": {}, "wall": {}, "deletelineE": {},
        "thermo": [], "arrows": [], "direction": [], "squareframe": [], "polygon": [], "nobulbthermo": [],
    });
    let centres = Cell::all().map(|cell| points.centre(cell));
    let steps: Value = centres.scan(0, |last, centre| Some(centre - std::mem::replace(last, centre))).collect();
    let flag = u8::from(puzzle.diagonals());
    let text = format!(
        "sudoku,9,9,38,0,1,1,380,380,84,84,{flag},0,0,{flag}\n[0,0,0,0]\n[\"1\",\"2\",\"1\"]~\"sudoku\"~[\"1\",9]\n{drawing}\n\n{steps}"
    );
    let mut deflater = DeflateEncoder::new(Vec::new(), Compression::best());
    deflater.write_all(text.replace('z', "zZ").as_bytes())?;
    Ok(format!("https://swaroopg92.github.io/penpa-edit/#m=solve&p={}", STANDARD.encode(deflater.finish()?)))
}
