//! Where a puzzle was found.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Where a puzzle was found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Origin {
    /// The input's name.
    pub source: String,
    /// The page, from 1.
    pub page: usize,
    /// The puzzle's place on the page or in the file, from 1.
    pub index: usize,
}
