//! The page and its requests. One set of handlers answers them, over HTTP or in WebAssembly, and keeps nothing.
//! It uses only the public API.

#![allow(clippy::field_reassign_with_default, reason = "the public API's structs cannot be built whole from outside")]

mod handlers;
mod message;
mod routes;
#[cfg(not(target_family = "wasm"))]
mod server;
#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(not(target_family = "wasm"))]
pub(crate) use server::serve;
