//! What the stages share.

use super::debug::Dump;
use crate::input::Picture;

/// What the stages need to know about one page.
pub(crate) struct Scene<'a> {
    pub picture: &'a Picture,
    pub debug: &'a Dump,
    pub threads: usize,
}
