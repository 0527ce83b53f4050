//! Who is in the class, and which of them a name or a number means.

use super::Person;
use super::person::{Key, keyed};
use crate::Record;
use jiff::Timestamp;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// One student on a roster.
#[derive(Clone, Debug)]
pub(crate) struct Enrolled {
    pub(crate) id: String,
    pub(crate) person: Person,
    /// When they handed in, if a worksheet says.
    pub(crate) sent: Option<Timestamp>,
}

/// The students of a class, who can be looked up by anything that is known of them.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    pub(crate) students: Vec<Enrolled>,
    index: HashMap<(Key, String), Vec<usize>>,
}

impl Roster {
    /// The students who have these records, in the same order.
    pub(crate) fn of<'a>(records: impl IntoIterator<Item = &'a Record>) -> Roster {
        let mut roster = Roster::default();
        for Record { student, person, .. } in records {
            roster.enrol(Enrolled { id: student.clone(), person: person.clone(), sent: None });
        }
        roster
    }

    /// Adds a student, or replaces the one with that id.
    pub(crate) fn enrol(&mut self, student: Enrolled) -> usize {
        let same = self
            .with(keyed(Key::Id, &student.id))
            .iter()
            .find(|at| self.students[**at].id == student.id);
        let at = same.copied().unwrap_or(self.students.len());
        let squashed =
            student.person.name.as_deref().map(|name| (Key::Name, as_canvas_writes(name)));
        let group = student.person.group.as_deref().map(|group| keyed(Key::Group, group));
        for key in
            student.person.keys().chain([keyed(Key::Id, &student.id)]).chain(squashed).chain(group)
        {
            let entry = self.index.entry(key).or_default();
            entry.extend((!entry.contains(&at)).then_some(at));
        }
        match self.students.get_mut(at) {
            Some(earlier) => *earlier = student,
            None => self.students.push(student),
        }
        at
    }

    /// The students whom a person might be, by the surest key that matches any.
    pub(crate) fn find(&self, person: &Person) -> Vec<usize> {
        let candidates = |key: (Key, String)| {
            let by_name = key.0 == Key::Name;
            let possible = |at: &usize| !by_name || !self.students[*at].person.contradicts(person);
            self.with(key).iter().copied().filter(possible).collect::<Vec<_>>()
        };
        person.keys().map(candidates).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The student whom staff mean by an id, a number, an email address or a name.
    pub(crate) fn lookup(&self, text: &str) -> Result<usize, String> {
        if let Some(exact) =
            self.with(keyed(Key::Id, text)).iter().find(|at| self.students[**at].id == text)
        {
            return Ok(*exact);
        }
        let number = text.strip_prefix("Participant ").unwrap_or(text);
        let keys = [
            (Key::Id, text),
            (Key::Email, text),
            (Key::Participant, number),
            (Key::Canvas, text),
            (Key::Name, text),
        ];
        match keys
            .into_iter()
            .map(|(key, text)| self.with(keyed(key, text)))
            .find(|found| !found.is_empty())
        {
            Some([only]) => Ok(*only),
            Some(several) => {
                let ids: Vec<&str> = several.iter().map(|at| &*self.students[*at].id).collect();
                Err(format!("`{text}` could be {}", ids.join(" or ")))
            }
            None => Err(format!(
                "there is no student `{text}`{}",
                self.suggestion(text).unwrap_or_default()
            )),
        }
    }

    /// Asks after the student whose name differs from some text only in its accents.
    fn suggestion(&self, text: &str) -> Option<String> {
        let bare = |name: &str| {
            name.to_lowercase().nfd().filter(|c| !is_combining_mark(*c)).collect::<String>()
        };
        let mut names = self.students.iter().filter_map(|student| student.person.name.as_ref());
        names.find(|name| bare(name) == bare(text)).map(|name| format!(", but there is `{name}`"))
    }

    /// Whether an id is taken, on a file system that ignores case too.
    pub(crate) fn has_id(&self, id: &str) -> bool {
        self.with(keyed(Key::Id, id))
            .iter()
            .any(|at| self.students[*at].id.to_lowercase() == id.to_lowercase())
    }

    /// The members of a group.
    pub(crate) fn members(&self, group: &str) -> Vec<usize> {
        self.with(keyed(Key::Group, group)).to_vec()
    }

    fn with(&self, key: (Key, String)) -> &[usize] {
        self.index.get(&key).map_or(&[], Vec::as_slice)
    }
}

/// Both "Ada Lovelace" and "Lovelace, Ada" are `lovelaceada` in the name of a file from Canvas.
fn as_canvas_writes(name: &str) -> String {
    let surname_first = name.rsplit_once(' ').filter(|_| !name.contains(','));
    let name =
        surname_first.map_or(name.to_string(), |(given, surname)| format!("{surname}{given}"));
    name.to_lowercase().nfc().filter(|letter| letter.is_alphanumeric()).collect()
}
