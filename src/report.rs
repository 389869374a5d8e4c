//! Records: what was found, what is wrong with it, and what was mended.

mod book;
mod corrections;
mod diagnose;
mod duplicates;
mod problem;
mod record;
mod repair;
mod review;
mod suggest;

pub use book::proofread;
pub use diagnose::diagnose;
pub(crate) use diagnose::{broken_rules, record_of};
pub use duplicates::Duplicates;
pub use problem::{Choice, ChoiceKind, Mend, Problem, ProblemKind};
pub use record::{Medium, Origin, Record, Status};
pub use repair::{Repair, RepairKind};
