//! A course folder: `course.toml`, and where the files beside it are.

mod assignment_table;
mod assignments;
mod course;
mod edition;
mod file;
mod misprint;
mod policy;
mod unused;

pub use assignments::{is_assignment_name, own_assignments};
pub use course::Course;
pub use file::COURSE_FILE;
pub use policy::{Detail, QUIZ_PART, QUIZ_QUESTIONS, Ration};
pub(crate) use policy::{Drafts, Policy};
