//! What f-puzzles and SudokuPad say about a puzzle: as keys, in `metadata`, or as cages labelled "name: text".

use serde_json::Value;

use super::tokens::excerpt;
use super::value::{items, members, plain};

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

/// The name and text of a note in a cage's label.
pub fn in_label(cage: &Value) -> Option<(&str, &str)> {
    let (name, text) = cage["value"].as_str()?.split_once(':')?;
    (name.len() > 1 && name.trim().chars().all(char::is_alphabetic)).then(|| (name.trim(), text.trim()))
}

/// The title, from a file whose own keys are `drawing`, and which may keep notes among `cages`.
pub fn read(file: &Value, drawing: &[&str], cages: &Value, unknown_rules: &mut Vec<String>) -> Option<String> {
    let keys = members(file).map(|(key, _)| key);
    unknown_rules.extend(keys.filter(|key| !drawing.contains(key) && !REMARKS.contains(key)).map(excerpt));
    let keyed = members(&file["metadata"]).chain(members(file)).filter(|(_, text)| !text.is_array());
    let keyed = keyed.map(|(name, text)| (name, plain(text)));
    let labelled = items(cages).iter().filter_map(in_label).map(|(name, text)| (name, text.to_owned()));
    let mut title = None;
    for (name, text) in keyed.chain(labelled) {
        if RULES.contains(&name) && text != "false" {
            unknown_rules.push(name.to_owned());
        } else if name == "title" {
            title.get_or_insert(text);
        }
    }
    title
}
