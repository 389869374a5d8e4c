//! Ending a command with an error.

/// Returns an error of the given kind, with a formatted cause.
macro_rules! fail {
    ($kind:ident, $($cause:tt)+) => {
        return Err($crate::ErrorKind::$kind.because(format_args!($($cause)+)))
    };
}
pub(super) use fail;
