use super::{History, Record, read_format};
use crate::Course;
use anyhow::{Context, Result, ensure};
use ludus_grader::internal::{lock, make_private_folder, names_in, uninterrupted};
use ludus_ui::write_whole_through;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

/// Holds the locks and the files that are not finished yet. Deleting it loses nothing.
pub(crate) const WORKING: &str = ".working";

const HISTORY: &str = "history.json";

/// Marks results whose marks depend on a course.
const IN_A_COURSE: &str = "in-a-course.txt";

/// A folder of results for one assignment. The history holds what was received, and the records
/// what came of marking it. All else is made from those.
#[derive(Clone)]
pub struct Results {
    pub(crate) folder: PathBuf,
}

impl Results {
    /// Opens the folder for an assignment, or makes it, for this user's eyes only.
    pub fn create(folder: &Path, assignment: &str) -> Result<Results> {
        for inner in ["records", "feedback", "sources", WORKING] {
            make_private_folder(&folder.join(inner))?;
        }
        let results = Results::open(folder)?;
        if let Some(record) =
            results.record_names().find_map(|name| results.record(&name).transpose()).transpose()?
        {
            let (held, folder) = (record.assignment, folder.display());
            ensure!(
                held == assignment,
                "{folder} holds the results of {held}; choose another folder with --out"
            );
        }
        Ok(results)
    }

    pub fn open(folder: &Path) -> Result<Results> {
        ensure!(
            folder.join("records").is_dir(),
            "{} is not a folder that `ludus grade` wrote",
            folder.display()
        );
        Ok(Results { folder: folder.to_path_buf() })
    }

    /// Copies all that marks are made from into another folder, for a trial.
    pub fn copy_to(&self, copy: &Path) -> Result<()> {
        let is_needed = |entry: &DirEntry| {
            entry.depth() != 1
                || !["students", "copies", "quizzes", "retired", "pulled", WORKING]
                    .map(OsStr::new)
                    .contains(&entry.file_name())
        };
        for entry in WalkDir::new(&self.folder).into_iter().filter_entry(is_needed) {
            let entry = entry?;
            let path = copy.join(entry.path().strip_prefix(&self.folder)?);
            if entry.file_type().is_dir() {
                make_private_folder(&path)?;
            } else if entry.file_type().is_file() {
                fs::copy(entry.path(), path)?;
            }
        }
        Ok(())
    }

    pub fn is_at(folder: &Path) -> bool {
        ["records", "feedback", "sources"].iter().all(|inner| folder.join(inner).is_dir())
    }

    /// Notes that the results are being graded in a course, if they are.
    pub fn join(&self, course: &Course) -> Result<()> {
        let note =
            b"These results were graded in a course, so Ludus refuses to use them outside one.\n";
        if course.folder.is_some() { self.replace(IN_A_COURSE, note) } else { self.suit(course) }
    }

    /// Every download that was graded into these results, unless that was done in a course.
    pub fn downloads_outside_a_course(&self) -> Result<Vec<PathBuf>> {
        if self.folder.join(IN_A_COURSE).exists() {
            return Ok(Vec::new());
        }
        let attempts = self.history()?.attempts.into_iter();
        let downloads: BTreeSet<String> = attempts.flat_map(|attempt| attempt.downloads).collect();
        Ok(downloads.into_iter().map(PathBuf::from).collect())
    }

