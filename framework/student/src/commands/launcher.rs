//! What `cargo run` starts. It is built without the student's code, so it runs even when that has
//! a compile error.

use super::common::{CommandResult, exit_code};
use super::{check, submit, watch};
use crate::Project;
use clap::Command;
use std::env;
use std::process::{self, ExitCode};

const ASKING_FOR_HELP: [&str; 4] = ["hint", "help", "--help", "-h"];

const DOES_NOT_BUILD: &str = "\
Your code does not compile yet. Start with the first error above: `-->` gives its
file and line, and `help:` often has the cure. Until then, two commands work:
  cargo run -- check --watch    tries again each time that you save a file
  cargo run -- submit           writes the file to hand in";

/// The `main` of a handout's launcher. It does `check --watch` and `submit`, and has the runner do
/// everything else.
pub fn launch(project: &Project) -> ExitCode {
    let own = Command::new("launcher").subcommands([check::command(), submit::command()]);
    let matches = own.try_get_matches().unwrap_or_default();
    exit_code(match matches.subcommand() {
        Some(("check", options)) if options.get_flag("watch") => watch::run(project, options),
        Some(("submit", _)) => submit::run(project),
        _ => pass_on(project),
    })
}

fn pass_on(project: &Project) -> CommandResult {
    // Only those who ask for help pay for a second run of cargo, and see their warnings twice.
    let wants_help =
        env::args_os().nth(1).is_none_or(|word| ASKING_FOR_HELP.iter().any(|it| word == *it));
    if wants_help && !project.builds()? {
        anstream::eprintln!("\n{DOES_NOT_BUILD}");
        return Ok(ExitCode::FAILURE);
    }
    hand_over(project.runner()?.args(env::args_os().skip(1)))
}

/// The runner takes this program's place, so that whatever stops this program stops the runner.
#[cfg(unix)]
fn hand_over(runner: &mut process::Command) -> CommandResult {
    Err(std::os::unix::process::CommandExt::exec(runner))?
}

#[cfg(not(unix))]
fn hand_over(runner: &mut process::Command) -> CommandResult {
    process::exit(runner.status()?.code().unwrap_or(1))
}
