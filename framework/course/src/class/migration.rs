//! Keeping the records and the history in step.

use super::{Class, fixes};
use crate::people::Placement;
use crate::results::{Attempt, Content, History, Provenance, Time};
use crate::settings::Policy;
use crate::{Key, Profile, Record, Results, Sent, Source};
use anyhow::Result;
use ludus_grader::internal::Status;
use std::collections::{HashMap, HashSet};

/// Adds each record that the history knows nothing of: all of them, in results that are from before
/// there was one. The work that was marked becomes the student's first attempt.
pub(super) fn import(
    history: &mut History,
    records: &[Record],
    results: &Results,
    policy: &Policy,
) -> Result<()> {
    let known = history.known_ids();
    let unknown: Vec<_> =
        records.iter().filter(|record| !known.contains(&*record.student)).collect();
    let mut attempts: HashMap<(&String, &String), usize> = HashMap::new();
    for record in unknown {
        let mut profile = profile(record);
        if let Some(provenance) = &record.provenance {
            let work =
                results.checked_work(&record.student).filter(|work| !work.sources.is_empty());
            let digest = work.map(|work| results.keep(&work)).transpose()?;
            // A fix that did not even build may have been meant for another assignment.
            if let Some(fix) = digest
                .as_ref()
                .filter(|_| provenance.is_fix && record.evaluation.status == Status::Graded)
            {
                history.fixes.insert(fixes::history_name(&record.student, fix), 0);
            }
            if let Some(origin) = provenance
                .origin
                .as_ref()
                .filter(|_| record.evaluation.status != Status::NoSubmission)
            {
                let at =
                    *attempts.entry((origin, &provenance.work)).or_insert(history.attempts.len());
                if at == history.attempts.len() {
                    history.attempts.push(attempt(origin, provenance, digest));
                }
                history.attempts[at].senders.push(profile.key.clone());
                profile.placement =
                    policy.groups.then(|| Placement { group: record.person.group.clone() });
            }
        }
        history.profiles.push(profile);
    }
    Ok(())
}

fn profile(record: &Record) -> Profile {
    let key = Key::exact(Key::RECORD, &record.student);
    let mut profile = Profile::new(Source::Record, key.clone(), record.person.clone());
    // The login is a roster's id, or else a folder's name.
    let (logins, keys): (Vec<Key>, _) =
        record.person.keys().partition(|key| key.system() == Key::LOGIN);
    let folder = record.person.login.iter().map(|login| Key::exact(Key::FOLDER, login));
    profile.keys = keys.into_iter().chain([key]).collect();
    profile.hints = folder.chain(logins).collect();
    Profile { ids: vec![record.student.clone()], is_current: false, ..profile }
}

fn attempt(origin: &str, provenance: &Provenance, digest: Option<String>) -> Attempt {
    Attempt {
        origin: origin.to_string(),
        time: provenance.sent.map_or(Time::Unknown, |sent| Time::Sent(Sent::At(sent))),
        flagged_late: provenance.flagged_late,
        content: digest.filter(|_| !provenance.is_fix).map_or(Content::Lost, Content::Work),
        ..Attempt::default()
    }
}

/// Moves each record that is no longer a row's to `retired/`. A student whose id has changed takes a
/// copy of theirs with them, so that their mark is never missing.
pub(super) fn follow_ids(class: &Class, records: Vec<Record>, results: &Results) -> Result<()> {
    let ids: HashSet<&str> = class.students.iter().map(|student| &*student.id).collect();
    let heirs = class.students.iter().flat_map(|student| {
        let former = student.keys.iter().filter(|key| key.system() == Key::ROW);
        former.map(|key| (key.id(), &student.id))
    });
    let heirs: HashMap<&str, &String> = heirs.collect();
    for record in records.into_iter().filter(|record| !ids.contains(&*record.student)) {
        let old = record.student.clone();
        if let Some(new) = heirs.get(&*old)
            && results.record(new)?.is_none_or(|theirs| theirs.provenance.is_none())
        {
            results.save_work(new, results.checked_work(&old).as_ref())?;
            results.save(&Record { student: (*new).clone(), ..record })?;
        }
        results.retire(&old)?;
    }
    Ok(())
}
