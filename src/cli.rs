//! The command line. Only this module and `serve` print.

mod arguments;
mod coach;
mod convert;
mod outputs;
mod print;
mod solve;
mod validate;

use std::process::ExitCode;

use clap::Parser;

use crate::record::Status;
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
    // A decoder's panic is caught and becomes that page's record, so it is not printed as well.
    std::panic::set_hook(Box::new(|panic| {
        if !crate::contain::is_contained() {
            print::message(format_args!("internal error: {panic}"));
        }
    }));
    let outcome = match &command {
        Command::Solve(arguments) => solve::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Validate(arguments) => validate::run(arguments),
        Command::Explain(arguments) => coach::explain(arguments),
        Command::Hint(arguments) => coach::hint(arguments),
        Command::Check(arguments) => coach::check(arguments),
        Command::Combos(arguments) => coach::combos(arguments),
        Command::Serve(arguments) => {
            crate::serve::run(arguments.host, arguments.port, arguments.time_limit).map(|()| Exit::Success)
        }
    };
    let exit = outcome.unwrap_or_else(|error| {
        if error != print::reader_left() {
            print::message(error);
        }
        Exit::Failure
    });
    ExitCode::from(exit as u8)
}
