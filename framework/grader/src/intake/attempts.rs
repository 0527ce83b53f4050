//! Dividing the top level of a download into attempts.

use super::Submission;
use super::entry::Entry;
use crate::lms::{self, Label};
use anyhow::Result;
use std::collections::BTreeMap;

/// One submission for each attempt, in order of origin.
pub(super) fn among(members: Vec<Entry>) -> Result<Vec<Submission>> {
    let mut attempts: BTreeMap<_, Submission> = BTreeMap::new();
    for member in members {
        let part = match Label::read(&member.name) {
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
    lms::ALL.iter().try_for_each(|lms| lms.revise(&mut attempts))?;
    attempts.sort_by(|a, b| a.origin.cmp(&b.origin));
    Ok(attempts)
}

/// The part of an attempt that one labelled file or folder is.
fn labelled(member: Entry, label: Label) -> Submission {
    let Label { sender, key, origin, file, sent, is_late, serial } = label;
    let name = if file.is_empty() { member.name.clone() } else { file };
    Submission {
        sent,
        flagged_late: is_late,
        key: Some(key),
        is_from_lms: true,
        serial,
        names: vec![member.name],
        entries: vec![Entry { name, content: member.content }],
        ..Submission::new(sender, origin)
    }
}
