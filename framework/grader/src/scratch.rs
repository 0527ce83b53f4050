//! Temporary folders that are removed even when the grader is interrupted.

use std::collections::BTreeSet;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::{fs, io, mem};
use tempfile::TempDir;

/// Every scratch folder that exists just now.
static FOLDERS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Shared by the steps that write files, and taken for good by an interruption.
static WRITING: RwLock<()> = RwLock::new(());

/// A temporary folder that no other user can enter. It is removed when it is dropped.
pub(crate) struct Scratch(TempDir);

impl Scratch {
    /// Makes a folder inside `parent`, and has `fill` write its files.
    pub(crate) fn new(
        parent: &Path,
        fill: impl FnOnce(&Path) -> anyhow::Result<()>,
    ) -> anyhow::Result<Scratch> {
        uninterrupted(|| {
            let private = fs::Permissions::from_mode(0o700);
            let folder = tempfile::Builder::new()
                .prefix("ludus-")
                .permissions(private)
                .tempdir_in(parent)?;
            fill(folder.path())?;
            folders().insert(folder.path().to_path_buf());
            Ok(Scratch(folder))
        })
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(self.path());
        folders().remove(self.path());
    }
}

/// Does a short step whole, or never starts it. Steps must not be nested.
pub fn uninterrupted<T>(step: impl FnOnce() -> T) -> T {
    let _writing = WRITING.read().unwrap_or_else(PoisonError::into_inner);
    step()
}

/// Removes every scratch folder, for a process that is about to exit on a signal. From then on, any
/// thread that would write a result waits for ever, so no failure that this causes is recorded.
pub fn abandon_grading() {
    mem::forget(WRITING.write());
    folders().iter().for_each(|folder| remove(folder));
}

fn folders() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A compiler may still be adding files, so one try is not always enough.
fn remove(folder: &Path) {
    let is_gone = |_| match fs::remove_dir_all(folder) {
        Ok(()) => true,
        Err(error) => error.kind() == io::ErrorKind::NotFound && !folder.exists(),
    };
    (0..20).any(is_gone);
}
