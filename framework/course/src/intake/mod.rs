//! Finding each student's work, however it was sent.
//!
//! `members` reads only names: it finds the top level of a download, which `ludus-lms` divides into one
//! `Submission` for each attempt. `Submission::open` then looks through one attempt's folders and archives, and picks out the
//! `Work` that a tidy student would have sent.

mod archive;
mod download;
mod error;
mod layout;
mod limits;
mod names;
mod packed;
mod search;
mod solution;
mod submission;
mod tree;
mod work;

pub use download::{looks_like_a_submission, members};
pub use limits::{MOST_COPIES, MOST_ENTRIES, MOST_STUDENTS, MOST_UNPACKED_BYTES};
pub use submission::{Pull, Submission};
pub use tree::FileTree;
