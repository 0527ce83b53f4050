//! The crates and pages of Ludus that students get.

use crate::Sources;
use anyhow::{Context, Result};
use ludus_grader::Files;
use toml::Value;

/// The crates that students get. Only their manifests and `src/` folders are taken.
const CRATES: [&str; 5] =
    ["framework/core", "framework/protocol", "framework/ui", "framework/student", "games"];

/// The kinds of file that are taken from those folders.
const KINDS: [&str; 4] = [".css", ".html", ".js", ".rs"];

/// The other files that students get. Nothing that isn't listed here reaches a handout's `ludus/`.
const FILES: [&str; 4] = [".rustfmt.toml", "LICENSE", "docs/critique.md", "docs/student.md"];

/// Every assignment has the same packages and the same dependencies, so one lockfile serves all.
const LOCKFILE: &str = include_str!("../../templates/handout/lock.toml");

/// What submissions are built against: `Cargo.lock`, and a handout's `ludus/` with every game in it.
pub fn shared(sources: &Sources) -> Result<Files> {
    let mut files = Files::from([
        ("Cargo.lock".into(), LOCKFILE.into()),
        ("ludus/Cargo.toml".into(), workspace(sources)?),
    ]);
    let manifests = CRATES.map(|folder| format!("{folder}/Cargo.toml"));
    for path in manifests.iter().map(String::as_str).chain(FILES) {
        files.insert(format!("ludus/{path}"), sources.text(path)?.into());
    }
    for folder in CRATES {
        let mut code = sources.below(&format!("{folder}/src/"));
        code.retain(|path, _| KINDS.iter().any(|kind| path.ends_with(kind)));
        files.extend(code.into_iter().map(|(path, it)| (format!("ludus/{folder}/src/{path}"), it)));
    }
    Ok(files)
}

/// The repository's root manifest, cut down to the crates that students get and what they inherit.
fn workspace(sources: &Sources) -> Result<String> {
    let manifests = CRATES.map(|folder| sources.text(&format!("{folder}/Cargo.toml")));
    let manifests = manifests.into_iter().collect::<Result<Vec<_>>>()?;
    let is_used = |name: &str| {
        let mut lines = manifests.iter().flat_map(|text| text.lines());
        lines.any(|line| line.split(['.', ' ']).next() == Some(name))
    };

    let mut root = sources.manifest("Cargo.toml")?;
    root.retain(|key, _| key == "workspace");
    let workspace =
        root.get_mut("workspace").and_then(Value::as_table_mut).context("no [workspace]")?;
    workspace.remove("exclude");
    workspace.insert("members".to_string(), CRATES.to_vec().into());
    if let Some(Value::Table(dependencies)) = workspace.get_mut("dependencies") {
        dependencies.retain(|name, _| is_used(name));
    }
    Ok(toml::to_string(&root)?)
}
