//! The crates and pages of Ludus that students get.

use crate::Sources;
use anyhow::{Context, Result};
use ludus_grader::internal::Files;
use toml_edit::{Array, Item, value};

/// The crates that students get. Only their manifests and `src/` folders are taken.
const CRATES: [&str; 5] =
    ["framework/core", "framework/protocol", "framework/ui", "framework/student", "games"];

/// The kinds of file that are taken from those folders.
const KINDS: [&str; 4] = [".css", ".html", ".js", ".rs"];

/// The other files that students get. Nothing that isn't listed here reaches a handout's `ludus/`.
const FILES: [&str; 5] = [
    ".rustfmt.toml",
    "LICENSE",
    "docs/critique.md",
    "docs/student-reference.md",
    "docs/student.md",
];

/// Every assignment has the same packages and the same dependencies, so one lockfile serves all.
const LOCKFILE: &str = include_str!("../../templates/handout/lock.toml");

/// What submissions are built against: `Cargo.lock`, and a handout's `ludus/` with every game in it.
pub fn shared_crates(sources: &Sources) -> Result<Files> {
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
    let manifests = CRATES.map(|folder| sources.manifest(&format!("{folder}/Cargo.toml")));
    let manifests = manifests.into_iter().collect::<Result<Vec<_>>>()?;
    let is_used = |name: &str| manifests.iter().any(|manifest| has_key(manifest.as_item(), name));

    let mut root = sources.manifest("Cargo.toml")?;
    root.retain(|key, _| key == "workspace");
    let workspace = root["workspace"].as_table_mut().context("no [workspace]")?;
    workspace.remove("exclude");
    workspace["members"] = value(Array::from_iter(CRATES));
    if let Some(dependencies) = workspace["dependencies"].as_table_mut() {
        dependencies.retain(|name, _| is_used(name));
    }
    Ok(root.to_string())
}

fn has_key(item: &Item, name: &str) -> bool {
    item.as_table()
        .is_some_and(|table| table.iter().any(|(key, inner)| key == name || has_key(inner, name)))
}
