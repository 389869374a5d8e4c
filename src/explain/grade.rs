//! A number and a word for how hard the steps were.

use super::code::known_by_code;

/// The grade of a puzzle that our techniques do not finish.
const BEYOND_LOGIC: f32 = 10.0;
/// Steps up to this effort are routine, and every puzzle has plenty.
const ROUTINE: f32 = 2.5;
/// Published grades jump once a cage has this many digits to find.
const LARGE_CAGE: usize = 4;
// Fitted to published grades; `docs/techniques.md` gives the method.
const BASE: f32 = 2.1;
const FOR_A_LARGE_CAGE: f32 = 4.1;
const FOR_ADVANCED_STEPS: f32 = 0.63;

/// `most_in_one_cage` is the most digits that the steps place in any cage.
pub fn from_efforts(efforts: impl Iterator<Item = f32>, most_in_one_cage: usize, solved: bool) -> f32 {
    let advanced: f32 = efforts.filter(|&effort| effort > ROUTINE).sum();
    let large = if most_in_one_cage >= LARGE_CAGE { FOR_A_LARGE_CAGE } else { 0.0 };
    let grade = BASE + large + FOR_ADVANCED_STEPS * advanced.ln_1p();
    if solved { (grade.min(BEYOND_LOGIC - 0.1) * 10.0).round() / 10.0 } else { BEYOND_LOGIC }
}

/// A grade as a word. With serde, it is that word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Under 3.
    Easy,
    /// Under 6.5.
    Moderate,
    /// Under 8.
    Hard,
    /// Under 10.
    Fiendish,
    /// 10: logic does not finish it.
    Extreme,
}

impl Difficulty {
    /// Every word, from the easiest.
    pub const ALL: &[Difficulty] =
        &[Difficulty::Easy, Difficulty::Moderate, Difficulty::Hard, Difficulty::Fiendish, Difficulty::Extreme];

    /// The word for a grade.
    pub fn of(grade: f32) -> Difficulty {
        match grade {
            ..3.0 => Difficulty::Easy,
            ..6.5 => Difficulty::Moderate,
            ..8.0 => Difficulty::Hard,
            ..BEYOND_LOGIC => Difficulty::Fiendish,
            _ => Difficulty::Extreme,
        }
    }

    /// The word itself, such as `fiendish`.
    pub fn code(self) -> &'static str {
        match self {
            Difficulty::Easy => "easy",
            Difficulty::Moderate => "moderate",
            Difficulty::Hard => "hard",
            Difficulty::Fiendish => "fiendish",
            Difficulty::Extreme => "extreme",
        }
    }
}

known_by_code!(Difficulty, "difficulty");
