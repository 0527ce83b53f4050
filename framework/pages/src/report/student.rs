//! What the pages say about one student.

use crate::listing::Room;
use anyhow::{Context, Result};
use ludus_course::{Results, StudentGrade};
use ludus_grader::internal::Status;
use serde::Serialize;
use std::fs;
use std::io::ErrorKind;
use walkdir::WalkDir;

/// A row of the report's table. A mark that is not known yet is `None`.
#[derive(Serialize)]
pub(super) struct Summary<'a> {
    id: &'a str,
    name: &'a str,
    email: Option<&'a str>,
    status: Status,
    automatic: Option<f64>,
    raw: Option<f64>,
    penalty: Option<f64>,
    score: Option<f64>,
    grade: Option<&'a str>,
    remark: String,
    attention: Vec<String>,
}

impl Summary<'_> {
    pub(super) fn of(row: &StudentGrade) -> Summary<'_> {
        let near_limit = row.record.evaluation.checks.iter().filter(|check| check.near_limit);
        let near_limit = near_limit.map(|check| {
            format!("\"{}\" came near its time limit, so look at it yourself.", check.title)
        });
        Summary {
            id: &row.record.student,
            name: row.name(),
            email: row.record.person.email.as_deref(),
            status: row.record.evaluation.status,
            automatic: row.grade.checks,
            raw: row.grade.raw,
            penalty: row.grade.penalty,
            score: row.grade.mark,
            grade: row.grade.letter.as_deref(),
            remark: row.remark(),
            attention: row.attention.iter().cloned().chain(near_limit).collect(),
        }
    }
}

/// One of the files that were marked.
#[derive(Serialize)]
pub(super) struct MarkedFile {
    path: String,
    /// A PDF or the like has none, and is linked to instead.
    text: Option<String>,
    /// Whether that is only its beginning.
    is_cut: bool,
}

/// The files that were marked, with the code first. If none could be, it is all the code that was sent.
pub(super) fn files(results: &Results, row: &StudentGrade) -> Result<Vec<MarkedFile>> {
    let folder = results.work_folder(&row.record.student);
    let unmarked = results.unchecked_sources(&row.record).into_iter();
    let mut files = Vec::from_iter(unmarked.map(|(path, text)| MarkedFile {
        path,
        text: Some(text),
        is_cut: false,
    }));
    let entries = WalkDir::new(&folder).sort_by_file_name().into_iter().flatten();
    for entry in entries.filter(|entry| entry.file_type().is_file()) {
        let path = entry.path().strip_prefix(&folder)?.to_string_lossy().into_owned();
        let bytes = match fs::read(entry.path()) {
            // Another shard is replacing this work, and will write the page again when it is done.
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            read => read.with_context(|| format!("can't read {}", entry.path().display()))?,
        };
        let text = String::from_utf8(bytes).ok().filter(|text| !text.starts_with("%PDF"));
        files.push(MarkedFile { path, text, is_cut: false });
    }
    files.sort_by_key(|file| !file.path.starts_with("src/"));
    let mut room = Room::default();
    for file in &mut files {
        if let Some(text) = &mut file.text {
            let shown = room.take(text).len();
            file.is_cut = shown < text.len();
            text.truncate(shown);
        }
    }
    Ok(files)
}
