//! Telling a class from one submission, and finding it inside its wrapping.

use super::error::IntakeError;
use super::limits::{DEEPEST_ARCHIVE, MOST_DOWNLOAD_BYTES, Quota};
use super::tree::Storage;
use super::{FileTree, archive, layout, names};
use crate::Results;
use ludus_ui::Encoding;
use std::io;
use std::path::Path;

/// Whether a folder has a solution's main file, at its top or in its `src/`.
pub fn looks_like_a_submission(folder: &Path) -> bool {
    let children = |entry: &FileTree| entry.children().unwrap_or_default();
    let top = children(&FileTree::at(folder));
    let sources = top.iter().filter(|entry| layout::is_source_folder(&entry.name));
    sources.flat_map(children).chain(top.clone()).any(|entry| layout::is_main(&entry.name))
}

/// The files and folders at a path that are each a submission, or a part of one. `wrote` says whether an LMS
/// wrote a name.
pub fn members(
    path: &Path,
    wrote: fn(&str) -> bool,
    encoding: Encoding,
) -> io::Result<Vec<FileTree>> {
    let root = FileTree::at(path);
    let mut room = Quota::new(MOST_DOWNLOAD_BYTES, "unpacked files");
    Ok(match shape(&root, DEEPEST_ARCHIVE, &mut room, wrote, encoding)? {
        Shape::Class(members) => members,
        // A folder around one submission is a class of one. An archive around one is a student's.
        Shape::Around(members) if root.is_folder() => members,
        Shape::Around(_) | Shape::Submission => vec![root],
    })
}

enum Shape {
    Submission,
    Class(Vec<FileTree>),
    /// It holds one submission at most, so it might be either.
    Around(Vec<FileTree>),
}

fn shape(
    entry: &FileTree,
    archives_left: usize,
    room: &mut Quota,
    wrote: fn(&str) -> bool,
    encoding: Encoding,
) -> io::Result<Shape> {
    let (inside, archives_left) = if entry.is_folder() {
        (entry.children(), archives_left)
    } else if names::is_archive(&entry.name) && archives_left > 0 {
        (archive::unpack(entry, room, encoding), archives_left - 1)
    } else {
        return Ok(Shape::Submission);
    };
    let mut members = match inside {
        Ok(members) => members,
        Err(IntakeError::Ours(error)) => return Err(error),
        Err(_) => return Ok(Shape::Submission),
    };
    members.retain(|member| {
        wrote(&member.name) || member.is_folder() || !names::is_stray(&member.name)
    });
    members.retain(|member| !names::is_litter(&member.name));
    // Staff may keep the results inside the download.
    members
        .retain(|member| !matches!(&member.content, Storage::Folder(path) if Results::is_at(path)));

    let holds = |test: fn(&str) -> bool| members.iter().any(|member| test(&member.name));
    if holds(layout::is_source_folder) {
        return Ok(Shape::Submission);
    }
    if holds(wrote) {
        return Ok(Shape::Class(members));
    }
    if holds(layout::is_main) {
        return Ok(Shape::Submission);
    }
    // Documents may lie beside a wrapped class, just as a report may beside wrapped work.
    let wrappers: Vec<&FileTree> = members
        .iter()
        .filter(|member| member.is_folder() || names::is_archive(&member.name))
        .collect();
    let has_source = holds(layout::is_source);
    if let ([wrapper], false) = (&wrappers[..], has_source)
        && let Shape::Class(class) = shape(wrapper, archives_left, room, wrote, encoding)?
    {
        let beside = members.iter().filter(|member| member.name != wrapper.name).cloned();
        return Ok(Shape::Class(class.into_iter().chain(beside).collect()));
    }
    let is_class = members.len() > 1 && (has_source || wrappers.len() > 1);
    Ok(if is_class { Shape::Class(members) } else { Shape::Around(members) })
}
