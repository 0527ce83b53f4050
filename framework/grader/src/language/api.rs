use crate::files::{Files, files_in};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::fs;
use std::path::Path;
use toml::Table;

/// The crate that holds an assignment's types, trait and questions. Students get all of it.
#[derive(Clone, Debug)]
pub struct Api {
    pub name: String,
    /// Its `src/` folder.
    pub files: Files,
}

#[derive(Deserialize)]
struct Manifest {
    package: Named,
    lib: Option<Named>,
    #[serde(default)]
    dependencies: Table,
}

#[derive(Deserialize)]
struct Named {
    name: Option<String>,
}

impl Api {
    /// The name of the crate that the built-in assignments share.
    pub const BUILT_IN: &str = "ludus_games";

    /// The only crates that it may use: those that a handout and the grader have.
    pub(crate) const DEPENDENCIES: [&str; 3] = ["ludus_core", "ludus_protocol", "rand"];

    pub fn read(folder: &Path) -> Result<Api> {
        let path = folder.join("Cargo.toml");
        let read = || anyhow::Ok(toml::from_str::<Manifest>(&fs::read_to_string(&path)?)?);
        let manifest = read().with_context(|| format!("can't read {}", path.display()))?;
        for name in manifest.dependencies.keys() {
            ensure!(
                Api::DEPENDENCIES.contains(&&*name.replace('-', "_")),
                "{} depends on `{name}`, but students have only ludus-core, ludus-protocol and rand",
                path.display()
            );
        }
        let name = manifest.lib.and_then(|lib| lib.name).or(manifest.package.name);
        let source = |(path, bytes): (String, Vec<u8>)| {
            (format!("src/{path}"), String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
        };
        Ok(Api {
            name: name.unwrap_or_default().replace('-', "_"),
            files: files_in(&folder.join("src"))?.into_iter().map(source).collect(),
        })
    }
}
