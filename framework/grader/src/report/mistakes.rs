//! Students grouped by the mistake that they share.

use crate::{CheckResult, Failure, StudentGrade};
use ludus_student::Row;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// One wrong answer to one question, and everybody who gave it.
#[derive(Serialize)]
pub(super) struct SharedMistake<'a> {
    check: &'a CheckResult,
    /// How the command that repeats the question begins.
    runner: &'static str,
    /// Their places in the gradebook.
    students: Vec<usize>,
}

/// Each student's first mistake, the commonest first. Later failures often follow from the first.
pub(super) fn shared(rows: &[StudentGrade]) -> Vec<SharedMistake<'_>> {
    let mut groups = BTreeMap::new();
    for (student, row) in rows.iter().enumerate() {
        let mut checks = row.record.marks.checks.iter().enumerate();
        let first = checks.find_map(|(at, check)| Some((at, check, check.failure.as_ref()?)));
        if let Some((at, check, failure)) = first {
            let group = groups.entry((at, &check.id, symptom(failure)));
            group
                .or_insert(SharedMistake {
                    check,
                    runner: failure.language.runner(),
                    students: Vec::new(),
                })
                .students
                .push(student);
        }
    }
    let mut mistakes: Vec<_> = groups.into_values().collect();
    // The sort is stable, so equally common mistakes stay in the order of the brief.
    mistakes.sort_by_key(|mistake| Reverse(mistake.students.len()));
    mistakes
}

/// The question and what came of it. Work that is not started is all alike, wherever its `todo!()` is.
fn symptom(failure: &Failure) -> Option<(Option<&str>, &[Row])> {
    failure.started.then_some((failure.question.as_deref(), &failure.rows))
}
