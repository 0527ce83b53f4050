//! A handout in Rust: a cargo workspace, with the student's library and a runner.

mod given;
mod outline;
mod skeleton;
mod trial;
mod vendor;

pub(crate) use given::{STUB, give};
pub(crate) use skeleton::from_trait;
pub(crate) use trial::try_building;
pub(crate) use vendor::vendor;

use crate::files::Files;
use crate::language::support::{Materials, fill};
use anyhow::Result;
use ludus_student::{Snapshot, is_sealed, seal};
use minijinja::value::Serde;

/// The templates that all Rust assignments have in common, by the path of the file that each makes. An
/// assignment's own template for a path takes the place of the common one.
const COMMON: [(&str, &str); 9] = [
    (".cargo/mutants.toml", include_str!("templates/mutants.toml.j2")),
    (".gitignore", include_str!("templates/gitignore.j2")),
    ("Cargo.toml", include_str!("templates/manifest.toml.j2")),
    ("insta.yaml", include_str!("templates/insta.yaml.j2")),
    ("runner/Cargo.toml", include_str!("templates/runner-manifest.toml.j2")),
    ("runner/launcher/Cargo.toml", include_str!("templates/launcher-manifest.toml.j2")),
    ("runner/launcher/main.rs", include_str!("templates/launcher-main.rs.j2")),
    ("runner/src/main.rs", include_str!("templates/runner-main.rs.j2")),
    ("runner/tests/public.rs", include_str!("templates/public.rs.j2")),
];

/// These are written last, since they hold the seals of the others and the list of checks.
const RUNNER: [(&str, &str); 2] = [
    ("runner/src/lib.rs", include_str!("templates/runner-lib.rs.j2")),
    ("runner/src/project.rs", include_str!("templates/project.rs.j2")),
];

/// The crates and an assignment's own files, with the runner and the snapshots around them.
pub(super) fn cargo_project(materials: Materials) -> Result<Files> {
    let Materials { mut templates, own, crates: mut files, checks, .. } = materials;
    for template in COMMON {
        files.extend([fill(&templates, template)?]);
    }
    files.extend(own);
    let sealed = files.iter().filter(|(path, _)| is_sealed(path));
    let sealed: Vec<_> =
        sealed.map(|(path, text)| (path, format!("{:#010x}", seal(text)))).collect();
    templates.add_global("sealed", Serde(sealed));
    let scopes: Vec<_> =
        checks.iter().map(|(_, scope)| (&scope.check, &scope.method, &scope.uses)).collect();
    templates.add_global("scopes", Serde(scopes));
    for template in RUNNER {
        files.extend([fill(&templates, template)?]);
    }
    files
        .extend(checks.iter().map(|(public, _)| (Snapshot::path(&public.check.id), public.file())));
    Ok(files)
}
