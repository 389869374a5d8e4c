//! Where a heading stands.

use crate::base::Medium;

/// What a heading's meaning depends on, beside its words.
#[derive(Clone, Copy)]
pub struct Setting {
    pub medium: Medium,
    /// Whether the grid could be an answer.
    pub is_filled: bool,
}
