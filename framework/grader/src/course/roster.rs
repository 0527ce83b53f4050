//! Who is in the class, and which of them a name or a number means.

use super::Clock;
use crate::sheet::{Sheet, SheetRow};
use anyhow::{Result, anyhow, bail, ensure};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The names that each column goes by: ours, Moodle's in several languages, Canvas's and Blackboard's.
const ID: &[&str] = &["id", "student id", "student number", "username", "login", "sid"];
const NAME: &[&str] = &[
    "name",
    "full name",
    "student",
    "vollständiger name",
    "nom complet",
    "nombre completo",
    "volledige naam",
    "nome completo",
];
const EMAIL: &[&str] = &[
    "email",
    "email address",
    "e-mail-adresse",
    "adresse de courriel",
    "dirección de correo",
    "e-mailadres",
];
const GROUP: &[&str] = &["group", "gruppe", "groupe", "grupo", "groep", "team"];
const PARTICIPANT: &[&str] = &["identifier", "identifiant", "identificador"];
const SENT: &[&str] = &[
    "last modified (submission)",
    "zuletzt geändert (abgabe)",
    "dernière modification (travail remis)",
    "última modificación (entrega)",
    "submitted",
];

/// What is known of who a student is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Person {
    /// Their full name.
    pub name: Option<String>,
    /// Their email address.
    pub email: Option<String>,
    /// Their number in a Moodle assignment, as in `Participant 123`. It is not a user id.
    pub participant: Option<String>,
    /// Their user id in Canvas.
    pub canvas_id: Option<String>,
    /// Their user name or student number.
    pub login: Option<String>,
    /// The group that they work in.
    pub group: Option<String>,
}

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

/// The ways of identifying a student, from the surest to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Key {
    Id,
    Participant,
    Canvas,
    Email,
    Name,
    /// This one identifies several.
    Group,
}

impl Person {
    fn keys(&self) -> impl Iterator<Item = (Key, String)> {
        let known = [
            (Key::Participant, &self.participant),
            (Key::Canvas, &self.canvas_id),
            (Key::Email, &self.email),
            (Key::Id, &self.login),
            (Key::Name, &self.name),
        ];
        known.into_iter().filter_map(|(key, text)| Some(keyed(key, text.as_ref()?)))
    }

    /// All that either knows. Where both do, this one is believed.
    #[must_use]
    pub fn or(self, other: &Person) -> Person {
        let other = other.clone();
        Person {
            name: self.name.or(other.name),
            email: self.email.or(other.email),
            participant: self.participant.or(other.participant),
            canvas_id: self.canvas_id.or(other.canvas_id),
            login: self.login.or(other.login),
            group: self.group.or(other.group),
        }
    }

    /// Whether the two must be one person, as they share a number or an email address.
    pub(crate) fn is(&self, other: &Person) -> bool {
        let is_unique =
            |(key, _): &(Key, String)| matches!(key, Key::Email | Key::Participant | Key::Canvas);
        self.keys().filter(is_unique).any(|ours| other.keys().any(|theirs| theirs == ours))
    }

    /// Whether the two must be different people, for all that they may share a name.
    fn contradicts(&self, other: &Person) -> bool {
        let differ = |ours: &Option<String>, theirs: &Option<String>| {
            ours.as_ref()
                .zip(theirs.as_ref())
                .is_some_and(|(ours, theirs)| !ours.eq_ignore_ascii_case(theirs))
        };
        differ(&self.participant, &other.participant)
            || differ(&self.canvas_id, &other.canvas_id)
            || differ(&self.email, &other.email)
    }

    /// An id for somebody who is on no roster: `ada-lovelace-123`. It is safe as a file's name.
    pub(crate) fn made_up_id(&self) -> String {
        if let Some(login) = &self.login {
            return safe_id(login);
        }
        let number = self.participant.as_ref().or(self.canvas_id.as_ref());
        let name =
            self.name.as_deref().or(self.email.as_deref()).unwrap_or("participant").to_lowercase();
        let words = name.split([' ', ',', '_']).filter(|word| !word.is_empty());
        safe_id(&words.chain(number.map(String::as_str)).collect::<Vec<_>>().join("-"))
    }
}

