//! JUnit XML: a suite for each student, and a case for each check.

use crate::upload::without_forbidden;
use ludus_course::{Grades, StudentGrade};
use ludus_grader::internal::{CheckResult, Failure, Status};
use ludus_pages::mistake;
use ludus_student::{points, rows};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::io;

type Xml = Writer<Vec<u8>>;

/// The class's checks as JUnit XML. It shows hidden questions, so it is for staff.
pub fn junit(grades: &Grades) -> String {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    let mut write = || {
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        let root = xml.create_element("testsuites").with_attribute(("name", &*grades.assignment));
        root.write_inner_content(|xml| grades.rows.iter().try_for_each(|row| suite(xml, row)))
            .map(drop)
    };
    write().expect("writing to memory can't fail");
    without_forbidden(&String::from_utf8_lossy(&xml.into_inner())) + "\n"
}

/// A test case, and unless it passed, the element that says why not.
struct Case<'a> {
    name: String,
    outcome: Option<Problem<'a>>,
}

struct Problem<'a> {
    element: &'static str,
    message: &'a str,
    details: String,
}

fn suite(xml: &mut Xml, row: &StudentGrade) -> io::Result<()> {
    let (id, cases) = (&*row.record.student, cases(row));
    let outcomes = || cases.iter().flat_map(|case| &case.outcome);
    let count = |element| outcomes().filter(|it| it.element == element).count().to_string();
    let mark = row.grade.mark.map_or("pending".to_string(), points);
    let suite = xml.create_element("testsuite").with_attributes([
        ("name", id),
        ("tests", &cases.len().to_string()),
        ("failures", &count("failure")),
        ("errors", &count("error")),
        ("skipped", &count("skipped")),
    ]);
    suite.write_inner_content(|xml| {
        xml.create_element("properties").write_inner_content(|xml| {
            let property = xml.create_element("property");
            property.with_attributes([("name", "mark"), ("value", &mark)]).write_empty().map(drop)
        })?;
        cases.iter().try_for_each(|case| test_case(xml, id, case))
    })?;
    Ok(())
}

fn test_case(xml: &mut Xml, student: &str, case: &Case) -> io::Result<()> {
    let attributes = [("classname", student), ("name", &case.name)];
    let start = xml.create_element("testcase").with_attributes(attributes);
    match &case.outcome {
        None => start.write_text_content(BytesText::new(""))?,
        Some(Problem { element, message, details }) => start.write_inner_content(|xml| {
            let start = xml.create_element(*element).with_attribute(("message", *message));
            start.write_text_content(BytesText::new(details)).map(drop)
        })?,
    };
    Ok(())
}

/// Work on which no check ran gets one case that says why, as an empty suite would look like a pass.
fn cases(row: &StudentGrade) -> Vec<Case<'_>> {
    let evaluation = &row.record.evaluation;
    let (element, message) = match evaluation.status {
        Status::Graded => return evaluation.checks.iter().map(case).collect(),
        Status::NeedsAttention if evaluation.has_stalled() => {
            return evaluation.checks.iter().map(case).collect();
        }
        Status::DoesNotBuild => ("failure", "does not build"),
        Status::NoSubmission => ("failure", "no submission"),
        Status::NeedsAttention => ("skipped", "needs attention"),
        Status::GraderError => ("error", "the grader failed"),
    };
    let details = evaluation.problem.clone().unwrap_or_default();
    vec![Case { name: "submission".into(), outcome: Some(Problem { element, message, details }) }]
}

fn case(check: &CheckResult) -> Case<'_> {
    let outcome = check.failure.as_ref().map(|failure| Problem {
        element: if check.stalled { "error" } else { "failure" },
        message: if failure.started { &failure.hint } else { "not started" },
        details: details(failure),
    });
    Case { name: format!("{}: {}", check.part, check.title), outcome }
}

/// The hint is here too, since many viewers don't show the message.
fn details(failure: &Failure) -> String {
    let hint = (!failure.hint.is_empty()).then(|| ("hint".to_string(), failure.hint.clone()));
    rows(&failure.rows.iter().cloned().chain(mistake(failure)).chain(hint).collect::<Vec<_>>())
}
