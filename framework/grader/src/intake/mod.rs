//! Finding each student's work, however it was sent.
//!
//! [`find`] reads only names: it divides a download into one [`Submission`] for each attempt.
//! [`Submission::open`] then looks through one attempt's folders and archives, and picks out the
//! [`Work`] that a tidy student would have sent.

mod archive;
mod attempts;
mod download;
mod entry;
mod error;
mod language;
mod limits;
mod names;
mod search;
mod solution;
mod submission;
mod work;

pub use download::{find, looks_like_a_submission};
pub(crate) use limits::MOST_STUDENTS;
pub use submission::{Sent, Submission};
pub use work::Work;

#[cfg(test)]
mod tests;
