//! What is published.

use crate::Sources;
use crate::handout::{Form, render};
use anyhow::{Context, Result};
use ludus_course::Course;
use ludus_grader::internal::{Edition, Files, write_files};
use ludus_grader::tool;
use minijinja::value::Serde;
use minijinja::{Environment, context};
use std::fs;

/// The start of every path of Ludus that may be published. Nothing else leaves.
pub(super) const PUBLIC: [&str; 10] = [
    ".rustfmt.toml",
    "Cargo.lock",
    "LICENSE",
    "docs/acey-deucey.md",
    "docs/critique.md",
    "docs/prolog.md",
    "docs/student-reference.md",
    "docs/student.md",
    "framework/",
    "games/",
];

/// The one crate in `framework/` that stays with staff.
const CLI: &str = "framework/cli";

/// The files of Ludus itself that are published.
pub(crate) fn public_sources(sources: &Sources) -> Files {
    let mut files = sources.below("");
    files.retain(|path, _| {
        PUBLIC.iter().any(|start| path.starts_with(start)) && !path.starts_with(CLI)
    });
    files
}

/// Every file of a repository that has these assignments.
pub(crate) fn published_files(
    sources: &Sources,
    course: &Course,
    editions: &[&Edition],
) -> Result<Files> {
    let mut files = public_sources(sources);
    files.insert(".gitignore".into(), "mutants.out*/\ntarget/\nsubmission.zip\n".into());
    files.insert("Cargo.toml".into(), without_staff_crates(sources)?);
    for edition in editions {
        let (name, handout) = (&edition.name, render(sources, course, edition, Form::CheckedIn)?);
        files.extend(
            handout.into_iter().map(|(path, it)| (format!("assignments/{name}/{path}"), it)),
        );
    }
    let listed: Vec<_> =
        editions.iter().map(|it| (&it.name, it.entry.assignment.summary)).collect();
    let facts = context! { course => Serde(&course.name), assignments => Serde(listed) };
    let readme = Environment::new()
        .render_str(include_str!("../../templates/course/README.md.j2"), facts)?;
    files.insert("README.md".to_string(), readme + "\n");
    Ok(files)
}

/// Drops from the lockfile all that only the staff's crates used. Cargo works on a copy, so that a
/// failure leaves the repository as it was.
pub(crate) fn trim_lockfile(files: &mut Files) -> Result<()> {
    let copy = tempfile::tempdir()?;
    write_files(copy.path(), files)?;
    tool::offline_first(|| {
        let mut cargo = tool::command("cargo");
        cargo
            .args(["update", "--workspace", "--manifest-path"])
            .arg(copy.path().join("Cargo.toml"));
        cargo
    })?;
    files.insert("Cargo.lock".into(), fs::read_to_string(copy.path().join("Cargo.lock"))?);
    Ok(())
}

fn without_staff_crates(sources: &Sources) -> Result<String> {
    let is_public = |path: Option<&str>| {
        !path.is_some_and(|path| path.starts_with("solutions/") || path == CLI)
    };
    let mut root = sources.manifest("Cargo.toml")?;
    let members =
        root["workspace"]["members"].as_array_mut().context("the workspace has no members")?;
    members.retain(|path| is_public(path.as_str()));
    let dependencies = root["workspace"]["dependencies"]
        .as_table_mut()
        .context("the workspace has no dependencies")?;
    dependencies.retain(|_, source| is_public(source.get("path").and_then(|path| path.as_str())));
    Ok(root.to_string())
}
