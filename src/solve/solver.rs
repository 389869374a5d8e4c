//! The limits of a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::base::clock::Instant;
use crate::options::Options;

/// A search within a time, and within a number of guesses.
#[derive(Clone, Debug)]
pub(crate) struct Solver {
    deadline: Option<Instant>,
    cancel: Option<Arc<AtomicBool>>,
    /// Unlike the deadline, this gives the same outcome on every machine.
    pub max_guesses: u64,
}

impl Solver {
    /// The time starts now.
    pub fn new(time_limit: Duration) -> Solver {
        Solver { deadline: Instant::now().checked_add(time_limit), cancel: None, max_guesses: u64::MAX }
    }

    /// Within the options' limits. The time starts now.
    pub fn of(options: &Options) -> Solver {
        Solver { cancel: options.cancel.clone(), ..Solver::new(options.time_limit) }
    }

    pub fn within(&self, max_guesses: u64) -> Solver {
        Solver { max_guesses, ..self.clone() }
    }

    pub fn is_late(&self) -> bool {
        let is_cancelled = self.cancel.as_ref().is_some_and(|cancel| cancel.load(Ordering::Relaxed));
        is_cancelled || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
