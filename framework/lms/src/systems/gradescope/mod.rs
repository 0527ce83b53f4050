//! Gradescope's files: what it says of a submission, and what it is told of the marks.

mod download;
mod metadata;
mod results_file;

pub(crate) use download::Gradescope;
pub use metadata::Metadata;
pub use results_file::ResultsFile;
