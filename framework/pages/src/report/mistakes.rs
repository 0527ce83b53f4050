//! Students grouped by the mistake that they share.

use ludus_course::StudentGrade;
use ludus_grader::internal::{CheckResult, Failure};
use ludus_student::Row;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// One known slip, or one wrong answer to one question, and everybody who has it.
#[derive(Serialize)]
pub struct SharedMistake<'a> {
    check: &'a CheckResult,
    /// How the command that repeats the question begins.
    runner: &'static str,
    /// Their places in the gradebook.
    students: Vec<usize>,
}

/// What makes two students' mistakes the same.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Symptom<'a> {
    Slip(&'a str),
    /// A check, with its question and what came of that.
    Reply(&'a str, Option<&'a str>, &'a [Row]),
    /// Work that is not started is all alike, wherever its `todo!()` is.
    NotStarted(&'a str),
}

/// Each student's known slips, or else their first mistake. The commonest come first.
pub fn shared(rows: &[StudentGrade]) -> Vec<SharedMistake<'_>> {
    let mut groups = BTreeMap::new();
    for (student, row) in rows.iter().enumerate() {
        let failures = || row.record.evaluation.failures();
        let mut theirs = Vec::from_iter(failures().filter(|(_, it)| it.diagnosis.is_some()));
        if theirs.is_empty() {
            theirs.extend(failures().next());
        }
        for (check, failure) in theirs {
            let runner = failure.language.conventions().runner;
            let new = SharedMistake { check, runner, students: Vec::new() };
            let students = &mut groups.entry(symptom(check, failure)).or_insert(new).students;
            students.push(student);
            students.dedup();
        }
    }
    let mut mistakes: Vec<_> = groups.into_values().collect();
    mistakes.sort_by_key(|mistake| (Reverse(mistake.students.len()), &mistake.check.part));
    mistakes
}

fn symptom<'a>(check: &'a CheckResult, failure: &'a Failure) -> Symptom<'a> {
    match &failure.diagnosis {
        Some(diagnosis) => Symptom::Slip(&diagnosis.name),
        None if failure.started => {
            Symptom::Reply(&check.id, failure.question.as_deref(), &failure.rows)
        }
        None => Symptom::NotStarted(&check.id),
    }
}
