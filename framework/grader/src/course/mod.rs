//! A course folder: `course.toml`, and the sheets that staff keep beside it.

mod clock;
mod file;
mod late;
mod person;
mod policy;
mod roster;
mod roster_file;
mod scale;

pub use clock::Clock;
pub use file::COURSE_FILE;
pub(crate) use late::in_days;
pub use late::{Late, LatePolicy};
pub use person::Person;
pub(crate) use person::safe_id;
pub use policy::{Detail, ManualPart, Policy, Which};
pub(crate) use roster::Enrolled;
pub use roster::Roster;
pub(crate) use roster_file::read_person;
pub use scale::Scale;

use std::collections::BTreeMap;
use std::path::PathBuf;

/// All that an instructor has decided. Without a course folder, everything has its default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Course {
    /// The folder, if there is one.
    pub folder: Option<PathBuf>,
    /// The course's name.
    pub name: Option<String>,
    /// The address at which staff run `ludus serve`.
    pub server: Option<String>,
    /// How its times are read and written.
    pub clock: Clock,
    /// The file that lists its students.
    pub roster: Option<PathBuf>,
    /// What late work loses.
    pub late: LatePolicy,
    /// Its letter grades.
    pub scale: Option<Scale>,
    /// How much feedback shows before a student's deadline.
    pub feedback_before: Detail,
    /// How much shows after it, or when there is none.
    pub feedback_after: Detail,
    policies: BTreeMap<String, Policy>,
}

impl Course {
    /// What the course says of an assignment: the defaults, if it doesn't name it.
    pub fn policy(&self, assignment: &str) -> Policy {
        self.policies.get(assignment).cloned().unwrap_or_default()
    }

    /// Whether the course names an assignment.
    pub fn sets(&self, assignment: &str) -> bool {
        self.policies.contains_key(assignment)
    }

    /// A file in the course folder, if there is a folder and the file exists.
    pub fn file(&self, path: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(path)).filter(|path| path.exists())
    }
}
