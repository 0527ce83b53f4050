//! A course folder: `course.toml`, and the sheets that staff keep beside it.

mod clock;
mod file;
mod late;
mod roster;
mod scale;

pub use clock::Clock;
pub use file::{COURSE_FILE, Course, Detail, ManualPart, Policy, Which};
pub use late::{Late, LatePolicy};
pub(crate) use roster::{Enrolled, read_person, safe_id};
pub use roster::{Person, Roster};
pub use scale::Scale;
