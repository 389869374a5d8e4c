//! Penpa+ links: a deflated drawing, in which everything is placed by point number.

mod packing;
mod points;
mod read;
mod write;

pub use read::read;
pub use write::write;
