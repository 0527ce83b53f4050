//! `cargo run -- submit`

use super::check;
use super::common::CommandResult;
use crate::own_cases::OwnCases;
use crate::{Handout, Project, submission};
use anstream::println;
use clap::Command;
use ludus_ui::{BAD, GOOD, wrapped};
use rawzip::ZipArchiveWriter;
use rawzip::time::UtcDateTime;
use std::collections::BTreeMap;
use std::io::Write;
use std::process::ExitCode;
use std::{env, fs};

const ARCHIVE: &str = "submission.zip";

/// The runner's hidden command that says how far the work has got.
pub(super) const STANDING: &str = "standing";

const DOES_NOT_BUILD: &str = "your code does not build, as the errors above show. You can hand it in, \
    but no check can run it, so it earns no points from the checks. To earn the points for the \
    methods that work, put `todo!()` in place of the body of each method that has an error, and submit again.";

pub(super) fn command() -> Command {
    Command::new("submit")
        .about("Write submission.zip, the file to upload")
        .after_help("Example:\n  cargo run -- submit")
}

pub(super) fn run(project: &Project) -> CommandResult {
    let files = submission::gather(&project.root())?;
    let objections = submission::objections(project, &files);
    if !objections.is_empty() {
        Err(format!(
            "nothing was written, as this might not build when graded.\n\n{}",
            objections.join("\n\n")
        ))?;
    }

    let archive = project.root().join(ARCHIVE);
    fs::write(&archive, zipped(&files)?)?;

    // Unfinished work may be handed in, but not unawares.
    if project.builds()? {
        project.runner()?.arg(STANDING).status()?;
    } else {
        println!("\n{BAD}Warning:{BAD:#} {}\n", wrapped("         ", DOES_NOT_BUILD).trim_start());
    }
    println!("{GOOD}Wrote{GOOD:#} {}, which holds:", archive.display());
    files.keys().for_each(|path| println!("  {path}"));
    println!("\nNothing has been sent yet: upload that file where your instructor asks.");
    Ok(ExitCode::SUCCESS)
}

fn zipped(files: &BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    // With a fixed date, 1 January 1980, the same work always makes the same archive.
    let date = UtcDateTime::from_unix(315_532_800);
    for (path, bytes) in files {
        let (mut entry, settings) = archive.new_file(path).last_modified(date).start()?;
        let mut writer = settings.wrap(&mut entry);
        writer.write_all(bytes)?;
        let (_, descriptor) = writer.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()
}

pub(super) fn print_standing(handout: &Handout) -> CommandResult {
    let (attempts, own) =
        (handout.attempt_all()?, OwnCases::attempt(handout, &env::current_exe()?)?);
    println!("{}\n", wrapped("", &check::summary(&attempts, &own)));
    Ok(ExitCode::SUCCESS)
}
