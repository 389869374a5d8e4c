//! The command line. It uses only the public API, and only it and the server print.

#![allow(clippy::field_reassign_with_default, reason = "the public API's structs cannot be built whole from outside")]

mod advice;
mod arguments;
mod batch;
mod coach;
mod convert;
mod corrections;
mod failure;
mod files;
mod manual;
mod outputs;
mod print;
mod solve;
mod source;
mod stored;
mod validate;

use std::process::ExitCode;

use clap::Parser;

use crate::base::contained;
use crate::{Result, Status};
use arguments::Command;

/// Exit statuses, from best to worst.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    #[default]
    Success,
    NotUnique,
    Failure,
}

impl Exit {
    fn note(&mut self, status: Status) {
        *self = (*self).max(match status {
            Status::Unique => Exit::Success,
            Status::Error => Exit::Failure,
            _ => Exit::NotUnique,
        });
    }
}

/// Runs the command in this process's arguments.
pub fn main() -> ExitCode {
    let command = Command::parse();
    // Every panic is caught and becomes an error, so it is printed only for someone who asks for a backtrace.
    if std::env::var_os("RUST_BACKTRACE").is_none() {
        std::panic::set_hook(Box::new(|_| {}));
    }
    let exit = contained(|| run(&command)).unwrap_or_else(|error| {
        if error == print::reader_left() {
            return Exit::Success;
        }
        print::message(error);
        Exit::Failure
    });
    ExitCode::from(exit as u8)
}

fn run(command: &Command) -> Result<Exit> {
    match command {
        Command::Solve(arguments) => solve::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Validate(arguments) => validate::run(arguments),
        Command::Explain(arguments) => coach::explain::run(arguments),
        Command::Hint(arguments) => coach::hint::run(arguments),
        Command::Check(arguments) => coach::check::run(arguments),
        Command::Rule45(arguments) => coach::rule45::run(arguments),
        Command::Combos(arguments) => coach::combos::run(arguments),
        Command::Completions { shell } => manual::completions(*shell),
        Command::Man => manual::man(),
        Command::Serve(arguments) => {
            crate::web::serve(arguments.host, arguments.port, arguments.time_limit)?;
            Ok(Exit::Success)
        }
    }
}
