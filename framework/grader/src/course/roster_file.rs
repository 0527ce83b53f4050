//! Reading a [`Roster`] from any of the sheets that list a class.

use super::{Clock, Enrolled, Person, Roster};
use crate::intake::MOST_STUDENTS;
use crate::sheet::{Sheet, SheetRow};
use anyhow::{Result, anyhow, bail, ensure};
use std::collections::HashMap;
use std::path::Path;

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
const SENT_TO_MOODLE: &[&str] = &[
    "last modified (submission)",
    "zuletzt geändert (abgabe)",
    "dernière modification (travail remis)",
    "última modificación (entrega)",
];

impl Roster {
    /// Adds the students of a file: a roster, a Moodle grading worksheet or a Canvas gradebook. What
    /// it says of a student who is here already is added to what is known of them.
    pub fn add_file(&mut self, path: &Path, clock: &Clock) -> Result<()> {
        let sheet = Sheet::read(path, &[ID, NAME, EMAIL, PARTICIPANT].concat())?;
        let when = sheet.column(SENT_TO_MOODLE).or(sheet.column(&["submitted"]));
        let earlier = self.clone();
        let mut lines: HashMap<String, usize> = HashMap::new();
        for row in &sheet.rows {
            let Some(person) = read_person(&sheet, row) else { continue };
            let sent = row.text(when).filter(|cell| *cell != "-").map(|cell| clock.read(cell));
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
                self.students.len() <= MOST_STUDENTS,
                "{} is over the limit of {MOST_STUDENTS} students",
                path.display()
            );
        }
        Ok(())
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
        .filter(|_| sheet.column(PARTICIPANT).is_some() || sheet.column(SENT_TO_MOODLE).is_some());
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
