//! `explain` and `release`.

use super::options::CourseChoice;
use crate::misuse::Misuse;
use crate::{Catalog, say};
use anyhow::Result;
use clap::Args;
use jiff::Timestamp;
use ludus_course::{Grades, StudentGrade};
use ludus_pages::explanation_of_grade;
use ludus_student::{clipped, some_of};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// Show each line of a student's grade, and where it comes from
#[derive(Args)]
#[command(after_help = "Example:\n  ludus explain results s123")]
pub(super) struct Explain {
    /// The folder that `ludus grade` wrote
    results: PathBuf,
    /// The student, by id, email or name
    #[arg(allow_hyphen_values = true)]
    student: String,
    #[command(flatten)]
    course: CourseChoice,
}

impl Explain {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let (results, course) = self.course.open_with(catalog, &self.results)?;
        let grades = Grades::read(&results, &course, Timestamp::now())?;
        let row = grades.find(&self.student).map_err(Misuse::of)?;
        Ok(say!(
            "{}: {} ({})\n\n{}",
            grades.assignment,
            clipped(row.name()),
            clipped(&row.record.student),
            explanation_of_grade(&grades, row)
        )?)
    }
}

/// Note that students have been given their marks, so that no regrade lowers them
#[derive(Args)]
#[command(
    after_help = "Example:\n  ludus release results\n\nAn export for an LMS does this itself."
)]
pub(super) struct ReleaseMarks {
    /// The folder that `ludus grade` wrote
    results: PathBuf,
    /// Release only this student's, by id, email or name; it can be repeated
    #[arg(long = "student", value_name = "ID", allow_hyphen_values = true)]
    students: Vec<String>,
    #[command(flatten)]
    course: CourseChoice,
}

impl ReleaseMarks {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let (results, course) = self.course.open_with(catalog, &self.results)?;
        let grades = Grades::read(&results, &course, Timestamp::now())?;
        let named = self.students.iter().map(|name| grades.find(name).map_err(Misuse::of));
        let rows: Vec<&StudentGrade> = if self.students.is_empty() {
            grades.rows.iter().collect()
        } else {
            named.collect::<Result<_>>()?
        };
        let ids: BTreeSet<&str> = rows.iter().map(|row| &*row.record.student).collect();
        say!(
            "Marks released: {}. A regrade won't lower them unless you pass --accept-lower.",
            grades.release(|id| ids.contains(id))?
        )?;
        let held = some_of(
            rows.iter().filter(|row| row.grade.mark.is_none()).map(|row| &row.record.student),
        );
        if !held.is_empty() {
            say!("These have no final mark, so nothing was released for them: {held}.")?;
        }
        Ok(())
    }
}
