//! How a command ends.

use crate::Status;

/// Exit statuses, from best to worst.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success,
    NotUnique,
    Failure,
}

impl Exit {
    pub fn note(&mut self, status: Status) {
        *self = (*self).max(match status {
            Status::Unique => Exit::Success,
            Status::Error => Exit::Failure,
            _ => Exit::NotUnique,
        });
    }
}
