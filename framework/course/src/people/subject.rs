//! Law 3: a decision is about a person, whatever their id becomes.

use super::{Directory, Key, Person, disagree};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// A person, as they were known when something was stored about them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Subject {
    pub(crate) id: String,
    pub(crate) keys: Vec<Key>,
}

impl Subject {
    pub(crate) fn new(id: &str, person: &Person) -> Subject {
        let keys = person.keys().filter(|key| key.system() != Key::LOGIN);
        Subject { id: id.into(), keys: keys.chain(person.name.as_deref().map(Key::name)).collect() }
    }
}

/// Today's students, among whom a [`Subject`] can be found.
#[derive(Default)]
pub(crate) struct Subjects {
    pub(crate) all: Vec<Subject>,
    by_key: HashMap<Key, Vec<usize>>,
}

impl Subjects {
    pub(crate) fn new(all: Vec<Subject>) -> Subjects {
        let mut by_key = HashMap::<_, Vec<_>>::new();
        for (at, subject) in all.iter().enumerate() {
            subject.keys.iter().for_each(|key| by_key.entry(key.clone()).or_default().push(at));
        }
        Subjects { all, by_key }
    }

    /// The student who has most in common with a subject. A number from the LMS counts twice, and in a tie
    /// the id decides. A name alone decides nothing.
    pub(crate) fn find(&self, then: &Subject, directory: &Directory) -> Option<usize> {
        let by_id = directory.lookup(&then.id).ok();
        let sure = then.keys.iter().filter(|key| key.system() != Key::NAME);
        let candidates =
            sure.filter_map(|key| self.by_key.get(key)).flatten().copied().chain(by_id);
        let likeness = |at: &usize| {
            let shared = then.keys.iter().filter(|key| self.all[*at].keys.contains(key));
            shared.map(|key| 1 + usize::from(Key::is_lms(key.system()))).sum::<usize>()
                + usize::from(by_id == Some(*at))
        };
        candidates
            .filter(|at| {
                likeness(at) > 1 || !disagree(&then.keys, &self.all[*at].keys, Key::is_lms)
            })
            .max_by_key(likeness)
    }
}
