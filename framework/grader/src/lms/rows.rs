//! Reading the people in a sheet: an LMS's, or a roster that staff made.

use super::brightspace::Brightspace;
use super::{ALL, Lms};
use crate::course::{Clock, Key, Listing, Person, State};
use crate::sheet::{Sheet, SheetRow};
use crate::text::some_of;
use anyhow::{Context, Result, anyhow, ensure};

/// The names that each column goes by, in several languages.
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
const FIRST_NAME: &[&str] = &["first name", "given name"];
const LAST_NAME: &[&str] = &["last name", "surname", "family name"];
const EMAIL: &[&str] = &[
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
const OTHERS: [&str; 4] = ["participant", "canvas id", "brightspace id", "submitted"];

/// What a row says about one person.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub(crate) person: Person,
    /// The user names and student numbers that they have besides their `login`.
    pub(crate) logins: Vec<String>,
    /// Their numbers in an LMS for which a [`Person`] has no field.
    pub(crate) numbers: Vec<Key>,
    pub(crate) listing: Listing,
}

impl Row {
    /// The name, email address and group, which most sheets head alike.
    pub(super) fn usual(sheet: &Sheet, row: &SheetRow) -> Row {
        let cell = |names: &[&str]| row.text(sheet.column(names)).map(String::from);
        let parts = Vec::from_iter([cell(FIRST_NAME), cell(LAST_NAME)].into_iter().flatten());
        let name = cell(NAME).or((!parts.is_empty()).then(|| parts.join(" ")));
        let person = Person { name, email: cell(EMAIL), group: cell(GROUP), ..Person::default() };
        Row { person, ..Row::default() }
    }

    /// The same row, with the cells of these columns as its logins. The first is the `login`.
    pub(super) fn with_logins(mut self, sheet: &Sheet, row: &SheetRow, columns: &[&str]) -> Row {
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

/// The headings of which any list of people has at least one.
pub(crate) fn headings() -> Vec<&'static str> {
    let own = ALL.iter().flat_map(|lms| lms.headings());
    [ID, NAME, EMAIL, LAST_NAME].into_iter().flatten().chain(own).copied().collect()
}

/// Reads every row that is about somebody, each with its place in [`Sheet::rows`]. Without an LMS,
/// the sheet is a plain roster, and `notices` is told what in it has no effect.
pub(crate) fn read_rows(
    sheet: &Sheet,
    lms: Option<&dyn Lms>,
    clock: &Clock,
    notices: &mut Vec<String>,
) -> Result<Vec<(usize, Row)>> {
    let mut people = Vec::new();
    for (at, row) in sheet.rows.iter().enumerate() {
        sheet.ensure_fits(row)?;
        let read = match lms {
            Some(lms) => lms.read_row(sheet, row, clock),
            None => plain_row(sheet, row, clock),
        };
        match read.with_context(|| sheet.place(row))? {
            Some(read) => {
                let Person { name, email, group, .. } = &read.person;
                let cells = [name, email, group].into_iter().flatten().chain(&read.logins);
                // Two stray quotes make one cell of all the rows between them.
                ensure!(
                    !cells.into_iter().any(|cell| cell.contains('\n')),
                    "{}: a name runs over several lines; look for a stray quote",
                    sheet.place(row)
                );
                people.push((at, read));
            }
            None if lms.is_none() => {
                notices.push(format!("{}: it names nobody.", sheet.place(row)))
            }
            None => {}
        }
    }
    let unused =
        sheet.unused_columns(&[ID, NAME, FIRST_NAME, LAST_NAME, EMAIL, GROUP, &OTHERS].concat());
    if lms.is_none() && !unused.is_empty() {
        let (path, unused) = (sheet.path.display(), some_of(unused));
        notices.push(format!("{path}: these columns are not used: {unused}."));
    }
    Ok(people)
}

fn plain_row(sheet: &Sheet, row: &SheetRow, clock: &Clock) -> Result<Option<Row>> {
    let mut read = Row::usual(sheet, row).with_logins(sheet, row, ID);
    let [participant, canvas_id, brightspace_id, submitted] =
        OTHERS.map(|name| row.text(sheet.column(&[name])));
    read.person.participant = participant.map(String::from);
    read.person.canvas_id = canvas_id.map(String::from);
    read.numbers.extend(brightspace_id.map(|id| Key::new(Brightspace.name(), id)));
    if let Some(time) = submitted.filter(|cell| *cell != "-") {
        read.listing.sent = Some(clock.read_sent(time).map_err(|what| anyhow!(what))?);
        read.listing.state = Some(State::Submitted);
    }
    let is_somebody = read.person.name.is_some() || read.keys().next().is_some();
    Ok(is_somebody.then_some(read))
}
