//! The inbox as one more delivery into the results' history.

use super::ledger::Ledger;
use super::state::{Deadline, State, Student};
use super::{Inbox, store};
use crate::api::Sender;
use crate::{Systems, read_roster};
use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use ludus_course::{Course, Import, Key, Listing, Person, Profile, Pull, Sent, Source, Submission};
use ludus_gradebook::{Doubt, Reach};
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

/// The class is read again just after its deadline. The groups of that time are the ones that count.
const GROUPS_SETTLE: SignedDuration = SignedDuration::from_mins(30);

const WITHDRAWN: &str = "The LMS no longer has their work as handed in: it was removed, or put back to \
    draft. To count it all the same, fill in `submitted` in extensions.csv.";

const UNGROUPED: &str = "They are in no group, and Moodle gives all such students one submission between \
    them. Say whose it is by putting them in `Default group` in groups/ASSIGNMENT.csv, or give final marks in adjustments.csv.";

const LEFT_OUT_OF_GROUP: &str = "Their group has handed in, but the LMS has no work of theirs, as if they \
    joined it later. To give them its work, set `groups = true` in course.toml.";

impl Inbox {
    /// The class, and the attempts that have not been graded. A `worksheet` is believed over the class that was pulled.
    pub fn import(
        &self,
        course: &Course,
        assignment: &str,
        worksheet: Option<&Path>,
        now: Timestamp,
    ) -> Result<Import> {
        let state = &self.state;
        // A roster would show whose anonymous work is whose, if it matched at all.
        let mut listed_in = course.clone();
        listed_in.roster.take_if(|_| state.is_anonymous);
        let mut roster = read_roster(&listed_in, assignment, worksheet)?;
        let (deadline, has_own_groups) =
            (state.deadline_in(course, assignment), roster.groups.is_some());
        let takes_groups_work = course.policy(assignment).groups;
        let with_work = state.class().filter(|student| state.latest_of(student).is_some());
        let groups_with_work: HashSet<u64> =
            with_work.filter_map(|it| Some(it.remote.group.as_ref()?.id)).collect();

        for student in state.students.values() {
            let mut listing = listing(state, student, deadline);
            let group = student.remote.group.as_ref().map(|group| group.id);
            let is_left_out = !takes_groups_work
                && state.latest_of(student).is_none()
                && group.is_some_and(|id| groups_with_work.contains(&id));
            let shares_by_chance = !has_own_groups
                && group.is_none()
                && state
                    .senders
                    .get(&Sender::Ungrouped)
                    .is_some_and(|it| !it.attempts.is_empty() && !it.is_withdrawn);
            let reasons = [(is_left_out, LEFT_OUT_OF_GROUP), (shares_by_chance, UNGROUPED)];
            listing.doubts.extend(
                reasons
                    .iter()
                    .filter(|(applies, _)| *applies)
                    .map(|(_, why)| Reach::Work.doubt(why.replace("ASSIGNMENT", assignment))),
            );
            roster.profiles.push(Profile {
                listing,
                is_current: worksheet.is_none(),
                ..profile(student)
            });
        }
        roster.deadline = state.deadline;

        let mut import = Import::new(course, assignment, roster, self.submissions(), &Systems);
        import.now = now;
        // Students may change their groups long after the first of them has uploaded.
        import.regroup = match deadline {
            Some(deadline) => now < deadline + GROUPS_SETTLE,
            None => Ledger::read(&self.results)?.students.is_empty(),
        };
        Ok(import)
    }

    fn submissions(&self) -> Vec<Submission> {
        let mut submissions = BTreeMap::new();
        for (sender, correspondence) in &self.state.senders {
            for attempt in correspondence.attempts.iter().filter(|attempt| !attempt.is_graded) {
                let new = || Submission {
                    sent: Some(Sent::At(attempt.time)),
                    ..store::submission(&self.results, &attempt.folder)
                };
                let submission =
                    submissions.entry((&attempt.folder, !attempt.is_draft)).or_insert_with(new);
                let pull = submission
                    .pull
                    .get_or_insert(Pull { senders: Vec::new(), is_draft: attempt.is_draft });
                pull.senders.push(sender_profile(&self.state, *sender));
            }
        }
        submissions.into_values().collect()
    }
}

fn profile(student: &Student) -> Profile {
    let remote = &student.remote;
    let person = Person {
        group: remote.group.as_ref().map(|group| group.name.clone()),
        ..remote.person.clone()
    };
    let mut profile = Profile::new(Source::Worksheet, remote.key.clone(), person);
    profile
        .keys
        .extend(remote.person.keys().chain(remote.aliases.clone()).chain([remote.key.clone()]));
    profile.hints.push(Key::exact(Key::RECORD, &remote.person.made_up_id()));
    profile
}

fn sender_profile(state: &State, sender: Sender) -> Profile {
    let group = |id: u64| (Key::exact(Key::GROUP, &id.to_string()), Some(state.name(sender)));
    let (key, name) = match sender {
        Sender::Student(id) => (state.students[&id].remote.key.clone(), None),
        Sender::Group(id) => group(id),
        Sender::Ungrouped => group(0),
    };
    Profile {
        keys: [key.clone()].into(),
        ..Profile::new(Source::Download, key, Person { name, ..Person::default() })
    }
}

fn listing(state: &State, student: &Student, deadline: Option<Timestamp>) -> Listing {
    Listing {
        due: state.deadline_of(student).filter(|own| Some(*own) > deadline).map(Sent::At),
        has_no_deadline: student.deadline == Deadline::SwitchedOff,
        is_pulled: true,
        by_groups: state.has_groups,
        doubts: doubts(state, student),
        is_inactive: student.has_left,
        ..Listing::default()
    }
}

fn doubts(state: &State, student: &Student) -> Vec<Doubt> {
    let mut reasons = Vec::new();
    for correspondence in state.correspondence_of(student) {
        reasons.extend(correspondence.is_withdrawn.then(|| WITHDRAWN.to_string()));
        reasons.extend(correspondence.unpulled.iter().map(|(setback, _)| {
            format!(
                "Their newest work could not be pulled: {}. `ludus sync` will try again.",
                setback.reason
            )
        }));
    }
    if let Deadline::Unknown(reason) = &student.deadline {
        reasons.push(format!(
            "Their deadline could not be read: {reason}. Then run `ludus sync --full`."
        ));
    }
    reasons.into_iter().map(|reason| Reach::Work.doubt(reason)).collect()
}
