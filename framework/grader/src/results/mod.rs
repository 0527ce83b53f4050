//! The folder that grading writes.
//!
//! Every file is written whole and then renamed into place, so an interruption or a full disk costs
//! only the file that was being written, and leaves its earlier version.

mod record;
mod survey;

pub use record::{CheckResult, Failure, Marks, Receipt, Record, Status, points};
pub(crate) use record::{rounded, total};
pub use survey::{Mistake, Survey, Tally};

use crate::course::Course;
use crate::intake::Work;
use crate::scratch::uninterrupted;
use crate::write_files;
use anyhow::{Context, Result, ensure};
use ludus_student::CASES_FILE;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

/// Holds the locks and the files that are not finished yet. Deleting it loses nothing.
const WORKING: &str = ".working";

/// Marks results whose marks depend on a course.
const IN_A_COURSE: &str = "in-a-course.txt";

/// A folder of results for one assignment. The records are the truth; all else is made from them.
pub struct Results {
    folder: PathBuf,
}

impl Results {
    /// Opens the folder for an assignment, or makes it, for this user's eyes only.
    pub fn create(folder: &Path, assignment: &str) -> Result<Results> {
        for inner in ["records", "feedback", "sources", WORKING] {
            let made = DirBuilder::new().recursive(true).mode(0o700).create(folder.join(inner));
            made.with_context(|| format!("can't make the results folder {}", folder.display()))?;
        }
        let results = Results::open(folder)?;
        if let Some(record) = results.record_paths()?.first().map(|path| read(path)).transpose()? {
            let (held, folder) = (record.assignment, folder.display());
            ensure!(
                held == assignment,
                "{folder} holds the results of {held}; choose another folder with --out"
            );
        }
        Ok(results)
    }

    /// Opens a folder that grading has written.
    pub fn open(folder: &Path) -> Result<Results> {
        ensure!(
            folder.join("records").is_dir(),
            "{} is not a folder that `ludus grade` wrote",
            folder.display()
        );
        Ok(Results { folder: folder.to_path_buf() })
    }

    /// Notes that the results are being graded in a course, if they are.
    pub fn join(&self, course: &Course) -> Result<()> {
        let note =
            b"These results were graded in a course, so Ludus refuses to use them outside one.\n";
        if course.folder.is_some() { self.replace(IN_A_COURSE, note) } else { self.suit(course) }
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

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Every record in the folder, by student.
    pub fn records(&self) -> Result<Vec<Record>> {
        let mut records =
            self.record_paths()?.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?;
        records.sort_by(|a, b| a.student.cmp(&b.student));
        Ok(records)
    }

    /// The folder that holds the files which were marked for a student: `src/`, `cases.txt` and any
    /// report. It doesn't exist if there were none.
    pub(crate) fn work_folder(&self, student: &str) -> PathBuf {
        self.folder.join("sources").join(student)
    }

    /// Writes a file whole or not at all, unless it is as it should be already.
    pub fn replace(&self, path: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(path);
        let write = || -> Result<()> {
            fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
            let mut file =
                tempfile::Builder::new().make_in(self.working()?, |path| File::create_new(path))?;
            file.write_all(bytes)?;
            file.as_file().sync_data()?;
            file.persist(&path)?;
            Ok(())
        };
        if fs::read(&path).is_ok_and(|present| present == bytes) {
            return Ok(());
        }
        uninterrupted(write).with_context(|| {
            format!("can't write {}; the earlier results are unharmed", path.display())
        })
    }

    /// Waits for the right to change one student's files, or with `""`, the whole class's. The lock
    /// is the kernel's, so a grader that is killed leaves none behind.
    pub(crate) fn lock(&self, student: &str) -> Result<File> {
        let lock = || {
            let file = File::create(self.working()?.join(format!("{student}.lock")))?;
            file.lock().map(|()| file)
        };
        lock().with_context(|| format!("can't lock {}", self.folder.display()))
    }

    pub(crate) fn record(&self, student: &str) -> Result<Option<Record>> {
        let path = self.folder.join(format!("records/{student}.json"));
        path.exists().then(|| read(&path)).transpose()
    }

    pub(crate) fn save(&self, record: &Record) -> Result<()> {
        let json = serde_json::to_string_pretty(record)? + "\n";
        self.replace(&format!("records/{}.json", record.student), json.as_bytes())
    }

    /// Keeps a copy of the files that were marked, in place of any earlier copy.
    pub(crate) fn save_work(&self, student: &str, work: Option<&Work>) -> Result<()> {
        let (staging, folder) = (tempfile::tempdir_in(self.working()?)?, self.work_folder(student));
        let (new, old) = (staging.path().join("new"), staging.path().join("old"));
        if let Some(Work { sources, cases, reports }) = work {
            write_files(&new, sources)?;
            let cases = cases.iter().map(|text| (CASES_FILE, text.as_bytes()));
            for (name, bytes) in
                reports.iter().map(|(name, bytes)| (&**name, &**bytes)).chain(cases)
            {
                fs::write(new.join(name), bytes)
                    .with_context(|| format!("can't write {}", folder.display()))?;
            }
        }
        rename_if_there(&folder, &old)?;
        Ok(rename_if_there(&new, &folder)?)
    }

    /// Moves a student's files out of the results and into `retired/`.
    pub(crate) fn retire(&self, student: &str) -> Result<()> {
        let retired = self.folder.join("retired");
        fs::create_dir_all(&retired)?;
        self.save_work(student, None)?;
        for (inner, extension) in [("feedback", "txt"), ("records", "json")] {
            let name = format!("{student}.{extension}");
            rename_if_there(&self.folder.join(inner).join(&name), &retired.join(name))?;
        }
        Ok(())
    }

    fn working(&self) -> io::Result<PathBuf> {
        let working = self.folder.join(WORKING);
        fs::create_dir_all(&working).map(|()| working)
    }

    fn record_paths(&self) -> Result<Vec<PathBuf>> {
        let paths = fs::read_dir(self.folder.join("records"))?.map(|entry| Ok(entry?.path()));
        let is_record = |path: &PathBuf| {
            let hidden =
                path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            !hidden && path.extension().is_some_and(|extension| extension == "json")
        };
        Ok(paths.collect::<Result<Vec<_>>>()?.into_iter().filter(is_record).collect())
    }
}

fn read(path: &Path) -> Result<Record> {
    let read = || Record::read(&fs::read_to_string(path)?);
    read().with_context(|| {
        format!("can't read {}; move it away to grade that student afresh", path.display())
    })
}

fn rename_if_there(from: &Path, to: &Path) -> io::Result<()> {
    if from.exists() { fs::rename(from, to) } else { Ok(()) }
}
