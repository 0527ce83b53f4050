//! Gradescope's files: what it says of a submission, and what it is told of the marks.

mod download;
mod metadata;
mod outcome;

pub(super) use download::Gradescope;
pub use metadata::Metadata;
pub use outcome::Outcome;
