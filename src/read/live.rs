//! Reading from a live camera: following the grid from frame to frame, and combining what the frames show.
//!
//! Frames are combined as pixels, into one picture that is read like any other. Frames of one scene are not
//! independent, so adding up their probabilities would make a misreading certain; a picture made of them is
//! no surer than its ink is clear, however many frames go into it.

mod combine;
mod detail;
mod follow;
mod fuse;
mod glare;
mod likeness;
#[cfg(test)]
mod tests;
mod view;

pub use combine::LiveReading;
pub use follow::{FrameAdvice, GridMatch, Tracking, Trail};
pub use view::LiveView;
