//! One attempt at an assignment.

use super::entry::Entry;
use super::error::IntakeError;
use super::language;
use super::limits::Allowance;
use super::search::search;
use super::{Work, names};
use crate::Files;
use crate::Marks;
use crate::course::{Course, Key, Person};
use crate::text::Encoding;
use jiff::{Timestamp, civil};
use ludus_student::MOST_SOURCE_BYTES;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// What a student or a group sent at one time, not yet read.
#[derive(Clone, Debug)]
pub struct Submission {
    /// Who sent it, as far as the download says. There is at least one.
    pub senders: Vec<Person>,
    /// When it was sent, if the download says. The time of a file never counts.
    pub sent: Option<Sent>,
    /// Whether the LMS called it late.
    pub flagged_late: bool,
    /// Its unique name in the download, wherever that is kept.
    pub origin: String,
    /// Who sent it, if an LMS wrote that into its name.
    pub(crate) key: Option<Key>,
    /// Whether an LMS says that something was handed in.
    pub(crate) is_from_lms: bool,
    /// A number from the LMS that is higher for later work.
    pub(crate) serial: Option<u64>,
    /// The download that it is in, and the names of its files and folders at the top of that.
    pub(crate) download: PathBuf,
    pub(crate) names: Vec<String>,
    pub(super) encoding: Encoding,
    pub(super) entries: Vec<Entry>,
}

/// When an attempt was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sent {
    /// At an instant.
    At(Timestamp),
    /// By the clock of an unnamed time zone.
    Local(civil::DateTime),
}

impl Submission {
    /// The folder, archive or source file at a path that is known to be one submission.
    pub fn at(path: &Path) -> Submission {
        Submission::plain(Entry::at(path))
    }

    /// The same submission, whose files are in a course's encoding if they are not Unicode.
    #[must_use]
    pub fn in_course(self, course: &Course) -> Submission {
        Submission { encoding: course.encoding, ..self }
    }

    /// Reads the work, or gives the marks of a submission that can't be marked.
    pub fn open(&self) -> Result<Work, Marks> {
        self.inspect().map(|(work, _)| work)
    }

    /// The same, with a few other files that might be work too.
    pub(crate) fn inspect(&self) -> Result<(Work, Vec<String>), Marks> {
        let files = search(&self.entries);
        files.and_then(|files| Work::among(&files, self.encoding)).map_err(IntakeError::into_marks)
    }

    /// Every source in it by its path there, as far as the limits allow.
    pub(crate) fn all_sources(&self) -> Files {
        let mut room = Allowance::new(MOST_SOURCE_BYTES, "source");
        let found = search(&self.entries).unwrap_or_default();
        let sources =
            found.iter().filter(|it| language::is_source(&it.file.name) && !it.file.is_link());
        let sources = sources.take(100).take_while(|it| room.spend(it.file.size()).is_ok());
        sources.filter_map(|it| Some((it.path(), it.file.text(self.encoding).ok()?))).collect()
    }

    /// The text of a "submission" that is really a file of the LMS's own.
    pub(crate) fn text(&self) -> Option<String> {
        self.entries.first()?.text(self.encoding).ok()
    }

    pub(crate) fn new(sender: Person, origin: String) -> Submission {
        Submission {
            senders: vec![sender],
            sent: None,
            flagged_late: false,
            origin,
            key: None,
            is_from_lms: false,
            serial: None,
            download: PathBuf::new(),
            names: Vec::new(),
            encoding: Encoding::default(),
            entries: Vec::new(),
        }
    }

    /// A submission that is named after its sender.
    pub(super) fn plain(entry: Entry) -> Submission {
        let login = if entry.is_folder() { &entry.name } else { names::stem(&entry.name) };
        let sender = Person { login: Some(login.into()), ..Person::default() };
        let unfilled = Submission::new(sender, login.into());
        Submission { names: vec![entry.name.clone()], entries: vec![entry], ..unfilled }
    }
}
