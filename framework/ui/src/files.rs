//! Writing the files that people keep.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path};
use tempfile::Builder;

/// Writes a file whole or not at all, so that an interruption never costs the old one.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path::absolute(path)?;
    write_whole_through(path.parent().unwrap_or(&path), &path, bytes)
}

/// The same, with the unfinished file in a `folder` on the same disk. A process that is killed leaves it there.
pub fn write_whole_through(folder: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    // Made as any other file is, so that it isn't private to its owner as a temporary one would be.
    let mut file = Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(())
}
