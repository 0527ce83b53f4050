//! One row of the results: who it is for, and whether it should be there.

use super::identity::Identity;
use crate::results::History;
use crate::{Directory, Key, Listing, Person, Profile, Source};
use std::collections::{BTreeSet, HashSet};

pub(super) struct Student {
    pub(super) id: String,
    /// Their `group` is the one that counts for this assignment.
    pub(super) person: Person,
    /// All else that staff or an LMS may call them by, now or formerly.
    pub(super) keys: BTreeSet<Key>,
    pub(super) identity: Identity,
    pub(super) listing: Listing,
    /// The place of those who have the same attempts.
    pub(super) team: usize,
    /// Why it isn't certain that all their work is known. With no work, they get no 0.
    pub(super) doubts: Vec<String>,
    /// Whether they are in this run's sheets or download.
    pub(super) is_present: bool,
    /// Whether this run is to grade them.
    pub(super) is_chosen: bool,
}

/// Makes a student of each identity, and notes their ids in the history.
pub(super) fn enrol(identities: Vec<Identity>, history: &mut History) -> Vec<Student> {
    let mut students: Vec<_> = identities.into_iter().map(|it| Student::new(it, history)).collect();
    // A sheet's own id comes first. Otherwise a student keeps the id that they had.
    let from_sheet = |student: &Student| {
        let first = student.profiles(history).next().filter(|first| first.is_listed());
        first.filter(|it| it.person.login.is_some()).map(|it| it.person.made_up_id())
    };
    let earlier =
        |student: &Student| student.profiles(history).find_map(|it| it.ids.last().cloned());
    // Some file systems ignore case.
    let mut taken = HashSet::new();
    for choose in [&from_sheet as &dyn Fn(&Student) -> Option<String>, &earlier] {
        for student in students.iter_mut().filter(|student| student.id.is_empty()) {
            student.id =
                choose(student).filter(|id| taken.insert(id.to_lowercase())).unwrap_or_default();
        }
    }
    for student in students.iter_mut().filter(|student| student.id.is_empty()) {
        let plain = history.profiles[student.identity.profiles[0]].person.made_up_id();
        let mut ids =
            [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain}-{number}")));
        student.id = ids.find(|id| taken.insert(id.to_lowercase())).expect("the numbers never end");
    }

    for student in &mut students {
        for at in &student.identity.profiles {
            let ids = &mut history.profiles[*at].ids;
            ids.retain(|id| *id != student.id);
            student.keys.extend(ids.iter().map(|id| Key::exact(Key::ROW, id)));
            ids.push(student.id.clone());
        }
    }
    students
}

impl Student {
    fn new(identity: Identity, history: &History) -> Student {
        let profiles = || identity.profiles.iter().map(|at| &history.profiles[*at]);
        let names = profiles().filter(|it| it.key.system() != Key::FOLDER).flat_map(|it| &it.names);
        let is_for_people = |key: &&Key| {
            [Key::LOGIN, Key::EMAIL].contains(&key.system()) || Key::is_lms(key.system())
        };
        let from = |source| profiles().find(|profile| profile.source == source);
        let listing = from(Source::Worksheet).or(from(Source::Roster)).map(|it| it.listing.clone());
        Student {
            id: String::new(),
            person: profiles().fold(Person::default(), |known, profile| known.or(&profile.person)),
            keys: identity.keys.iter().filter(is_for_people).chain(names).cloned().collect(),
            listing: listing.unwrap_or_default(),
            team: 0,
            doubts: Vec::new(),
            is_present: profiles().any(|profile| profile.is_current),
            is_chosen: true,
            identity,
        }
    }

    /// All that has been said of them, the most trusted first.
    pub(super) fn profiles<'a>(
        &'a self,
        history: &'a History,
    ) -> impl Iterator<Item = &'a Profile> {
        self.identity.profiles.iter().map(|at| &history.profiles[*at])
    }

    pub(super) fn is_on_the_roster(&self) -> bool {
        self.identity.sheets.contains(&Source::Roster)
    }
}

/// The students, in the same order.
pub(super) fn directory(students: &[Student]) -> Directory {
    let mut directory = Directory::default();
    students.iter().for_each(|student| directory.add(&student.id, &student.person, &student.keys));
    directory
}
