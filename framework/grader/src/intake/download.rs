//! Telling a class from one submission, and finding it inside its wrapping.

use super::entry::{Content, Entry};
use super::error::IntakeError;
use super::limits::{Allowance, DEEPEST_ARCHIVE, MOST_DOWNLOAD_BYTES, MOST_STUDENTS};
use super::{Submission, archive, attempts, language, names};
use crate::{Results, lms};
use anyhow::{Context, Result, ensure};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Lists the attempts in some paths, each of which is one submission, a folder of them or an
/// archive of them. They come in the order of the paths, and then of their origins.
///
/// What can't be read is listed all the same, and says why when it is opened.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Submission>> {
    let (mut submissions, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        let context = || format!("can't open {}", path.display());
        let path = fs::canonicalize(path).with_context(context)?;
        if seen.insert(path.clone()) {
            let advice = "it is a folder of results; name the download";
            ensure!(!Results::is_at(&path), "can't grade {}: {advice}", path.display());
            let found = submissions_in(Entry::at(&path)).with_context(context)?.into_iter();
            submissions.extend(found.map(|one| Submission { download: path.clone(), ..one }));
        }
    }
    let senders = submissions.iter().flat_map(|submission| &submission.senders);
    let students: HashSet<_> =
        senders.map(|who| (&who.name, &who.login, &who.participant, &who.canvas_id)).collect();
    let count = students.len();
    ensure!(count <= MOST_STUDENTS, "{count} students are over the limit of {MOST_STUDENTS}");

    let mut uses: HashMap<String, usize> = HashMap::new();
    for Submission { origin, .. } in &mut submissions {
        let uses = uses.entry(origin.clone()).and_modify(|uses| *uses += 1).or_insert(1);
        if *uses > 1 {
            // No file name holds a slash, so this can't be anyone else's origin.
            *origin = format!("{origin}/{uses}");
        }
    }
    Ok(submissions)
}

/// Whether a folder has a solution's main file, at its top or in its `src/`.
pub fn looks_like_a_submission(folder: &Path) -> bool {
    let children = |entry: &Entry| entry.children().unwrap_or_default();
    let top = children(&Entry::at(folder));
    let sources = top.iter().filter(|entry| language::is_source_folder(&entry.name));
    sources.flat_map(children).chain(top.clone()).any(|entry| language::is_main(&entry.name))
}

fn submissions_in(root: Entry) -> Result<Vec<Submission>> {
    let mut room = Allowance::new(MOST_DOWNLOAD_BYTES, "unpacked files");
    attempts::among(match shape(&root, DEEPEST_ARCHIVE, &mut room)? {
        Shape::Class(members) => members,
        // A folder around one submission is a class of one. An archive around one is a student's.
        Shape::Around(members) if root.is_folder() => members,
        Shape::Around(_) | Shape::Submission => vec![root],
    })
}

enum Shape {
    Submission,
    Class(Vec<Entry>),
    /// It holds one submission at most, so it might be either.
    Around(Vec<Entry>),
}

fn shape(entry: &Entry, archives_left: usize, room: &mut Allowance) -> io::Result<Shape> {
    let (inside, archives_left) = if entry.is_folder() {
        (entry.children(), archives_left)
    } else if names::is_archive(&entry.name) && archives_left > 0 {
        (archive::unpack(entry, room), archives_left - 1)
    } else {
        return Ok(Shape::Submission);
    };
    let mut members = match inside {
        Ok(members) => members,
        Err(IntakeError::Ours(error)) => return Err(error),
        Err(_) => return Ok(Shape::Submission),
    };
    members.retain(|member| {
        is_from_lms(member) || member.is_folder() || !names::is_stray(&member.name)
    });
    members.retain(|member| !names::is_litter(&member.name));
    // Staff may keep the results inside the download.
    members
        .retain(|member| !matches!(&member.content, Content::Folder(path) if Results::is_at(path)));

    let holds = |test: fn(&str) -> bool| members.iter().any(|member| test(&member.name));
    if holds(language::is_source_folder) {
        return Ok(Shape::Submission);
    }
    if members.iter().any(is_from_lms) {
        return Ok(Shape::Class(members));
    }
    if holds(language::is_main) {
        return Ok(Shape::Submission);
    }
    // Documents may lie beside a wrapped class, just as a report may beside wrapped work.
    let wrappers: Vec<&Entry> = members
        .iter()
        .filter(|member| member.is_folder() || names::is_archive(&member.name))
        .collect();
    let has_source = holds(language::is_source);
    if let ([wrapper], false) = (&wrappers[..], has_source)
        && let Shape::Class(class) = shape(wrapper, archives_left, room)?
    {
        let beside = members.iter().filter(|member| member.name != wrapper.name).cloned();
        return Ok(Shape::Class(class.into_iter().chain(beside).collect()));
    }
    let is_class = members.len() > 1 && (has_source || wrappers.len() > 1);
    Ok(if is_class { Shape::Class(members) } else { Shape::Around(members) })
}

fn is_from_lms(entry: &Entry) -> bool {
    lms::ALL.iter().any(|lms| lms.wrote(&entry.name))
}
