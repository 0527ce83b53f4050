//! What one source says about one person. A student is all the profiles that are about them.

use super::{Key, Naming, Person};
use crate::Sent;
use ludus_gradebook::Doubt;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A person as a row of a sheet, a name in a download or an old record describes them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Profile {
    pub source: Source,
    /// What tells it from the other profiles of its source, from one run to the next.
    pub key: Key,
    pub person: Person,
    /// What it says that the person is known by.
    pub keys: BTreeSet<Key>,
    /// What they may be known by elsewhere, the likeliest first: a former email address, or what a
    /// folder's name might be.
    pub hints: Vec<Key>,
    /// Every name that it has given them.
    pub names: BTreeSet<Key>,
    pub listing: Listing,
    /// Each id that its student has had in the results, the present one last.
    pub ids: Vec<String>,
    /// Their group for this assignment, once work has been marked that depends on it.
    pub placement: Option<Placement>,
    /// Whether staff have said that this sender is nobody in the class.
    pub is_set_aside: bool,
    /// Whether it is in this run's sheets or download, and not only in the history.
    #[serde(skip)]
    pub is_current: bool,
}

/// Where a profile comes from, the most trusted first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    Roster,
    Worksheet,
    Download,
    Record,
}

/// What a sheet says about a student's part in the assignment.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Listing {
    /// What they have handed in, if the sheet says.
    pub state: Option<State>,
    pub sent: Option<Sent>,
    /// Their own deadline, after any extension or override.
    pub due: Option<Sent>,
    /// Whether the LMS has a deadline for the class, but has switched it off for them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_no_deadline: bool,
    /// Whether this is from an LMS's API. Their attempts then bring their own times.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_pulled: bool,
    /// Whether the sheet gives the time of every submission.
    pub has_times: bool,
    /// Whether the LMS takes this assignment from groups, so that its numbers may be theirs.
    pub by_groups: bool,
    /// What in their row could not be understood.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<Doubt>,
    /// Whether they are listed, but not as a student who takes the course.
    pub is_inactive: bool,
}

/// How far a student has got with handing in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Nothing,
    Draft,
    Submitted,
    /// They handed something in, and have since been given a new attempt that is still empty.
    Reopened,
}

/// A student's group, or that they have none.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Placement {
    pub(crate) group: Option<String>,
}

impl Profile {
    /// A profile that has only the person's names, and no keys yet.
    pub fn new(source: Source, key: Key, person: Person) -> Profile {
        Profile {
            source,
            key,
            keys: BTreeSet::new(),
            hints: Vec::new(),
            names: person.name.iter().flat_map(|name| Key::names(name)).collect(),
            person: person.printable(),
            listing: Listing::default(),
            ids: Vec::new(),
            placement: None,
            is_set_aside: false,
            is_current: true,
        }
    }

    /// The profile of a submission's sender. `key` is the one that an LMS wrote in its name.
    pub(crate) fn of_sender(person: &Person, key: Option<Key>, naming: &dyn Naming) -> Profile {
        let own = || person.keys().find(|key| key.system() != Key::LOGIN);
        let label = person.login.as_ref().or(person.name.as_ref()).map_or("", String::as_str);
        let key = key.or_else(own).unwrap_or_else(|| Key::exact(Key::FOLDER, label));
        let mut profile = Profile::new(Source::Download, key.clone(), person.clone());
        // A login in a download is a guess, or was typed by the student, so it is only a hint.
        profile.keys = person.keys().filter(|key| key.system() != Key::LOGIN).collect();
        if key.system() == Key::FOLDER {
            // A plain folder may be named for anything that is known of its student.
            profile.hints = Key::all_readings(label);
            profile.names.extend(Key::names(label));
        } else if !naming.has_prefix(&key) {
            profile.hints.extend(person.login.iter().map(|login| Key::new(Key::LOGIN, login)));
        }
        profile.hints.push(Key::exact(Key::RECORD, &person.made_up_id()));
        profile.keys.insert(key);
        profile
    }

    /// Takes what a newer profile with the same key says, and keeps the names and keys that it had.
    pub(crate) fn update(&mut self, mut newer: Profile) {
        for key in self.hints.iter().chain(&self.keys) {
            if !newer.keys.contains(key) && !newer.hints.contains(key) {
                newer.hints.push(key.clone());
            }
        }
        newer.names.append(&mut self.names);
        let (ids, placement) = (std::mem::take(&mut self.ids), self.placement.take());
        *self = Profile { ids, placement, is_set_aside: self.is_set_aside, ..newer };
    }

    /// Whether it is a row of a roster or a worksheet.
    pub(crate) fn is_listed(&self) -> bool {
        self.source <= Source::Worksheet
    }
}
