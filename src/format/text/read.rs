//! Reading typed puzzles.

use std::collections::BTreeMap;

use super::doubts;
use super::lines::{Label, Line, NO_CAGE, Token};
use crate::base::error::Result;
use crate::format::regions::group_cells;
use crate::format::tokens::{digits, one_line};
use crate::puzzle::{Cage, Cell, Cells, Entries, Marks, Position, Problem, Puzzle};

const KEYWORDS: [&str; 6] = ["SUMS", "GIVENS", "ENTRIES", "MARKS", "DIAGONALS", "REPEATS"];

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.lines().enumerate().map(|(number, line)| Line::new(number, line)).filter(|line| !line.tokens.is_empty())
}

/// Whether any line gives sums, digits or rules as this format does.
pub fn has_clues(text: &str) -> bool {
    lines(text)
        .filter(|line| line.prose.is_none())
        .any(|line| opens_with_keyword(&line) || line.text.contains('=') && line.tokens[0].is_name())
}

fn opens_with_keyword(line: &Line) -> bool {
    KEYWORDS.contains(&&line.tokens[0].text[..])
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
    let lines: Vec<Line> = lines(text).collect();
    let starts = grid_starts(&lines);
    let ends = starts.iter().skip(1).map(|&next| start_of_heading(&lines[..next], &lines[next]));
    let mut comments =
        (1..).zip(text.lines()).filter_map(|(number, line)| Some((number, doubts::in_comment(line)?))).peekable();
    let (mut found, mut previous_end) = (Vec::new(), 0);
    for (&start, end) in starts.iter().zip(ends.chain([lines.len()])) {
        let next_line = lines.get(end).map_or(usize::MAX, |line| line.tokens[0].line);
        let commented = std::iter::from_fn(|| comments.next_if(|&(number, _)| number < next_line));
        let commented = commented.map(|(_, doubt)| doubt).collect();
        let above = lines[previous_end..start].iter().rfind(|line| line.prose.is_none()).and_then(as_title);
        found.push(read(&lines[start..end]).map(|position| {
            let puzzle = with_prose(position.puzzle.with_title(above), &lines[previous_end..end], commented);
            Position { puzzle, ..position }
        }));
        previous_end = end;
    }
    found
}

fn with_prose(puzzle: Puzzle, lines: &[Line], mut doubts: Vec<Problem>) -> Puzzle {
    let under = |label| lines.iter().filter_map(move |line| line.under(label));
    doubts.extend(under(Label::Doubt).map(doubts::read));
    let title = under(Label::Title).next().or(puzzle.title()).map(str::to_owned);
    let rules = under(Label::Rules).collect::<Vec<_>>().join("\n");
    let author = under(Label::Author).next().map(str::to_owned);
    puzzle.with_title(title).with_author(author).with_doubts(doubts).with_rules(Some(rules))
}

/// Where the lines above a later grid begin to be its own, and not the clues or prose of the one before.
fn start_of_heading(above: &[Line], first_row: &Line) -> usize {
    let is_credit = |line: &&Line| matches!(line.prose, Some((Label::Author | Label::Rules, _)));
    let credits = above.len() - above.iter().rev().take_while(is_credit).count();
    let number_of = |at: usize| above.get(at).unwrap_or(first_row).tokens[0].line;
    let follows_a_gap = |at: usize| number_of(at) > number_of(at - 1) + 1;
    if is_title(&above[credits - 1]) {
        credits - 1
    } else if follows_a_gap(credits) && !follows_a_gap(above.len()) {
        credits
    } else {
        above.len()
    }
}

fn is_title(line: &Line) -> bool {
    let is_clue =
        opens_with_keyword(line) || line.tokens[0].text == "SOLUTION" || line.tokens[0].text.parse::<Cell>().is_ok();
    line.under(Label::Title).is_some() || !line.has_pairs && !line.tokens[0].is_name() && !is_clue
}

