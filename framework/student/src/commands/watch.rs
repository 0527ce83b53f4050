//! `cargo run -- check --watch`

use super::common::CommandResult;
use crate::{Project, submission};
use anstream::{print, println};
use clap::ArgMatches;
use ludus_ui::FAINT;
use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(200);

pub(super) fn run(project: &Project, options: &ArgMatches) -> CommandResult {
    let (root, mut checked) = (project.root(), None);
    loop {
        // An editor may remove a file for a moment while it saves.
        let files = submission::gather(&root).ok();
        if files.is_some() && files != checked {
            checked = files;
            if io::stdout().is_terminal() {
                print!("\x1b[2J\x1b[H");
            }
            println!("{FAINT}Building...{FAINT:#}");
            project
                .runner()?
                .arg("check")
                .args(options.get_flag("all").then_some("--all"))
                .status()?;
            println!("\n{FAINT}Save a file to check again. Ctrl-C stops.{FAINT:#}");
        }
        thread::sleep(PAUSE);
    }
}
