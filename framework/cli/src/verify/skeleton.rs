//! Keeping `assignments/NAME` the same as what `handout` writes.

use super::{Claim, Subject};
use crate::Catalog;
use crate::handout::{Form, render};
use anyhow::{Context, Result, bail};
use ludus_course::Course;
use ludus_grader::internal::{Edition, Files, generate, write_files};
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
        return Ok(Some(Claim { holds: None, ..Claim::new(CLAIM, false, "not in a checkout") }));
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
    let edition = Edition {
        planted: edition.planted.clone(),
        ..catalog.edition(&course, &edition.name, &[])?
    };
    render(catalog.sources(), &course, &edition, Form::CheckedIn)
}

/// Writes a built-in assignment's questions again, if Ludus generates them. It is an error if they have changed,
/// as this program still has the old ones.
pub(crate) fn update_questions(catalog: &Catalog, name: &str) -> Result<()> {
    let assignment = catalog.entry(&Course::default(), name)?.assignment;
    let api = catalog.sources().api_for(assignment.module)?;
    let changed = generate(&api, assignment.answer)?;
    let (Some(changed), Some(folder)) = (changed, checked_in(name)) else { return Ok(()) };
    write_files(&folder.join("../../games"), &Files::from([changed]))?;
    bail!("the questions of {name} have been written again; run this once more, with `cargo run`")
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
pub(super) fn checked_in(name: &str) -> Option<PathBuf> {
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
