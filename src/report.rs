//! Records: what was found, what is wrong with it, and what was mended.

mod book;
mod corrections;
mod diagnose;
mod doubts;
mod duplicates;
mod faults;
mod grading;
mod printing;
mod record;
mod retyped;
mod review;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod schema;
mod suggest;
mod typed;

pub(crate) use book::Links;
pub use book::proofread;
pub use diagnose::diagnose;
pub(crate) use diagnose::record_of;
pub use duplicates::Duplicates;
pub(crate) use faults::broken_rules;
pub use record::{Record, Status};
pub(crate) use typed::Typed;

pub use crate::puzzle::{Choice, ChoiceKind, Mend, Origin, Problem, ProblemKind, Repair, RepairKind};
use crate::puzzle::{problem, repair};
