//! Running cargo and git.

use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::{Command, Stdio};

/// Runs a program in a folder, and returns what it printed.
pub(crate) fn run(folder: &Path, program: &str, arguments: &[&str]) -> Result<String> {
    let mut command = Command::new(program);
    let output = command.args(arguments).current_dir(folder).stdin(Stdio::null()).output();
    let output =
        output.with_context(|| format!("this needs `{program}`, which is not installed"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`{program} {}` failed:\n{complaint}", arguments.join(" "));
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Runs cargo without the network if it can, and otherwise with it.
pub(crate) fn cargo(folder: &Path, arguments: &[&str]) -> Result<String> {
    run(folder, "cargo", &[&["--offline"], arguments].concat())
        .or_else(|_| run(folder, "cargo", arguments))
}
