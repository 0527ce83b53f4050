//! What an LMS says of an assignment, its students, their attempts and their marks.

use jiff::Timestamp;
use ludus_course::{Key, Person, State};
use serde::{Deserialize, Serialize};

/// A person's id in the API.
pub(crate) type UserId = u64;

#[derive(Clone, Debug)]
pub(crate) struct RemoteAssignment {
    pub(crate) title: String,
    pub(crate) course: String,
    pub(crate) deadline: Option<Timestamp>,
    /// What it is marked out of, or why it takes no mark in points.
    pub(crate) points: Result<f64, &'static str>,
    /// Whether markers are not to know whose work is whose.
    pub(crate) is_anonymous: bool,
    /// Whether work is handed in by groups.
    pub(crate) has_groups: bool,
    /// Whether a mark for one member of a group goes to all of them.
    pub(crate) shares_marks: bool,
}

/// The late penalty that an LMS takes from the marks that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LatePenalty {
    None,
    /// Ludus can switch it off for one mark.
    Avoidable,
    Unavoidable,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RemoteStudent {
    pub(crate) id: UserId,
    /// That id, as the results know it.
    pub(crate) key: Key,
    pub(crate) person: Person,
    /// What else they are known by.
    pub(crate) aliases: Vec<Key>,
    pub(crate) group: Option<Group>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Group {
    pub(crate) id: u64,
    pub(crate) name: String,
}

/// Whose an attempt is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Sender {
    Student(UserId),
    Group(u64),
    /// All who are in no group. Moodle gives them one submission between them.
    Ungrouped,
}

#[derive(Clone, Debug)]
pub(crate) struct RemoteAttempt {
    pub(crate) sender: Sender,
    /// Its place among the sender's attempts.
    pub(crate) number: u32,
    /// Whether there are some before it, which only `earlier_attempts` gives.
    pub(crate) hides_earlier: bool,
    pub(crate) time: Timestamp,
    pub(crate) state: State,
    pub(crate) files: Vec<RemoteFile>,
    /// The id under which the LMS keeps comments on it, if it has such an id.
    pub(crate) thread: Option<u64>,
}

#[derive(Clone, Debug)]
pub(crate) struct RemoteFile {
    /// Its folders and its name, as the student chose them.
    pub(crate) path: String,
    pub(crate) size: u64,
    pub(crate) url: String,
    /// It is the same for one upload of the file, and for no other.
    pub(crate) version: String,
}

/// What an LMS has for a student just now.
#[derive(Clone, Debug, Default)]
pub(crate) struct RemoteGrade {
    /// The mark as it was given, before any penalty of the LMS's own.
    pub(crate) mark: Option<f64>,
    /// Whether the LMS filled that in by itself, as for missing work.
    pub(crate) is_automatic: bool,
    pub(crate) is_penalised: bool,
    /// All the feedback that Ludus can read, if the LMS takes any.
    pub(crate) feedback: Option<String>,
    /// When feedback was last saved that Ludus can't read, and that a new mark would replace.
    pub(crate) unreadable_since: Option<Timestamp>,
    /// Why the mark can't be set, if it can't.
    pub(crate) locked_because: Option<&'static str>,
    /// Why the student can't see the mark, if they can't.
    pub(crate) hidden_because: Option<&'static str>,
}
