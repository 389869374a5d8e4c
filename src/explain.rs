//! Solving as a person would, and never by guessing: hints, lessons, grades and the rule of 45.
//!
//! `logic` finds moves and what each one needs, `words` turns them into steps, and `easiest` chooses among the ways to
//! the next digit. Each module uses only those above it.

mod combinations;
mod grade;
mod technique;
mod workings;

mod step;

mod logic;

mod words;

mod easiest;
mod explanation;
mod rule45;
mod start;

mod hint;
mod lesson;

pub use combinations::{combinations, combinations_with_repeats};
pub use explanation::{Explanation, explain, grade};
pub use hint::{Hint, HintOutcome, Level, hint};
pub use lesson::{Lesson, Passage, lesson};
pub use rule45::{Equation, rule45};
pub use start::Obstacle;
pub use step::Step;
pub use technique::Technique;
pub use words::glossary::Term;
pub use workings::{CellSum, Workings};

#[cfg(test)]
mod tests;
