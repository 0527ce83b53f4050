//! What clippy and rustfmt say about students' code. It is kept in the results, under the work's digest.

use super::Rubric;
use crate::{Marker, Record, Results, Status};
use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::fs;

const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Linter {
    Clippy,
    Rustfmt,
}

impl Linter {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Linter::Clippy => "clippy",
            Linter::Rustfmt => "rustfmt",
        }
    }

    /// What one finding is, for the brief.
    pub(super) fn finding(self) -> &'static str {
        match self {
            Linter::Clippy => "warning from `cargo clippy`, even one that you `allow`,",
            Linter::Rustfmt => "place that `cargo fmt` would change",
        }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Lint {
    pub(crate) linter: Linter,
    pub(crate) file: String,
    pub(crate) line: usize,
    pub(crate) message: String,
}

#[derive(Deserialize, Serialize)]
struct LintsFile {
    format: u32,
    lints: Vec<Lint>,
}

fn path(record: &Record) -> Option<String> {
    Some(format!("lints/{}.json", record.receipt.as_ref()?.work))
}

impl Results {
    /// The findings about a student's work, if it has been linted.
    pub(crate) fn lints(&self, record: &Record) -> Option<Vec<Lint>> {
        let file: LintsFile =
            serde_json::from_slice(&fs::read(self.folder().join(path(record)?)).ok()?).ok()?;
        (file.format == FORMAT).then_some(file.lints)
    }

    /// The same, but the linters are run if they have not been.
    pub(super) fn lint(&self, record: &Record, marker: &Marker) -> Result<Vec<Lint>> {
        if let Some(known) = self.lints(record) {
            return Ok(known);
        }
        let Some((path, work)) = path(record).zip(self.marked_work(&record.student)) else {
            return Ok(Vec::new());
        };
        let file = LintsFile { format: FORMAT, lints: marker.lint(&work)? };
        self.replace(&path, &serde_json::to_vec(&file)?)?;
        Ok(file.lints)
    }
}

/// Lints the work of some students, if the rubric takes points for lints.
pub fn lint_class(
    rubric: &Rubric,
    results: &Results,
    marker: &Marker,
    students: &[&str],
) -> Result<()> {
    if rubric.lints.is_empty() {
        return Ok(());
    }
    students.par_iter().try_for_each(|id| {
        let record = results.record(id)?.filter(|record| record.marks.status == Status::Graded);
        let linted = record.map(|record| results.lint(&record, marker)).transpose();
        linted.map(drop).with_context(|| format!("can't lint the work of {id}"))
    })
}
