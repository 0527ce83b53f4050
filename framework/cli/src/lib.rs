//! The staff command, as a library. It has no game or assignment of its own: [`main`] is given a
//! [`Catalog`] of them.
//!
//! A course can have assignments of its own too. When a command needs one, [`main`] builds a program
//! whose catalog has it, and hands the command line over to that.

mod catalog;
mod commands;
mod game;
mod graded_folders;
pub mod handout;
mod interrupt;
mod misuse;
mod nearest_course;
pub mod output;
mod prompt;
mod publish;
mod sources;
mod trusted;
mod verify;
mod workspace;

pub use catalog::Catalog;
pub use commands::{NEW_COURSE, Trust};
pub use game::Game;
pub use sources::Sources;

use anstream::eprintln;
use ludus_ui::BAD;
use misuse::Misuse;
use std::process::ExitCode;
use std::{env, io};

/// Does as the command line says, and reports any error.
pub fn main(catalog: &Catalog) -> ExitCode {
    let Err(mut error) = catalog.run(env::args_os()) else {
        return ExitCode::SUCCESS;
    };
    if let Some(needed) = error.downcast_ref::<workspace::NeedsBuild>() {
        let Err(failure) = needed.hand_over(catalog.sources());
        error = failure;
    }
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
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
