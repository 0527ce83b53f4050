//! Marking by people.
//!
//! Each marker keeps entries in files of their own, in the course folder. The gradebook makes an
//! `Assessment` of all the entries about a student, by the [`Rubric`]. An [`Editor`] changes the entries,
//! and has no store of its own.

mod assessment;
mod editor;
mod entry;
mod lints;
mod listing;
mod name_filter;
mod rubric;
mod shares;
mod store;
mod view;

pub(crate) use assessment::{Assessment, Assessor};
pub use editor::{Change, Editor, Invalid};
pub(crate) use entry::{Entry, Opinion, Opinions, Reasoned, Value, key};
pub use lints::lint_class;
pub(crate) use lints::{Lint, Linter};
pub(crate) use listing::{Room, listings};
pub(crate) use name_filter::NameFilter;
pub use rubric::Rubric;
pub use view::FilesToShow;

/// The styles of a student's files on a page. They need [`REPORT_STYLE`] before them.
pub const LISTING_STYLE: &str = include_str!("listing.css");

/// The styles that all the grader's pages share.
pub const REPORT_STYLE: &str = include_str!("../report/templates/style.css");

/// The JavaScript module with which a page finds a student.
pub const SEARCH_SCRIPT: &str = include_str!("../report/templates/search.js");