/// Makes an id safe as a file's name on any system, and keeps its accents and its script.
pub(crate) fn safe_id(id: &str) -> String {
    let safe = |letter: char| {
        if letter.is_control() || r#"/\:*?"<>|"#.contains(letter) { '_' } else { letter }
    };
    let mut id: String = id.trim().trim_start_matches('.').nfc().map(safe).collect();
    while id.len() > 150 {
        id.pop();
    }
    if id.is_empty() { "_".to_string() } else { id }
}

/// Text as it is compared. Case never matters; in a name, nor do the order and spacing of its words.
/// Spreadsheets drop the zeros that a number begins with.
fn keyed(key: Key, text: &str) -> (Key, String) {
    let text: String = text.trim().nfkc().collect::<String>().to_lowercase();
    if !matches!(key, Key::Name | Key::Group) {
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        return (key, if is_number { text.trim_start_matches('0').to_string() } else { text });
    }
    let mut words: Vec<&str> =
        text.split(|letter: char| letter.is_whitespace() || ",_-".contains(letter)).collect();
    words.sort_unstable();
    (key, words.concat())
}

/// Both "Ada Lovelace" and "Lovelace, Ada" are `lovelaceada` in the name of a file from Canvas.
fn as_canvas_writes(name: &str) -> String {
    let surname_first = name.rsplit_once(' ').filter(|_| !name.contains(','));
    let name =
        surname_first.map_or(name.to_string(), |(given, surname)| format!("{surname}{given}"));
    name.to_lowercase().nfc().filter(|letter| letter.is_alphanumeric()).collect()
}

impl Roster {
    /// Adds the students of a file: a roster, a Moodle grading worksheet or a Canvas gradebook. What
    /// it says of a student who is here already is added to what is known of them.
    pub fn add_file(&mut self, path: &Path, clock: &Clock) -> Result<()> {
        let sheet = Sheet::read(path, &[ID, NAME, EMAIL, PARTICIPANT].concat())?;
        let earlier = self.clone();
        let mut lines: HashMap<String, usize> = HashMap::new();
        for row in &sheet.rows {
            let Some(person) = read_person(&sheet, row) else { continue };
            let sent = row
                .text(sheet.column(SENT))
                .filter(|cell| *cell != "-")
                .map(|cell| clock.read(cell));
            let sent = sent.transpose().map_err(|what| anyhow!("{}: {what}", sheet.place(row)))?;
            let sent = sent.map(|time| time.timestamp());
            let (id, person) = match earlier.find(&person)[..] {
                [known] => (
                    earlier.students[known].id.clone(),
                    earlier.students[known].person.clone().or(&person),
                ),
                _ => (person.made_up_id(), person),
            };
            if let Some(line) = lines.insert(id.to_lowercase(), row.line) {
                bail!(
                    "{}: `{id}` is on line {line} too; give each student an `id` of their own",
                    sheet.place(row)
                );
            }
            self.enrol(Enrolled { id, person, sent });
            ensure!(
                self.students.len() <= crate::intake::MOST_STUDENTS,
                "{} is over the limit of {} students",
                path.display(),
                crate::intake::MOST_STUDENTS
            );
        }
        Ok(())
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

/// The person in a row, if it holds one: Canvas has rows of other things above its students.
pub(crate) fn read_person(sheet: &Sheet, row: &SheetRow) -> Option<Person> {
    let cell = |names: &[&str]| row.text(sheet.column(names)).map(String::from);
    let parts =
        [cell(&["first name", "given name"]), cell(&["last name", "surname", "family name"])];
    let joined = Some(parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
        .filter(|name| !name.is_empty());
    let mut person = Person {
        name: cell(NAME).or(joined),
        email: cell(EMAIL),
        group: cell(GROUP),
        ..Person::default()
    };
    // Moodle's first column is a word and a number, whatever the language calls the two.
    let first = row
        .text(Some(0))
        .filter(|_| sheet.column(PARTICIPANT).is_some() || sheet.column(&SENT[..4]).is_some());
    if let Some(identifier) = first {
        let word = identifier.trim_end_matches(|letter: char| letter.is_ascii_digit());
        person.participant = Some(identifier[word.len()..].to_string());
    } else if sheet.column(&["sis login id", "sis user id"]).is_some() {
        person.canvas_id = Some(cell(&["id"])?);
        person.login = cell(&["sis login id", "sis user id"]);
    } else {
        person.login = cell(ID);
        person.participant = cell(&["participant"]);
        person.canvas_id = cell(&["canvas id"]);
    }
    (person != Person::default()).then_some(person)
}
