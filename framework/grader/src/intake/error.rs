//! Why work can't be read, and whose fault that is.

use crate::{Marks, Status};
use ludus_student::clipped;
use std::io::{self, ErrorKind};

/// Each cause is a sentence without its full stop.
#[derive(Debug)]
pub(super) enum IntakeError {
    /// Nothing was sent.
    Empty,
    /// Something is wrong with what was sent.
    Theirs(String),
    /// Something is wrong with this computer, so another try may succeed.
    Ours(io::Error),
}

impl IntakeError {
    /// Apportions the blame for a failed read. Decoders make their own errors, without an OS code.
    pub fn reading(name: &str, error: io::Error) -> IntakeError {
        use ErrorKind::{InvalidFilename, InvalidInput, NotFound, PermissionDenied};
        let of_the_file =
            matches!(error.kind(), InvalidFilename | InvalidInput | NotFound | PermissionDenied);
        if error.raw_os_error().is_some() && !of_the_file {
            IntakeError::Ours(error)
        } else {
            IntakeError::Theirs(format!("`{name}` can't be opened: {error}"))
        }
    }

    pub fn into_marks(self) -> Marks {
        let (status, cause) = match self {
            IntakeError::Empty => (Status::NoSubmission, "The submission is empty".to_string()),
            IntakeError::Theirs(cause) => (Status::NeedsAttention, cause),
            IntakeError::Ours(error) => {
                (Status::GraderError, format!("The grader could not unpack it: {error}"))
            }
        };
        // A cause may quote a file name, which the student chose.
        Marks::unmarked(status, format!("{}.", clipped(&cause)))
    }
}

impl From<String> for IntakeError {
    fn from(cause: String) -> IntakeError {
        IntakeError::Theirs(cause)
    }
}
