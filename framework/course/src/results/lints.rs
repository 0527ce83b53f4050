//! What clippy and rustfmt say about students' code. It is kept in the results, under the work's digest.

use super::{Provenance, Record, Results};
use anyhow::{Context, Result};
use ludus_gradebook::Rubric;
use ludus_grader::internal::{Autograder, Builder, Lint, Status};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::fs;

const FORMAT: u32 = 1;

#[derive(Deserialize, Serialize)]
struct LintsFile {
    format: u32,
    lints: Vec<Lint>,
}

fn path(provenance: &Provenance) -> String {
    format!("lints/{}.json", provenance.work)
}

impl Results {
    /// The findings about a student's work, if it has been linted.
    pub fn lints(&self, provenance: &Provenance) -> Option<Vec<Lint>> {
        let file: LintsFile =
            serde_json::from_slice(&fs::read(self.folder().join(path(provenance))).ok()?).ok()?;
        (file.format == FORMAT).then_some(file.lints)
    }

    /// The same, but the linters are run if they have not been.
    pub fn lint(
        &self,
        student: &str,
        provenance: &Provenance,
        autograder: &Autograder,
    ) -> Result<Vec<Lint>> {
        if let Some(known) = self.lints(provenance) {
            return Ok(known);
        }
        let received = provenance.sources.as_ref().and_then(|digest| self.received(digest).ok());
        let (path, Some(work)) =
            (path(provenance), received.or_else(|| self.checked_work(student)))
        else {
            return Ok(Vec::new());
        };
        let Builder { toolchain, sandbox, .. } = autograder.builder();
        let lints = toolchain.lint(sandbox, autograder.edition().interface(), &work.sources)?;
        let file = LintsFile { format: FORMAT, lints };
        self.replace(&path, &serde_json::to_vec(&file)?)?;
        Ok(file.lints)
    }
}

/// Lints the work of some students, if the rubric takes points for lints.
pub fn lint_class(
    rubric: &Rubric,
    results: &Results,
    autograder: &Autograder,
    students: &[&str],
) -> Result<()> {
    if rubric.lints.is_empty() {
        return Ok(());
    }
    students.par_iter().try_for_each(|id| {
        let record = results.record(id)?;
        for (provenance, _) in
            record.iter().flat_map(Record::checked).filter(|(_, it)| it.status == Status::Graded)
        {
            results
                .lint(id, provenance, autograder)
                .with_context(|| format!("can't lint the work of {id}"))?;
        }
        Ok(())
    })
}
