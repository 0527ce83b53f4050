//! Setting up the programs that run with the grader's own rights: `rustc`, cargo, git and the like.
//!
//! Each of them takes settings from the folder that it runs in, and from those above it. The current
//! folder may be a student's, so none of them is run there, or looked for there.

use anyhow::{Context, Result, ensure};
use std::env;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// Where a program is installed. A `PATH` may name the current folder, so its relative parts are skipped.
pub(crate) fn find(program: impl AsRef<OsStr>) -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let folders = env::join_paths(env::split_paths(&path).filter(|folder| folder.is_absolute()));
    which::which_in(program, folders.ok(), "/").ok()
}

/// The variable that may hold a token for an LMS. No program that Ludus starts is given it.
pub const TOKEN_VARIABLE: &str = "LUDUS_TOKEN";

/// A command that runs in the root folder, with no input. Any path that it is given must be absolute.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir("/").stdin(Stdio::null()).env_remove(TOKEN_VARIABLE);
    command
}

/// Runs a command, and returns what it printed. If it fails, the error has its complaint.
pub fn output(command: &mut Command) -> Result<String> {
    tracing::info!(?command, "running");
    let program = command.get_program().display().to_string();
    let output =
        command.output().with_context(|| format!("can't run `{program}`; is it installed?"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`{program}` failed:\n{}", complaint.trim_end());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Runs cargo without the network if it can, and otherwise with it.
pub fn offline_first(cargo: impl Fn() -> Command) -> Result<String> {
    output(cargo().arg("--offline")).or_else(|_| output(&mut cargo()))
}
