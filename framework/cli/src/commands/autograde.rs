//! `autograde`, the hidden command that the scripts of a Gradescope autograder call.

use super::gradescope::Task;
use super::prepare::Trust;
use crate::{Catalog, say};
use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use ludus_grader::course::{COURSE_FILE, Course};
use ludus_grader::gradescope::{Metadata, Outcome};
use ludus_grader::intake::{Submission, Work};
use ludus_grader::{Marker, Status};
use serde::de::DeserializeOwned;
use std::fs;
use std::path::{Path, PathBuf};

const OUT_OF_TIME: &str = "Marking ran out of time. Look for code that waits or never ends.";

/// Mark the submission in a Gradescope container
#[derive(Args)]
#[command(hide = true, after_help = "Example:\n  ludus autograde /autograder")]
pub(super) struct Autograde {
    /// The folder that holds source/, submission/ and results/
    root: PathBuf,
    /// Mark the reference instead, and fail unless it gets full marks
    #[arg(long)]
    rehearse: bool,
}

impl Autograde {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let [source, results, submission] =
            ["source", "results", "submission"].map(|name| self.root.join(name));
        let task: Task = read_json(&source.join(Task::FILE))?;
        let course = if source.join(COURSE_FILE).exists() {
            catalog.course(&source)?
        } else {
            Course::default()
        };
        let offering = catalog.offering(&course, &task.assignment, &task.rules)?;
        if self.rehearse {
            let builder = Trust::default().builder(catalog, &course, &[source, results])?;
            return rehearse(&Marker::of(&offering, &builder, task.seed));
        }

        let metadata: Metadata = read_json(&self.root.join("submission_metadata.json"))?;
        // This stands if we are stopped before we can replace it.
        self.report(&Outcome::not_marked(OUT_OF_TIME))?;
        let builder = Trust::default().builder(catalog, &course, &[source, results])?;
        let marker = Marker::of(&offering, &builder, task.seed);
        marker.prove()?;
        let marks = marker.mark_submission(&Submission::at(&submission).in_course(&course));
        let status = marks.status;
        if status == Status::GraderError {
            bail!("the grader failed: {}", marks.problem.unwrap_or_default());
        }
        self.report(&Outcome::of(marks, &marker, &course, &metadata)?)?;
        Ok(say!("Status: {status}. Confinement: {}.", builder.confinement().name())?)
    }

    /// Replaces the results in one step, so that Gradescope never finds half a file.
    fn report(&self, outcome: &Outcome) -> Result<()> {
        let path = self.root.join("results/results.json");
        let partial = path.with_extension("partial");
        fs::write(&partial, serde_json::to_vec_pretty(outcome)?)
            .and_then(|()| fs::rename(&partial, &path))
            .with_context(|| format!("can't write {}", path.display()))
    }
}

/// Finds a broken image before any student does. It also leaves the known slips built in the
/// cache, which each submission's fresh container would otherwise build again.
fn rehearse(marker: &Marker) -> Result<()> {
    let edition = marker.edition();
    let sources = edition.sources(edition.source(edition.assignment.answer));
    let marks =
        marker.mark(&Work { sources, cases: Some(marker.model_cases()?), ..Work::default() });
    ensure!(
        marks.score() == Some(edition.points().into()),
        "the reference did not get full marks: {}",
        marks.problem.clone().unwrap_or_else(|| marks.remark())
    );
    marker.known_slips()?;
    Ok(say!("The reference gets full marks.")?)
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || anyhow::Ok(serde_json::from_slice(&fs::read(path)?)?);
    read().with_context(|| format!("can't read {}", path.display()))
}
