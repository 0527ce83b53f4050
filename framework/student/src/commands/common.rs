//! What the commands have in common.

use clap::{Arg, ArgMatches};
use ludus_ui::{BAD, wrapped};
use std::error::Error;
use std::process::ExitCode;

/// How a command went. An error is for the student to read.
pub(super) type CommandResult = Result<ExitCode, Box<dyn Error>>;

/// An argument of several words, so that no shell needs quotes around it.
pub(super) fn words(name: &'static str) -> Arg {
    Arg::new(name).num_args(1..)
}

pub(super) fn joined(matches: &ArgMatches, name: &str) -> Option<String> {
    Some(matches.get_many::<String>(name)?.cloned().collect::<Vec<_>>().join(" "))
}

/// Reports the error, if a command had one.
pub(super) fn exit_code(result: CommandResult) -> ExitCode {
    result.unwrap_or_else(|error| {
        let words = wrapped("       ", &error.to_string());
        anstream::eprintln!("{BAD}error:{BAD:#} {}", words.trim_start());
        ExitCode::FAILURE
    })
}
