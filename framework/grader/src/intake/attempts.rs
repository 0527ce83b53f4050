//! Dividing the top level of a download into attempts.

use super::entry::Entry;
use super::gradescope::{self, METADATA_FILE, Receipt};
use super::label::{BLACKBOARD_TIME, Label};
use super::{Sent, Submission};
use crate::course::Person;
use anyhow::{Context, Result, anyhow};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// One submission for each attempt, in order of origin.
pub(super) fn among(mut members: Vec<Entry>) -> Result<Vec<Submission>> {
    let receipts = take_receipts(&mut members)?;
    let assignment = blackboard_assignment(&members);

    let mut attempts: BTreeMap<String, Submission> = BTreeMap::new();
    for member in &members {
        let (key, part) = match Label::read(&member.name) {
            Some(label) => labelled(member, label, assignment),
            None => {
                let part = Submission::plain(member.clone());
                (part.origin.clone(), part)
            }
        };
        if let Some(attempt) = attempts.get_mut(&key) {
            attempt.flagged_late |= part.flagged_late;
            attempt.entries.extend(part.entries);
        } else {
            attempts.insert(key, part);
        }
    }
    for (folder, Receipt { senders, sent }) in receipts {
        let attempt = attempts.entry(folder.clone()).or_insert_with(|| {
            Submission::new(Person { login: Some(folder.clone()), ..Person::default() }, folder)
        });
        attempt.sent = sent;
        if !senders.is_empty() {
            attempt.senders = senders;
        }
    }
    let mut attempts = without_receipts(attempts.into_values().collect());
    attempts.sort_by(|a, b| a.origin.cmp(&b.origin));
    Ok(attempts)
}

fn take_receipts(members: &mut Vec<Entry>) -> Result<BTreeMap<String, Receipt>> {
    let Some(at) = members.iter().position(|member| member.name == METADATA_FILE) else {
        return Ok(BTreeMap::new());
    };
    let bytes = members.remove(at).read().map_err(|_| anyhow!("{METADATA_FILE} can't be read"))?;
    gradescope::receipts(&ludus_ui::decode(&bytes)).context(METADATA_FILE)
}

/// The part of an attempt that one labelled file is, and a key that it shares with the other parts.
/// A key holds a slash, so that no plain name is mistaken for one.
fn labelled(member: &Entry, label: Label, assignment: &str) -> (String, Submission) {
    let mut who = Person::default();
    let (key, mut part) = match label {
        Label::Moodle { name, participant, file } => {
            (who.name, who.participant) = (name.map(String::from), Some(participant.into()));
            let origin = member.name.strip_suffix(file).unwrap_or(&member.name);
            (format!("moodle/{participant}"), Submission::new(who, origin.into()))
        }
        Label::Canvas { name, user, late, .. } => {
            (who.name, who.canvas_id) = (name.map(String::from), Some(user.into()));
            let origin = format!("{}_{user}", name.unwrap_or("anon"));
            (
                format!("canvas/{user}"),
                Submission { flagged_late: late, ..Submission::new(who, origin) },
            )
        }
        Label::Blackboard { heading, sent, .. } => {
            let login = heading.strip_prefix(assignment).filter(|_| !assignment.is_empty());
            who.login = login.or(heading.rsplit('_').next()).map(String::from);
            let origin = format!("{heading}_attempt_{}", sent.strftime(BLACKBOARD_TIME));
            let key = format!("blackboard/{origin}");
            (key, Submission { sent: Some(Sent::Local(sent)), ..Submission::new(who, origin) })
        }
    };
    let name = if label.file().is_empty() { &member.name } else { label.file() };
    part.entries.push(Entry { name: name.into(), content: member.content.clone() });
    (key, part)
}

/// The start that all of Blackboard's names share, up to an underscore. What follows is the login,
/// which keeps `a_sample` and `b_sample` apart.
fn blackboard_assignment(members: &[Entry]) -> &str {
    let headings = members.iter().filter_map(|member| match Label::read(&member.name)? {
        Label::Blackboard { heading, .. } => Some(heading),
        _ => None,
    });
    let headings: BTreeSet<&str> = headings.collect();
    let (Some(first), Some(last)) = (headings.first(), headings.last()) else { return "" };
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    starts.find(|start| last.starts_with(start)).unwrap_or_default()
}

/// Drops each attempt that is only a Blackboard receipt, unless the student has no other: they may
/// have pasted their work into the comment box.
fn without_receipts(mut attempts: Vec<Submission>) -> Vec<Submission> {
    let is_receipt = |entry: &Entry| {
        let label = Label::read(&entry.name);
        matches!(label, Some(Label::Blackboard { file: "", .. })) && !entry.is_folder()
    };
    let only_receipt = |attempt: &Submission| {
        matches!(attempt.sent, Some(Sent::Local(_))) && attempt.entries.iter().all(is_receipt)
    };
    let login = |attempt: &Submission| attempt.senders[0].login.clone();
    let sent_files: HashSet<_> =
        attempts.iter().filter(|attempt| !only_receipt(attempt)).map(login).collect();
    attempts.retain(|attempt| !only_receipt(attempt) || !sent_files.contains(&login(attempt)));
    attempts
}
