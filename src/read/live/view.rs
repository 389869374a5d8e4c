//! The grid of one frame, straightened to a fixed size so that frames can be laid over each other.

use image::RgbImage;

use crate::base::error::{Result, fail};
use crate::base::geometry::{Mesh, point};
use crate::input::Picture;

/// The grid of one frame, straightened. [`Scanner::follow`](crate::Scanner::follow) makes them.
#[derive(Clone)]
pub struct LiveView {
    pub(super) pixels: RgbImage,
}

impl LiveView {
    /// The width of a cell, in pixels.
    pub(crate) const CELL: usize = 64;
    /// The paper kept on each side of the grid, in cells.
    pub(crate) const MARGIN: usize = 1;
    /// The length of [`as_bytes`](Self::as_bytes).
    pub(crate) const BYTES: usize = 3 * Self::SIDE * Self::SIDE;
    const CELLS_ACROSS: usize = 9 + 2 * Self::MARGIN;
    pub(super) const SIDE: usize = Self::CELL * Self::CELLS_ACROSS;

    pub(super) fn cut(frame: &Picture, mesh: &Mesh) -> LiveView {
        let origin = point(-(Self::MARGIN as f32), -(Self::MARGIN as f32));
        LiveView { pixels: frame.straighten(mesh, origin, Self::CELLS_ACROSS as f32, Self::SIDE) }
    }

    /// Where the grid lies in every view.
    pub(super) fn mesh() -> Mesh {
        let margin = point(Self::MARGIN as f32, Self::MARGIN as f32);
        Mesh::from_fn(|at| (at + margin) * Self::CELL as f32)
    }

    /// The pixels, for a caller that keeps views on the far side of a request.
    pub(crate) fn as_bytes(&self) -> &[u8] {
        self.pixels.as_raw()
    }

    /// The reverse of [`as_bytes`](Self::as_bytes).
    ///
    /// # Errors
    /// If the length is not [`BYTES`](Self::BYTES).
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<LiveView> {
        match RgbImage::from_raw(Self::SIDE as u32, Self::SIDE as u32, bytes.to_vec()) {
            Some(pixels) if bytes.len() == Self::BYTES => Ok(LiveView { pixels }),
            _ => fail!(Parse, "a view has {} bytes, not {}", Self::BYTES, bytes.len()),
        }
    }
}
