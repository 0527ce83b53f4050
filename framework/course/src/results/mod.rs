//! The folder that grading writes.
//!
//! Every file is written whole and then renamed into place, so an interruption or a full disk costs
//! only the file that was being written, and leaves its earlier version.

mod folder;
mod history;
mod lints;
mod quizzes;
mod record;
mod store;

pub use folder::Results;
pub(crate) use folder::WORKING;
pub(crate) use history::{Attempt, Content, History, Time};
pub use lints::lint_class;
pub use quizzes::QUIZ_FORMAT;
pub(crate) use record::{Checked, Provenance};
pub use record::{Record, read_format};
