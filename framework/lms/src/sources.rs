//! Clean sources for a similarity checker.

use crate::Coverage;
use crate::coverage::Reason;
use anyhow::{Context, Result, ensure};
use ludus_course::Grades;
use ludus_grader::Language;
use ludus_grader::internal::{Files, write_files};
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

/// Writes each student's code to `out/students/ID/`, and the skeleton's to `out/base/`.
pub fn sources(grades: &Grades, skeleton: &Files, out: &Path) -> Result<Coverage> {
    // What an earlier export left there would be compared too.
    let is_empty = fs::read_dir(out).map_or(!out.exists(), |mut entries| entries.next().is_none());
    ensure!(is_empty, "{} is not an empty folder; choose another with --out", out.display());
    let mut base = skeleton.clone();
    base.retain(|path, _| is_code(path));
    write_files(&out.join("base"), &base)?;

    let mut coverage = Coverage::default();
    let mut senders = HashMap::new();
    for row in &grades.rows {
        let id = &row.record.student;
        let code = code_in(&grades.results.work_folder(id))?;
        // The members of a group have one submission, which would match itself perfectly.
        let provenance = row.record.provenance.as_ref();
        let submission =
            provenance.and_then(|provenance| Some((provenance.origin.as_ref()?, &provenance.work)));
        let first = submission.map_or(id, |submission| *senders.entry(submission).or_insert(id));
        if code.is_empty() {
            coverage.leave_out(row, Reason::NoSource);
        } else if first != id {
            coverage.leave_out(row, Reason::SameSubmission(first.clone()));
        } else {
            write_files(&out.join("students").join(id), &code)?;
            coverage.included += 1;
        }
    }
    Ok(coverage)
}

fn is_code(path: &str) -> bool {
    path.starts_with("src/") && Language::of_file(path).is_some()
}

fn code_in(folder: &Path) -> Result<Files> {
    let mut code = Files::new();
    if !folder.exists() {
        return Ok(code);
    }
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        let path = entry.path().strip_prefix(folder)?.to_string_lossy().into_owned();
        if entry.file_type().is_file() && is_code(&path) {
            let unreadable = || format!("can't read {}", entry.path().display());
            code.insert(path, fs::read_to_string(entry.path()).with_context(unreadable)?);
        }
    }
    Ok(code)
}
