//! The totals of a run, with their misprints kept apart from our doubts.

use serde::Serialize;

use crate::{ProblemKind, Record, Status};

/// A kind of record that the summary counts and the report lists.
#[derive(Serialize)]
pub struct Group {
    pub name: &'static str,
    pub meaning: &'static str,
    /// Whose fault it is, which sets its look in the report: "good", "theirs", "ours" or "other".
    pub side: &'static str,
    #[serde(skip)]
    pub holds: fn(&Record) -> bool,
}

pub const GROUPS: [Group; 12] = [
    Group {
        name: "unique",
        meaning: "Exactly one solution",
        side: "good",
        holds: |record| record.status == Status::Unique,
    },
    Group {
        name: "invalid",
        meaning: "Their misprint: no solution as printed",
        side: "theirs",
        holds: |record| record.status == Status::Invalid,
    },
    Group {
        name: "multiple",
        meaning: "Their misprint: several solutions",
        side: "theirs",
        holds: |record| record.status == Status::Multiple,
    },
    Group {
        name: "wrong answer",
        meaning: "Their misprint: the answer shown is not the solution",
        side: "theirs",
        holds: |record| record.has(ProblemKind::WrongAnswer),
    },
    Group {
        name: "missing sum",
        meaning: "Their misprint: one cage alone has no sum",
        side: "theirs",
        holds: |record| record.has(ProblemKind::MissingSum),
    },
    Group {
        name: "inferred",
        meaning: "Our doubt: a clue could not be read, and follows from the others",
        side: "ours",
        holds: |record| record.inferred().next().is_some(),
    },
    Group {
        name: "uncertain",
        meaning: "Our doubt: the reading cannot be trusted",
        side: "ours",
        holds: |record| record.status == Status::Uncertain,
    },
    Group {
        name: "timeout",
        meaning: "Our doubt: the search ran out of time",
        side: "ours",
        holds: |record| record.status == Status::Timeout,
    },
    Group {
        name: "error",
        meaning: "Could not be opened",
        side: "ours",
        holds: |record| record.status == Status::Error,
    },
    Group {
        name: "corrected",
        meaning: "Corrected or confirmed by a person",
        side: "other",
        holds: |record| record.status.is_fact() && record.repairs.iter().any(|repair| repair.by_user),
    },
    Group {
        name: "duplicate",
        meaning: "The same as an earlier puzzle",
        side: "other",
        holds: |record| record.duplicate_of.is_some(),
    },
    Group {
        name: "no puzzle",
        meaning: "Pages with no 9x9 puzzle",
        side: "other",
        holds: |record| record.status == Status::NoPuzzle,
    },
];

#[derive(Default)]
pub struct Tally {
    pub records: usize,
    pub graded: usize,
    counts: [usize; GROUPS.len()],
}

impl Tally {
    pub fn add(&mut self, record: &Record) {
        self.records += 1;
        self.graded += usize::from(record.grade.is_some());
        for (count, group) in self.counts.iter_mut().zip(&GROUPS) {
            *count += usize::from((group.holds)(record));
        }
    }

    pub fn groups(&self) -> impl Iterator<Item = (&'static Group, usize)> {
        GROUPS.iter().zip(self.counts)
    }

    /// Such as "12 unique; their misprints: 1 invalid; our doubts and errors: 2 uncertain".
    pub fn summary(&self) -> String {
        let sides = [("good", ""), ("theirs", "their misprints: "), ("ours", "our doubts and errors: "), ("other", "")];
        let parts = sides.into_iter().filter_map(|(side, heading)| {
            let counted = self.groups().filter(|(group, count)| group.side == side && (*count > 0 || side == "good"));
            let counts: Vec<String> = counted.map(|(group, count)| format!("{count} {}", group.name)).collect();
            (!counts.is_empty()).then(|| heading.to_owned() + &counts.join(", "))
        });
        parts.collect::<Vec<_>>().join("; ")
    }
}
