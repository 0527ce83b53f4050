//! One attempt at an assignment.

use super::entry::Entry;
use super::rummage::rummage;
use super::trouble::Trouble;
use super::{Work, names};
use crate::Marks;
use crate::course::Person;
use jiff::{Timestamp, civil};
use std::path::Path;

/// What a student or a group sent at one time, not yet read.
#[derive(Clone, Debug)]
pub struct Submission {
    /// Who sent it, as far as the download says. There is at least one.
    pub senders: Vec<Person>,
    /// When it was sent, if the download says. The time of a file never counts.
    pub sent: Option<Sent>,
    /// Whether Canvas called it late.
    pub flagged_late: bool,
    /// Its unique name in the download, wherever that is kept. For Moodle, this is the name of the
    /// folder that feedback goes back in.
    pub origin: String,
    pub(super) entries: Vec<Entry>,
}

/// When an attempt was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sent {
    /// At an instant, as Gradescope says.
    At(Timestamp),
    /// By the clock of an unnamed time zone, as Blackboard says.
    Local(civil::DateTime),
}

impl Submission {
    /// The folder, archive or source file at a path that is known to be one submission.
    pub fn at(path: &Path) -> Submission {
        Submission::plain(Entry::at(path))
    }

    /// Reads the work, or gives the marks of a submission that can't be marked.
    pub fn open(&self) -> Result<Work, Marks> {
        rummage(&self.entries).and_then(|files| Work::among(&files)).map_err(Trouble::into_marks)
    }

    pub(super) fn new(sender: Person, origin: String) -> Submission {
        let senders = vec![sender];
        Submission { senders, sent: None, flagged_late: false, origin, entries: Vec::new() }
    }

    /// A submission that is named after its sender.
    pub(super) fn plain(entry: Entry) -> Submission {
        let login = if entry.is_folder() { &entry.name } else { names::stem(&entry.name) };
        let sender = Person { login: Some(login.into()), ..Person::default() };
        let unfilled = Submission::new(sender, login.into());
        Submission { entries: vec![entry], ..unfilled }
    }
}
