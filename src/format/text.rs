//! Our own format for typing: a grid of cage names, then sums, givens and diagonals.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use super::{Entries, Position, excerpt, group_cells};
use crate::base::error::{Error, ErrorKind, Result};
use crate::puzzle::Cell;
use crate::puzzle::{Cage, Marks, Puzzle, Solution};

const NO_CAGE: &str = ".";
const LONGEST_NAME: usize = 3;

#[derive(Clone)]
struct Token {
    text: String,
    line: usize,
    column: usize,
}

impl Token {
    fn error(&self, cause: impl Display) -> Error {
        ErrorKind::Parse.because(format_args!("line {}, column {}: {cause}", self.line, self.column))
    }

    fn is_name(&self) -> bool {
        self.text == NO_CAGE
            || self.text.chars().count() <= LONGEST_NAME && self.text.chars().all(char::is_alphanumeric)
    }

    fn shown(&self) -> String {
        format!("{:?}", excerpt(&self.text))
    }
}

struct Line {
    tokens: Vec<Token>,
    has_pairs: bool,
}

impl Line {
    fn new(number: usize, text: &str) -> Line {
        let text = text.split('#').next().unwrap_or_default();
        let mut tokens: Vec<Token> = Vec::new();
        let mut in_token = false;
        for (column, c) in text.chars().enumerate() {
            let separates = c.is_whitespace() || ",;|=:\"+".contains(c);
            if !separates && !in_token {
                tokens.push(Token { text: String::new(), line: number + 1, column: column + 1 });
            }
            if let Some(token) = tokens.last_mut().filter(|_| !separates) {
                token.text.extend(c.to_uppercase());
            }
            in_token = !separates;
        }
        // Rules between the boxes are decoration.
        if tokens.iter().all(|token| token.text.chars().all(|c| c == '-')) {
            tokens.clear();
        }
        Line { tokens, has_pairs: text.contains(['=', ':']) }
    }

    /// The names in this line, if it could be a row of the grid, even a miscounted one.
    fn as_row(&self) -> Option<Vec<Token>> {
        let names = match &self.tokens[..] {
            [word] => {
                let letter =
                    |(at, c): (usize, char)| Token { text: c.into(), line: word.line, column: word.column + at };
                word.text.chars().take(12).enumerate().map(letter).collect()
            }
            tokens => tokens.to_vec(),
        };
        (!self.has_pairs && (7..=11).contains(&names.len()) && names.iter().all(Token::is_name)).then_some(names)
    }
}

/// Where each grid begins: at a run of rows, less the first if that is a title of about nine letters.
fn grid_starts(lines: &[Line]) -> Vec<usize> {
    let (mut starts, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let run = lines[at..].iter().take_while(|line| line.as_row().is_some()).count();
        let is_new = starts.last().is_none_or(|&start| at >= start + 9);
        if run >= 3 && is_new {
            starts.push(at + usize::from(run == 10 && lines[at].tokens.len() == 1));
        }
        at += run.max(1);
    }
    starts
}

pub fn read_all(text: &str) -> Vec<Result<Position>> {
    let lines = text.lines().enumerate().map(|(number, line)| Line::new(number, line));
    let lines: Vec<Line> = lines.filter(|line| !line.tokens.is_empty()).collect();
    let starts = grid_starts(&lines);
    let ends = starts.iter().skip(1).map(|&next| {
        let has_title =
            !lines[next - 1].has_pairs && lines[next - 1].tokens.len() > 2 && !lines[next - 1].tokens[0].is_name();
        next - usize::from(has_title)
    });
    starts.iter().zip(ends.chain([lines.len()])).map(|(&start, end)| read(&lines[start..end])).collect()
}

fn read_grid(lines: &[Line]) -> Result<Vec<Token>> {
    let mut names = Vec::new();
    for row in 1..=9 {
        let Some(line) = lines.get(row - 1).filter(|line| !line.has_pairs) else {
            let place = &lines[(row - 1).min(lines.len() - 1)].tokens[0];
            return Err(place.error(format_args!("the grid ends after {} rows; it needs 9", row - 1)));
        };
        let found = line.as_row().unwrap_or_else(|| line.tokens.clone());
        if let Some(odd) = found.iter().find(|token| !token.is_name()) {
            return Err(
                odd.error(format_args!("{} is not a cage name: use up to 3 letters or digits, or \".\"", odd.shown()))
            );
        }
        if found.len() != 9 {
            return Err(
                found[9.min(found.len() - 1)].error(format_args!("row {row} has {} cells; it needs 9", found.len()))
            );
        }
        names.extend(found);
    }
    Ok(names)
}

