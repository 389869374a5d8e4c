//! The page and its requests. It uses only the public API.

#![allow(clippy::field_reassign_with_default, reason = "the public API's structs cannot be built whole from outside")]

mod api;
mod guard;
mod server;

pub(crate) use server::serve;
