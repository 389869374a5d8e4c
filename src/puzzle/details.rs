//! What goes with a puzzle beside its clues.

use super::cells::Cells;
use super::origin::Origin;
use super::problem::{Problem, ProblemKind};
use super::stated_rules::unknown_sentences;

/// In characters. The whole text stays in the puzzle.
const LONGEST_QUOTE: usize = 300;

#[derive(Clone, Debug, Default)]
pub struct Details {
    pub title: Option<String>,
    pub author: Option<String>,
    pub rules: Option<String>,
    pub origin: Option<Origin>,
    pub number: Option<usize>,
    pub doubts: Vec<Problem>,
}

impl Details {
    /// Makes the doubt about unknown rules agree with the prose, in a puzzle that has these rules.
    pub fn doubt_rules(&mut self, diagonals: bool, allow_repeats: bool) {
        let Some(rules) = &self.rules else { return };
        self.doubts.retain(|doubt| doubt.kind() != ProblemKind::UnknownRule);
        let unknown = unknown_sentences(rules, diagonals, allow_repeats).join(" ");
        if unknown.is_empty() {
            return;
        }
        let mut quote: String = unknown.chars().filter(|c| !c.is_control()).take(LONGEST_QUOTE).collect();
        if unknown.chars().count() > LONGEST_QUOTE {
            quote.push('…');
        }
        let message = format!(
            "The rules may say more than cagescan knows: \"{quote}\" If that adds no rule, confirm the puzzle."
        );
        self.doubts.push(Problem::new(ProblemKind::UnknownRule, Cells::NONE, message));
    }
}
