//! Words into lines and rows, and which grid each line belongs to. Lengths are in cells.

use std::fmt;

use super::surround::Surround;
use super::vocabulary::{Kind, kind_of};

/// A gap of so many capitals' heights ends a line; and a smaller one does between two grids.
const LINE_GAP: f32 = 2.0;
const GUTTER: f32 = 0.8;
/// How far to the side of its grid a line's centre may lie.
const OVERHANG: f32 = 0.75;
/// A line between two grids belongs to the lower if it has this share of the space below it, or less; and to the upper
/// if it has this share, or more. Headings are more common than captions.
const LOWER_OWNS: f32 = 0.45;
const UPPER_OWNS: f32 = 0.7;
/// A sentence has at least so many words, most of them in small letters.
const SENTENCE: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Above,
    Below,
}

impl Side {
    /// How far out from the frame a place lies.
    pub fn distance(self, y: f32) -> f32 {
        if self == Side::Above { -y } else { y - 9.0 }
    }

    /// How far out a line's middle is looked for. What is well below a grid is a footer, or the next thing on the page.
    pub fn reach(self) -> f32 {
        if self == Side::Above { 2.9 } else { 1.2 }
    }

    pub fn holds(self, y: f32) -> bool {
        (0.0..self.reach()).contains(&self.distance(y))
    }
}

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub left: f32,
    pub right: f32,
    /// Halfway up a capital.
    pub middle: f32,
    /// That of a capital.
    pub height: f32,
    pub is_sure: bool,
}

impl Word {
    pub fn has_digits(&self) -> bool {
        self.text.contains(|letter: char| letter.is_ascii_digit())
    }
}

#[derive(Debug)]
pub struct Line {
    pub words: Vec<Word>,
    pub side: Side,
    /// Counted outwards from the grid.
    pub row: usize,
    /// Between it and the frame.
    pub gap: f32,
    pub height: f32,
    /// Whether it is a sentence, or ends one that the line above began.
    pub is_prose: bool,
    /// Another grid that it is about as near to.
    pub rival: Option<usize>,
}

impl Line {
    pub fn left(&self) -> f32 {
        self.words[0].left
    }

    pub fn right(&self) -> f32 {
        self.words[self.words.len() - 1].right
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.words.iter().map(|word| kind_of(&word.text))
    }

    pub fn is_beside(&self, other: &Line) -> bool {
        (self.side, self.row) == (other.side, other.row)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} by {:.2}, from {:.2}, {:.2} tall:", self.side, self.gap, self.left(), self.height)?;
        self.words.iter().try_for_each(|word| write!(f, " {}{}", word.text, if word.is_sure { "" } else { "(?)" }))
    }
}

/// The words that stand level, from the top, and from the left within each row.
pub fn rows(mut words: Vec<Word>) -> Vec<Vec<Word>> {
    words.sort_by(|a, b| a.middle.total_cmp(&b.middle));
    let rows = words.chunk_by_mut(|a, b| b.middle - a.middle < 0.6 * a.height.min(b.height));
    rows.map(|row| {
        row.sort_by(|a, b| a.left.total_cmp(&b.left));
        row.to_vec()
    })
    .collect()
}

/// The lines that may belong to the grid, in reading order.
pub fn lay_out(words: Vec<Word>, surround: &Surround, side: Side) -> Vec<Line> {
    let [left, right] = surround.lane();
    let is_joined = |a: &Word, b: &Word| {
        let is_gutter = [left, right].iter().any(|edge| (a.left..b.right).contains(edge));
        b.left - a.right < a.height.max(b.height) * if is_gutter { GUTTER } else { LINE_GAP }
    };
    let is_in_lane = |line: &Line| {
        let centre = (line.left() + line.right()) / 2.0;
        line.left() > left && line.right() < right && (-OVERHANG..9.0 + OVERHANG).contains(&centre)
    };
    let own_lines = |row: &Vec<Word>| -> Vec<Line> {
        let lines = row.chunk_by(is_joined).flat_map(|words| lines_of(words, side)).filter(is_in_lane);
        lines.filter_map(|line| claimed(line, surround)).collect()
    };
    let rows: Vec<Vec<Line>> = rows(words).iter().map(own_lines).filter(|row| !row.is_empty()).collect();
    let (count, mut lines) = (rows.len(), Vec::new());
    for (from_top, row) in rows.into_iter().enumerate() {
        for mut line in row {
            line.row = if side == Side::Above { count - 1 - from_top } else { from_top };
            line.is_prose |= lines.iter().any(|earlier| continues(earlier, &line));
            lines.push(line);
        }
    }
    lines
}

/// One line, or two where a heading in capitals runs on into the rules.
fn lines_of(words: &[Word], side: Side) -> Vec<Line> {
    let (head, rest) = words.split_at(words.iter().take_while(|word| !word.text.contains(char::is_lowercase)).count());
    if head.iter().any(|word| kind_of(&word.text) == Kind::Game) && rest.len() >= SENTENCE / 2 && is_small(rest) {
        return vec![line_of(head, side), Line { is_prose: true, ..line_of(rest, side) }];
    }
    vec![line_of(words, side)]
}

fn is_small(words: &[Word]) -> bool {
    2 * words.iter().filter(|word| word.text.starts_with(char::is_lowercase)).count() > words.len()
}

fn line_of(words: &[Word], side: Side) -> Line {
    let mean = |of: fn(&Word) -> f32| words.iter().map(of).sum::<f32>() / words.len() as f32;
    let height = mean(|word| word.height);
    let gap = (side.distance(mean(|word| word.middle)) - height / 2.0).max(0.0);
    let is_prose = words.len() >= SENTENCE && is_small(words);
    Line { words: words.to_vec(), side, row: 0, gap, height, is_prose, rival: None }
}

fn continues(earlier: &Line, line: &Line) -> bool {
    let is_next = !earlier.is_beside(line) && (earlier.gap - line.gap).abs() < 2.2 * line.height;
    let is_alike = (earlier.height / line.height - 1.0).abs() < 0.25;
    earlier.is_prose && is_next && is_alike && line.words[0].text.starts_with(char::is_lowercase)
}

/// `None` for a line that belongs to the next grid up or down.
fn claimed(mut line: Line, surround: &Surround) -> Option<Line> {
    let facing = surround.neighbours.iter().filter_map(|other| {
        let edge = if line.side == Side::Above { other.bottom_right.y } else { other.top_left.y };
        let space = line.side.distance(edge);
        let is_in_line = other.top_left.x < line.right() && other.bottom_right.x > line.left();
        (is_in_line && space > -1.0).then_some((other.index, space - line.height))
    });
    let Some((rival, space)) = facing.min_by(|a, b| a.1.total_cmp(&b.1)) else { return Some(line) };
    let share_below = if line.side == Side::Above { line.gap / space } else { 1.0 - line.gap / space };
    let owner = match share_below {
        ..LOWER_OWNS => Some(Side::Above),
        UPPER_OWNS.. => Some(Side::Below),
        _ => None,
    };
    line.rival = owner.is_none().then_some(rival);
    (space > 0.0 && owner.is_none_or(|side| side == line.side)).then_some(line)
}
