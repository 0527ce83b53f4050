//! `autograde`, the hidden command that the scripts of a Gradescope autograder call.

use super::Trust;
use super::gradescope::Task;
use crate::{Catalog, say};
use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use ludus_course::{COURSE_FILE, Course, Submission};
use ludus_grader::internal::{Autograder, Status, Work, write_whole};
use ludus_lms::{Metadata, ResultsFile};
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
        let edition = catalog.edition(&course, &task.assignment, &task.rules)?;
        let autograder = || {
            Trust::default().autograder(catalog, &course, edition, &[source, results], task.seed)
        };
        if self.rehearse {
            return rehearse(&autograder()?);
        }

        let metadata: Metadata = read_json(&self.root.join("submission_metadata.json"))?;
        // This stands if we are stopped before we can replace it.
        self.report(&ResultsFile::not_marked(OUT_OF_TIME))?;
        let autograder = autograder()?;
        autograder.prove()?;
        let evaluation = match Submission::at(&submission).in_course(&course).inspect() {
            Ok((work, others)) => autograder.check(&work).unless_beside(others.into_iter()),
            Err(unchecked) => unchecked,
        };
        let status = evaluation.status;
        if status == Status::GraderError {
            bail!("the grader failed: {}", evaluation.problem.unwrap_or_default());
        }
        self.report(&ResultsFile::of(evaluation, &autograder, &course, &metadata)?)?;
        Ok(say!(
            "Status: {status}. Confinement: {}.",
            autograder.builder().sandbox.confinement.name()
        )?)
    }

    /// Replaces the results in one step, so that Gradescope never finds half a file.
    fn report(&self, outcome: &ResultsFile) -> Result<()> {
        write_whole(&self.root.join("results/results.json"), &serde_json::to_vec_pretty(outcome)?)
    }
}

/// Finds a broken image before any student does. It also leaves the known slips built in the
/// cache, which each submission's fresh container would otherwise build again.
fn rehearse(autograder: &Autograder) -> Result<()> {
    let edition = autograder.edition();
    let sources = edition.sources(edition.source(edition.assignment.answer));
    let evaluation = autograder.check(&Work {
        sources,
        cases: Some(autograder.model_cases()?),
        ..Work::default()
    });
    ensure!(
        evaluation.score() == Some(edition.points().into()),
        "the reference did not get full marks: {}",
        evaluation.problem.clone().unwrap_or_else(|| evaluation.remark())
    );
    autograder.known_slips()?;
    Ok(say!("The reference gets full marks.")?)
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || anyhow::Ok(serde_json::from_slice(&fs::read(path)?)?);
    read().with_context(|| format!("can't read {}", path.display()))
}
