//! `ludus`, the staff command. It joins the grader to the references, so it holds every secret: don't
//! give it to students.

use anstream::eprintln;
use clap::Parser;
use ludus::{Cli, Misuse};
use ludus_ui::BAD;
use std::io;
use std::process::ExitCode;

fn main() -> ExitCode {
    let Err(error) = Cli::parse().run() else {
        return ExitCode::SUCCESS;
    };
    // Whoever was reading, `head` for instance, has seen enough.
    let unread = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    if error.chain().any(|cause| cause.downcast_ref().is_some_and(unread)) {
        return ExitCode::SUCCESS;
    }
    // A message may quote a name that a student chose.
    let message = format!("{error:#}").replace(|it: char| it.is_control() && it != '\n', " ");
    eprintln!("{BAD}error:{BAD:#} {message}");
    if error.is::<Misuse>() { ExitCode::from(2) } else { ExitCode::FAILURE }
}
