//! `explain` and `release`.

use super::connected::Connected;
use super::options::CourseChoice;
use super::release_to_lms::Sending;
use crate::misuse::Misuse;
use crate::{Catalog, say};
use anyhow::Result;
use clap::Args;
use jiff::Timestamp;
use ludus_course::{Grades, Results, StudentGrade};
use ludus_lms::{Connections, Inbox};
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

/// Send the marks and the full feedback to the LMS, or note that students have been given them
#[derive(Args)]
#[command(after_help = "Examples:\n  ludus release flip\n  ludus release results\n\n\
    The first is for an assignment that is connected to an LMS. It shows its plan, and asks.\n\
    The second sends nothing. After either, no regrade lowers a mark.")]
pub(super) struct ReleaseMarks {
    /// An assignment that is connected to an LMS, or a folder that `ludus grade` wrote
    #[arg(value_name = "ASSIGNMENT|RESULTS")]
    what: PathBuf,
    /// Release only this student's, by id, email or name; it can be repeated
    #[arg(long = "student", value_name = "ID", allow_hyphen_values = true)]
    students: Vec<String>,
    #[command(flatten)]
    sending: Sending,
    #[command(flatten)]
    course: CourseChoice,
}

impl ReleaseMarks {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let (name, results) =
            (self.what.to_string_lossy().to_lowercase(), Results::open(&self.what));
        let course = match &results {
            Ok(_) => self.course.open_with(catalog, &self.what)?.1,
            Err(_) => self.course.open(catalog)?,
        };
        match (Connections::read(&course)?.assignments.get(&name), results) {
            (Some(connection), _) => self
                .sending
                .run(&Connected::new(catalog, &course, &name, connection)?, &self.students),
            (None, Ok(_)) if self.sending.dry_run => {
                Err(Misuse::of("--dry-run is for an assignment that is connected to an LMS"))
            }
            (None, Ok(results)) => self.note(&Grades::read(&results, &course, Timestamp::now())?),
            (None, Err(error)) => Err(Misuse::of(format!(
                "{error}, nor an assignment that `ludus connect` has joined to an LMS"
            ))),
        }
    }

    fn note(&self, grades: &Grades) -> Result<()> {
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
        if Inbox::read(&grades.results)?.is_some() {
            say!(
                "Nothing was sent to the LMS. For that, run `ludus release {}`.",
                grades.assignment
            )?;
        }
        Ok(())
    }
}
