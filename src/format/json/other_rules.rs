//! The keys with which a puzzle file states a size or a rule that we lack. Any other unknown key is ignored.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::lenient::{flag, whole};
use crate::base::error::{Result, fail};
use crate::format::regions::{are_the_boxes, group_cells};
use crate::format::rules::require_9x9;
use crate::format::tokens::excerpt;
use crate::format::value::{is_blank, items, plain};
use crate::puzzle::{Cell, Cells};

pub type OtherKeys = BTreeMap<String, Value>;

/// In the singular, and without "_" or "-".
const RULES: &str = "antiking antiknight antiqueen arrow betweenline clone constraint diagonal diagonal+ disjointgroup \
    dot even extraregion germanwhisper greaterthan hyper inequality inequalitie jigsaw kropki kropkidot littlekiller \
    littlekillersum nonconsecutive odd palindrome quadruple renban repeat sandwich sandwichsum thermo thermometer \
    whisper windoku xv";
const CAGE_RULES: &str = "op operation operator product repeat allowrepeat";
const OTHER_NAMES_FOR_A_SUM: [&str; 4] = ["value", "total", "target", "clue"];

fn is_among(names: &str, key: &str) -> bool {
    let key = key.replace(['_', '-', ' '], "").to_ascii_lowercase();
    names.split(' ').any(|name| name == key.strip_suffix('s').unwrap_or(&key))
}

fn is_set(value: &Value) -> bool {
    !is_blank(value) && flag(value) != Some(false)
}

/// The rules that the keys of a puzzle state.
pub fn of_puzzle(keys: &OtherKeys) -> Result<Vec<String>> {
    let mut rules = Vec::new();
    for (key, value) in keys.iter().filter(|(key, value)| *key != "diagonals" && is_set(value)) {
        if let Some((columns, rows)) = is_among("size gridsize", key).then(|| size(value)).flatten() {
            require_9x9(columns, rows).map_err(|error| error.at(format_args!("{key:?}")))?;
        } else if is_among(RULES, key) || is_among("region", key) && are_regions(value) && !are_boxes(value) {
            rules.push(format!("{:?}", excerpt(key)));
        }
    }
    Ok(rules)
}

/// The rules that the keys of a cage state.
pub fn of_cage(keys: &OtherKeys, has_sum: bool) -> Result<Vec<String>> {
    let mut stated = keys.iter().filter(|(_, value)| !is_blank(value));
    if let Some((key, _)) = stated.find(|(key, _)| !has_sum && OTHER_NAMES_FOR_A_SUM.contains(&key.as_str())) {
        fail!(Unsupported, "a cage has {key:?} and no \"sum\"; if that is its sum, rename the key");
    }
    let is_rule = |(key, value): &(&String, &Value)| {
        is_among(CAGE_RULES, key) && is_set(value) || *key == "unique" && **value == false
    };
    Ok(keys.iter().filter(is_rule).map(|(key, _)| format!("a cage's {:?}", excerpt(key))).collect())
}

/// 6, "6x6" or `[6, 6]`.
fn size(value: &Value) -> Option<(usize, usize)> {
    let text = plain(value);
    let mut sides = text.trim_matches(['[', ']']).split(['x', '×', ',']).map(|side| whole(&side.into()));
    let columns = sides.next()??;
    Some((columns as usize, sides.next().unwrap_or(Some(columns))? as usize))
}

/// A word, as in `"region": "UK"`, says where the puzzle is from.
fn are_regions(value: &Value) -> bool {
    value.as_str().is_none_or(|text| text.len() >= 81 || text == "jigsaw" || text == "irregular")
}

/// Whether regions, as lists of cells or as a label for each cell, are the nine boxes.
fn are_boxes(regions: &Value) -> bool {
    if let Ok(lists) = Vec::<Cells>::deserialize(regions) {
        return are_the_boxes(lists);
    }
    let labels: Vec<String> = match regions {
        Value::String(text) => text.split_whitespace().flat_map(str::chars).map(String::from).collect(),
        Value::Array(rows) if rows.len() == 9 => rows.iter().flat_map(items).map(plain).collect(),
        _ => items(regions).iter().map(plain).collect(),
    };
    labels.len() == 81 && are_the_boxes(group_cells(Cell::all().zip(labels)).into_values())
}
