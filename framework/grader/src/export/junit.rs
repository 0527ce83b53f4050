//! JUnit XML: a suite for each student, and a case for each check.

use super::escaped;
use crate::{CheckResult, Gradebook, Standing, Status, points};
use ludus_student::rows;

/// The class's checks as JUnit XML. It shows hidden questions, so it is for staff.
pub fn junit(book: &Gradebook) -> String {
    let suites: String = book.rows.iter().map(suite).collect();
    let name = escaped(&book.assignment);
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <testsuites name=\"{name}\">\n{suites}</testsuites>\n"
    )
}

/// A test case, and unless it passed, the element that says why not.
struct Case<'a> {
    name: String,
    outcome: Option<Outcome<'a>>,
}

struct Outcome<'a> {
    element: &'static str,
    message: &'a str,
    details: String,
}

fn suite(row: &Standing) -> String {
    let (id, cases) = (escaped(&row.record.student), cases(row));
    let outcomes = || cases.iter().flat_map(|case| &case.outcome);
    let [failures, errors, skipped] = ["failure", "error", "skipped"]
        .map(|element| outcomes().filter(|outcome| outcome.element == element).count());
    let (tests, mark) = (cases.len(), row.score.map_or("pending".to_string(), points));
    let mut lines = vec![
        format!(
            r#"  <testsuite name="{id}" tests="{tests}" failures="{failures}" errors="{errors}" skipped="{skipped}">"#
        ),
        format!(r#"    <properties><property name="mark" value="{mark}"/></properties>"#),
    ];
    for Case { name, outcome } in &cases {
        let (name, inside) = (escaped(name), outcome.as_ref().map(element).unwrap_or_default());
        lines.push(format!(r#"    <testcase classname="{id}" name="{name}">{inside}</testcase>"#));
    }
    lines.join("\n") + "\n  </testsuite>\n"
}

fn element(Outcome { element, message, details }: &Outcome) -> String {
    format!(r#"<{element} message="{}">{}</{element}>"#, escaped(message), escaped(details))
}

/// Work on which no check ran gets one case that says why, as an empty suite would look like a pass.
fn cases(row: &Standing) -> Vec<Case<'_>> {
    let marks = &row.record.marks;
    let (element, message) = match marks.status {
        Status::Graded => return marks.checks.iter().map(case).collect(),
        Status::DoesNotBuild => ("failure", "does not build"),
        Status::NoSubmission => ("failure", "no submission"),
        Status::NeedsAttention => ("skipped", "needs attention"),
        Status::GraderError => ("error", "the grader failed"),
    };
    let details = marks.problem.clone().unwrap_or_default();
    vec![Case { name: "submission".into(), outcome: Some(Outcome { element, message, details }) }]
}

fn case(check: &CheckResult) -> Case<'_> {
    let outcome = check.failure.as_ref().map(|failure| Outcome {
        element: "failure",
        message: if failure.started { &failure.hint } else { "not started" },
        details: rows(&failure.rows),
    });
    Case { name: format!("{}: {}", check.part, check.title), outcome }
}
