//! Brightspace (D2L): its download of an assignment's files, and its export of grades.
//!
//! The download has a number that the export lacks, so only their names join the two.

use crate::column::Column;
use crate::filling::{Filling, Maximum};
use crate::lms::{Label, Lms};
use crate::person_row::PersonRow;
use crate::{Upload, UploadOptions};
use anyhow::{Context, Result};
use ludus_course::sheet::{self, Sheet, SheetRow};
use ludus_course::{Clock, Grades, Key, Person, Sent, is_number};

const SEPARATOR: &str = " - ";
const LOGINS: [&str; 2] = ["Username", "OrgDefinedId"];
const END_OF_LINE: &str = "End-of-Line Indicator";

pub(super) struct Brightspace;

impl Lms for Brightspace {
    fn name(&self) -> &'static str {
        "brightspace"
    }

    /// `4021-77 - Ada Sample - Mar 5, 2030 905 AM`, perhaps followed by ` - lib.rs`.
    fn read_name(&self, name: &str) -> Option<Label> {
        let parts: Vec<&str> = name.split(SEPARATOR).collect();
        let (user, _) = parts[0].split_once('-').filter(|it| is_number(it.0) && is_number(it.1))?;
        let (at, sent) = (2..parts.len()).find_map(|at| Some((at, time(parts[at])?)))?;
        // Some sites put the student's number before their name.
        let login = (at > 2).then(|| parts[1].to_string());
        let sender = Person { name: Some(parts[at - 1].to_string()), login, ..Person::default() };
        let [origin, file] = [&parts[..=at], &parts[at + 1..]].map(|parts| parts.join(SEPARATOR));
        let label = Label::new(sender, Key::new(self.name(), user), &origin, &file);
        Some(Label { sent: Some(sent), ..label })
    }

    fn headings(&self) -> &'static [&'static str] {
        &[END_OF_LINE, LOGINS[1]]
    }

    fn read_row(&self, sheet: &Sheet, row: &SheetRow, _: &Clock) -> Result<Option<PersonRow>> {
        let mut read = PersonRow::usual(sheet, row).with_logins(sheet, row, &LOGINS);
        let logins = read.logins.iter().map(|login| login.trim_start_matches('#').to_string());
        read.logins = logins.filter(|login| !login.is_empty()).collect();
        read.person.login = read.logins.first().cloned();
        Ok(read.person.login.is_some().then_some(read))
    }

    fn columns<'a>(&self, sheet: &'a Sheet) -> Vec<Column<'a>> {
        Column::all(sheet, |heading| heading.split_once(" Points Grade").map(|it| (it.0, it.0)))
    }

    /// An import takes no names or email addresses, and each of its lines must end with `#`.
    fn fill(&self, grades: &Grades, mut sheet: Sheet, options: &UploadOptions) -> Result<Upload> {
        let path = sheet.path.display().to_string();
        let missing = |what| format!("{path} has no {what}; export it from Brightspace's Grades");
        sheet.column(&LOGINS).with_context(|| missing("column `Username` or `OrgDefinedId`"))?;
        let column = Column::choose(
            &sheet,
            &self.columns(&sheet),
            (&grades.course, &grades.assignment),
            options,
        )?;
        let points = sheet.header[column].split_once("<Numeric MaxPoints:").map(|it| it.1);
        let points = points.and_then(|rest| rest.split([' ', '>']).next());
        let maximum =
            Maximum::read(points.with_context(|| missing("`MaxPoints` for the item"))?, &path)?;

        let end = sheet.header.len();
        sheet.rows.iter().try_for_each(|row| sheet.ensure_fits(row))?;
        sheet.header.push(END_OF_LINE.to_string());
        sheet.rows.iter_mut().for_each(|row| row.cells.insert(end, "#".to_string()));
        let mut filling = Filling::new(grades, self, sheet, column, |_| None)?;
        let mut upload = filling.write_marks(|_, _| Ok(maximum))?;
        let logins = LOGINS.iter().rev().filter_map(|name| filling.sheet.column(&[name]));
        upload.sheet =
            sheet::write(filling.table(&logins.chain([column, end]).collect::<Vec<_>>()), b',')?;
        Ok(upload)
    }
}

/// Reads a time that has lost its colon: `Mar 5, 2030 905 AM`, or `5 March 2030 2105`.
fn time(text: &str) -> Option<Sent> {
    // A second folder for one minute is numbered: `905 AM(1)`.
    let text = text.split('(').next()?.trim();
    let end = text.trim_end_matches(|letter: char| !letter.is_ascii_digit()).len();
    let (before, minutes) = text.split_at_checked(end.checked_sub(2)?)?;
    Clock::default().read_sent(&format!("{before}:{minutes}")).ok()
}
