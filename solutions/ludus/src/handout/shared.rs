use anyhow::{Context, Result};
use ludus_grader::Files;
use toml::{Table, Value};

/// The files that `build.rs` allows out of the repository, by their paths in it.
const EMBEDDED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/shared.rs"));

/// Every assignment has the same two packages and the same dependencies, so one lockfile serves all.
const LOCKFILE: &str = include_str!("../../handout/lock.toml");

/// What all handouts share, and what submissions are built against: `ludus/` and `Cargo.lock`.
pub fn shared() -> Result<Files> {
    let mut files = Files::from([("Cargo.lock".to_string(), LOCKFILE.to_string())]);
    for (path, text) in EMBEDDED {
        let text = if *path == "Cargo.toml" { workspace(text)? } else { text.to_string() };
        files.insert(format!("ludus/{path}"), text);
    }
    Ok(files)
}

/// The repository's root manifest, cut down to the crates that students get and what they inherit.
fn workspace(manifest: &str) -> Result<String> {
    let crates =
        EMBEDDED.iter().filter_map(|(path, text)| Some((path.strip_suffix("/Cargo.toml")?, text)));
    let (folders, manifests): (Vec<&str>, Vec<&str>) = crates.unzip();
    let is_used = |name: &str| {
        manifests
            .iter()
            .flat_map(|text| text.lines())
            .any(|line| line.split(['.', ' ']).next() == Some(name))
    };

    let mut root: Table = manifest.parse()?;
    root.retain(|key, _| key == "workspace");
    let workspace =
        root.get_mut("workspace").and_then(Value::as_table_mut).context("no [workspace]")?;
    workspace.remove("exclude");
    workspace.insert("members".to_string(), folders.into());
    if let Some(Value::Table(dependencies)) = workspace.get_mut("dependencies") {
        dependencies.retain(|name, _| is_used(name));
    }
    Ok(toml::to_string(&root)?)
}
