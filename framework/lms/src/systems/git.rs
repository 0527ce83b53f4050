//! A git repository for each student, as GitHub Classroom and Classroom 50 clone them.
//!
//! A clone is a plain folder whose name ends with a username. Git is never run on it, and the time
//! of a commit never counts: that is whatever the student's machine said.

use crate::lms::Lms;
use crate::person_row::PersonRow;
use anyhow::Result;
use ludus_course::sheet::{Sheet, SheetRow};
use ludus_course::{Clock, folded};

pub(super) struct Git;

impl Lms for Git {
    fn name(&self) -> &'static str {
        "git"
    }

    fn spell_group(&self, name: &str) -> String {
        folded(name).replace(' ', "-")
    }

    fn before_username(&self) -> Option<char> {
        Some('-')
    }

    fn headings(&self) -> &'static [&'static str] {
        &["github_username", "github_id"]
    }

    fn read_row(&self, sheet: &Sheet, row: &SheetRow, _: &Clock) -> Result<Option<PersonRow>> {
        let logins = ["id", "student id", "identifier", "username", "github_username"];
        let mut read = PersonRow::usual(sheet, row).with_logins(sheet, row, &logins);
        // GitHub Classroom's identifier is whatever staff chose, which is often the name.
        let identifier = row.text(sheet.column(&["identifier"])).filter(|it| it.contains(' '));
        read.person.name = identifier.map(String::from).or(read.person.name);
        let role = row.text(sheet.column(&["role"]));
        read.listing.is_inactive = role.is_some_and(|role| !role.eq_ignore_ascii_case("student"));
        Ok((read.person.login.is_some() || read.person.name.is_some()).then_some(read))
    }
}
