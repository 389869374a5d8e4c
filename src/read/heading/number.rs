//! Which number beside a grid is the puzzle's. A wrong one is worse than none.

use std::ops::RangeInclusive;

use super::lines::{Line, Side};
use super::setting::Setting;
use super::vocabulary::{Kind, kind_of};
use crate::base::Medium;

const YEARS: RangeInclusive<usize> = 1900..=2099;
const MOST_DIGITS: usize = 7;
/// A number with no word before it is at most so many cells above its grid.
const BARE_GAP: f32 = 1.0;

/// How plainly a number is marked as the puzzle's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    /// "17", or "17 Easy"
    Bare,
    /// "Puzzle 17"
    Named,
    /// "No. 17"
    Signed,
    /// "17. A title, which may have a number of its own"
    Leading,
}

#[derive(Clone, Copy)]
pub struct Numbered<'a> {
    pub line: &'a Line,
    /// `None` if we are not sure of it.
    pub value: Option<usize>,
    mark: Mark,
}

/// The line that numbers the puzzle.
pub fn find<'a>(lines: &[&'a Line], setting: Setting) -> Option<Numbered<'a>> {
    let mut found: Vec<Numbered> = lines.iter().flat_map(|line| in_line(line, lines, setting)).collect();
    if found.iter().any(|number| number.mark != Mark::Bare) {
        found.retain(|number| number.mark != Mark::Bare);
    }
    let nearest = found.iter().min_by(|a, b| a.line.gap.total_cmp(&b.line.gap))?.line;
    let mut best = *found.iter().filter(|number| number.line.is_beside(nearest)).max_by_key(|number| number.mark)?;
    let is_rival = |other: &&Numbered| match other.line.is_beside(nearest) {
        true => other.mark == best.mark,
        false => other.line.gap < 1.5 * nearest.gap + 0.2,
    };
    // "Sudoku 24" may be the name of the series, and the number be what could not be read beside it.
    let mut beside = lines.iter().filter(|line| line.is_beside(nearest)).flat_map(|line| &line.words);
    let may_be_outdone = best.mark < Mark::Signed && beside.any(|word| !word.is_sure && is_sign(&word.text));
    if may_be_outdone || found.iter().filter(is_rival).any(|other| other.value != best.value) {
        best.value = None;
    }
    Some(best)
}

fn is_sign(word: &str) -> bool {
    kind_of(split(word).0) == Kind::Sign
}

/// What comes before a word's first digit, and the rest.
fn split(word: &str) -> (&str, &str) {
    word.split_at(word.find(|letter: char| letter.is_ascii_digit()).unwrap_or(word.len()))
}

/// A whole number, perhaps with its thousands marked. A date, a time, a range or a size is none.
fn value_of(figures: &str) -> Option<usize> {
    let figures = figures.trim_end_matches([',', '.', ':', ';', ')', ']']);
    let digits = match figures.split_once([',', '.', '\'']) {
        Some((thousands, rest)) if thousands.len() <= 3 && rest.len() == 3 => format!("{thousands}{rest}"),
        _ => figures.to_owned(),
    };
    digits.parse().ok().filter(|&value| value > 0 && digits.len() <= MOST_DIGITS)
}

fn in_line<'a>(line: &'a Line, all: &[&Line], setting: Setting) -> Vec<Numbered<'a>> {
    let words = &line.words;
    let kinds: Vec<Kind> = line.kinds().collect();
    let numbered = |at: usize| {
        let (prefix, figures) = split(&words[at].text);
        let value = value_of(figures);
        let (next, after_next) = (kinds.get(at + 1), kinds.get(at + 2));
        let is_of_answer = kinds[..at].contains(&Kind::Answer);
        if figures.is_empty() || is_of_answer && !setting.is_filled {
            return None;
        }
        let mut before = kinds[..at].iter().copied().rev().chain([Kind::Unknown; 2]);
        let label = if prefix.is_empty() { before.next()? } else { kind_of(prefix) };
        let is_date_or_count = matches!(next, Some(Kind::Month)) && !words[at].text.ends_with([',', ':'])
            || next == Some(&Kind::Other) && !words[at].text.ends_with([',', ':', '.']) && at + 2 == words.len();
        let is_year = value.is_some_and(|value| YEARS.contains(&value));
        let mark = match label {
            _ if at == 0 && prefix.is_empty() && figures.ends_with('.') && words.len() > 1 => {
                (next != Some(&Kind::Month) && !is_listed(line, all)).then_some(Mark::Leading)?
            }
            _ if line.is_prose && at > 3 => return None,
            Kind::Sign => (!matches!(before.next()?, Kind::Other | Kind::Scale)).then_some(Mark::Signed)?,
            _ if !prefix.is_empty() || is_date_or_count => return None,
            Kind::Puzzle | Kind::Answer => Mark::Named,
            Kind::Game if !is_year => Mark::Named,
            _ if !is_year && setting.medium == Medium::Document && stands_alone(line, all) => Mark::Bare,
            _ => return None,
        };
        // "12 345" is one number or two. A sign promises a number, so what it marks is a rival even if it is none.
        let is_followed = words.get(at + 1).is_some_and(|word| word.text.bytes().all(|byte| byte.is_ascii_digit()));
        let is_split =
            is_followed && figures.ends_with(|last: char| last.is_ascii_digit()) && after_next != Some(&Kind::Month);
        let is_sure = words[at].is_sure && !is_split;
        (value.is_some() || mark == Mark::Signed).then_some(Numbered { line, value: value.filter(|_| is_sure), mark })
    };
    (0..words.len()).filter_map(numbered).collect()
}

/// Whether a line that starts with "3." is one of a list of rules, or too far away to be the heading.
fn is_listed(line: &Line, all: &[&Line]) -> bool {
    let starts_item = |line: &Line| line.words[0].text.strip_suffix('.').and_then(value_of).is_some();
    let is_sentence = line.is_prose && line.words[line.words.len() - 1].text.ends_with('.');
    let has_fellow = all.iter().any(|other| other.side == line.side && other.row != line.row && starts_item(other));
    (line.side, line.row) != (Side::Above, 0) || is_sentence || has_fellow
}

/// Whether the row just above the grid holds one number and at most a grade. A page's number stands by a running head.
fn stands_alone(line: &Line, all: &[&Line]) -> bool {
    let row = all.iter().filter(|other| other.is_beside(line)).flat_map(|other| &other.words);
    let others = row.filter(|word| kind_of(&word.text) != Kind::Grade && word.text.contains(char::is_alphanumeric));
    (line.side, line.row) == (Side::Above, 0) && line.gap < BARE_GAP && others.count() == 1
}
