//! The manifests of a course's workspace, and of the crates in it.

use crate::Sources;
use anyhow::{Context, Result};
use ludus_grader::internal::Files;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use toml_edit::{DocumentMut, Item};

const WORKSPACE: &str = include_str!("../../templates/course/workspace.toml");

/// The crates that a course's `Cargo.toml` doesn't name. They change freely, so the build says how to optimise them.
pub(super) const INTERNAL: [&str; 7] = [
    "ludus-course",
    "ludus-gradebook",
    "ludus-lms",
    "ludus-pages",
    "ludus-quiz",
    "ludus-sandbox",
    "ludus-tournament",
];

/// The course's `Cargo.toml`. It is written once, so it names nothing that an upgrade would change.
pub(super) fn workspace(sources: &Sources) -> Result<String> {
    let root = sources.manifest("Cargo.toml")?;
    let (mut dependencies, mut optimised) = (String::new(), String::new());
    for (name, source) in root["workspace"]["dependencies"]
        .as_table()
        .context("Ludus's manifest has no dependencies")?
    {
        match source.get("path").and_then(Item::as_str) {
            Some(path) if !INTERNAL.contains(&name) && name != "ludus-cli" => {
                dependencies += &format!("{name} = {{ path = \".ludus/source/{path}\" }}\n");
                optimised += &format!("{name}.opt-level = 1\n");
            }
            None if ["rand", "rustc-hash"].contains(&name) => {
                dependencies += &format!("{name} ={source}\n")
            }
            _ => {}
        }
    }
    Ok(WORKSPACE
        .replace("__dependencies__\n", &dependencies)
        .replace("__optimised__\n", &optimised))
}

/// The package in `.ludus/command`, whose `main` adds some assignments to the built-in ones.
pub(super) fn command(course: &Path, names: &BTreeSet<String>) -> Result<Files> {
    let mut manifest = package("course")
        + "ludus = { path = \"../source/solutions/ludus\" }\n\
           ludus-cli = { path = \"../source/framework/cli\" }\n";
    let mut entries = String::new();
    for name in names {
        let (folder, alias) =
            (format!("assignments/{name}/staff"), name.replace('-', "_") + "_staff");
        let read =
            || anyhow::Ok(fs::read_to_string(course.join(&folder).join("Cargo.toml"))?.parse()?);
        let staff: DocumentMut =
            read().with_context(|| format!("can't read {folder}/Cargo.toml"))?;
        let package = staff.get("package").and_then(|it| it.get("name")?.as_str());
        let package = package.with_context(|| format!("{folder}/Cargo.toml names no package"))?;
        manifest += &format!("{alias} = {{ package = {package:?}, path = \"../../{folder}\" }}\n");
        entries += &format!(".with_own({name:?}, {alias}::entry())");
    }
    let main = format!(
        "fn main() -> std::process::ExitCode {{\n    ludus_cli::main(&ludus::catalog(){entries})\n}}\n"
    );
    Ok(Files::from([
        (".ludus/command/Cargo.toml".into(), manifest),
        (".ludus/command/src/main.rs".into(), main),
    ]))
}

/// The manifest of an assignment's API crate, whose name in a `use` is `library`.
pub(crate) fn api(name: &str, library: &str) -> String {
    package(&format!("{name}-api"))
        + &inherited(["ludus-core", "ludus-protocol", "rand"])
        + &format!("\n[lib]\nname = \"{library}\"\ndoctest = false\n")
}

/// The same for one that has only a trait.
pub(crate) fn plain_api(name: &str) -> String {
    package(&format!("{name}-api")) + &inherited(["ludus-protocol"])
}

/// The manifest of an assignment's staff crate.
pub(crate) fn staff<'a>(
    name: &str,
    has_api: bool,
    uses: impl IntoIterator<Item = &'a str>,
) -> String {
    let api =
        if has_api { format!("{name}-api = {{ path = \"../api\" }}\n") } else { String::new() };
    package(&format!("{name}-staff")) + &api + &inherited(uses)
}

fn package(name: &str) -> String {
    format!("[package]\nname = \"{name}\"\nedition = \"2024\"\npublish = false\n\n[dependencies]\n")
}

fn inherited<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().map(|name| format!("{name}.workspace = true\n")).collect()
}
