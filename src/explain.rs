//! Solving as a person would, and never by guessing: hints, lessons, grades and the rule of 45.
//!
//! `logic` finds moves and what each one needs, `words` turns them into steps, `work` measures them for the grade, and
//! `easiest` chooses among the ways to the next digit. Each module uses only those above it.

pub(crate) mod code;
mod combinations;

mod technique;
mod workings;

mod step;

mod logic;

mod words;
mod work;

mod grade;

mod stages;

mod easiest;
mod explanation;
mod notes;
mod rule45;

mod start;

mod hint;
mod lesson;

pub use combinations::{combinations, combinations_with_repeats};
pub use explanation::{Explanation, explain, grade};
pub(crate) use explanation::{graded, simplest_steps};
pub use grade::Difficulty;
pub use hint::{Hint, HintOutcome, Level, hint};
pub(crate) use lesson::lesson_uses;
pub use lesson::{Lesson, Passage, lesson};
pub(crate) use logic::ladder::Reach;
pub(crate) use logic::route::OutOfTime;
pub use rule45::{Equation, rule45};
pub use stages::Stage;
pub use start::Obstacle;
pub use step::Step;
pub use technique::Technique;
pub use words::glossary::Term;
pub use workings::{CellSum, Workings};

#[cfg(test)]
mod tests;
