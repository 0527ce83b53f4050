//! The manifests of a course's workspace, and of the crates in it.

use crate::Sources;
use anyhow::{Context, Result};
use ludus_grader::Files;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use toml::{Table, Value};

const WORKSPACE: &str = include_str!("../../templates/course/workspace.toml");

/// The course's `Cargo.toml`. It is written once, so it names nothing that an upgrade would change.
pub(super) fn workspace(sources: &Sources) -> Result<String> {
    let root = sources.manifest("Cargo.toml")?;
    let all = root.get("workspace").and_then(|it| it.get("dependencies")?.as_table());
    let (mut dependencies, mut optimised) = (String::new(), String::new());
    for (name, source) in all.context("Ludus's manifest has no dependencies")? {
        match source.get("path").and_then(Value::as_str) {
            Some("framework/cli") => {}
            Some(path) => {
                dependencies += &format!("{name} = {{ path = \".ludus/source/{path}\" }}\n");
                optimised += &format!("{name}.opt-level = 1\n");
            }
            None if ["rand", "rustc-hash"].contains(&&**name) => {
                dependencies += &format!("{name} = {source}\n");
            }
            None => {}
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
        let staff: Table = read().with_context(|| format!("can't read {folder}/Cargo.toml"))?;
        let package = staff.get("package").and_then(|it| it.get("name"));
        let package = package.with_context(|| format!("{folder}/Cargo.toml names no package"))?;
        manifest += &format!("{alias} = {{ package = {package}, path = \"../../{folder}\" }}\n");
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
