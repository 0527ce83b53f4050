//! `cargo run -- submit`

use super::check;
use super::common::CommandResult;
use crate::own_cases::OwnCases;
use crate::{Handout, submission};
use anstream::println;
use clap::Command;
use ludus_ui::{GOOD, wrapped};
use std::io::{Cursor, Write};
use std::process::ExitCode;
use std::{env, fs};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const ARCHIVE: &str = "submission.zip";

pub(super) fn command() -> Command {
    Command::new("submit")
        .about("Write submission.zip, the file to upload")
        .after_help("Example:\n  cargo run -- submit")
}

pub(super) fn run(handout: &Handout) -> CommandResult {
    let files = submission::gather(&handout.root())?;
    let objections = submission::objections(handout, &files);
    if !objections.is_empty() {
        Err(format!(
            "nothing was written, as this might not build when graded.\n\n{}",
            objections.join("\n\n")
        ))?;
    }

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in &files {
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    let archive = handout.root().join(ARCHIVE);
    fs::write(&archive, zip.finish()?.into_inner())?;

    // Unfinished work may be handed in, but not unawares.
    let standing = handout.attempt_all().and_then(|attempts| {
        Ok(check::summary(&attempts, &OwnCases::attempt(handout, &env::current_exe()?)?))
    });
    println!("{}\n", wrapped("", &standing.unwrap_or_else(|error| error.to_string())));
    println!("{GOOD}Wrote{GOOD:#} {}, which holds:", archive.display());
    files.keys().for_each(|path| println!("  {path}"));
    println!("\nNothing has been sent yet: upload that file where your instructor asks.");
    Ok(ExitCode::SUCCESS)
}
