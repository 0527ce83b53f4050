//! Reading, writing and locking files.

use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File};
use std::os::unix::fs::DirBuilderExt;
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// Text files, by their relative paths.
pub type Files = BTreeMap<String, String>;

/// Writes files into a folder, and makes whatever folders they need.
pub fn write_files(folder: &Path, files: &Files) -> Result<()> {
    files.iter().try_for_each(|(path, text)| {
        let path = folder.join(path);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, text));
        written.with_context(|| format!("can't write {}", path.display()))
    })
}

/// Writes a file whole or not at all: an interruption must not cost the old one, and half a sheet of
/// marks would upload without complaint.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    ludus_ui::write_whole(path, bytes).with_context(|| format!("can't write {}", path.display()))
}

/// Makes a folder and those above it, if they are missing, for this user's eyes only.
pub fn make_private_folder(folder: &Path) -> Result<()> {
    let made = DirBuilder::new().recursive(true).mode(0o700).create(folder);
    made.with_context(|| format!("can't make the folder {}", folder.display()))
}

/// Waits for the lock on a file. It is the kernel's, so a process that is killed leaves none behind.
pub fn lock(path: &Path) -> Result<File> {
    let lock = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let file = File::create(path)?;
        file.lock().map(|()| file)
    };
    lock().with_context(|| format!("can't lock {}", path.display()))
}

/// The files below a folder, if it exists, but for links, hidden files and what cargo has built.
pub fn files_in(folder: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let is_source = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && !name.ends_with('~') && name != "target"
    };
    let walk = WalkDir::new(folder).follow_root_links(false).min_depth(1).into_iter();
    let mut files = BTreeMap::new();
    for entry in walk.filter_entry(is_source).filter(|_| folder.exists()) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path();
            let bytes = fs::read(path).with_context(|| format!("can't read {}", path.display()))?;
            files.insert(path.strip_prefix(folder)?.to_string_lossy().into_owned(), bytes);
        }
    }
    Ok(files)
}

/// The names in a folder, in order, without hidden files and the locks that office programs make.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let mut names =
        Vec::from_iter(names.filter(|name| !name.starts_with('.') && !name.starts_with("~$")));
    names.sort();
    names
}
