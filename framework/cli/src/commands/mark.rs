//! `mark` and `rubric`.

use super::Trust;
use super::options::CourseChoice;
use super::trust::private;
use crate::interrupt::finish_when_interrupted;
use crate::{Catalog, say};
use anstream::eprintln;
use anyhow::{Context, Result, ensure};
use clap::Args;
use ludus_course::{BLANK_RUBRIC, Course, Editor, rubric_path};
use ludus_grader::Entry;
use ludus_grader::internal::write_whole;
use ludus_pages::{marking_routes, marking_secret, publish_if_out_of_date};
use ludus_student::clipped;
use ludus_ui::wrapped;
use std::fs;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

const NEEDS_A_COURSE: &str =
    "marks and rubrics are kept in a course; run this in one, or make one with `ludus init .`";

/// Mark by hand in a browser, with a rubric and comments on the code
#[derive(Args)]
#[command(after_help = "Example:\n  ludus mark results\n\n\
    From another machine, first run: ssh -L 8081:127.0.0.1:8081 THIS-MACHINE")]
pub(super) struct Mark {
    /// The folder that `ludus grade` wrote
    results: PathBuf,
    /// The port; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8081)]
    port: u16,
    #[command(flatten)]
    course: CourseChoice,
    #[command(flatten)]
    trust: Trust,
}

impl Mark {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let (results, course) = self.course.open_with(catalog, &self.results)?;
        let folder = course.folder.as_ref().context(NEEDS_A_COURSE)?;
        let (name, rules) = results.graded_by()?;
        let edition = catalog.variant(&course, &name, &rules)?;
        // From now on the marks depend on this copy, and not on the version of Ludus.
        let (own, manual) = (course.rubric_for_brief(&edition)?, course.policy(&name).manual);
        if course.file(&rubric_path(&name)).is_none()
            && manual.iter().any(|part| own.parts().contains(&&*part.name))
        {
            write_rubric(&course, &name, &edition.entry)?;
        }
        results.join(&course)?;
        fs::create_dir_all(folder.join("marks").join(&name))?;
        let editor = Editor::open(&results, &course)?;
        for notice in &editor.grades.notices {
            eprintln!("{}", wrapped("Note: ", &clipped(notice)));
        }

        let private = private(&course, &[], &self.results)?;
        let autograder = self
            .trust
            .autograder(catalog, &course, edition, &private, 0)
            .map_err(|cause| format!("{cause:#}"));
        if let Err(cause) = &autograder {
            eprintln!("Warning: the page will have no lints, and can't ask questions: {cause}");
        }
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port))
            .with_context(|| format!("can't listen on port {}; try another --port", self.port))?;
        let secret = marking_secret(&results)?;
        finish_when_interrupted(move || {
            if let Err(error) = publish_if_out_of_date(&results, &course) {
                eprintln!(
                    "Your marks are saved, but grades.csv and the feedback lack some: {error:#}"
                );
            }
        })?;
        say!("Mark {name} at http://{}/{secret}/ until you press Ctrl-C.", listener.local_addr()?)?;
        say!("Anybody on this machine who has that address can change the marks.")?;
        Ok(ludus_ui::web::serve(listener, marking_routes(&secret, editor, autograder), 16)?)
    }
}

/// Write an assignment's rubric into the course, for you to edit
#[derive(Args)]
#[command(after_help = "Example:\n  ludus rubric poker-flags")]
pub(super) struct NewRubric {
    /// The assignment; `ludus list` shows them all
    assignment: String,
    #[command(flatten)]
    course: CourseChoice,
}

impl NewRubric {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let (course, name) = (self.course.open(catalog)?, self.assignment.to_lowercase());
        write_rubric(&course, &name, &catalog.entry(&course, &name)?)
    }
}

fn write_rubric(course: &Course, name: &str, entry: &Entry) -> Result<()> {
    let path = course.folder.as_ref().context(NEEDS_A_COURSE)?.join(rubric_path(name));
    ensure!(!path.exists(), "{} exists already", path.display());
    write_whole(&path, entry.rubric.unwrap_or(BLANK_RUBRIC).as_bytes())?;
    Ok(say!("Wrote {}, which you can edit. The brief and `ludus mark` follow it.", path.display())?)
}
