//! A classic sudoku, as forums, programs and spreadsheets write its 81 cells.

use super::candidates;
use crate::base::error::{ErrorKind, Result, fail};
use crate::puzzle::{Cell, Entries, Position, Puzzle};

const BLANKS: [char; 7] = ['.', '0', '_', 'x', 'X', '?', '·'];
/// Blanks to some, and lines to others.
const BLANKS_OR_LINES: [char; 2] = ['-', '*'];
const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// In a `.sdk` file, the grid under this heading is the one before it as played so far.
const PLAYED_HEADING: &str = "[state]";

/// A cell's digit, or 0.
fn cell(c: char) -> Option<u8> {
    match c {
        '1'..='9' => Some(c as u8 - b'0'),
        _ => BLANKS.contains(&c).then_some(0),
    }
}

fn cell_or_line(c: char) -> Option<u8> {
    cell(c).or(BLANKS_OR_LINES.contains(&c).then_some(0))
}

fn is_decoration(c: char) -> bool {
    c.is_whitespace() || "|!+-*=:,;[]\"'".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c)
}

/// The first run of exactly 81 cells in a line, whatever name, rating or solution stands beside it.
pub fn in_one_word(line: &str) -> Option<Vec<u8>> {
    let find = |ends_word: fn(char) -> bool, cell: fn(char) -> Option<u8>| {
        let words = line.split(ends_word).filter(|word| word.chars().count() == 81);
        let grids = words.filter_map(|word| word.chars().map(cell).collect::<Option<Vec<u8>>>());
        // A solution may stand before its puzzle.
        grids.filter(|grid| has_digits(grid)).min_by_key(|grid| !grid.contains(&0))
    };
    find(|c| cell(c).is_none() && !c.is_alphabetic(), cell).or_else(|| find(char::is_whitespace, cell_or_line))
}

fn has_digits(grid: &[u8]) -> bool {
    grid.iter().any(|&digit| digit > 0)
}

/// The cells of a line that is part of a grid: none for a rule between the boxes. `None` for a line of words.
fn cells_of(line: &str) -> Option<Vec<u8>> {
    if !line.chars().all(|c| cell(c).is_some() || is_decoration(c)) {
        return None;
    }
    let has_digits = line.contains(|c| ('1'..='9').contains(&c));
    if !has_digits && (line.contains("--") || line.contains("==")) {
        return Some(Vec::new());
    }
    let fields: Vec<&str> = line.split(SEPARATORS).map(|field| field.trim().trim_matches('"')).collect();
    let plain: Vec<u8> = line.chars().filter_map(cell).collect();
    if plain.len() < 9 && fields.len() == 9 && fields.iter().all(|field| field.chars().count() <= 1) {
        return Some(fields.iter().map(|field| field.chars().find_map(cell).unwrap_or(0)).collect());
    }
    let with_lines: Vec<u8> = line.chars().filter_map(cell_or_line).collect();
    Some(if with_lines.len() == 9 { with_lines } else { plain })
}

pub fn read(grid: &[u8]) -> Result<Position> {
    if !has_digits(grid) {
        fail!(Parse, "the grid is empty");
    }
    Ok(Puzzle::default().with_givens(filled(grid))?.into())
}

/// 81 digits, with 0 for a blank.
pub fn write(puzzle: &Puzzle) -> String {
    Cell::all().map(|cell| char::from(b'0' + puzzle.given(cell).unwrap_or(0))).collect()
}

fn filled(grid: &[u8]) -> impl Iterator<Item = (Cell, u8)> {
    Cell::all().zip(grid.iter().copied()).filter(|&(_, digit)| digit > 0)
}

/// Grids that run over several lines, as they are gathered.
#[derive(Default)]
struct Reader {
    found: Vec<Result<Position>>,
    cells: Vec<u8>,
    /// Each line's number, and its count of cells.
    lines: Vec<(usize, usize)>,
    is_played: bool,
}

impl Reader {
    fn add(&mut self, number: usize, cells: Vec<u8>) {
        // Between grids, a line shorter than a row is a puzzle's number or date.
        if self.cells.len().is_multiple_of(81) && cells.len() < 9 {
            self.finish();
        } else if !cells.is_empty() {
            self.lines.push((number, cells.len()));
            self.cells.extend(cells);
        }
    }

    fn finish(&mut self) {
        let (cells, lines) = (std::mem::take(&mut self.cells), std::mem::take(&mut self.lines));
        let Some(&(first, width)) = lines.first() else { return };
        // Rows of one length, or a long line that was wrapped: a short row must not be made up by a long one.
        let odd = lines.iter().find(|line| width == 9 && line.1 != 9);
        if let Some((number, count)) = odd {
            self.fail(format!("line {number}: the row has {count} cells; it needs 9"));
        } else if cells.len().is_multiple_of(81) {
            cells.chunks(81).for_each(|grid| self.take(grid));
        } else if cells.len() > 40 {
            self.fail(format!("line {first}: the grid has {} cells; it needs 81", cells.len()));
        }
    }

    fn fail(&mut self, cause: String) {
        self.found.push(Err(ErrorKind::Parse.because(cause)));
    }

    fn take(&mut self, grid: &[u8]) {
        match self.found.last_mut() {
            Some(Ok(position)) if std::mem::take(&mut self.is_played) => {
                let open = filled(grid).filter(|&(cell, _)| position.puzzle.given(cell).is_none());
                position.entries = open.collect::<Entries>();
            }
            _ => self.found.push(read(grid)),
        }
    }
}

/// Every grid in a text; none if it holds nothing like one.
pub fn read_all(text: &str) -> Vec<Result<Position>> {
    let mut reader = Reader::default();
    let lines: Vec<&str> = text.lines().collect();
    let mut number = 0;
    while let Some(line) = lines.get(number) {
        let with_candidates = candidates::read(&lines[number..]);
        let line = line.split_once('#').map_or(*line, |(before, _)| before);
        number += 1;
        if let Some((position, taken)) = with_candidates {
            reader.finish();
            reader.found.push(position);
            number += taken - 1;
        } else if let Some(grid) = in_one_word(line) {
            reader.finish();
            reader.take(&grid);
        } else if let Some(cells) = cells_of(line) {
            reader.add(number, cells);
        } else {
            reader.finish();
            reader.is_played = line.trim().eq_ignore_ascii_case(PLAYED_HEADING);
        }
    }
    reader.finish();
    reader.found
}
