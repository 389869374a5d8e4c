//! Keeping a panic from ending the run, and saying whose fault it was.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::error::{Result, fail};

/// Runs a piece of work, so that a panic in it costs only that piece.
///
/// # Errors
/// The work's own, or for a panic one of kind [`Internal`](crate::ErrorKind::Internal), which calls it our bug.
pub fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    match caught(work) {
        Ok(outcome) => outcome,
        Err(cause) => fail!(Internal, "a bug in cagescan stopped it ({cause}); please report it, with the input"),
    }
}

/// Runs another crate's decoder, which may panic on a damaged file.
pub(crate) fn decoding<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    match caught(work) {
        Ok(outcome) => outcome,
        Err(cause) => fail!(Decode, "its decoder failed unexpectedly ({cause}); the file may be damaged"),
    }
}

/// The result, or the first line of the panic's message.
fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let literal = panic.downcast_ref::<&str>().copied();
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let first_line = literal.or(formatted).and_then(|message| message.lines().next());
        first_line.unwrap_or("no cause given").to_owned()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::ErrorKind;

    #[test]
    fn our_panic_is_our_bug_and_a_decoders_is_a_damaged_file() {
        let ours = contained::<()>(|| panic!("index {} is out of range", 81)).unwrap_err();
        assert_eq!(ours.kind(), ErrorKind::Internal);
        assert!(ours.to_string().contains("a bug in cagescan stopped it (index 81 is out of range)"));
        let theirs = contained::<()>(|| decoding(|| panic!("bad table"))).unwrap_err();
        assert_eq!(theirs.kind(), ErrorKind::Decode);
    }
}
