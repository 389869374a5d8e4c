//! The kinds of picture.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What kind of picture a puzzle was read from. It decides which advice makes sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Medium {
    /// From a camera.
    Photo,
    /// From a screen or a drawing program.
    Screenshot,
    /// A page of a PDF, a TIFF or an SVG.
    Document,
}
