//! `cargo run -- check --watch`

use super::common::CommandResult;
use crate::{Handout, submission};
use anstream::{print, println};
use ludus_ui::FAINT;
use std::io::{self, IsTerminal};
use std::process::Command;
use std::time::Duration;
use std::{env, thread};

const PAUSE: Duration = Duration::from_millis(200);

/// Windows can't replace a program while it runs, so each build makes a second copy of the runner.
const CHECK: &str = "run --quiet --features watch --example watched -- check";

pub(super) fn run(handout: &Handout, shows_all: bool) -> CommandResult {
    let (root, mut checked) = (handout.root(), None);
    loop {
        // An editor may remove a file for a moment while it saves.
        let files = submission::gather(&root).ok();
        if files.is_some() && files != checked {
            checked = files;
            if io::stdout().is_terminal() {
                print!("\x1b[2J\x1b[H");
            }
            println!("{FAINT}Building...{FAINT:#}");
            Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
                .args(CHECK.split(' ').chain(shows_all.then_some("--all")))
                .current_dir(&root)
                .status()?;
            println!("\n{FAINT}Save a file to check again. Ctrl-C stops.{FAINT:#}");
        }
        thread::sleep(PAUSE);
    }
}
