//! `init`.

use crate::{Catalog, say};
use anyhow::{Result, ensure};
use clap::Args;
use ludus_course::COURSE_FILE;
use ludus_grader::internal::{Files, write_files};
use ludus_ui::columns;
use std::path::PathBuf;

/// The files of a new course: the path, the text, and what it is for.
pub const NEW_COURSE: [[&str; 3]; 4] = [
    [
        COURSE_FILE,
        include_str!("../../templates/course/course.toml"),
        "rules, points, deadlines and the late policy; start here",
    ],
    [
        "roster.csv",
        "id,name,email,group\n",
        "your students; to use it, set `roster` in course.toml",
    ],
    [
        "extensions.csv",
        "student,assignment,deadline,days,waived,submitted,reason\n",
        "extensions and waivers",
    ],
    [
        "marks/flip.csv",
        "student,report,comment\n",
        "an example of manual marks; each assignment has its own file",
    ],
];

/// Make a course folder, with a commented course.toml
#[derive(Args)]
#[command(after_help = "Example:\n  ludus init spring-2027")]
pub(super) struct Init {
    /// The folder, which may exist already
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Init {
    pub(super) fn run(self, _: &Catalog) -> Result<()> {
        ensure!(
            !self.folder.join(COURSE_FILE).exists(),
            "{} is a course already",
            self.folder.display()
        );
        let new = || NEW_COURSE.iter().filter(|[path, ..]| !self.folder.join(path).exists());
        let listing = columns(new().map(|[path, _, purpose]| ["", path, purpose]), &[]);
        write_files(
            &self.folder,
            &Files::from_iter(new().map(|[path, text, _]| (path.to_string(), text.to_string()))),
        )?;
        Ok(say!("Made a course in {}:\n{listing}", self.folder.display())?)
    }
}
