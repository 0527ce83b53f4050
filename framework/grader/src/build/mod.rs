//! Building submissions: the libraries once with cargo, and each submission with `rustc` alone.
//!
//! Cargo never sees a submission. It would run the student's `build.rs`, and with a shared target
//! folder and a zip's old file times it can take one student's program for the next's.

mod api;
mod builder;
mod cache;
mod canary;
mod letter_case;
mod libraries;
mod linker;
mod lints;
mod program;
mod prolog;
mod rust;
mod swipl;
mod toolchain;

pub use builder::Builder;
pub use cache::folder as cache_folder;
pub use libraries::Libraries;
pub(crate) use program::{Built, Program, Purpose};
pub use prolog::PROLOG_HARNESS;

use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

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
