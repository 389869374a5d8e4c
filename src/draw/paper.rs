//! Sizes of paper.

use std::str::FromStr;

use crate::base::error::{Error, Result, fail};
use crate::base::prose::list;

/// A size of paper, used upright. It is parsed from `a4`, `a5`, `letter`, `legal` or `6x9`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
    /// 148 by 210 mm.
    A5,
    /// 8.5 by 14 inches.
    Legal,
    /// 6 by 9 inches, the usual trim of a paperback.
    SixByNine,
}

impl Paper {
    const ALL: [Paper; 5] = [Paper::A4, Paper::A5, Paper::Letter, Paper::Legal, Paper::SixByNine];
    /// In the order of `ALL`.
    pub(crate) const NAMES: [&str; 5] = ["a4", "a5", "letter", "legal", "6x9"];

    pub(super) fn points(self) -> [f32; 2] {
        match self {
            Paper::A4 => [595.28, 841.89],
            Paper::A5 => [419.53, 595.28],
            Paper::Letter => [612.0, 792.0],
            Paper::Legal => [612.0, 1008.0],
            Paper::SixByNine => [432.0, 648.0],
        }
    }

    /// Whether it is a size of books, and not of loose sheets.
    pub(super) fn is_for_binding(self) -> bool {
        matches!(self, Paper::A5 | Paper::SixByNine)
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(name: &str) -> Result<Paper> {
        match Paper::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name.trim())) {
            Some(at) => Ok(Paper::ALL[at]),
            None => fail!(Usage, "the paper is {}, not {name:?}", list(Paper::NAMES, "or")),
        }
    }
}
