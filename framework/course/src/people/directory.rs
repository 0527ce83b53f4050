//! Finding the student whom staff, or a row of an LMS's sheet, mean.

use super::{Key, Person, disagree};
use crate::{folded, is_rounded, rounded_id, without_accents};
use std::collections::{BTreeSet, HashMap};

/// The students of a class, who can be looked up by anything that is known of them.
#[derive(Clone, Debug, Default)]
pub struct Directory {
    students: Vec<(String, BTreeSet<Key>)>,
    by_id: HashMap<String, usize>,
    by_key: HashMap<Key, Vec<usize>>,
    by_group: HashMap<String, Vec<usize>>,
    /// Each name, by its spelling without accents.
    accented: HashMap<String, String>,
}

impl Directory {
    /// Adds the next student. `more` is what they are known by besides their id and their person.
    pub(crate) fn add(&mut self, id: &str, person: &Person, more: &BTreeSet<Key>) {
        let at = self.students.len();
        let mut keys = more.clone();
        keys.extend(person.keys().chain(person.name.iter().flat_map(|name| Key::names(name))));
        keys.insert(Key::new(Key::LOGIN, id));
        keys.iter().for_each(|key| self.by_key.entry(key.clone()).or_default().push(at));
        if let Some(group) = &person.group {
            self.by_group.entry(folded(group)).or_default().push(at);
        }
        self.accented.extend(person.name.iter().map(|name| (without_accents(name), name.clone())));
        self.by_id.insert(id.to_string(), at);
        self.students.push((id.to_string(), keys));
    }

    /// The student whom staff mean by an id, a number, an email address or a name.
    pub fn lookup(&self, text: &str) -> Result<usize, String> {
        match self.candidates(text) {
            [only] => Ok(*only),
            [] if is_rounded(text) => Err(rounded_id(text)),
            [] => Err(match self.accented.get(&without_accents(text)) {
                Some(name) => format!("there is no student `{text}`, but there is `{name}`"),
                None => format!("there is no student `{text}`"),
            }),
            several => {
                let ids: Vec<_> = several.iter().take(5).map(|at| &*self.students[*at].0).collect();
                Err(format!("`{text}` could be {}", ids.join(" or ")))
            }
        }
    }

    /// All whom that may be.
    pub(crate) fn candidates(&self, text: &str) -> &[usize] {
        let readings = || Key::all_readings(text).into_iter().chain([Key::name(text)]);
        let by_key = || readings().map(|key| self.with(&key)).find(|found| !found.is_empty());
        self.by_id.get(text).map(std::slice::from_ref).or_else(by_key).unwrap_or_default()
    }

    /// The students whom a row of an LMS's sheet may be about, by the surest key that matches any.
    pub fn find(&self, keys: Vec<Key>, name: Option<&str>) -> Vec<usize> {
        let names = Vec::from_iter(name.map(Key::name));
        let all: BTreeSet<Key> = keys.iter().chain(&names).cloned().collect();
        let is_possible = |by_name: bool, at: usize| {
            let differ = |is_chosen| disagree(&all, &self.students[at].1, is_chosen);
            let other_email = differ(|system| system == Key::EMAIL);
            // A number from another assignment's sheet can happen to be somebody else's here.
            let other_person = other_email && (by_name || differ(|system| system == Key::NAME));
            !other_person && !differ(Key::is_lms)
        };
        let candidates = |key: &Key| {
            let found = self.with(key).iter().copied();
            Vec::from_iter(found.filter(|at| is_possible(key.system() == Key::NAME, *at)))
        };
        keys.iter()
            .chain(&names)
            .map(candidates)
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }

    pub fn id(&self, at: usize) -> &str {
        &self.students[at].0
    }

    /// The members of the group with this whole name.
    pub(crate) fn members(&self, group: &str) -> &[usize] {
        self.by_group.get(&folded(group)).map_or(&[], Vec::as_slice)
    }

    fn with(&self, key: &Key) -> &[usize] {
        self.by_key.get(key).map_or(&[], Vec::as_slice)
    }
}