fn read(lines: &[Line]) -> Result<Position> {
    let names = read_grid(lines)?;
    let mut cages = group_cells(Cell::all().zip(names.iter().map(|name| &name.text[..])));
    cages.remove(NO_CAGE);
    let (mut sums, mut givens, mut entries) = (BTreeMap::new(), Entries::new(), Entries::new());
    let (mut diagonals, mut in_entries) = (false, false);
    let mut tokens = lines[9..].iter().flat_map(|line| &line.tokens).peekable();
    while let Some(key) = tokens.next() {
        match &key.text[..] {
            "SUMS" | "GIVENS" | "ENTRIES" => in_entries = key.text == "ENTRIES",
            "SOLUTION" => _ = tokens.next(),
            "DIAGONALS" => {
                let answer = tokens.next_if(|next| ["YES", "TRUE", "NO", "FALSE"].contains(&&next.text[..]));
                diagonals = answer.is_none_or(|answer| answer.text.starts_with(['Y', 'T']));
            }
            name => {
                let cell = name.parse::<Cell>().ok();
                if cell.is_none() && !cages.contains_key(name) {
                    return Err(
                        key.error(format_args!("{} is not a cage of the grid, a cell or a keyword", key.shown()))
                    );
                }
                let value = tokens.next().ok_or_else(|| key.error(format_args!("{name} has no value")))?;
                let is_repeated = match (cell, value.text.parse::<u16>().ok()) {
                    (Some(cell), Some(digit @ 1..=9)) => {
                        if in_entries { &mut entries } else { &mut givens }.insert(cell, digit as u8).is_some()
                    }
                    (Some(_), _) => {
                        return Err(value.error(format_args!("{} is not a digit from 1 to 9", value.shown())));
                    }
                    (None, sum) if sum.is_some() || value.text == "?" => {
                        sums.insert(name, sum.map(u32::from)).is_some()
                    }
                    (None, _) => {
                        return Err(value.error(format_args!("{} is not a sum, or \"?\" for none", value.shown())));
                    }
                };
                if is_repeated {
                    return Err(key.error(format_args!("{name} is set twice")));
                }
            }
        }
    }
    if let Some(name) = names.iter().find(|name| name.text != NO_CAGE && !sums.contains_key(&name.text[..])) {
        return Err(
            name.error(format_args!("cage {0} has no sum; add {0}=SUM, or {0}=? if none is printed", name.text))
        );
    }
    let cages = cages.iter().map(|(name, &cells)| Cage::over(sums[name], cells));
    Position::new(Puzzle::new(cages)?.with_givens(givens)?.with_diagonals(diagonals), entries, Marks::new())
}

/// A to Z, then AA, AB and so on.
fn cage_name(number: usize) -> String {
    let letter = |index: usize| char::from(b'A' + index as u8);
    (number / 26).checked_sub(1).map(letter).into_iter().chain([letter(number % 26)]).collect()
}

pub fn write(puzzle: &Puzzle, solution: Option<&Solution>) -> String {
    let name_at =
        |cell| puzzle.cages().iter().position(|cage| cage.set().contains(cell)).map_or(NO_CAGE.into(), cage_name);
    let width = if puzzle.cages().len() > 26 { 2 } else { 1 };
    let mut text = String::new();
    for y in 0..9 {
        let row: Vec<String> = (0..9).map(|x| format!("{:width$}", name_at(Cell::at(x, y)))).collect();
        _ = writeln!(text, "{}", row.join(" ").trim_end());
    }
    let sum = |(number, cage): (usize, &Cage)| {
        format!("{}={}", cage_name(number), cage.sum().map_or("?".into(), |sum| sum.to_string()))
    };
    let sums: Vec<String> = puzzle.cages().iter().enumerate().map(sum).collect();
    let givens: Vec<String> = puzzle.givens().map(|(cell, digit)| format!("{cell}={digit}")).collect();
    for (heading, items) in [("sums", sums), ("givens", givens)] {
        for line in items.chunks(10) {
            _ = write!(text, "\n{heading}: {}", line.join(" "));
        }
    }
    _ = write!(text, "\ndiagonals: {}", if puzzle.diagonals() { "yes" } else { "no" });
    if let Some(solution) = solution {
        _ = write!(text, "\nsolution: {solution}");
    }
    text
}
