//! Asking the person at the terminal. A script can give the same answers on standard input.

use anstream::eprint;
use anyhow::{Context, Result};
use std::io::{self, IsTerminal};

pub(crate) fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// The next line, unless the input has ended.
pub(crate) fn line(question: &str) -> Result<Option<String>> {
    eprint!("{question}");
    let answer = io::stdin().lines().next().transpose()?;
    if answer.is_none() || !is_interactive() {
        eprint!("\n");
    }
    Ok(answer)
}

/// The same, but a terminal doesn't show what is typed.
pub(crate) fn secret(question: &str) -> Result<Option<String>> {
    if is_interactive() { Ok(Some(rpassword::prompt_password(question)?)) } else { line(question) }
}

/// Whether the answer is yes. No answer at all is a mistake, since a script must say what it wants.
pub(crate) fn agrees(question: &str) -> Result<bool> {
    let answer =
        line(&format!("{question} [y/N] "))?.context("there was no answer, so nothing was done")?;
    Ok(["y", "yes"].contains(&&*answer.trim().to_lowercase()))
}
