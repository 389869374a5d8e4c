//! A record's grade.

use super::record::{Record, Status};
use crate::explain::grade;
use crate::options::Options;

impl Record {
    /// Grades a puzzle that has one solution. If the time runs out, the record becomes a `Timeout`.
    pub(crate) fn add_grade(&mut self, options: &Options) {
        let Some(puzzle) = self.puzzle.clone().filter(|_| self.status == Status::Unique) else { return };
        // The corrections are in the puzzle already, and its prose has been accepted.
        let Some(explanation) = grade(&puzzle.confirmed(), &options.limits()) else { return self.time_out() };
        self.grade = Some(explanation.grade);
        self.solved_by_logic = Some(explanation.solved_by_logic);
        self.difficulty = Some(explanation.difficulty);
    }
}