    /// Without its course, a folder would quietly lose its roster, manual marks and penalties.
    pub(crate) fn suit(&self, course: &Course) -> Result<()> {
        let note = self.folder.join(IN_A_COURSE);
        ensure!(
            course.folder.is_some() || !note.exists(),
            "{} was graded in a course; run this in the course folder, or pass --course DIR. To do \
             without the course's roster, manual marks and penalties, delete {}",
            self.folder.display(),
            note.display()
        );
        Ok(())
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn records(&self) -> Result<Vec<Record>> {
        let records = self.record_names().filter_map(|name| self.record(&name).transpose());
        let mut records = records.collect::<Result<Vec<_>>>()?;
        records.sort_by(|a, b| a.student.cmp(&b.student));
        Ok(records)
    }

    /// The records of those who share some work, for each piece of work. Most teams have one member.
    pub fn teams(&self) -> Result<Vec<Vec<Record>>> {
        let mut teams = BTreeMap::<_, Vec<Record>>::new();
        for record in self.records()? {
            let team = record.team().map(|(origin, sources)| (origin.clone(), sources.clone()));
            teams.entry(team.ok_or(record.student.clone())).or_default().push(record);
        }
        let mut teams: Vec<_> = teams.into_values().collect();
        teams.sort_by(|a, b| a[0].student.cmp(&b[0].student));
        Ok(teams)
    }

    /// The assignment's name, and the rules that its work was graded by.
    pub fn graded_by(&self) -> Result<(String, Vec<String>)> {
        let record = self.records()?.into_iter().min_by_key(|record| record.provenance.is_none());
        let record =
            record.with_context(|| format!("{} has no results yet", self.folder.display()))?;
        Ok((record.assignment, record.rules))
    }

    /// The files among the records that are none of these, such as a copy that a shared drive made.
    pub(crate) fn strays(&self, records: &[Record]) -> Vec<String> {
        let is_a_record = |name: &String| {
            let id: String = name.nfc().collect();
            records.binary_search_by(|record| record.student.cmp(&id)).is_ok()
        };
        // A record that another grader has only just written is no stray.
        let is_stray = |name: &String| !is_a_record(name) && matches!(self.record(name), Ok(None));
        self.record_names().filter(is_stray).map(|name| format!("records/{name}.json")).collect()
    }

    /// Reads a file of JSON, if it is there. `advice` is for when it can't be read.
    pub fn read<T: DeserializeOwned>(
        &self,
        path: &str,
        format: u32,
        advice: &str,
    ) -> Result<Option<T>> {
        let path = self.folder.join(path);
        let read = || read_format(&fs::read_to_string(&path)?, format);
        let context = || format!("can't read {}; {advice}", path.display());
        path.exists().then(read).transpose().with_context(context)
    }

    /// The history, which is empty if there is none yet.
    pub(crate) fn history(&self) -> Result<History> {
        let advice = "without it, only the work that was last marked is known";
        Ok(self.read(HISTORY, History::FORMAT, advice)?.unwrap_or_default())
    }

    pub(crate) fn save_history(&self, history: &History) -> Result<()> {
        self.replace(HISTORY, (serde_json::to_string_pretty(history)? + "\n").as_bytes())
    }

    /// Writes a file whole or not at all, unless it is as it should be already.
    pub fn replace(&self, path: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(path);
        if fs::read(&path).is_ok_and(|present| present == bytes) {
            return Ok(());
        }
        uninterrupted(|| write_whole_through(&self.working()?, &path, bytes)).with_context(|| {
            format!("can't write {}; the earlier results are unharmed", path.display())
        })
    }

    /// Waits for the right to change one student's files, or with `""`, the whole class's.
    pub fn lock(&self, student: &str) -> Result<File> {
        lock(&self.folder.join(WORKING).join(format!("{student}.lock")))
    }

    /// A file is a student's record only if it has their id both as its name and inside it.
    pub fn record(&self, student: &str) -> Result<Option<Record>> {
        let path = self.folder.join(format!("records/{student}.json"));
        let record = path.exists().then(|| read(&path)).transpose()?;
        Ok(record.filter(|record| record.student.nfc().eq(student.nfc())))
    }

    pub(crate) fn save(&self, record: &Record) -> Result<()> {
        let json = serde_json::to_string_pretty(record)? + "\n";
        self.replace(&format!("records/{}.json", record.student), json.as_bytes())
    }

    /// Moves a student's files out of the results and into `retired/`.
    pub(crate) fn retire(&self, student: &str) -> Result<()> {
        let retired = self.folder.join("retired");
        fs::create_dir_all(&retired)?;
        self.save_work(student, None)?;
        for (inner, extension) in [("feedback", "txt"), ("feedback", "html"), ("records", "json")] {
            let name = format!("{student}.{extension}");
            rename_if_there(&self.folder.join(inner).join(&name), &retired.join(name))?;
        }
        Ok(())
    }

    /// A folder on the same disk, for files that are not finished yet.
    pub fn working(&self) -> io::Result<PathBuf> {
        let working = self.folder.join(WORKING);
        fs::create_dir_all(&working).map(|()| working)
    }

    fn record_names(&self) -> impl Iterator<Item = String> {
        let names = names_in(&self.folder.join("records")).into_iter();
        names.filter_map(|name| name.strip_suffix(".json").map(String::from))
    }
}

fn read(path: &Path) -> Result<Record> {
    let read = || Record::read(&fs::read_to_string(path)?);
    read().with_context(|| {
        format!("can't read {}; move it away to grade that student afresh", path.display())
    })
}

pub(super) fn rename_if_there(from: &Path, to: &Path) -> io::Result<()> {
    if from.exists() { fs::rename(from, to) } else { Ok(()) }
}
