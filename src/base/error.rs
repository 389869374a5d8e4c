//! The one error type.

use std::fmt;

/// Why an input could not be read or an output could not be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file system refused.
    Io,
    /// A picture or document is damaged.
    Decode,
    /// A puzzle's text or description is malformed.
    Parse,
    /// The input has rules that we don't know, or the output format cannot hold the puzzle.
    Unsupported,
    /// The input is past one of the stated limits.
    TooLarge,
    /// The request does not fit the input, such as a page that it doesn't have.
    Usage,
    /// A bug in cagescan.
    Internal,
    /// The puzzle has doubts, and the output format has no place for them.
    Unsure,
}

impl ErrorKind {
    /// An error of this kind.
    pub(crate) fn because(self, message: impl fmt::Display) -> Error {
        Error { kind: self, message: message.to_string() }
    }
}

/// A failure, with a one-line cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The same failure, with where it happened put in front.
    #[must_use]
    pub(crate) fn at(self, place: impl fmt::Display) -> Error {
        self.kind.because(format_args!("{place}: {}", self.message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Error {
        use std::io::ErrorKind as Io;
        let system = error.to_string();
        ErrorKind::Io.because(match error.kind() {
            Io::NotFound => "there is no such file or folder",
            Io::PermissionDenied => "permission is denied",
            Io::IsADirectory => "it is a folder, not a file",
            Io::NotADirectory => "part of its path is a file, not a folder",
            Io::AlreadyExists => "it exists already",
            Io::StorageFull | Io::QuotaExceeded => "the disk is full",
            Io::ReadOnlyFilesystem => "the disk is read-only",
            Io::UnexpectedEof => "it is cut short",
            _ => system.split(" (os error").next().unwrap_or_default(),
        })
    }
}

/// A value, or the [`Error`] that kept us from it.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns an error of the given kind, with a formatted cause.
macro_rules! fail {
    ($kind:ident, $($cause:tt)+) => {
        return Err($crate::base::error::ErrorKind::$kind.because(format_args!($($cause)+)))
    };
}
pub(crate) use fail;
