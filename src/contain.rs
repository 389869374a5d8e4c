//! Keeping a panic, such as a decoder's on a damaged file, from ending the run.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::error::{ErrorKind, Result};

thread_local!(static IS_CONTAINED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

/// Whether a panic on this thread would be turned into an error.
pub(crate) fn is_contained() -> bool {
    IS_CONTAINED.get()
}

/// Runs `work`, and turns a panic in it into an error.
pub(crate) fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let was_contained = IS_CONTAINED.replace(true);
    let outcome = catch_unwind(AssertUnwindSafe(work));
    IS_CONTAINED.set(was_contained);
    outcome.unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
        Err(ErrorKind::Decode.because(format_args!(
            "reading it failed unexpectedly ({}); the file may be damaged",
            cause.and_then(|cause| cause.lines().next()).unwrap_or("no cause given")
        )))
    })
}
