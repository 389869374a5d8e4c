//! The command line. Only it and the server print.

mod advice;
mod answers;
mod arguments;
mod batch;
mod coach;
mod convert;
mod corrections;
mod exit;
mod failure;
mod files;
mod generate;
mod manual;
mod outbox;
mod outputs;
mod print;
mod progress;
mod schema;
mod serve;
mod solve;
mod source;
mod validate;
mod writing;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::Result;
use crate::base::contained;
use coach::{check, combos, explain, hint, rule45};
use exit::Exit;

/// Reads killer sudokus from photos, screenshots, scans and puzzle files, and solves them.
///
/// An INPUT is a picture, a PDF, a puzzle file, a puzzle link or string, or - for standard input.
#[derive(Parser)]
#[command(name = "cagescan", version)]
#[command(
    after_help = "Exit status: 0 if every puzzle has one solution; 1 if some record has another status, or a book has a fault; 2 for bad usage or an error."
)]
enum Command {
    /// Print the solution; with -o, draw it over the picture
    Solve(solve::Solve),
    /// Write puzzles in another format, or typeset them for printing
    Convert(convert::Convert),
    /// Make new killers, and write them as convert does
    Generate(generate::Generate),
    /// Check every puzzle in files and folders, or proof-read a book
    Validate(validate::Validate),
    /// Solve step by step, as a person would, and grade
    Explain(explain::ExplainArguments),
    /// Give the next step from the player's position, and no more
    Hint(hint::HintArguments),
    /// Say which of the player's digits are wrong, without giving the right ones
    Check(check::CheckArguments),
    /// Work out the rule of 45 for some rows, columns or boxes
    Rule45(rule45::Rule45Arguments),
    /// List the digit sets of a cage
    Combos(combos::CombosArguments),
    /// Serve the web page to scan, correct and play
    Serve(serve::Serve),
    /// Print the JSON Schema of a record or of a puzzle file
    Schema {
        /// Which
        kind: schema::Kind,
    },
    /// Print the script that completes commands and flags in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

/// Runs the command in this process's arguments.
pub fn main() -> ExitCode {
    // Windows shells leave wildcards to the program.
    let command = Command::parse_from(wild::args_os());
    // Every panic is caught and becomes an error, so it is printed only for someone who asks for a backtrace.
    if std::env::var_os("RUST_BACKTRACE").is_none() {
        std::panic::set_hook(Box::new(|_| {}));
    }
    let exit = contained(|| run_with_room(&command)).unwrap_or_else(|error| {
        if error == print::reader_left() {
            return Exit::Success;
        }
        print::message(error);
        Exit::Failure
    });
    ExitCode::from(exit as u8)
}

/// Parsers recurse, and Windows gives the main thread an eighth of the stack that other systems do.
fn run_with_room(command: &Command) -> Result<Exit> {
    if cfg!(windows) { batch::pool(1)?.install(|| run(command)) } else { run(command) }
}

fn run(command: &Command) -> Result<Exit> {
    match command {
        Command::Solve(arguments) => solve::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Generate(arguments) => generate::run(arguments),
        Command::Validate(arguments) => validate::run(arguments),
        Command::Explain(arguments) => explain::run(arguments),
        Command::Hint(arguments) => hint::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Rule45(arguments) => rule45::run(arguments),
        Command::Combos(arguments) => combos::run(arguments),
        Command::Schema { kind } => schema::run(*kind),
        Command::Completions { shell } => manual::completions(Command::command(), *shell),
        Command::Man => manual::man(Command::command()),
        Command::Serve(arguments) => serve::run(arguments),
    }
}
