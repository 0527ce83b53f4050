//! What one row of a sheet says about a person.

use ludus_course::sheet::{Sheet, SheetRow};
use ludus_course::{Key, Listing, Person};

/// The names that each column goes by, in several languages.
pub(crate) const ID: &[&str] = &["id", "student id", "student number", "username", "login", "sid"];
pub(crate) const NAME: &[&str] = &[
    "name",
    "full name",
    "student",
    "vollständiger name",
    "nom complet",
    "nombre completo",
    "volledige naam",
    "nome completo",
    "nome",
];
pub(crate) const FIRST_NAME: &[&str] = &["first name", "given name"];
pub(crate) const LAST_NAME: &[&str] = &["last name", "surname", "family name"];
pub(crate) const EMAIL: &[&str] = &[
    "email",
    "email address",
    "e-mail-adresse",
    "adresse de courriel",
    "dirección de correo",
    "e-mailadres",
    "indirizzo email",
    "endereço de email",
];
pub(crate) const GROUP: &[&str] =
    &["group", "gruppe", "groupe", "grupo", "groep", "gruppo", "team", "group name"];

/// What a row says about one person.
#[derive(Clone, Debug, Default)]
pub(crate) struct PersonRow {
    pub(crate) person: Person,
    /// The user names and student numbers that they have besides their `login`.
    pub(crate) logins: Vec<String>,
    /// Their numbers in an LMS for which a [`Person`] has no field.
    pub(crate) numbers: Vec<Key>,
    pub(crate) listing: Listing,
}

impl PersonRow {
    /// The name, email address and group, which most sheets head alike.
    pub(crate) fn usual(sheet: &Sheet, row: &SheetRow) -> PersonRow {
        let cell = |names: &[&str]| row.text(sheet.column(names)).map(String::from);
        let parts: Vec<_> = [cell(FIRST_NAME), cell(LAST_NAME)].into_iter().flatten().collect();
        let name = cell(NAME).or((!parts.is_empty()).then(|| parts.join(" ")));
        let person = Person { name, email: cell(EMAIL), group: cell(GROUP), ..Person::default() };
        PersonRow { person, ..PersonRow::default() }
    }

    /// The same row, with the cells of these columns as its logins. The first is the `login`.
    pub(crate) fn with_logins(
        mut self,
        sheet: &Sheet,
        row: &SheetRow,
        columns: &[&str],
    ) -> PersonRow {
        let cells = columns.iter().filter_map(|name| row.text(sheet.column(&[name])));
        self.logins = cells.map(String::from).collect();
        self.person.login = self.logins.first().cloned();
        self
    }

    /// All that it says the person is known by, the surest first.
    pub(crate) fn keys(&self) -> impl Iterator<Item = Key> {
        let logins = self.logins.iter().flat_map(|login| {
            let as_email = login.contains('@') && self.person.email.is_none();
            [Some(Key::new(Key::LOGIN, login)), as_email.then(|| Key::new(Key::EMAIL, login))]
        });
        self.person.keys().chain(self.numbers.iter().cloned()).chain(logins.flatten())
    }
}
