//! Trying a skeleton before students get it.

use crate::files::{Files, write_files};
use crate::internal::cache_folder;
use crate::tool;
use anyhow::{Context, Result};

/// Sees that the student's library in a handout compiles.
pub(crate) fn try_building(handout: &Files) -> Result<()> {
    let (folder, target) = (tempfile::tempdir()?, cache_folder()?.join("skeletons"));
    write_files(folder.path(), handout)?;
    let checked = tool::offline_first(|| {
        let mut cargo = tool::command("cargo");
        cargo.args(["check", "--quiet", "--package=assignment", "--manifest-path"]);
        cargo.arg(folder.path().join("Cargo.toml")).arg("--target-dir").arg(&target);
        cargo
    });
    checked.map(drop).context(
        "the skeleton does not build, so nothing was written; correct its template for src/lib.rs, \
         or add one to the assignment's `templates`",
    )
}
