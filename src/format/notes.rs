//! What f-puzzles and SudokuPad say about a puzzle: as keys, in `metadata`, or as cages labelled "name: text".

use serde_json::Value;

use super::rules::in_words;
use super::tokens::excerpt;
use super::value::{items, members, plain};
use crate::puzzle::Puzzle;
use crate::puzzle::stated_rules::states_both_diagonals;

/// Keys that a file may have beside its drawing. None is a rule.
const REMARKS: [&str; 17] = [
    "id",
    "title",
    "author",
    "rules",
    "ruleset",
    "solution",
    "source",
    "metadata",
    "settings",
    "videos",
    "successmessage",
    "msgcorrect",
    "msgincorrect",
    "msgvalid",
    "msginvalid",
    "disabledlogic",
    "truecandidatesoptions",
];
/// The notes that SudokuPad takes for rules.
const RULES: [&str; 5] = ["antiknight", "antiking", "nonconsecutive", "norowcol", "foglight"];
/// What SudokuPad's importer fills in.
const NO_AUTHOR: &str = "Unknown";
const NO_RULES: &str = "No rules provided for this puzzle. Please check the related video or website for rules.";

/// The name and text of a note in a cage's label.
pub fn in_label(cage: &Value) -> Option<(&str, &str)> {
    let (name, text) = cage["value"].as_str()?.split_once(':')?;
    (name.len() > 1 && name.trim().chars().all(char::is_alphabetic)).then(|| (name.trim(), text.trim()))
}

/// The setter's words.
#[derive(Default)]
pub struct Notes {
    pub title: Option<String>,
    pub author: Option<String>,
    pub rules: Vec<String>,
}

impl Notes {
    /// The puzzle with these notes, less what programs write where the setter wrote nothing.
    pub fn put_on(mut self, puzzle: Puzzle) -> Puzzle {
        self.rules.retain(|rules| rules.trim() != NO_RULES && *rules != in_words(&puzzle));
        let rules = self.rules.join("\n");
        // These formats are drawings, and a setter may leave the diagonals undrawn.
        let diagonals = puzzle.diagonals() || states_both_diagonals(&rules);
        let author = self.author.filter(|author| author != NO_AUTHOR);
        puzzle.with_diagonals(diagonals).with_title(self.title).with_author(author).with_rules(Some(rules))
    }
}

/// The notes of a file whose own keys are `drawing`, and which may keep some among `cages`.
pub fn read(file: &Value, drawing: &[&str], cages: &Value, unknown_rules: &mut Vec<String>) -> Notes {
    let keys = members(file).map(|(key, _)| key);
    unknown_rules.extend(keys.filter(|key| !drawing.contains(key) && !REMARKS.contains(key)).map(excerpt));
    let keyed = members(&file["metadata"]).chain(members(file)).filter(|(name, _)| !drawing.contains(name));
    let keyed = keyed.map(|(name, value)| (name, lines_of(value)));
    let labelled = items(cages).iter().filter_map(in_label).map(|(name, text)| (name, text.to_owned()));
    let mut notes = Notes::default();
    for (name, text) in keyed.chain(labelled) {
        match name.to_ascii_lowercase().as_str() {
            "title" => _ = notes.title.get_or_insert(text),
            "author" => _ = notes.author.get_or_insert(text),
            "rules" | "ruleset" if !notes.rules.contains(&text) => notes.rules.push(text),
            rule if RULES.contains(&rule) && text != "false" => unknown_rules.push(rule.to_owned()),
            _ => {}
        }
    }
    notes
}

fn lines_of(value: &Value) -> String {
    value.as_array().map_or_else(|| plain(value), |lines| lines.iter().map(plain).collect::<Vec<_>>().join("\n"))
}
