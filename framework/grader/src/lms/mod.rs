//! The learning management systems, each in one module behind [`Lms`].

mod blackboard;
mod brightspace;
mod canvas;
mod git;
pub mod gradescope;
mod moodle;
mod rows;

pub use canvas::canvas;
pub use moodle::moodle;
pub(crate) use rows::{GROUP, Row, headings, read_rows};

use crate::Gradebook;
use crate::course::{Clock, Key, Person, folded};
use crate::export::{Column, Upload, UploadOptions};
use crate::intake::{Sent, Submission};
use crate::sheet::{Sheet, SheetRow};
use anyhow::{Result, bail};

/// Every system. Those whose names and sheets have the least to know them by come last.
pub(crate) const ALL: [&dyn Lms; 6] = [
    &git::Git,
    &gradescope::Gradescope,
    &moodle::Moodle,
    &blackboard::Blackboard,
    &brightspace::Brightspace,
    &canvas::Canvas,
];

/// A system from which work is downloaded, and to which marks may go back. It implements only what
/// it has.
pub(crate) trait Lms: Sync {
    /// Its name on the command line, and the system of its keys.
    fn name(&self) -> &'static str;

    /// Reads a name at the top of a download, if it wrote that name.
    fn read_name(&self, _name: &str) -> Option<Label> {
        None
    }

    /// Whether it wrote a name at the top of a download.
    fn wrote(&self, name: &str) -> bool {
        self.read_name(name).is_some()
    }

    /// Adds what only the whole download can tell.
    fn revise(&self, _download: &mut Vec<Submission>) -> Result<()> {
        Ok(())
    }

    /// How its downloads write a group's name, in a form that can be compared.
    fn spell_group(&self, name: &str) -> String {
        folded(name)
    }

    /// Whether the number beside a group's name is that of a member, and not the group's own.
    fn numbers_a_member(&self) -> bool {
        false
    }

    /// The letter after which a username comes, if its ids begin with the assignment's title.
    fn before_username(&self) -> Option<char> {
        None
    }

    /// The key of the number that it has for a person, if that is known.
    fn key_of(&self, _person: &Person) -> Option<Key> {
        None
    }

    /// The key that staff mean, if they have typed one of its numbers.
    fn read_number(&self, _text: &str) -> Option<Key> {
        None
    }

    /// Headings that only its sheets have, by which their header row can be found.
    fn headings(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether a sheet is one of its own.
    fn has_sheet(&self, sheet: &Sheet) -> bool {
        sheet.column(self.headings()).is_some()
    }

    /// Reads a row of one of its sheets, unless that row is about nobody.
    fn read_row(&self, _sheet: &Sheet, _row: &SheetRow, _clock: &Clock) -> Result<Option<Row>> {
        Ok(None)
    }

    /// The columns of marks, if its sheet has one for each assignment.
    fn columns<'a>(&self, _sheet: &'a Sheet) -> Vec<Column<'a>> {
        Vec::new()
    }

    /// Whether a cell in such a column says that work has come, and has no mark yet.
    fn awaits_a_mark(&self, _cell: &str) -> bool {
        false
    }

    /// Fills in one of its sheets.
    fn fill(&self, _book: &Gradebook, _sheet: Sheet, _options: &UploadOptions) -> Result<Upload> {
        bail!("{} has no sheet of marks to fill in", self.name())
    }
}

/// What an LMS wrote into a name in a download.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub(crate) sender: Person,
    pub(crate) key: Key,
    /// The part of the name that all files of the attempt share.
    pub(crate) origin: String,
    /// What the student called the file. It is empty for a folder, or the LMS's own receipt.
    pub(crate) file: String,
    pub(crate) sent: Option<Sent>,
    pub(crate) is_late: bool,
    /// A number that is higher for a file that was sent later.
    pub(crate) serial: Option<u64>,
}

impl Label {
    fn new(sender: Person, key: Key, origin: &str, file: &str) -> Label {
        let (origin, file) = (origin.to_string(), file.to_string());
        Label { sender, key, origin, file, sent: None, is_late: false, serial: None }
    }

    /// Reads a name that any LMS wrote.
    pub(crate) fn read(name: &str) -> Option<Label> {
        ALL.iter().find_map(|lms| lms.read_name(name))
    }
}

/// The LMS with this name.
pub(crate) fn named(name: &str) -> Option<&'static dyn Lms> {
    ALL.into_iter().find(|lms| lms.name() == name)
}

/// The LMS that gave out a key. Any plain folder may be a clone.
pub(crate) fn of_key(key: &Key) -> &'static dyn Lms {
    named(key.system()).unwrap_or(&git::Git)
}

/// The LMS that wrote a sheet, if one did.
pub(crate) fn of_sheet(sheet: &Sheet) -> Option<&'static dyn Lms> {
    ALL.into_iter().find(|lms| lms.has_sheet(sheet))
}

/// Whether a system of keys is an LMS's, in which a person has only one id.
pub(crate) fn is_system(system: &str) -> bool {
    named(system).is_some()
}

/// Whether a key is sure to be the assignment's title followed by a username.
pub(crate) fn has_prefix(key: &Key) -> bool {
    named(key.system()).is_some_and(|lms| lms.before_username().is_some())
}
