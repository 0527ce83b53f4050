//! `notes.json`: what Ludus itself has noted. No run can make it again.

use crate::people::{Subject, Subjects};
use crate::{Directory, Results};
use anyhow::Result;
use ludus_gradebook::Release;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const FILE: &str = "notes.json";
const FORMAT: u32 = 1;

#[derive(Clone, Default, Deserialize, Serialize)]
pub(crate) struct Notes {
    format: u32,
    /// Whom each row of a sheet named when it was first seen.
    pub(crate) rows: BTreeMap<String, Subject>,
    pub(crate) students: Vec<StudentNotes>,
}

#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct StudentNotes {
    pub(crate) subject: Subject,
    /// What each decision was about, where it doesn't say so itself.
    pub(crate) about: BTreeMap<String, About>,
    /// The work for which staff have let all the marking stand.
    pub(crate) kept: Option<String>,
    pub(crate) releases: Vec<Release>,
    /// Their mark after the latest run, if it was final. It binds nobody until the marks are returned.
    pub(crate) latest: Option<Release>,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub(crate) struct About {
    pub(crate) work: Option<String>,
    pub(crate) out_of: f64,
}

impl Notes {
    pub(crate) fn read(results: &Results) -> Result<Notes> {
        let advice = "put back a copy, as it has the released marks";
        Ok(results.read(FILE, FORMAT, advice)?.unwrap_or_default())
    }

    /// The notes about each of today's students. Those about anybody else stay here, in case they come back.
    pub(crate) fn take(&mut self, subjects: &Subjects, directory: &Directory) -> Vec<StudentNotes> {
        let blank = |subject: &Subject| StudentNotes {
            subject: subject.clone(),
            ..StudentNotes::default()
        };
        let mut all: Vec<StudentNotes> = subjects.all.iter().map(blank).collect();
        for mut notes in std::mem::take(&mut self.students) {
            match subjects.find(&notes.subject, directory).map(|at| &mut all[at]) {
                Some(own) => {
                    own.about.append(&mut notes.about);
                    own.releases.append(&mut notes.releases);
                    own.kept = own.kept.take().or(notes.kept);
                    own.latest = own.latest.take().or(notes.latest);
                }
                None => self.students.push(notes),
            }
        }
        all
    }

    pub(crate) fn save(&self, results: &Results, students: &[StudentNotes]) -> Result<()> {
        let all = Notes {
            format: FORMAT,
            rows: self.rows.clone(),
            students: [students, &self.students].concat(),
        };
        results.replace(FILE, &serde_json::to_vec_pretty(&all)?)
    }
}
