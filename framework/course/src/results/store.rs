//! The copies of students' files: all that was ever received, and what was marked for each student.

use super::folder::rename_if_there;
use super::{Record, Results, read_format};
use crate::Directory;
use anyhow::{Context, Result, bail};
use ludus_grader::internal::{Files, Work, digest, names_in, uninterrupted, write_files};
use ludus_student::CASES_FILE;
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

#[derive(Deserialize, Serialize)]
struct Unchecked {
    format: u32,
    sources: Files,
}

fn unchecked_path(origin: &str, problem: &str) -> String {
    format!("unmarked/{}.json", digest([origin, problem]))
}

impl Results {
    /// The folder that holds the files which were marked for a student: `src/`, `cases.txt` and any
    /// report. It doesn't exist if there were none.
    pub fn work_folder(&self, student: &str) -> PathBuf {
        self.folder.join("sources").join(student)
    }

    /// Keeps a copy of the files that were marked, in place of any earlier copy.
    pub(crate) fn save_work(&self, student: &str, work: Option<&Work>) -> Result<()> {
        self.replace_folder(&self.work_folder(student), work)
    }

    /// The files that were marked for a student, if they are there.
    pub fn checked_work(&self, student: &str) -> Option<Work> {
        read(&self.work_folder(student)).ok()
    }

    /// Those of the attempt that counts in a record.
    pub fn work_in(&self, record: &Record) -> Option<Work> {
        let received =
            record.provenance.as_ref().and_then(|it| self.received(it.sources.as_ref()?).ok());
        received.or_else(|| self.checked_work(&record.student))
    }

    /// Whether that attempt has files, but no report. It reads none of them.
    pub fn has_no_report(&self, record: &Record) -> bool {
        let received = record.provenance.as_ref().and_then(|it| it.sources.as_ref());
        let received = received.map(|digest| self.received_folder(digest)).filter(|it| it.exists());
        let names = names_in(&received.unwrap_or_else(|| self.work_folder(&record.student)));
        !names.is_empty() && names.iter().all(|name| name == "src" || name == CASES_FILE)
    }

    /// The files that were marked for the student whom staff mean by an id, an email address or a name.
    pub fn work_of(&self, student: &str) -> Result<Work> {
        let directory = Directory::of(&self.records()?);
        let id = directory.id(directory.lookup(student).map_err(anyhow::Error::msg)?);
        self.checked_work(id).with_context(|| format!("no work of {id}'s was marked"))
    }

    /// Keeps some work for good, unless there is a sound copy already. Returns its digest.
    pub(crate) fn keep(&self, work: &Work) -> Result<String> {
        let digest = work.digest();
        let folder = self.received_folder(&digest);
        if read(&folder).ok().as_ref() != Some(work) {
            // Two students may have sent the same, and two graders may be keeping it.
            let _lock = self.lock(&format!(".{}", &digest[..1]))?;
            if read(&folder).ok().as_ref() != Some(work) {
                self.replace_folder(&folder, Some(work))?;
            }
        }
        Ok(digest)
    }

    /// The work that was kept under a digest.
    pub(crate) fn received(&self, digest: &str) -> Result<Work> {
        let folder = self.received_folder(digest);
        match read(&folder) {
            Ok(work) if work.digest() == digest => Ok(work),
            _ => bail!("{} is damaged; grade the download that held it again", folder.display()),
        }
    }

    /// Keeps the code of a submission that can't be marked, for staff to read. Its paths are the student's
    /// own, so they are kept as text and never used.
    pub(crate) fn keep_unchecked(&self, origin: &str, problem: &str, sources: Files) -> Result<()> {
        let json = serde_json::to_vec(&Unchecked { format: 1, sources })?;
        self.replace(&unchecked_path(origin, problem), &json)
    }

    /// That code, if a record is about such a submission.
    pub fn unchecked_sources(&self, record: &Record) -> Files {
        let read = || {
            let provenance =
                record.provenance.as_ref().filter(|provenance| provenance.sources.is_none())?;
            let path =
                unchecked_path(provenance.origin.as_ref()?, record.evaluation.problem.as_ref()?);
            read_format::<Unchecked>(&fs::read_to_string(self.folder.join(path)).ok()?, 1).ok()
        };
        read().map(|it| it.sources).unwrap_or_default()
    }

    fn received_folder(&self, digest: &str) -> PathBuf {
        self.folder.join("received").join(digest)
    }

    fn replace_folder(&self, folder: &Path, work: Option<&Work>) -> Result<()> {
        let replace = || -> Result<()> {
            let staging = tempfile::tempdir_in(self.working()?)?;
            let (new, old) = (staging.path().join("new"), staging.path().join("old"));
            if let Some(work) = work {
                write(&new, work)?;
                fs::create_dir_all(folder.parent().unwrap_or(folder))?;
            }
            rename_if_there(folder, &old)?;
            Ok(rename_if_there(&new, folder)?)
        };
        uninterrupted(replace).with_context(|| format!("can't write {}", folder.display()))
    }
}

fn write(folder: &Path, Work { sources, cases, reports }: &Work) -> Result<()> {
    write_files(folder, sources)?;
    let cases = cases.iter().map(|text| (CASES_FILE, text.as_bytes()));
    let mut files = reports.iter().map(|(name, bytes)| (&**name, &**bytes)).chain(cases);
    Ok(files.try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes))?)
}

fn read(folder: &Path) -> Result<Work> {
    let mut work = Work::default();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        let path = entry.path().strip_prefix(folder)?.to_string_lossy().into_owned();
        // A file manager may have left a hidden file of its own.
        if !entry.file_type().is_file() || entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if path.starts_with("src/") {
            work.sources.insert(path, fs::read_to_string(entry.path())?);
        } else if path == CASES_FILE {
            work.cases = Some(fs::read_to_string(entry.path())?);
        } else {
            work.reports.insert(path, fs::read(entry.path())?);
        }
    }
    Ok(work)
}
