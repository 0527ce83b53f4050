//! Building a course's own API crate. It is the staff's code, so it is not confined.

use super::libraries::Libraries;
use crate::digest::digest;
use crate::language::api::Api;
use crate::language::toolchain::Interface;
use crate::sandbox::Sandbox;
use crate::{cache, tool};
use anyhow::{Context, Result};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

/// As cargo builds the libraries. The metadata tells it from a library of the same name.
const FLAGS: &str = "--crate-type=rlib -Copt-level=3 -Coverflow-checks=on -Cdebug-assertions=on \
    -Cembed-bitcode=no -Cmetadata=course -Awarnings src/lib.rs";

/// The compiled API crate. A course's own is alone in a folder of the cache.
pub(super) fn library(
    libraries: &Libraries,
    sandbox: &Sandbox,
    interface: Interface,
) -> Result<PathBuf> {
    let Some(api) = interface.api else { return libraries.library(Api::BUILT_IN) };
    let content = api.files.iter().flat_map(|(path, text)| [path.as_str(), text]);
    let apis = libraries.folder.join("apis");
    let folder = apis.join(digest([FLAGS, &api.name].into_iter().chain(content)));
    let library = folder.join(format!("lib{}.rlib", api.name));
    if cache::is_intact(&folder) {
        return Ok(library);
    }
    let _lock = cache::lock_folder(&apis)?;
    if !cache::is_intact(&folder) {
        cache::remove(&folder)?;
        fs::create_dir(&folder)?;
        let scratch = sandbox.scratch(&api.files)?;
        let mut rustc = libraries.command(&libraries.rustc.program, FLAGS, &Api::DEPENDENCIES)?;
        rustc.args(["--crate-name", &api.name, "-o"]).arg(&library).current_dir(scratch.path());
        tool::output(&mut rustc).context(
            "the assignment's api/src does not build by itself, as students will have it",
        )?;
        // Another user must be able to read it, whatever the umask.
        for path in [&apis, &folder, &library] {
            fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
        }
        cache::seal(&folder)?;
    }
    Ok(library)
}
