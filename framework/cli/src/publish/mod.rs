//! The git repository that students clone.

mod repository;

pub(crate) use repository::Repository;

use crate::Sources;
use crate::handout::{Form, render};
use anyhow::{Context, Result};
use ludus_grader::course::Course;
use ludus_grader::{Files, Offering, tool, write_files};
use minijinja::value::Serde;
use minijinja::{Environment, context};
use std::fs;
use toml::Value;

/// The start of every path of Ludus that may be published. Nothing else leaves.
const PUBLIC: [&str; 13] = [
    ".rustfmt.toml",
    "Cargo.lock",
    "LICENSE",
    "docs/acey-deucey.md",
    "docs/critique.md",
    "docs/prolog.md",
    "docs/student.md",
    "framework/core/",
    "framework/grader/",
    "framework/protocol/",
    "framework/student/",
    "framework/ui/",
    "games/",
];

/// The files of Ludus itself that are published.
pub(crate) fn public_sources(sources: &Sources) -> Files {
    let mut files = sources.below("");
    files.retain(|path, _| PUBLIC.iter().any(|start| path.starts_with(start)));
    files
}

/// Every file of a repository that has these assignments.
pub(crate) fn files(sources: &Sources, course: &Course, offerings: &[&Offering]) -> Result<Files> {
    let mut files = public_sources(sources);
    files.insert(".gitignore".into(), "mutants.out*/\ntarget/\nsubmission.zip\n".into());
    files.insert("Cargo.toml".into(), without_staff_crates(sources)?);
    for offering in offerings {
        let (name, handout) =
            (offering.name(), render(sources, course, offering, Form::CheckedIn)?);
        files.extend(
            handout.into_iter().map(|(path, it)| (format!("assignments/{name}/{path}"), it)),
        );
    }
    let listed =
        Vec::from_iter(offerings.iter().map(|it| (it.name(), it.entry.assignment.summary)));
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
    let is_staffs = |path: &Value| {
        path.as_str().is_some_and(|path| path.starts_with("solutions/") || path == "framework/cli")
    };
    let mut root = sources.manifest("Cargo.toml")?;
    let workspace = root.get_mut("workspace").context("no [workspace]")?;
    if let Some(Value::Array(members)) = workspace.get_mut("members") {
        members.retain(|path| !is_staffs(path));
    }
    if let Some(Value::Table(dependencies)) = workspace.get_mut("dependencies") {
        dependencies.retain(|_, dependency| !dependency.get("path").is_some_and(is_staffs));
    }
    Ok(toml::to_string(&root)?)
}
