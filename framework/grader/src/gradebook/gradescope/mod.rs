//! Gradescope's two files: what it says of a submission, and what it is told of the marks.

mod metadata;
mod outcome;

pub use metadata::Metadata;
pub use outcome::Outcome;
