//! Dividing a download into attempts.

use crate::lms::Label;
use crate::systems::{ALL, read_label};
use anyhow::{Context, Result, ensure};
use ludus_course::{FileTree, MOST_STUDENTS, Results, Submission, members};
use ludus_ui::Encoding;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

/// Lists the attempts in some paths, each of which is one submission, a folder of them or an
/// archive of them. They come in the order of the paths, and then of their origins.
///
/// What can't be read is listed all the same, and says why when it is opened.
pub fn find_submissions(paths: &[PathBuf], encoding: Encoding) -> Result<Vec<Submission>> {
    let (mut submissions, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        let context = || format!("can't open {}", path.display());
        let path = fs::canonicalize(path).with_context(context)?;
        if seen.insert(path.clone()) {
            let advice = "it is a folder of results; name the download";
            ensure!(!Results::is_at(&path), "can't grade {}: {advice}", path.display());
            let found = members(&path, |name| ALL.iter().any(|lms| lms.wrote(name)), encoding);
            let found = among(found.with_context(context)?).with_context(context)?.into_iter();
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

/// One submission for each attempt, in order of origin.
fn among(members: Vec<FileTree>) -> Result<Vec<Submission>> {
    let mut attempts: BTreeMap<_, Submission> = BTreeMap::new();
    for member in members {
        let part = match read_label(&member.name) {
            Some(label) => labelled(member, label),
            None => Submission::plain(member),
        };
        // The parts of an attempt have one sender and one time, or else one plain name.
        let is_told_by_origin = part.key.is_none() || part.sent.is_some();
        let shared = (part.key.clone(), is_told_by_origin.then(|| part.origin.clone()));
        if let Some(attempt) = attempts.get_mut(&shared) {
            attempt.flagged_late |= part.flagged_late;
            attempt.serial = attempt.serial.max(part.serial);
            attempt.names.extend(part.names);
            attempt.entries.extend(part.entries);
        } else {
            attempts.insert(shared, part);
        }
    }
    let mut attempts = attempts.into_values().collect();
    ALL.iter().try_for_each(|lms| lms.revise(&mut attempts))?;
    attempts.sort_by(|a, b| a.origin.cmp(&b.origin));
    Ok(attempts)
}

/// The part of an attempt that one labelled file or folder is.
fn labelled(member: FileTree, label: Label) -> Submission {
    let Label { sender, key, origin, file, sent, is_late, serial } = label;
    let name = if file.is_empty() { member.name.clone() } else { file };
    Submission {
        sent,
        flagged_late: is_late,
        key: Some(key),
        is_from_lms: true,
        serial,
        names: vec![member.name],
        entries: vec![FileTree { name, content: member.content }],
        ..Submission::new(sender, origin)
    }
}
