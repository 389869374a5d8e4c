//! A house, by the short name that players write.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::cells::Cells;
use super::house::houses;
use crate::base::error::{Error, ErrorKind, Result};

const LETTERS: [char; 4] = ['r', 'c', 'b', 'd'];
const COUNT: usize = 29;

/// Nine cells that hold each digit once: the row `r1`, the column `c4`, the box `b3` (or `n3`), or a diagonal.
///
/// Boxes count in reading order. `d1` runs from r1c1 to r9c9, and `d2` from r1c9 to r9c1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct House(pub(crate) usize);

impl House {
    /// Its nine cells.
    pub fn cells(self) -> Cells {
        houses(true)[self.0]
    }

    /// The houses of a list as people write it, such as `r1`, `n3,n6`, `c89` or `r1-3`.
    ///
    /// # Errors
    /// If any part of it names no house.
    pub fn parse_list(text: &str) -> Result<Vec<House>> {
        let parts = text.split([',', ' ']).filter(|part| !part.is_empty());
        let lists: Option<Vec<Vec<House>>> = parts.map(|part| of_one_kind(&part.to_ascii_lowercase())).collect();
        lists.filter(|lists| !lists.is_empty()).map(|lists| lists.concat()).ok_or_else(|| not_a_house(text))
    }

    /// The houses of a set that has a bit for each.
    pub(crate) fn each_of(bits: u32) -> Vec<House> {
        (0..COUNT).filter(|house| bits >> house & 1 == 1).map(House).collect()
    }

    /// "row", "column", "box" or "diagonal".
    pub(crate) fn kind(self) -> &'static str {
        ["row", "column", "box", "diagonal"][self.0 / 9]
    }
}

fn of_one_kind(text: &str) -> Option<Vec<House>> {
    let (&letter, numbers) = text.as_bytes().split_first()?;
    let letter = if letter == b'n' { 'b' } else { char::from(letter) };
    let kind = LETTERS.iter().position(|&known| known == letter)?;
    let numbers: Vec<u8> = match *numbers {
        [first, b'-', last] => (first..=last).collect(),
        _ => numbers.to_vec(),
    };
    let house = |number: u8| {
        let index = kind * 9 + usize::from(number.checked_sub(b'1').filter(|&offset| offset < 9)?);
        (index < COUNT).then_some(House(index))
    };
    if numbers.is_empty() { None } else { numbers.into_iter().map(house).collect() }
}

fn not_a_house(text: &str) -> Error {
    ErrorKind::Parse.because(format_args!(
        "{text:?} is not a house; rows are r1 to r9, columns c1 to c9, boxes b1 to b9, and the diagonals d1 and d2"
    ))
}

impl FromStr for House {
    type Err = Error;

    fn from_str(text: &str) -> Result<House> {
        match House::parse_list(text)?[..] {
            [house] => Ok(house),
            _ => Err(not_a_house(text)),
        }
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", LETTERS[self.0 / 9], self.0 % 9 + 1)
    }
}

impl fmt::Debug for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for House {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for House {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<House, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
