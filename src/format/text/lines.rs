//! The lines of a typed puzzle, cut into words that know where they stand.

use std::fmt::Display;

use crate::base::error::{Error, ErrorKind};
use crate::format::tokens::excerpt;

pub const NO_CAGE: &str = ".";
const LONGEST_NAME: usize = 3;

#[derive(Clone)]
pub struct Token {
    pub text: String,
    pub line: usize,
    column: usize,
}

impl Token {
    pub fn error(&self, cause: impl Display) -> Error {
        ErrorKind::Parse.because(format_args!("line {}, column {}: {cause}", self.line, self.column))
    }

    pub fn is_name(&self) -> bool {
        self.text == NO_CAGE
            || self.text.chars().count() <= LONGEST_NAME && self.text.chars().all(char::is_alphanumeric)
    }

    pub fn shown(&self) -> String {
        format!("{:?}", excerpt(&self.text))
    }
}

pub struct Line<'a> {
    /// As typed, less any comment.
    pub text: &'a str,
    /// The line's prose, if it has a label.
    pub prose: Option<(Label, &'a str)>,
    pub tokens: Vec<Token>,
    pub has_pairs: bool,
}

impl<'a> Line<'a> {
    pub fn new(number: usize, text: &'a str) -> Line<'a> {
        let prose = labelled(text);
        let text = text.split('#').next().unwrap_or_default();
        let mut tokens: Vec<Token> = Vec::new();
        let mut in_token = false;
        for (column, c) in text.chars().enumerate() {
            let separates = c.is_whitespace() || ",;|=:\"“”+".contains(c);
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
        Line { text, prose, tokens, has_pairs: text.contains(['=', ':']) }
    }

    /// Its prose, if that has this label.
    pub fn under(&self, label: Label) -> Option<&'a str> {
        self.prose.filter(|prose| prose.0 == label).map(|prose| prose.1)
    }

    /// The names in this line, if it could be a row of the grid, even a miscounted one.
    pub fn as_row(&self) -> Option<Vec<Token>> {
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

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Title,
    Author,
    Rules,
    Doubt,
}

const LABELS: [(&str, Label); 6] = [
    ("title", Label::Title),
    ("author", Label::Author),
    ("rules", Label::Rules),
    ("rule", Label::Rules),
    ("doubt", Label::Doubt),
    ("doubts", Label::Doubt),
];

/// A label such as "title:", and what follows it. That may hold any character, "#" too.
pub fn labelled(line: &str) -> Option<(Label, &str)> {
    let (key, prose) = line.split_once(':')?;
    let known = LABELS.iter().find(|known| known.0.eq_ignore_ascii_case(key.trim()))?;
    Some((known.1, prose.trim()))
}

/// All the lines that are labelled as rules.
pub fn rules_in(text: &str) -> Option<String> {
    let rules = text.lines().filter_map(labelled).filter(|(label, _)| *label == Label::Rules);
    rules.map(|(_, line)| line.to_owned()).reduce(|all, line| all + "\n" + &line)
}
