//! What every stage needs and none owns: errors, limits, geometry, threads and a little English.

pub(crate) mod clock;
pub(crate) mod contain;
pub(crate) mod cpu;
pub(crate) mod error;
pub(crate) mod font;
pub(crate) mod geometry;
pub(crate) mod limits;
mod medium;
pub(crate) mod prose;

pub use contain::contained;
pub use error::{Error, ErrorKind, Result};
pub use geometry::Mesh;
pub use limits::STACK_BYTES;
pub use medium::Medium;
