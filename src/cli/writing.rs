//! Writing puzzles out, for `convert` and `generate`: their order, titles, format and files.

mod destination;
mod export;
mod extension;
mod flags;
mod item;
mod names;
mod order;
mod outlet;
mod pattern;

pub use export::Exporter;
pub use extension::format_for;
pub use flags::WritingFlags;
pub use item::Item;
pub use outlet::Outlet;
