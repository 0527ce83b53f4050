use anyhow::{Context, Result};
use ludus_grader::internal::{Files, digest};
use std::sync::OnceLock;
use toml_edit::DocumentMut;

/// Each file, by its path in the repository.
type Embedded = &'static [(&'static str, &'static [u8])];

/// All that the command is built from, solutions included. It is embedded, so no checkout is needed.
pub struct Sources {
    pub(crate) files: Embedded,
    digest: OnceLock<String>,
}

impl Sources {
    /// The sources in a table that a build script has written.
    pub fn new(files: Embedded) -> Sources {
        Sources { files, digest: OnceLock::new() }
    }

    /// It changes with any of them, but not with the machine or the course that they are built for.
    pub(crate) fn digest(&self) -> &str {
        let parts = || self.files.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]);
        self.digest.get_or_init(|| digest(parts()))
    }

    /// The files whose paths begin with `start`, by the rest of their paths.
    pub(crate) fn below(&self, start: &str) -> Files {
        let text = |(path, bytes): &(&str, &[u8])| {
            Some((path.strip_prefix(start)?.into(), String::from_utf8_lossy(bytes).into()))
        };
        self.files.iter().filter_map(text).collect()
    }

    pub(crate) fn text(&self, path: &str) -> Result<&'static str> {
        let found = self.files.iter().find(|(other, _)| *other == path);
        Ok(str::from_utf8(found.with_context(|| format!("{path} is not embedded"))?.1)?)
    }

    pub(crate) fn manifest(&self, path: &str) -> Result<DocumentMut> {
        Ok(self.text(path)?.parse()?)
    }

    /// The `src/` of a crate that has one module of the games crate, and those which that uses.
    pub(crate) fn api_for(&self, module: &str) -> Result<Files> {
        let manifest = self.manifest("games/Cargo.toml")?;
        let used = manifest.get("features").and_then(|it| it.get(module)?.as_array());
        let used = used.into_iter().flatten().filter_map(|name| name.as_str());
        let mut root =
            "//! The assignment's types, notation and trait, but not its rules.\n\n".to_string();
        let mut files = Files::new();
        for module in [module].into_iter().chain(used) {
            root += &format!("pub mod {module};\n");
            let mut own = self.below(&format!("games/src/{module}"));
            own.retain(|rest, _| rest.starts_with(['/', '.']));
            files.extend(own.into_iter().map(|(rest, text)| (format!("src/{module}{rest}"), text)));
        }
        files.insert("src/lib.rs".into(), root);
        Ok(files)
    }
}
