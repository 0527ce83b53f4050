//! Keeping `assignments/NAME` the same as what `handout` writes.

use super::{Claim, Subject};
use crate::handout::{Form, render};
use anyhow::{Context, Result};
use ludus_course::Course;
use ludus_grader::internal::{Files, write_files};
use ludus_student::Snapshot;
use std::path::{Path, PathBuf};
use std::{env, fs};

const CLAIM: &str = "the checked-in skeleton is what `handout` writes";

/// Only a built-in assignment has a checked-in skeleton.
pub(super) fn claim(subject: Subject) -> Result<Option<Claim>> {
    let name = &subject.edition.name;
    if subject.course.owns(name) || subject.course.policy(name).based_on.is_some() {
        return Ok(None);
    }
    let Some(folder) = checked_in(name) else {
        return Ok(Some(Claim {
            claim: CLAIM.to_string(),
            holds: None,
            evidence: "not in a checkout".to_string(),
        }));
    };
    let files = unchanged(subject)?;
    let differs = |(path, text): &(&String, &String)| {
        fs::read_to_string(folder.join(path)).ok().as_ref() != Some(text)
    };
    let changed = files.iter().filter(differs).map(|(path, _)| path.clone());
    let mut faults: Vec<String> =
        changed.chain(strays(&folder, &files)).map(|path| format!("{path} differs")).collect();
    if !faults.is_empty() {
        faults.insert(0, format!("run `ludus verify {name} --update-skeleton`"));
    }
    Ok(Some(Claim::unless(CLAIM, faults, format!("{} files", files.len()))))
}

/// The skeleton under the default rules, and outside any course.
fn unchanged(Subject { catalog, edition, .. }: Subject) -> Result<Files> {
    let course = Course::default();
    render(
        catalog.sources(),
        &course,
        &catalog.edition(&course, &edition.name, &[])?,
        Form::CheckedIn,
    )
}

/// Rewrites `assignments/NAME`.
pub(crate) fn update_skeleton(subject: Subject) -> Result<()> {
    let folder =
        checked_in(&subject.edition.name).context("--update-skeleton works only in a checkout")?;
    let files = unchanged(subject)?;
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
