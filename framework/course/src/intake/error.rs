//! Why work can't be read, and whose fault that is.

use ludus_grader::internal::{Evaluation, Status};
use ludus_student::clipped;
use std::io::{self, ErrorKind};

/// Each cause is a sentence without its full stop.
#[derive(Debug)]
pub enum IntakeError {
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

    pub fn into_evaluation(self) -> Evaluation {
        let (status, cause) = match self {
            IntakeError::Empty => (Status::NoSubmission, "The submission is empty".to_string()),
            IntakeError::Theirs(cause) => (Status::NeedsAttention, cause),
            IntakeError::Ours(error) => {
                (Status::GraderError, format!("The grader could not unpack it: {error}"))
            }
        };
        // A cause may quote a file name, which the student chose.
        Evaluation::unchecked(status, format!("{}.", clipped(&cause)))
    }
}

impl From<String> for IntakeError {
    fn from(cause: String) -> IntakeError {
        IntakeError::Theirs(cause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_the_graders_fault() {
        const NO_SPACE: i32 = 28;
        let error = io::Error::from_raw_os_error(NO_SPACE);
        let evaluation = IntakeError::reading("a.zip", error).into_evaluation();
        assert_eq!(evaluation.status, Status::GraderError);
    }
}
