//! The command line and the page's handlers, compiled as another crate, which can reach only the public API.
//!
//! `cargo check --test front_ends` is the whole check.

#![allow(dead_code, unused_imports, reason = "their own tests are compiled here too, and not run")]

#[path = "../src"]
mod source {
    pub mod cli;
    pub mod web;
}

use cagescan::*;
use source::{cli, web};

fn main() -> std::process::ExitCode {
    cli::main()
}
