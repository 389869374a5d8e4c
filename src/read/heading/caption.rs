//! Which lines beside a grid are its heading, and not rules, controls or a running head.

use super::lines::{Line, Side, Word};
use super::setting::Setting;
use super::vocabulary::{Kind, kind_of};
use crate::base::Medium;

/// Rows of one heading are at most so many capitals' heights apart.
const ROW_GAP: f32 = 2.0;
/// A title in words that we don't know is at most so many cells above its grid.
const TITLE_GAP: f32 = 1.5;
/// On a screen it is also at least so many cells tall, which menus and buttons are not.
const SCREEN_TITLE: f32 = 0.3;
/// A row of so many grades offers a choice, and on a screen so does a line of so many words with no number.
const MENU_GRADES: usize = 3;
const MENU_WORDS: usize = 5;
const MOST_LETTERS: usize = 200;

/// The heading's lines in reading order, without the words that we are not sure of.
pub fn compose(lines: &[&Line], numbered: Option<&Line>, setting: Setting) -> Option<String> {
    let is_numbered = |line: &Line| numbered.is_some_and(|numbered| std::ptr::eq(numbered, line));
    let mut outwards: Vec<&Line> = lines
        .iter()
        .copied()
        .filter(|line| is_numbered(line) || may_head(line, setting) && !is_menu(line, lines, setting))
        .collect();
    outwards.sort_by_key(|line| (line.row, !is_telling(line)));
    let mut chosen: Vec<&Line> = Vec::new();
    for &line in &outwards {
        let nearer = chosen.iter().rfind(|nearer| nearer.side == line.side);
        let follows_on = nearer
            .is_none_or(|nearer| line.gap - nearer.gap - nearer.height < ROW_GAP * line.height.max(nearer.height));
        let is_by_number = numbered.is_some_and(|numbered| numbered.is_beside(line));
        let is_in_reach = line.side == Side::Above || line.row == 0;
        if is_by_number || is_title(line, setting) || is_telling(line) && follows_on && is_in_reach {
            chosen.push(line);
        }
    }
    let in_order = lines.iter().filter(|line| chosen.iter().any(|chosen| std::ptr::eq(*chosen, **line)));
    let words: Vec<&str> = in_order.flat_map(|line| sure_words(line)).collect();
    let caption = words.join(" ");
    let is_only_label = words.iter().all(|word| matches!(kind_of(word), Kind::Sign | Kind::Scale));
    (!is_only_label && caption.chars().count() <= MOST_LETTERS).then_some(caption)
}

fn sure_words(line: &Line) -> Vec<&str> {
    let mut words: Vec<&str> = line.words.iter().filter(|word| word.is_sure).map(|word| &word.text[..]).collect();
    let is_mark = |word: &&str| !word.contains(char::is_alphanumeric);
    while words.pop_if(|word| is_mark(word)).is_some() {}
    words.into_iter().skip_while(|word| is_mark(word) && *word != "#").collect()
}

fn may_head(line: &Line, setting: Setting) -> bool {
    let letters = |is_sure: bool| -> usize {
        let words = line.words.iter().filter(|word| word.is_sure == is_sure);
        words.map(|word| word.text.chars().filter(|letter| letter.is_alphabetic()).count()).sum()
    };
    let is_out_of_place = |kind| kind == Kind::Furniture || kind == Kind::Answer && !setting.is_filled;
    !line.is_prose && letters(true) >= letters(false).max(3) && !line.kinds().any(is_out_of_place)
}

fn is_menu(line: &Line, all: &[&Line], setting: Setting) -> bool {
    let row = all.iter().filter(|other| other.is_beside(line)).flat_map(|other| other.kinds());
    let has_digits = line.words.iter().any(Word::has_digits);
    let is_toolbar = setting.medium == Medium::Screenshot && line.words.len() >= MENU_WORDS && !has_digits;
    is_toolbar || row.filter(|&kind| kind == Kind::Grade).count() >= MENU_GRADES
}

/// Whether it has a word that headings have.
fn is_telling(line: &Line) -> bool {
    line.kinds().any(|kind| matches!(kind, Kind::Puzzle | Kind::Game | Kind::Answer | Kind::Grade | Kind::Scale))
}

/// Whether it stands where a title does, whatever it says.
fn is_title(line: &Line, setting: Setting) -> bool {
    let is_prominent = setting.medium != Medium::Screenshot || line.height >= SCREEN_TITLE;
    let (first, last) = (&line.words[0].text, &line.words[line.words.len() - 1].text);
    let is_sentence_end =
        (first.starts_with(char::is_lowercase) || last.ends_with('.')) && setting.medium != Medium::Document;
    let is_legible = line.words.iter().all(|word| word.is_sure);
    (line.side, line.row) == (Side::Above, 0) && line.gap < TITLE_GAP && is_prominent && is_legible && !is_sentence_end
}
