use crate::column::Column;
use crate::person_row::PersonRow;
use crate::{Upload, UploadOptions};
use anyhow::{Result, bail};
use ludus_course::sheet::{Sheet, SheetRow};
use ludus_course::{Clock, Grades, Key, Person, Sent, Submission, folded};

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

    /// Headings that only its sheets have, by which their header row can be found.
    fn headings(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether a sheet is one of its own.
    fn has_sheet(&self, sheet: &Sheet) -> bool {
        sheet.column(self.headings()).is_some()
    }

    /// Reads a row of one of its sheets, unless that row is about nobody.
    fn read_row(
        &self,
        _sheet: &Sheet,
        _row: &SheetRow,
        _clock: &Clock,
    ) -> Result<Option<PersonRow>> {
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
    fn fill(&self, _grades: &Grades, _sheet: Sheet, _options: &UploadOptions) -> Result<Upload> {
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
    pub(crate) fn new(sender: Person, key: Key, origin: &str, file: &str) -> Label {
        let (origin, file) = (origin.to_string(), file.to_string());
        Label { sender, key, origin, file, sent: None, is_late: false, serial: None }
    }
}
