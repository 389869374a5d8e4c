//! Titles and file names with fields in them, such as "Daily {number}".

use std::path::{Path, PathBuf};

use super::item::Item;

/// In bytes. Most file systems allow 255 for a whole name, which may hold several fields.
const LONGEST_IN_A_NAME: usize = 100;
/// What Windows takes for a device, whatever its extension. So are "com1" to "com9" and "lpt1" to "lpt9".
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Caption,
    Number,
    Grade,
    Difficulty,
    Name,
    Page,
    Index,
}

impl Field {
    const ALL: [(Field, &str); 7] = [
        (Field::Caption, "{caption}"),
        (Field::Number, "{number}"),
        (Field::Grade, "{grade}"),
        (Field::Difficulty, "{difficulty}"),
        (Field::Name, "{name}"),
        (Field::Page, "{page}"),
        (Field::Index, "{index}"),
    ];

    pub fn mark(self) -> &'static str {
        Field::ALL[self as usize].1
    }

    pub fn is_in(self, pattern: &str) -> bool {
        pattern.contains(self.mark())
    }

    fn of(self, item: &Item) -> Option<String> {
        let (record, origin) = (&item.record, item.origin());
        match self {
            Field::Caption => record.caption.as_deref().or(item.title()).map(str::to_owned),
            Field::Number => item.number.map(|number| number.to_string()),
            Field::Grade => record.grade.map(|grade| format!("{grade:.1}")),
            Field::Difficulty => record.difficulty.clone(),
            Field::Name => Some(Path::new(&origin.source).file_stem()?.to_string_lossy().into_owned()),
            Field::Page => Some(origin.page.to_string()),
            Field::Index => Some(origin.index.to_string()),
        }
    }

    /// What stands in a file's name for a value that the puzzle lacks.
    fn stand_in(self) -> &'static str {
        match self {
            Field::Number => "unnumbered",
            Field::Grade | Field::Difficulty => "ungraded",
            _ => "untitled",
        }
    }
}

fn fields_in(pattern: &str) -> impl Iterator<Item = Field> {
    Field::ALL.into_iter().map(|known| known.0).filter(|field| field.is_in(pattern))
}

pub fn has_fields(pattern: &str) -> bool {
    fields_in(pattern).next().is_some()
}

/// The pattern's fields for which the puzzle has no value.
pub fn unknown_fields(pattern: &str, item: &Item) -> Vec<Field> {
    fields_in(pattern).filter(|field| field.of(item).is_none()).collect()
}

pub fn title(pattern: &str, item: &Item) -> String {
    filled_in(pattern, |field| field.of(item).unwrap_or_default()).trim().to_owned()
}

pub fn path(pattern: &str, item: &Item) -> PathBuf {
    let part = |field: Field| field.of(item).and_then(|value| name_from(&value)).unwrap_or(field.stand_in().to_owned());
    filled_in(pattern, part).into()
}

/// In one pass, so that a caption that holds "{name}" keeps it.
fn filled_in(pattern: &str, value: impl Fn(Field) -> String) -> String {
    let (mut filled, mut rest) = (String::new(), pattern);
    while let Some(letter) = rest.chars().next() {
        let (text, length) = match Field::ALL.into_iter().find(|(_, mark)| rest.starts_with(mark)) {
            Some((field, mark)) => (value(field), mark.len()),
            None => (letter.to_string(), letter.len_utf8()),
        };
        filled += &text;
        rest = &rest[length..];
    }
    filled
}

/// Text as part of a file's name on any system: it names no folder, device or flag, and hides no file.
fn name_from(text: &str) -> Option<String> {
    let is_unfit = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c) || changes_direction(c);
    let words: Vec<&str> =
        text.split(|c: char| c.is_whitespace() || is_unfit(c)).filter(|word| !word.is_empty()).collect();
    let whole = words.join(" ");
    let name = whole[..whole.floor_char_boundary(LONGEST_IN_A_NAME)].trim_matches(['.', ' ', '-', '~']);
    match name {
        "" => None,
        _ if is_device(name) => Some(format!("_{name}")),
        _ => Some(name.to_owned()),
    }
}

/// Such a mark can make a name seem to have another extension.
fn changes_direction(letter: char) -> bool {
    matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    DEVICES.contains(&&stem[..]) || port.is_some_and(|port| matches!(port.as_bytes(), [b'1'..=b'9']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_makes_a_plain_name() {
        let cases = [
            ("Killer #12: 3/4 \"Café\"", Some("Killer #12 3 4 Café")),
            ("../../up\\there", Some("up there")),
            (".hidden.", Some("hidden")),
            ("--force", Some("force")),
            ("Nul.x", Some("_Nul.x")),
            ("COM1", Some("_COM1")),
            ("Comet\n\u{202e}1", Some("Comet 1")),
            (" .. ", None),
        ];
        for (text, name) in cases {
            assert_eq!(name_from(text).as_deref(), name);
        }
        assert_eq!(name_from(&"€".repeat(200)), Some("€".repeat(33)));
    }

    #[test]
    fn a_value_is_not_searched_for_fields() {
        let value = |field| if field == Field::Caption { "{page}".to_owned() } else { "7".to_owned() };
        assert_eq!(filled_in("é{caption} {page} {other}", value), "é{page} 7 {other}");
    }
}
