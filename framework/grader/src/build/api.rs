//! Building a course's own API crate. It is the staff's code, so it is not confined.

use super::{Builder, cache};
use crate::Api;
use crate::digest::digest;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

/// As cargo builds the libraries. The metadata tells it from a library of the same name.
const FLAGS: &str = "--crate-type=rlib -Copt-level=3 -Coverflow-checks=on -Cdebug-assertions=on \
    -Cembed-bitcode=no -Cmetadata=course -Awarnings src/lib.rs";

impl Builder {
    /// The compiled crate, which is alone in a folder of the cache.
    pub(super) fn build_api(&self, api: &Api) -> Result<PathBuf> {
        let content = api.files.iter().flat_map(|(path, text)| [path.as_str(), text]);
        let apis = self.libraries.folder().join("apis");
        let folder = apis.join(digest([FLAGS, &api.name].into_iter().chain(content)));
        let library = folder.join(format!("lib{}.rlib", api.name));
        if cache::is_intact(&folder) {
            return Ok(library);
        }
        let _lock = cache::lock(&apis)?;
        if !cache::is_intact(&folder) {
            cache::remove(&folder)?;
            fs::create_dir(&folder)?;
            let scratch = self.scratch(&api.files)?;
            let mut rustc = self.rustc(FLAGS, &Api::DEPENDENCIES)?;
            rustc.args(["--crate-name", &api.name, "-o"]).arg(&library).current_dir(scratch.path());
            let output = rustc.output().context("can't run rustc")?;
            ensure!(
                output.status.success(),
                "the assignment's api/src does not build by itself, as students will have it:\n{}",
                String::from_utf8_lossy(&output.stderr)
            );
            // Another user must be able to read it, whatever the umask.
            for path in [&apis, &folder, &library] {
                fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
            }
            cache::seal(&folder)?;
        }
        Ok(library)
    }
}
