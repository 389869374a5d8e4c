//! Records: what was found, what is wrong with it, and what was mended.

mod book;
mod corrections;
mod diagnose;
mod duplicates;
mod faults;
mod problem;
mod record;
mod repair;
mod review;
mod suggest;

pub use book::proofread;
pub use diagnose::diagnose;
pub(crate) use diagnose::record_of;
pub use duplicates::Duplicates;
pub(crate) use faults::broken_rules;
pub use problem::{Choice, ChoiceKind, Mend, Problem, ProblemKind};
pub use record::{Origin, Record, Status};
pub use repair::{Repair, RepairKind};