/// The line above a grid, without what a spreadsheet puts round it.
fn as_title(line: &Line) -> Option<String> {
    let text = line.text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
    (!text.starts_with("```")).then(|| one_line(text))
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

#[derive(Clone, Copy, Default)]
enum Section {
    #[default]
    Givens,
    Entries,
    Marks,
}

/// What the lines below the grid say.
#[derive(Default)]
struct Clues {
    sums: BTreeMap<String, Option<u32>>,
    givens: Entries,
    entries: Entries,
    marks: Marks,
    diagonals: bool,
    repeats: bool,
    /// What a cell's digit is, by the last heading.
    section: Section,
}

impl Clues {
    fn read(lines: &[Line], cages: &BTreeMap<&str, Cells>) -> Result<Clues> {
        let mut clues = Clues::default();
        let mut tokens = lines.iter().filter(|line| line.prose.is_none()).flat_map(|line| &line.tokens).peekable();
        while let Some(key) = tokens.next() {
            match &key.text[..] {
                "SUMS" | "GIVENS" => clues.section = Section::Givens,
                "ENTRIES" => clues.section = Section::Entries,
                "MARKS" => clues.section = Section::Marks,
                "SOLUTION" => _ = tokens.next(),
                rule @ ("DIAGONALS" | "REPEATS") => {
                    let answer = tokens.next_if(|next| ["YES", "TRUE", "NO", "FALSE"].contains(&&next.text[..]));
                    let flag = if rule == "REPEATS" { &mut clues.repeats } else { &mut clues.diagonals };
                    *flag = answer.is_none_or(|answer| answer.text.starts_with(['Y', 'T']));
                }
                name => {
                    let cell = name.parse::<Cell>().ok();
                    if cell.is_none() && !cages.contains_key(name) {
                        return Err(
                            key.error(format_args!("{} is not a cage of the grid, a cell or a keyword", key.shown()))
                        );
                    }
                    let value = tokens.next().ok_or_else(|| key.error(format_args!("{name} has no value")))?;
                    let is_new = match cell {
                        Some(cell) => clues.set_cell(cell, value)?,
                        None => clues.set_sum(name, value)?,
                    };
                    if !is_new {
                        return Err(key.error(format_args!("{name} is set twice")));
                    }
                }
            }
        }
        Ok(clues)
    }

    /// Whether the cell was not set before.
    fn set_cell(&mut self, cell: Cell, value: &Token) -> Result<bool> {
        match (self.section, digits(value.text.trim_start_matches('0')).as_deref()) {
            (Section::Givens, Some(&[digit])) => Ok(self.givens.insert(cell, digit).is_none()),
            (Section::Entries, Some(&[digit])) => Ok(self.entries.insert(cell, digit).is_none()),
            (Section::Marks, Some(marks)) => Ok(self.marks.insert(cell, marks.to_vec()).is_none()),
            _ => Err(value.error(format_args!("{} is not a digit from 1 to 9", value.shown()))),
        }
    }

    /// Whether the cage had no sum before.
    fn set_sum(&mut self, name: &str, value: &Token) -> Result<bool> {
        let sum = value.text.parse::<u16>().ok();
        if sum.is_none() && value.text != "?" {
            return Err(value.error(format_args!("{} is not a sum, or \"?\" for none", value.shown())));
        }
        Ok(self.sums.insert(name.to_owned(), sum.map(u32::from)).is_none())
    }
}

fn read(lines: &[Line]) -> Result<Position> {
    let names = read_grid(lines)?;
    let mut cages = group_cells(Cell::all().zip(names.iter().map(|name| &name.text[..])));
    cages.remove(NO_CAGE);
    let clues = Clues::read(&lines[9..], &cages)?;
    if let Some(name) = names.iter().find(|name| name.text != NO_CAGE && !clues.sums.contains_key(&name.text)) {
        return Err(
            name.error(format_args!("cage {0} has no sum; add {0}=SUM, or {0}=? if none is printed", name.text))
        );
    }
    let puzzle = Puzzle::new(cages.iter().map(|(&name, &cells)| Cage::over(clues.sums[name], cells)))?;
    let puzzle = puzzle.with_givens(clues.givens)?.with_diagonals(clues.diagonals).with_repeats(clues.repeats);
    Position::new(puzzle, clues.entries, clues.marks)
}
