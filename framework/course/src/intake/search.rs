//! Listing a student's own files, through all their folders and archives.

use super::error::IntakeError;
use super::limits::{DEEPEST_ARCHIVE, MOST_UNPACKED_BYTES, Quota};
use super::{FileTree, MOST_ENTRIES, archive, layout, names};
use ludus_ui::Encoding;
use std::collections::HashSet;

/// A file, and the folders and archives that lead to it.
pub(super) struct Found {
    pub folders: Vec<String>,
    pub file: FileTree,
}

impl Found {
    pub fn path(&self) -> String {
        [&self.folders[..], std::slice::from_ref(&self.file.name)].concat().join("/")
    }
}

/// Every file that the student may have written, in order of path. Scaffolding is never entered,
/// so its size doesn't matter.
pub(super) fn search(entries: &[FileTree], encoding: Encoding) -> Result<Vec<Found>, IntakeError> {
    let mut room = Quota::new(MOST_UNPACKED_BYTES, "unpacked files");
    let (mut found, mut count) = (Vec::new(), 0);
    let mut pending = vec![(Vec::new(), entries.to_vec(), 0)];
    while let Some((folders, entries, archives)) = pending.pop() {
        count += entries.len();
        if count > MOST_ENTRIES {
            return Err(format!("It is over the limit of {MOST_ENTRIES} entries").into());
        }
        for entry in own(entries, &folders) {
            let deeper = || [&folders[..], std::slice::from_ref(&entry.name)].concat();
            if entry.is_folder() {
                pending.push((deeper(), entry.children()?, archives));
            } else if entry.is_link() || !names::is_archive(&entry.name) {
                found.push(locate(entry, folders.clone()));
            } else if archives < DEEPEST_ARCHIVE {
                pending.push((
                    deeper(),
                    archive::unpack(&entry, &mut room, encoding)?,
                    archives + 1,
                ));
            } else {
                let name = entry.name;
                return Err(format!(
                    "`{name}` is over the limit of archives {DEEPEST_ARCHIVE} deep"
                )
                .into());
            }
        }
    }
    found.sort_by_cached_key(Found::path);
    Ok(found)
}

/// The entries of a folder, without litter or scaffolding.
fn own(mut entries: Vec<FileTree>, folders: &[String]) -> Vec<FileTree> {
    // The top level is named after the student, who may be called anything. So may a module.
    if folders.is_empty() {
        return entries;
    }
    let in_sources = folders.iter().any(|folder| layout::is_source_folder(folder));
    let siblings: HashSet<String> = entries.iter().map(|entry| entry.name.clone()).collect();
    let is_scaffolding = |name: &str| layout::is_scaffolding(name, |name| siblings.contains(name));
    entries.retain(|entry| !names::is_litter(&entry.name));
    entries.retain(|entry| in_sources || !is_scaffolding(&entry.name));
    entries
}

/// Some tools unzip a Windows archive to files with names such as `src\lib.rs`.
fn locate(mut file: FileTree, mut folders: Vec<String>) -> Found {
    folders.extend(file.name.split('\\').map(String::from));
    file.name = folders.pop().unwrap_or_default();
    Found { folders, file }
}
