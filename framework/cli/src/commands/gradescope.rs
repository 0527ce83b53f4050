//! `export gradescope`, which packs an autograder. [`super::autograde`] is what that runs.

use super::options::Rules;
use crate::{Catalog, Sources, say};
use anstream::eprintln;
use anyhow::Result;
use clap::Args;
use ludus_course::sheet::Sheet;
use ludus_course::{COURSE_FILE, Course};
use ludus_grader::Language;
use ludus_grader::internal::write_whole;
use ludus_student::points;
use serde::{Deserialize, Serialize};
use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const SCRIPTS: [(&str, &str); 3] = [
    ("setup.sh", include_str!("../../templates/gradescope/setup.sh")),
    ("run_autograder", include_str!("../../templates/gradescope/run_autograder")),
    ("environment.sh", include_str!("../../templates/gradescope/environment.sh")),
];

/// What an autograder is to mark.
#[derive(Serialize, Deserialize)]
pub(super) struct Task {
    pub(super) assignment: String,
    /// Tells `setup.sh` what to install.
    #[serde(default)]
    language: Language,
    pub(super) rules: Vec<String>,
    pub(super) seed: u64,
}

impl Task {
    /// Its name in the zip.
    pub(super) const FILE: &str = "task.json";
}

/// Write an autograder to upload to Gradescope; it holds the solutions, so keep it from students
#[derive(Args)]
#[command(after_help = "Example:\n  ludus export gradescope flip --out autograder.zip")]
pub(super) struct Gradescope {
    /// The assignment; `ludus list` shows them all
    assignment: String,
    /// The zip to write
    #[arg(long, value_name = "ZIP")]
    out: PathBuf,
    #[command(flatten)]
    rules: Rules,
    /// Decides the larger hidden questions
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Gradescope {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let (course, rules) = self.rules.of(catalog, &self.assignment)?;
        let edition = catalog.edition(&course, &self.assignment, &rules)?;
        let task = Task {
            assignment: edition.name.clone(),
            language: edition.assignment.language,
            rules,
            seed: self.seed,
        };
        write_whole(&self.out, &pack(&task, &course, catalog.sources())?)?;

        if has_extensions(&course) {
            eprintln!("extensions.csv is not in the zip: grant those extensions in Gradescope.");
        }
        let most = course.policy(&task.assignment).points.unwrap_or(edition.points().into());
        Ok(say!(
            "Wrote {}. Upload it to Gradescope, and set the autograder's points to {}.\n\
             It holds every solution: don't give it to students.",
            self.out.display(),
            points(most)
        )?)
    }
}

fn pack(task: &Task, course: &Course, sources: &Sources) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |path: &str, mode: u32, bytes: &[u8]| -> Result<()> {
        zip.start_file(path, SimpleFileOptions::default().unix_permissions(mode))?;
        Ok(zip.write_all(bytes)?)
    };
    for (path, script) in SCRIPTS {
        add(path, 0o755, script.as_bytes())?;
    }
    add(Task::FILE, 0o644, &serde_json::to_vec_pretty(task)?)?;
    // The rest of the course folder is about people, and stays with the staff.
    for name in [COURSE_FILE, "Cargo.toml"] {
        if let Some(path) = course.file(name) {
            add(name, 0o644, &fs::read(path)?)?;
        }
    }
    for (path, bytes) in course.assignment_files()? {
        add(&path, 0o644, &bytes)?;
    }
    // The instructor's own binary may be for another system than Gradescope's.
    for (path, bytes) in sources.files {
        add(&format!("ludus/{path}"), 0o644, bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Whether the sheet of extensions has more than its heading.
fn has_extensions(course: &Course) -> bool {
    let sheet = course
        .sheet_file("extensions")
        .ok()
        .flatten()
        .and_then(|path| Sheet::read(&path, &["student", "id", "email", "name"]).ok());
    sheet.is_some_and(|sheet| !sheet.rows.is_empty())
}
