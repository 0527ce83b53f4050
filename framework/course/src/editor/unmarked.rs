//! Who still needs a marker.

use crate::StudentGrade;
use ludus_grader::internal::Status;

/// Whether a person has still to look at a student.
pub fn is_unmarked(row: &StudentGrade) -> bool {
    let it = &row.grade.assessment;
    let is_finished =
        if it.marks.is_empty() { it.is_done } else { it.marks.iter().all(Option::is_some) };
    it.is_disputed() || needs_marks(row) && !is_finished
}

/// Whether a student's mark depends on what markers make of their work.
pub(super) fn needs_marks(row: &StudentGrade) -> bool {
    row.record.evaluation.status != Status::NoSubmission
        && row.grade.excuse.is_none()
        && row.grade.assessment.final_mark.is_none()
}
