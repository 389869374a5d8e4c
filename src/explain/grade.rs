//! A number and a word for the work that a puzzle takes.

use super::code::known_by_code;
use super::work::Work;

const EASIEST: f32 = 1.0;
/// Above this the scale is squeezed, so that the hardest puzzles stay apart and under 10.
const SQUEEZED_FROM: f32 = 8.0;
const HARDEST_BY_LOGIC: f32 = 9.9;
/// The grade of a puzzle that our techniques do not finish.
const BEYOND_LOGIC: f32 = 10.0;
// From `scripts/fit_grades.py`.
const BASE: f32 = 0.545;
const FOR_EFFORT: f32 = 0.491;
const FOR_HARDEST_STEP: f32 = 0.744;
const FOR_NARROWNESS: f32 = 0.478;
#[expect(clippy::approx_constant, reason = "it is near 1/pi by chance")]
const FOR_ARITHMETIC: f32 = 0.318;
const FOR_EARLINESS: f32 = 1.239;
const FOR_TWO_CELL_CAGES: f32 = -0.037;
const FOR_LARGE_CAGE: f32 = 2.446;

/// `work` is `None` for a puzzle that logic does not finish.
pub fn grade_for(work: Option<&Work>) -> f32 {
    let Some(work) = work else { return BEYOND_LOGIC };
    let score = BASE
        + FOR_EFFORT * work.effort
        + FOR_HARDEST_STEP * work.hardest_step
        + FOR_NARROWNESS * work.narrowness
        + FOR_ARITHMETIC * work.arithmetic
        + FOR_EARLINESS * work.earliness
        + FOR_TWO_CELL_CAGES * work.two_cell_cages
        + FOR_LARGE_CAGE * work.large_cage;
    let room = HARDEST_BY_LOGIC - SQUEEZED_FROM;
    let grade =
        if score > SQUEEZED_FROM { HARDEST_BY_LOGIC - room * ((SQUEEZED_FROM - score) / room).exp() } else { score };
    (grade.max(EASIEST) * 10.0).round() / 10.0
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
