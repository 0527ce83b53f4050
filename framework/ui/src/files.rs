//! Writing the files that people keep.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path};
use temp_file::TempFileBuilder;

/// Writes a file whole or not at all, so that an interruption never costs the old one.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path::absolute(path)?;
    write_whole_through(path.parent().unwrap_or(&path), &path, bytes)
}

/// The same, with the unfinished file in a `folder` on the same disk. A process that is killed leaves it there.
pub fn write_whole_through(folder: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let unfinished = TempFileBuilder::new().in_dir(folder).prefix(".tmp").build()?;
    let mut file = File::create(unfinished.path())?;
    file.write_all(bytes)?;
    file.sync_data()?;
    fs::rename(unfinished.path(), path)?;
    unfinished.leak();
    Ok(())
}
