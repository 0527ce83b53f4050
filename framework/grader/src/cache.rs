//! The folder in which builds are kept. Nothing in it is used until it matches its recorded digest.

use crate::digest::digest;
use crate::files;
use crate::tool;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, io};
use walkdir::WalkDir;

/// `$LUDUS_CACHE`, or else the user's usual cache.
pub fn cache_folder() -> Result<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let usual = || variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    let cache = variable("LUDUS_CACHE").or_else(|| Some(usual()?.join("ludus")));
    Ok(std::path::absolute(cache.context("there is no home folder; set LUDUS_CACHE")?)?)
}

/// Waits until no other process is adding to a folder of the cache.
pub(crate) fn lock_folder(folder: &Path) -> Result<File> {
    files::lock(&folder.join("lock")).with_context(|| {
        format!("can't write in {}; set LUDUS_CACHE to another folder", folder.display())
    })
}

/// Records the digest of a finished file or folder, beside it.
pub(crate) fn seal(path: &Path) -> Result<()> {
    let seal = seal_of(path);
    remove(&seal)?;
    files::write_whole(&seal, digest_of(path)?.as_bytes())?;
    Ok(fs::set_permissions(seal, fs::Permissions::from_mode(0o644))?)
}

/// Whether a file or folder is exactly as it was when it was sealed.
pub(crate) fn is_intact(path: &Path) -> bool {
    let sealed = fs::read_to_string(seal_of(path));
    sealed.is_ok_and(|sealed| digest_of(path).is_ok_and(|digest| digest == sealed))
}

/// Removes a file or a folder, if it is there.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}

/// Whether a folder is on a `noexec` mount, where no program can be run.
#[cfg(target_os = "linux")]
pub(crate) fn is_noexec(folder: &Path) -> bool {
    let mount = folder.ancestors().find_map(|folder| rustix::fs::statvfs(folder).ok());
    mount.is_some_and(|mount| mount.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC))
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn is_noexec(_: &Path) -> bool {
    false
}

fn seal_of(path: &Path) -> PathBuf {
    path.with_extension("digest")
}

/// The names count too, so that one sealed file can't pass for another.
fn digest_of(path: &Path) -> io::Result<String> {
    let mut parts = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        let entry = entry?;
        let runs = fs::symlink_metadata(entry.path())?.permissions().mode() & 0o100 != 0;
        let bytes = if entry.file_type().is_file() { fs::read(entry.path())? } else { Vec::new() };
        parts.push(digest([entry.file_name().as_encoded_bytes(), &[runs.into()], &bytes]));
    }
    Ok(digest(parts))
}

/// Puts a copy of a program in the cache.
pub(crate) fn keep(program: &Path, path: &Path) -> Result<()> {
    let folder = path.parent().context("the cache has no folder")?;
    let _lock = lock_folder(folder)?;
    // Another grader's copy may be in use by now, and Landlock binds the file, not its name.
    if is_intact(path) {
        return Ok(());
    }
    remove(path)?;
    // `cp` makes the copy: a process that we fork while a program is open for writing holds it open
    // too, and then it can't be run.
    tool::output(tool::command("cp").args([program, path]))?;
    // Another user may run it, but not read the reference out of it.
    for made in [folder, path] {
        fs::set_permissions(made, fs::Permissions::from_mode(0o711))?;
    }
    seal(path)
}
