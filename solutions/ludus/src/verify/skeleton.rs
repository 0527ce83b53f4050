//! Keeping `assignments/NAME` the same as what `handout` writes.

use super::Claim;
use crate::handout::{Form, render};
use anyhow::{Context, Result};
use ludus_grader::{Edition, Files, write_files};
use ludus_student::Snapshot;
use std::path::{Path, PathBuf};
use std::{env, fs};

const CLAIM: &str = "the checked-in skeleton is what `handout` writes";

pub(super) fn claim(edition: &Edition) -> Result<Claim> {
    let name = edition.assignment.name;
    let Some(folder) = checked_in(name) else {
        return Ok(Claim {
            claim: CLAIM.to_string(),
            holds: None,
            evidence: "not in a checkout".to_string(),
        });
    };
    let files = render(&edition.assignment.under(&[""; 0])?, Form::CheckedIn)?;
    let differs = |(path, text): &(&String, &String)| {
        fs::read_to_string(folder.join(path)).ok().as_ref() != Some(text)
    };
    let changed = files.iter().filter(differs).map(|(path, _)| path.clone());
    let mut faults: Vec<String> =
        changed.chain(strays(&folder, &files)).map(|path| format!("{path} differs")).collect();
    if !faults.is_empty() {
        faults.insert(0, format!("run `ludus verify {name} --update-skeleton`"));
    }
    Ok(Claim::unless(CLAIM, faults, format!("{} files", files.len())))
}

/// Rewrites `assignments/NAME`.
pub(crate) fn update(edition: &Edition) -> Result<()> {
    let folder = checked_in(edition.assignment.name)
        .context("--update-skeleton works only in a checkout")?;
    let files = render(&edition.assignment.under(&[""; 0])?, Form::CheckedIn)?;
    for path in strays(&folder, &files).iter().filter(|path| path.ends_with(".snap")) {
        fs::remove_file(folder.join(path))?;
    }
    write_files(&folder, &files)
}

/// Where the skeleton belongs, if we are in a checkout that has its solution.
fn checked_in(name: &str) -> Option<PathBuf> {
    let here = env::current_dir().ok()?;
    let root = here
        .ancestors()
        .find(|root| root.join("solutions").join(name).join("Cargo.toml").exists())?;
    Some(root.join("assignments").join(name))
}

/// The sources and snapshots that no template makes.
fn strays(folder: &Path, files: &Files) -> Vec<String> {
    let listing = |inner: &'static str| {
        let entries = fs::read_dir(folder.join(inner)).into_iter().flatten().flatten();
        entries.map(move |entry| format!("{inner}/{}", entry.file_name().to_string_lossy()))
    };
    ["src", Snapshot::FOLDER]
        .into_iter()
        .flat_map(listing)
        .filter(|path| !files.contains_key(path))
        .collect()
}
