//! Pictures to records. `locate` finds meshes, `board` gathers evidence through them, and `assemble` decides.

mod advice;
mod assemble;
mod board;
mod calibration;
mod debug;
mod evidence;
#[cfg(feature = "fitting")]
pub mod fitting;
mod grid;
mod heading;
mod likeness;
mod live;
mod locate;
mod model;
mod odds;
mod outside;
mod page;
mod scanner;
mod scene;
mod tiles;

pub use live::{FrameAdvice, GridMatch, LiveReading, LiveView, Tracking, Trail};
pub use scanner::{Page, Scanner, scan};
